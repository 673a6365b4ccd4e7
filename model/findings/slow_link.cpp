#include "model/core/median.h"
#include "model/findings/rules.h"

#include <QLocale>

#include <cmath>

namespace stepscope {
namespace {

constexpr double kSlowBelow = 0.5;              // Of the median bandwidth.
constexpr double kSmallestMessage = 128 * 1024; // Below it, time is latency and says little of the link.

/// What one link carried in the operations of one group and kind, in all usual steps.
struct Load {
    double bytes = 0;
    double time = 0;
    double operations = 0;

    double bandwidth() const { return bytes / time; }
    /// Messages whose classes differ by 1 at most are within a factor of two.
    int sizeClass() const { return int(2 * std::log2(bytes / operations)); }
};

struct Loss {
    double time = 0;
    double worst = 0;
    double bandwidth = 0; ///< Of the load that lost most, like the next.
    double usual = 0;
    double messageBytes = 0;
    std::set<std::uint32_t> groups; ///< Of all its slow loads.
};

using Ends = std::pair<int, int>;

std::map<Ends, Loss> lossesOf(const Facts& facts)
{
    using Kind = std::pair<std::string_view, OperationKind>;
    std::map<std::tuple<Kind, Ends, std::uint32_t>, Load> loads;
    for (const Link& link : facts.collectives->links) {
        if (!facts.isUsual(link.step) || link.source == link.destination || link.source == kNoRank ||
            link.destination == kNoRank || link.time <= 0)
            continue;
        Load& load = loads[{{link.type, link.kind}, {link.source, link.destination}, link.group}];
        load.bytes += double(link.bytes);
        load.time += double(link.time);
        load.operations += std::max(1U, link.operations);
    }
    std::erase_if(loads, [](const auto& each) {
        return each.second.bytes / each.second.operations < kSmallestMessage;
    });

    // Negated, so that the lower median is the faster of two.
    std::map<std::pair<Kind, int>, std::vector<double>> alike;
    for (const auto& [key, load] : loads) {
        for (const int offset : {-1, 0, 1})
            alike[{std::get<Kind>(key), load.sizeClass() + offset}].push_back(-load.bandwidth());
    }
    std::map<std::pair<Kind, int>, double> medians;
    for (auto& [key, bandwidths] : alike)
        medians[key] = -lowerMedian(bandwidths);

    std::map<Ends, Loss> losses;
    for (const auto& [key, load] : loads) {
        const auto& [kind, ends, group] = key;
        const double usual = medians[{kind, load.sizeClass()}];
        if (load.bandwidth() >= kSlowBelow * usual)
            continue;
        const double lost = load.time - load.bytes / usual;
        Loss& loss = losses[ends];
        if (lost > loss.worst)
            loss = {loss.time,
                    lost,
                    load.bandwidth(),
                    usual,
                    load.bytes / load.operations,
                    std::move(loss.groups)};
        loss.time += lost;
        loss.groups.insert(group);
    }
    return losses;
}

} // namespace

void checkSlowLink(Inquiry& inquiry)
{
    const Facts& facts = inquiry.facts;
    if (facts.collectives->links.empty() && !facts.collectives->all.empty())
        return inquiry.cannotCheck(facts.ranks.front().advice(Topic::RecordLinks));
    const std::map<Ends, Loss> losses = lossesOf(facts);
    const auto worst =
        std::ranges::max_element(losses, {}, [](const auto& each) { return each.second.time; });
    if (worst == losses.end())
        return;
    const auto& [ends, loss] = *worst;
    const RankFacts* rank = facts.find(ends.first) ? facts.find(ends.first) : facts.find(ends.second);
    if (!rank || rank->usualSteps == 0)
        return;

    Nanos exposed = 0;
    double all = 0;
    facts.forEachTransfer(*rank, [&, &groups = loss.groups](const Collective& collective, Nanos time) {
        exposed += groups.contains(collective.group) ? time : 0;
        all += groups.contains(collective.group) ? double(collective.transfer) : 0;
    });
    const auto verdict = inquiry.judge(
        {.factors = {[groups = loss.groups,
                      kept = std::max(0.0, 1 - loss.time / std::max(1.0, all))](const WhatIf::Work& work) {
             return work.collective && groups.contains(work.collective->group) ? kept : 1;
         }}},
        std::min(Nanos(loss.time), exposed) / rank->usualSteps);
    if (!verdict)
        return;
    const Nanos cost = verdict->cost;
    const QString source = QString::number(ends.first);
    const QString destination = QString::number(ends.second);
    const auto number = [](double value) { return QLocale().toString(value, 'g', 3); };
    QString detail =
        Findings::tr("It carries %1 GB/s, while like links carry %2 GB/s in messages of about %3.")
            .arg(number(loss.bandwidth), number(loss.usual), formatBytes(std::int64_t(loss.messageBytes)));
    if (losses.size() > 1)
        detail = joined(detail, Findings::tr("It is the worst of %1 slow links.").arg(losses.size()));
    inquiry.add({.rank = ends.first,
                 .subject = std::to_string(ends.first) + " -> " + std::to_string(ends.second),

                 .title = Findings::tr("The link from rank %1 to %2 is slow").arg(source, destination),
                 .message = Findings::tr("The slow link from rank %1 to rank %2 costs %3 a step.")
                                .arg(source, destination, formatDuration(cost)),
                 .detail = detail,
                 .advice = rank->advice(Topic::FixLink),
                 .evidence = {"communication",
                              "link " + std::to_string(ends.first) + ' ' + std::to_string(ends.second),
                              rank->number}},
                *verdict);
}

} // namespace stepscope

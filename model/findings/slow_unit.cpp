#include "model/findings/rules.h"
#include "model/rank/device/kernel_totals.h"
#include "model/rank/reported/operator_types.h"
#include "model/run/comparison.h"

namespace stepscope {
namespace {

/// One rank's kernels of one trait.
struct Share {
    const RankFacts* rank = nullptr;
    std::vector<TypeTotal> types; ///< Longest first.
    std::string longestName;
    WhatIf fix;
    double ofKernels = 0; ///< Of the time of all compute kernels.

    /// Kernels may run side by side, so they are charged their share of the computing time.
    Nanos cost() const { return Nanos(ofKernels * double(rank->mean.computing)); }
};

Share shareOf(const RankFacts& rank, const KernelNameTotals& totals, KernelTrait trait)
{
    Share share{&rank};
    TypeTally tally;
    double all = 0;
    for (const KernelNameTotal& kernel : totals.all) {
        if (kernel.kind != KernelClass::Compute || (kernel.traits & CarriesCollective) != 0)
            continue;
        all += double(kernel.duration);
        const std::uint32_t first = (kernel.traits & OnSlowUnit) != 0 ? OnSlowUnit : kernel.traits & Converts;
        // The get-next operator runs on a slow unit too, but its time is the wait for data.
        if (first != trait || kernel.name.contains("GetNext"))
            continue;
        tally.add(kernel.type.empty() ? kernel.name : kernel.type, kernel.count, kernel.duration);
        share.ofKernels += double(kernel.duration);
        share.fix.kernelFactors[kernel.name] = 0;
        if (share.longestName.empty())
            share.longestName = kernel.name;
    }
    share.types = tally.longestFirst();
    share.ofKernels /= std::max(1.0, all);
    return share;
}

std::optional<std::pair<Finding, Verdict>> findingOn(const Inquiry& inquiry, const Share& share,
                                                     Thresholds thresholds)
{
    const auto verdict = share.rank && inquiry.weigh(share.cost(), thresholds)
                             ? inquiry.judgeOnDevice(share.fix, share.cost(), thresholds)
                             : std::nullopt;
    if (!verdict)
        return std::nullopt;
    double all = 0;
    for (const TypeTotal& type : share.types)
        all += double(type.total);
    QStringList parts;
    for (const TypeTotal& type : std::span(share.types).first(std::min<std::size_t>(3, share.types.size())))
        parts << QStringLiteral("%1 (%2)").arg(
            operatorTitle(type.type), formatDuration(Nanos(double(share.cost()) * double(type.total) / all)));
    return std::pair(
        Finding{.subject = share.types.front().type,

                .detail = Findings::tr("On rank %1 they are %2 of the computing, in %3.")
                              .arg(QString::number(share.rank->number), formatShare(share.ofKernels, 1),
                                   parts.join(Findings::tr(", "))),
                .evidence = {"operators", share.longestName, share.rank->number}},
        *verdict);
}

} // namespace

void checkSlowUnit(Inquiry& inquiry)
{
    const Facts& facts = inquiry.facts;
    Share onSlowUnit;
    Share converting;
    bool lacksTypes = false;
    for (const RankFacts* each : facts.deviceRanks()) {
        const RankFacts& rank = *each;
        const auto totals = rank.rank->result<KernelNameTotals>();
        if (!totals)
            continue;
        lacksTypes = lacksTypes || std::ranges::count(totals->all, "N/A", &KernelNameTotal::core) >
                                       std::ssize(totals->all) / 2;
        for (const auto& [worst, trait] :
             {std::pair(&onSlowUnit, OnSlowUnit), std::pair(&converting, Converts)}) {
            if (Share share = shareOf(rank, *totals, trait); !worst->rank || share.cost() > worst->cost())
                *worst = std::move(share);
        }
    }

    if (lacksTypes)
        return inquiry.cannotCheck(facts.ranks.front().advice(Topic::RecordKernelTypes));
    if (!converting.rank || converting.rank->mean.computing == 0)
        return inquiry.cannotCheck(Findings::tr("The profile has no device kernels by step."));

    if (auto found = findingOn(inquiry, onSlowUnit, {.hint = 0.01})) {
        auto& [finding, verdict] = *found;
        finding.title = Findings::tr("%1 runs on AI CPU").arg(operatorTitle(finding.subject));
        finding.message =
            Findings::tr("Operators on AI CPU cost %1 a step.").arg(formatDuration(verdict.cost));
        finding.advice = Findings::tr(
            "Use an equivalent operator that the AI Core supports, or narrower inputs if they are int64 or float64.");
        inquiry.add(finding, verdict);
    }
    if (auto found = findingOn(inquiry, converting, {})) {
        auto& [finding, verdict] = *found;
        finding.title = Findings::tr("Tensors change format or type");
        finding.message =
            Findings::tr("Format and type conversions cost %1 a step.").arg(formatDuration(verdict.cost));
        finding.advice = converting.rank->advice(Topic::FixConversions);
        inquiry.add(finding, verdict);
    }
}

} // namespace stepscope

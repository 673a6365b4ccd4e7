#include "model/core/quantities.h"
#include "model/findings/rules.h"
#include "model/rank/device/work_class.h"
#include "model/run/device_comparison.h"

#include <algorithm>

namespace stepscope {
namespace {

/// Work that only the last stage has, on a side far longer than a model is wide, is over the vocabulary.
QString outputLayerText(std::span<const OperatorChange> changes)
{
    constexpr std::int64_t kSmallestVocabulary = 30'000;
    if (changes.empty())
        return {};
    std::int64_t vocabulary = 0;
    for (const QString& side : toQString(changes.front().key.shapes).replace(u';', u',').split(u','))
        vocabulary = std::max<std::int64_t>(vocabulary, side.toLongLong());
    std::array<Nanos, 2> times{};
    std::array<QStringList, 2> names;
    for (const OperatorChange& change : changes) {
        if (change.inBaseline || !change.key.shapes.contains(std::to_string(vocabulary)))
            continue;
        const std::size_t part = classOfName(change.key.name) == WorkClass::MatrixProduct ? 0 : 1;
        times.at(part) += change.current;
        if (const QString name = operatorTitle(change.key.name);
            names.at(part).size() < 4 && !names.at(part).contains(name))
            names.at(part) << name;
    }
    if (vocabulary < kSmallestVocabulary || times[0] == 0 || times[1] == 0)
        return {};
    return Findings::tr(
               "Only it works on a vocabulary of %1: the output layer takes %2 (%3), and the loss %4 (%5).")
        .arg(formatCount(vocabulary), formatDuration(times[0]), names[0].join(Findings::tr(", ")),
             formatDuration(times[1]), names[1].join(Findings::tr(", ")));
}

} // namespace

HeavierOperators heavierOperators(const Facts& facts, const RankFacts& slow, const RankFacts& peer)
{
    const RankSelection before{{peer.rank}, {peer.number}, facts.step};
    const RankSelection now{{slow.rank}, {slow.number}, facts.step};
    // Stages run other shapes, while the ranks of one stage run the same kernels.
    const bool onHost = slow.rank->summary().basis == KernelBasis::Host;
    std::vector<OperatorChange> changes = !onHost && slow.stage != peer.stage
                                              ? deviceChanges(before, now, DeviceKey::Operator, facts.stop)
                                              : operatorChanges(before, now, facts.stop);
    std::erase_if(changes, [&](const OperatorChange& change) {
        return change.key.kind != (onHost ? WorkKind::Host : WorkKind::Device) || change.waits() ||
               change.delta() <= 0;
    });
    if (const QString head =
            slow.stage == facts.stages.rbegin()->first ? outputLayerText(changes) : QString();
        !head.isEmpty())
        return {changes.front().key.name, head};
    HeavierOperators heavier;
    const Nanos least =
        std::max<Nanos>(slow.mean.computing - peer.mean.computing, slow.mean.computing / 10) / 10;
    for (const OperatorChange& change : std::span(changes).first(std::min<std::size_t>(changes.size(), 3))) {
        if (change.delta() <= least)
            break;
        heavier.first = heavier.first.empty() ? change.key.name : heavier.first;
        heavier.text =
            joined(heavier.text, Findings::tr("%1 takes %2 against %3.")
                                     .arg(operatorTitle(change.key.name), formatDuration(change.current),
                                          formatDuration(change.baseline)));
    }
    return heavier;
}

} // namespace stepscope

#include "model/compare/comparison.h"
#include "model/findings/rules.h"
#include "model/store/scan.h"

namespace stepscope {
namespace {

/// The outermost operator around the wait, which is what the user's code called.
std::string callerOf(const Rank& rank, const HostWaits::Wait& wait, const std::stop_token& stop)
{
    const auto tracks = rank.tracks();
    const auto labels = rank.labels();
    const Nanos middle = wait.span.begin + wait.span.length() / 2;
    std::string caller;
    for (const Track& track : tracks->all) {
        if (track.kind != TrackKind::Thread || track.thread != tracks->all[wait.track].thread)
            continue;
        scanNested(rank, track, {middle, middle}, stop, [&](const Slice& slice) {
            const Label label = labels->at(slice.label);
            if (caller.empty() && roleOf(track, label) == Role::HostOperator && label.phase == Phase::None)
                caller = label.name;
        });
    }
    return caller;
}

} // namespace

void checkBlockingSync(Inquiry& inquiry)
{
    const Facts& facts = inquiry.facts;
    if (std::ranges::none_of(facts.ranks, &RankFacts::knowsLaunches))
        return inquiry.cannotCheck(adviceOn(Topic::RecordLaunches, facts.ranks.front().source()));
    const RankFacts& rank = facts.typical(&StepCosts::sync);
    const auto severity = inquiry.weigh(rank.mean.sync);
    if (!severity)
        return;
    StepWaits sum;
    for (const StepWaits& step : rank.waits->steps) {
        if (facts.isUsual(step.step) && rank.find(step.step)) {
            sum.count += step.count;
            sum.blocked += step.blocked;
            sum.copying += step.copying;
        }
    }
    const HostWaits::Wait& wait = rank.waits->costliest;
    const std::string caller = callerOf(*rank.rank, wait, facts.stop);
    QString costliest = caller.empty() ? Findings::tr("The costliest is %1.").arg(operatorTitle(wait.name))
                                       : Findings::tr("The costliest is %1, in %2.")
                                             .arg(operatorTitle(wait.name), operatorTitle(caller));
    if (const Nanos copying = sum.copying / rank.usualSteps; copying > rank.mean.sync / 4)
        costliest = joined(Findings::tr("The copies that it waits for take %1.").arg(formatDuration(copying)),
                           costliest);
    inquiry.add({.severity = *severity,
                 .subject = caller.empty() ? wait.name : caller,
                 .cost = rank.mean.sync,
                 .title = Findings::tr("Synchronisations stall the host"),
                 .message = Findings::tr("Synchronisations and blocking copies cost %1 a step.")
                                .arg(formatDuration(rank.mean.sync)),
                 .detail = joined(
                     Findings::tr("The host blocks for %1 a step instead of launching ahead (calls: %2).")
                         .arg(formatDuration(sum.blocked / rank.usualSteps),
                              formatCount((sum.count + rank.usualSteps / 2) / rank.usualSteps)),
                     costliest),
                 .advice = adviceOn(Topic::FixSync, rank.source()),
                 .evidence = {.place = Place{rank.number, wait.span, wait.track}}});
}

} // namespace stepscope

#include "model/findings/rules.h"
#include "model/run/comparison.h"

namespace stepscope {
void checkBlockingSync(Inquiry& inquiry)
{
    const Facts& facts = inquiry.facts;
    if (std::ranges::none_of(facts.ranks, &RankFacts::knowsLaunches))
        return inquiry.cannotCheck(facts.ranks.front().advice(Topic::RecordLaunches));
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
    const std::string& caller = wait.caller;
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
                 .advice = rank.advice(Topic::FixSync),
                 .evidence = {.place = Place{rank.number, wait.span, wait.track}}});
}

} // namespace stepscope

#include "model/findings/rules.h"
#include "model/run/comparison.h"

namespace stepscope {

void checkExposedCopies(Inquiry& inquiry)
{
    const RankFacts& rank = inquiry.facts.typical(&StepCosts::copying);
    const auto verdict = rank.mean.copying > 0 ? inquiry.judgeOnDevice(WhatIf::without(StepCause::Copies),
                                                                       rank.mean.copying, kTolerant)
                                               : std::nullopt;
    if (!verdict)
        return;
    const auto table = rank.rank->kernels();
    std::map<TextId, Nanos> byName;
    const Kernel* longest = nullptr;
    Nanos all = 0;
    Nanos withHost = 0;
    for (const Kernel& kernel : table->kernels) {
        if (table->specOf(kernel).kind != KernelClass::Copy || !rank.find(kernel.step) ||
            !inquiry.facts.isUsual(kernel.step))
            continue;
        byName[table->specOf(kernel).name] += kernel.duration;
        all += kernel.duration;
        withHost += (table->specOf(kernel).traits & (HostToDevice | DeviceToHost | Pageable)) != 0
                        ? kernel.duration
                        : 0;
        longest = !longest || kernel.duration > longest->duration ? &kernel : longest;
    }
    Finding finding{

        .title = Findings::tr("Copies are not hidden behind computing"),
        .message = Findings::tr("Copies with no computing beside them cost %1 a step.")
                       .arg(formatDuration(verdict->cost)),
        .advice =
            2 * withHost >= all
                ? rank.advice(Topic::FixCopies)
                : Findings::tr(
                      "Most of them stay within the device. Look for tensors that are cloned or packed without need."),
        .evidence = {.page = "timeline", .rank = rank.number}};
    if (longest) {
        const auto& [name, time] =
            *std::ranges::max_element(byName, {}, [](const auto& each) { return each.second; });
        finding.subject = table->texts[name];
        finding.detail = Findings::tr("On rank %1, %2 of the copies' time is %3.")
                             .arg(QString::number(rank.number), formatShare(double(time), double(all)),
                                  operatorTitle(finding.subject));
        finding.evidence.place = {rank.number, {longest->start, longest->end()}, longest->track};
    }
    inquiry.add(finding, *verdict);
}

} // namespace stepscope

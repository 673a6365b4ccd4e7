#include "model/rank/efficiency/efficiency.h"

#include "model/core/quantities.h"
#include "model/rank/steps/step_times.h"

#include <QCoreApplication>

#include <algorithm>

namespace stepscope {

std::optional<Nanos> OperatorEfficiency::timeToWin() const
{
    return least ? std::optional(use.time - Nanos(std::min(*least, double(use.time)))) : std::nullopt;
}

QString Efficiency::coverage() const
{
    return QCoreApplication::translate(
               "Efficiency", "%1 of the steps' computing has an operator, and %2 has FLOPs or bytes.")
        .arg(formatShare(double(attributed), double(computing)),
             formatShare(double(rated), double(computing)));
}

Efficiency efficiencyOf(const Rank& rank, std::optional<StepNumber> step, bool countedOnly,
                        const DevicePeaks& entered)
{
    Efficiency result{rank.result<DeviceOperators>()};
    if (!result.stored)
        return result;
    result.peaks = result.stored->peaks;
    for (const auto peak : {&DevicePeaks::plainFloat, &DevicePeaks::tensorFloat, &DevicePeaks::half,
                            &DevicePeaks::byte, &DevicePeaks::bandwidth})
        result.peaks.*peak = entered.*peak > 0 ? entered.*peak : result.peaks.*peak;
    for (const Step* each : stepsOf(rank.summary(), step)) {
        result.steps += each->kernels > 0 ? 1 : 0;
        result.stepTime = saturatingSum(result.stepTime, each->kernels > 0 ? each->time : 0);
    }
    std::array<ClassTotal, kWorkClasses> classes;
    double atPeak = 0;
    bool knowsPeaks = true;
    for (std::size_t index = 0; const OperatorUse& use : operatorUses(rank, step, countedOnly)) {
        const DeviceOperator& op = result.stored->all[index++];
        if (use.longest < 0)
            continue;
        const std::optional<double> least = result.peaks.leastTime(op.cost);
        const OperatorEfficiency& row = result.operators.emplace_back(
            OperatorEfficiency{&op, use, least ? std::optional(*least * double(use.calls)) : std::nullopt});
        ClassTotal& total = classes.at(std::size_t(op.kind));
        total = {op.kind, total.calls + use.calls, saturatingSum(total.time, use.time),
                 saturatingSum(total.backward, use.backward), saturatingSum(total.optimizer, use.optimizer)};
        if (op.kind == WorkClass::Copy || op.kind == WorkClass::Communication)
            continue;
        result.computing = saturatingSum(result.computing, use.time);
        result.attributed = saturatingSum(result.attributed, op.isAttributed ? use.time : 0);
        result.rated = saturatingSum(result.rated, op.cost.flops || op.cost.bytes ? use.time : 0);
        result.toWin = saturatingSum(result.toWin, row.timeToWin().value_or(0));
        result.flops += row.flops().value_or(0);
        const double peak = result.peaks.flopsFor(op.cost.precision);
        atPeak += peak > 0 ? row.flops().value_or(0) / peak / 1000 : 0;
        knowsPeaks = knowsPeaks && (peak > 0 || !op.cost.flops || use.time < result.stepTime / 100);
    }
    if (knowsPeaks && atPeak > 0 && result.stepTime > 0)
        result.flopsShare = atPeak / double(result.stepTime);
    std::ranges::stable_sort(result.operators, std::greater(),
                             [](const OperatorEfficiency& row) { return row.use.time; });
    std::ranges::copy_if(classes, std::back_inserter(result.classes),
                         [](const ClassTotal& total) { return total.time > 0; });
    std::ranges::stable_sort(result.classes, std::greater(), &ClassTotal::time);
    return result;
}

} // namespace stepscope

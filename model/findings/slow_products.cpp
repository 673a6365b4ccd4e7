#include "model/core/quantities.h"
#include "model/findings/rules.h"
#include "model/rank/efficiency/efficiency.h"
#include "model/run/comparison.h"

#include <QLocale>

#include <algorithm>

namespace stepscope {

// The rules `precision` and `misaligned`: matrix work that runs far below what its device can do.

namespace {

/// Products of one rank that could be faster.
struct SlowProducts {
    const RankFacts* rank = nullptr;
    Efficiency efficiency;
    const OperatorEfficiency* worst = nullptr;
    double worstSaving = 0;
    double time = 0; ///< A step, like the next.
    double saving = 0;
    WhatIf fix;
};

/// `timeIfFixed` gives nothing for a row that is as it should be.
SlowProducts slowProductsOf(
    const Facts& facts,
    const std::function<std::optional<double>(const Efficiency&, const OperatorEfficiency&)>& timeIfFixed)
{
    SlowProducts largest;
    for (const RankFacts* rank : facts.deviceRanks()) {
        SlowProducts found{rank, efficiencyOf(*rank->rank, {}, true)};
        const auto steps = double(std::max<Nanos>(1, found.efficiency.steps));
        std::map<std::string_view, std::pair<double, double>> byKernel;
        for (const OperatorEfficiency& row : found.efficiency.operators) {
            const auto fixed =
                multipliesMatrices(row.op->kind) ? timeIfFixed(found.efficiency, row) : std::nullopt;
            const double saving = std::max(0.0, double(row.use.time) - fixed.value_or(double(row.use.time)));
            byKernel[row.op->kernel].first += saving;
            byKernel[row.op->kernel].second += double(row.use.time);
            found.time += saving > 0 ? double(row.use.time) / steps : 0;
            found.saving += saving / steps;
            if (saving > found.worstSaving) {
                found.worstSaving = saving;
                found.worst = &row;
            }
        }
        for (const auto& [name, times] : byKernel) {
            if (times.first > 0)
                found.fix.kernelFactors[std::string(name)] = 1 - times.first / times.second;
        }
        if (found.saving > largest.saving)
            largest = std::move(found);
    }
    return largest;
}

QString rateText(double teraflops)
{
    return QLocale().toString(teraflops, 'f', teraflops < 10 ? 1 : 0);
}

Finding findingAt(const SlowProducts& found)
{
    const DeviceOperator& op = *found.worst->op;
    return {.subject = op.name,
            .detail = originText(op.module, op.source),
            .evidence = {"efficiency", op.name + '\n' + op.shapes, found.rank->number}};
}

/// The rate of the rank's well-shaped products of that precision, together.
std::optional<double> rateOfPeers(const Efficiency& all, Precision precision)
{
    constexpr double kSmallestPeer = 1e9;
    double flops = 0;
    double time = 0;
    for (const OperatorEfficiency& row : all.operators) {
        const CallCost& cost = row.op->cost;
        if (row.op->kind == WorkClass::MatrixProduct && cost.precision == precision && cost.oddSide == 0 &&
            cost.flops > kSmallestPeer) {
            flops += *row.flops();
            time += double(row.use.time);
        }
    }
    return time > 0 ? std::optional(flops / time) : std::nullopt;
}

} // namespace

void checkPrecision(Inquiry& inquiry)
{
    constexpr double kShareOfPeak = 0.65; // What large products reach.
    const SlowProducts found = slowProductsOf(
        inquiry.facts, [](const Efficiency& all, const OperatorEfficiency& row) -> std::optional<double> {
            const DevicePeaks& peaks = all.peaks;
            CallCost cost = row.op->cost;
            // Without shapes, only the name tells that it is 32-bit work.
            const bool isFloat = cost.flops ? cost.precision == Precision::Float
                                            : row.op->kernel.contains("sgemm") ||
                                                  row.op->kernel.contains("f32f32_f32f32") ||
                                                  row.op->kernel.contains("scudnn");
            const bool isOnAscend = row.op->types.starts_with("FLOAT;");
            if (!isFloat || (row.op->cores != Cores::Plain && !isOnAscend) ||
                peaks.tensorFloat <= peaks.plainFloat)
                return std::nullopt;
            cost.precision = Precision::TensorFloat;
            // A small product is bound by other things, so none gains more than the peaks differ.
            const double atRatio = double(row.use.time) * peaks.plainFloat / peaks.tensorFloat;
            if (!cost.flops)
                return 2 * atRatio;
            const double least = *peaks.leastTime(cost) * double(row.use.calls);
            return std::max(least / kShareOfPeak,
                            double(row.use.time) - *row.least / kShareOfPeak + least / kShareOfPeak);
        });
    if (inquiry.facts.deviceRanks().empty())
        return inquiry.cannotCheck(Findings::tr("The profile has no device kernels by step."));
    const auto verdict = inquiry.weigh(Nanos(found.saving))
                             ? inquiry.judgeOnDevice(found.fix, Nanos(found.saving))
                             : std::nullopt;
    if (!verdict)
        return;
    Finding finding = findingAt(found);
    finding.title = Findings::tr("Matrix work is off the tensor cores");
    finding.message = Findings::tr("32-bit matrix work off the tensor cores costs %1 a step.")
                          .arg(formatDuration(verdict->cost));
    finding.detail = joined(
        Findings::tr(
            "On rank %1 it takes %2 a step. The device does %3 TFLOP/s that way, and %4 with the precision of TF32.")
            .arg(QString::number(found.rank->number), formatDuration(Nanos(found.time)),
                 rateText(found.efficiency.peaks.plainFloat), rateText(found.efficiency.peaks.tensorFloat)),
        finding.detail);
    finding.advice = found.rank->advice(Topic::FixPrecision);
    inquiry.add(finding, *verdict);
}

void checkMisaligned(Inquiry& inquiry)
{
    bool hasShapes = false;
    std::map<const DeviceOperator*, double> usual;
    const SlowProducts found = slowProductsOf(
        inquiry.facts, [&](const Efficiency& all, const OperatorEfficiency& row) -> std::optional<double> {
            const CallCost& cost = row.op->cost;
            hasShapes = hasShapes || cost.flops;
            // A side of a few rows is thin rather than misaligned.
            constexpr std::int64_t kShortestSide = 64;
            const auto rate = cost.oddSide > kShortestSide && cost.precision >= Precision::TensorFloat
                                  ? rateOfPeers(all, cost.precision)
                                  : std::nullopt;
            if (!rate || *row.flops() / double(std::max<Nanos>(1, row.use.time)) > *rate * 0.6 ||
                cost.flops < 1e9)
                return std::nullopt;
            usual[row.op] = *rate / 1000;
            return std::max(*row.flops() / *rate, row.least.value_or(0));
        });
    if (!hasShapes) {
        const Facts::Ranks ranks = inquiry.facts.deviceRanks();
        return inquiry.cannotCheck(ranks.empty() ? Findings::tr("The profile has no device kernels by step.")
                                                 : ranks.front()->advice(Topic::RecordShapes));
    }
    const auto verdict = inquiry.weigh(Nanos(found.saving))
                             ? inquiry.judgeOnDevice(found.fix, Nanos(found.saving))
                             : std::nullopt;
    if (!verdict)
        return;
    const DeviceOperator& op = *found.worst->op;
    Finding finding = findingAt(found);
    finding.title = Findings::tr("A matrix has a side of %1").arg(op.cost.oddSide);
    finding.message = Findings::tr("Products with a side that is no multiple of 8 cost %1 a step.")
                          .arg(formatDuration(verdict->cost));
    finding.detail = joined(Findings::tr("%1 on %2 runs at %3 TFLOP/s, and the well-shaped products at %4.")
                                .arg(operatorTitle(op.name), toQString(printable(op.shapes)),
                                     rateText(*found.worst->teraflops()), rateText(usual[&op])),
                            finding.detail);
    finding.advice = Findings::tr("Pad that side from %1 to %2. It is often the vocabulary.")
                         .arg(op.cost.oddSide)
                         .arg((op.cost.oddSide + 63) / 64 * 64);
    inquiry.add(finding, *verdict);
}

} // namespace stepscope

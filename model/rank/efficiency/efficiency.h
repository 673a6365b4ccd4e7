#pragma once

#include "model/rank/efficiency/device_operators.h"

#include <array>

namespace stepscope {

/// The calls of one operator and shape, against the device's peaks.
struct OperatorEfficiency {
    const DeviceOperator* op = nullptr;
    OperatorUse use;
    std::optional<double> least; ///< The time that the peaks allow for all its calls.

    std::optional<double> flops() const { return total(op->cost.flops); }
    std::optional<double> bytes() const { return total(op->cost.bytes); }
    std::optional<double> teraflops() const { return rate(flops(), 1000); }
    std::optional<double> gigabytes() const { return rate(bytes(), 1); }
    std::optional<double> percentOfPeak() const { return rate(least, 0.01); }
    std::optional<Nanos> timeToWin() const;

private:
    std::optional<double> total(std::optional<double> each) const
    {
        return each ? std::optional(*each * double(use.calls)) : std::nullopt;
    }
    std::optional<double> rate(std::optional<double> amount, double unit) const
    {
        return amount && use.time > 0 ? std::optional(*amount / double(use.time) / unit) : std::nullopt;
    }
};

struct ClassTotal {
    WorkClass kind = WorkClass::Other;
    std::uint64_t calls = 0;
    Nanos time = 0;
    Nanos backward = 0;
    Nanos optimizer = 0;
};

/// How well a rank uses its device. Times are sums over the steps in scope.
struct Efficiency {
    std::shared_ptr<const DeviceOperators> stored; ///< Null for a rank without device work.
    DevicePeaks peaks;
    std::vector<OperatorEfficiency> operators; ///< Longest first.
    std::vector<ClassTotal> classes;           ///< Likewise.
    Nanos steps = 0;
    Nanos stepTime = 0;
    Nanos computing = 0;  ///< The time of all that neither copies nor communicates, like the next three.
    Nanos attributed = 0; ///< With an operator or with shapes.
    Nanos rated = 0;      ///< With FLOPs or bytes.
    Nanos toWin = 0;
    double flops = 0;
    std::optional<double> flopsShare; ///< The share of the step time that those FLOPs take at the peak.

    /// What share of the device time is attributed, as a translated sentence.
    QString coverage() const;
};

/// Of one step, of the counted ones or of the whole capture. Peaks that the user has `entered` go before
/// known ones.
Efficiency efficiencyOf(const Rank& rank, std::optional<StepNumber> step, bool countedOnly,
                        const DevicePeaks& entered = {});

} // namespace stepscope

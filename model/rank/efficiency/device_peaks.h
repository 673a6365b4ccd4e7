#pragma once

#include "model/core/rank_summary.h"
#include "model/rank/efficiency/operator_costs.h"

namespace stepscope {

/// A device's dense rates, in TFLOP/s and GB/s. 0: not known. An importer whose file states them fills in the
/// RankWriter::shared() one.
struct DevicePeaks {
    double plainFloat = 0; ///< Without tensor cores.
    double tensorFloat = 0;
    double half = 0;
    double byte = 0;
    double bandwidth = 0;

    double flopsFor(Precision precision) const;
    /// The least time in nanoseconds that these allow. Nothing unless the peak of what bounds such work is
    /// known.
    std::optional<double> leastTime(const CallCost& cost) const;
    bool operator==(const DevicePeaks&) const = default;
};

/// From the table of known devices.
DevicePeaks peaksOf(const DeviceProperties& device);

} // namespace stepscope

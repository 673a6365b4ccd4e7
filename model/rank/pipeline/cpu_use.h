#pragma once

#include "model/rank/pipeline/pipeline.h"

#include <map>
#include <optional>
#include <span>
#include <vector>

namespace stepscope {

using CpuSeries = std::vector<double>;

/// CPU use while the pipeline ran. A series shorter than `times` ends where that does.
struct CpuUse {
    static constexpr const char* kResultName = "cpu-use";
    struct Split {
        CpuSeries user;
        CpuSeries system;

        CpuSeries sum() const;
    };
    std::optional<std::int64_t> cores;
    std::optional<double> samplingInterval; ///< In milliseconds.
    std::vector<Nanos> times;               ///< On the clock of the host queue.
    Split host;                             ///< 100 is the whole machine.
    CpuSeries io;
    CpuSeries idle;
    CpuSeries runnable;
    CpuSeries contextSwitches;
    Split process;
    std::map<OperatorId, Split> operators; ///< 100 is one core.

    /// The number of samples of the longest series.
    std::size_t sampleCount() const;
};

/// Small enough to read for every rank.
struct HostLoad {
    static constexpr const char* kResultName = "host-load";
    int busyPercent = 0;

    bool tooBusy() const { return busyPercent > 80; }
};

std::optional<HostLoad> hostLoadOf(const CpuUse& use);

std::optional<double> meanOf(std::span<const double> samples);

/// Adds `series` to `sum` with their ends aligned.
void addAligned(CpuSeries& sum, const CpuSeries& series);

struct SampleRange {
    std::size_t begin = 0;
    std::size_t end = 0;
};

/// The samples taken during batches `first` to `last`, which count from 1; batch 0 is the time before them.
/// Nothing unless both the batches and the samples have timestamps.
std::optional<SampleRange> samplesOfBatches(const CpuUse& use, std::span<const BatchValue> batches,
                                            std::size_t first, std::size_t last);

} // namespace stepscope

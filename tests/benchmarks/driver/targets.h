#pragma once

#include "tests/benchmarks/driver/results.h"

namespace stepscope::bench {

/// The targets that apply to `result`, scaled to this machine by the baseline. A target that refers to the
/// baseline, or to another input among the `earlier` results, is left out if that was not measured.
std::vector<Check> checksFor(const Result& result, const std::optional<Result>& baseline,
                             const std::vector<Result>& earlier);
std::vector<Check> checksFor(const Reading& reading, const std::optional<Result>& baseline);

} // namespace stepscope::bench

#pragma once

#include "tests/benchmarks/driver/results.h"

#include <span>

namespace stepscope::bench {

/// The targets that apply to `result`, scaled to this machine by the baseline. A target that refers to the
/// baseline, or to another input among the `earlier` results, is left out if that was not measured.
/// Any time that was also taken on a smaller input is checked for growth.
std::vector<Check> checksFor(const Result& result, const std::optional<Result>& baseline,
                             const std::vector<Result>& earlier);
std::vector<Check> checksFor(const Reading& reading, const std::optional<Result>& baseline,
                             std::span<const Reading> earlier);

} // namespace stepscope::bench

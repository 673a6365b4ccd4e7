#pragma once

#include "model/table/report.h"

namespace stepscope {

struct CounterTotal {
    std::string process;
    std::string name;
    std::uint64_t samples = 0; ///< Gaps are no samples.
    double min = 0;
    double max = 0;
    double last = 0;
    Place peak;

    std::optional<Place> place() const { return peak; }
};

/// Of each counter that has a sample in the step.
std::vector<CounterTotal> counterTotals(const Rank& rank, std::optional<StepNumber> step,
                                        const std::stop_token& stop = {});

} // namespace stepscope

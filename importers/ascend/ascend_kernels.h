#pragma once

#include "model/store/rank_writer.h"

namespace stepscope {

/// Sets a spec's name, type, core, class and traits, which are the same for every kind of export.
KernelSpec ascendKernelSpec(RankWriter& writer, std::string_view name, std::string_view type,
                            std::string_view core);

struct KernelTableFacts {
    bool hasSteps = false; ///< It has a step column.
    std::optional<int> device;
};

/// Adds the rows of kernel_details.csv or op_summary_*.csv to the kernels, and their steps to the steps.
/// After an Error it has added no kernel.
KernelTableFacts readKernelTable(const Path& file, RankWriter& writer);

} // namespace stepscope

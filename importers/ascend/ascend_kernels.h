#pragma once

#include "importers/ascend/ascend_files.h"
#include "model/core/hash_map.h"
#include "model/store/rank_writer.h"

#include <array>

namespace stepscope {

/// Sets a spec's name, type, core, class and traits, which are the same for every kind of export.
KernelSpec ascendKernelSpec(RankWriter& writer, std::string_view name, std::string_view type,
                            std::string_view core);

/// Of name, type, core, stream, block count, and the shapes, types and formats of the inputs and then of the
/// outputs, each followed by ArgumentBlock::kSeparator.
KernelSpec specOfCells(RankWriter& writer, std::string_view joined);

/// The names of the rank's communication operations, for use before the kernels are sealed.
/// RankWriter::shared().
struct OperationNames {
    HashMap<TextId, std::string> byText;
};

/// An exchange between experts, which runs on a compute core and waits for the other ranks there.
bool isFusedExchange(std::string_view name);

/// Adds the rows of kernel_details.csv or op_summary_*.csv to the kernels, and their steps to the steps.
/// After an Error it has added no kernel. Returns the device, if the table names one.
std::optional<int> readKernelTable(const Path& file, const DeviceChoice& choice, RankWriter& writer);

} // namespace stepscope

#pragma once

#include "importers/typed/typed_batch.h"

namespace stepscope {

/// Adds an NVTX or ROCTx range. PyTorch's emit_nvtx makes one of every operator, with its inputs in the name.
void addRange(TypedBatch& batch, std::string_view text, TypedEvent event);

/// "ncclAllReduce": a call of the library, which only enqueues.
bool isCollectiveCall(std::string_view name);

/// The parts of a name such as "step 12" or "Train_Iter#3".
struct StepName {
    std::string word;
    StepNumber number = 0;
};
std::optional<StepName> stepNameOf(std::string_view name);

} // namespace stepscope

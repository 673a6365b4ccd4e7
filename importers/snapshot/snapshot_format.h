#pragma once

#include "importers/support/format.h"
#include "model/core/advice.h"

namespace stepscope {

/// Pickled snapshots of PyTorch's and torch_npu's allocator.
Format snapshotFormat();
AdviceTable snapshotAdvice();

} // namespace stepscope

#pragma once

#include "model/timeline/shown_rank.h"

#include <optional>
#include <stop_token>
#include <vector>

namespace stepscope {

/// An arrow, with the slices that its ends belong to. An end may have none.
struct FlowLink {
    Arrow arrow;
    std::optional<SliceRef> from;
    std::optional<SliceRef> to;
};

/// Where a slice comes from and what it leads to.
struct FlowChain {
    std::vector<SliceRef> before; ///< Nearest first: a kernel's launch, then the operator that called it.
    std::vector<SliceRef> after;  ///< Nearest first: an operator's launch, then the kernel.
    std::vector<SliceRef> others; ///< Further slices that it, or a call inside it, has an arrow with.
    std::vector<FlowLink> links;  ///< The arrows of all these.
};

/// Follows the trace's arrows, and the launches that kernels name where it has none. Of a slice with very
/// many arrows inside, only the first are followed.
FlowChain flowChainOf(const ShownRank& shown, const SliceRef& ref, const std::stop_token& stop = {});

} // namespace stepscope

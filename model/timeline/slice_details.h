#pragma once

#include "model/store/run.h"
#include "model/timeline/argument_list.h"
#include "model/timeline/shown_rank.h"

namespace stepscope {

/// What the links and the kernel table add to a slice.
struct SliceDetails {
    std::vector<std::pair<QString, std::string>>
        origin;                          ///< Of a kernel: its operator, tensors, module and frame.
    std::vector<ArgumentText> arguments; ///< With a kernel's hardware counters.
    std::optional<Nanos> launched; ///< Of a host slice: the device time of the kernels launched within it.
};

SliceDetails detailsOf(const ShownRank& shown, const SliceRef& ref, const std::stop_token& stop = {});

/// The slice that launched a kernel. Nothing for any other slice.
std::optional<SliceRef> launchOf(const ShownRank& shown, const SliceRef& ref);

/// How much longer a kernel could take before its step does. Nothing for any other slice.
std::optional<Nanos> slackOf(const RunPtr& run, const ShownRank& shown, const SliceRef& ref,
                             const std::stop_token& stop);

} // namespace stepscope

#pragma once

#include "model/core/text.h"

#include <cstdint>
#include <functional>
#include <stop_token>

namespace stepscope {

/// How one rank's import may use the machine. Only `stepMarker` changes the result.
struct ImportContext {
    int threads = 1;
    std::size_t chunkBytes = std::size_t(1) << 20; ///< Of text, for one thread at a time.
    std::size_t spoolBytes = std::size_t(8) << 20; ///< Of records to sort in memory at a time.
    Path scratchFolder;
    std::stop_token stop;
    std::function<void(std::uint64_t bytes)> advance = [](std::uint64_t) {}; ///< Source bytes were read.
    std::string stepMarker; ///< The name of the range that the user has chosen to mark the steps.
};

} // namespace stepscope

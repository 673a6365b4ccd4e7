#pragma once

#include <filesystem>

namespace stepscope {

/// Writes the made-up demo run, a folder per rank, below `folder`. Every call gives the same bytes and
/// modification times, so the run's index stays valid. Throws std::runtime_error if a write fails.
void writeDemo(const std::filesystem::path& folder);

} // namespace stepscope

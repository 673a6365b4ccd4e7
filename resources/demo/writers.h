#pragma once

#include "resources/demo/simulation.h"

#include <filesystem>

namespace stepscope::demo {

enum class Format {
    Kineto,    ///< A `*.pt.trace.json` file for each rank.
    Ascend,    ///< An `*_ascend_pt` text export for each rank.
    MindSpore, ///< The same as `*_ascend_ms`, with the raw files of the data pipeline.
};

/// Writes every captured rank below `folder`. Like all writers, throws std::runtime_error if a write fails.
void writeRun(const Simulation& simulation, Format format, const std::filesystem::path& folder);

// Single files, for those who need no whole run.
void writeKinetoTrace(const Job& job, const Capture& capture, const std::filesystem::path& file);
void writeAscendTrace(const Capture& capture, Format format, const std::filesystem::path& file);
void writeKernelDetails(const Capture& capture, const std::filesystem::path& file);
/// As torch_npu dumps it. The history repeats until the file has `fewestBytes`, so it must not leak then.
void writeMemorySnapshot(const Capture& capture, const std::filesystem::path& file,
                         std::int64_t fewestBytes = 0);

} // namespace stepscope::demo

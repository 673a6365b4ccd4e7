#pragma once

#include "resources/demo/capture.h"

#include <filesystem>
#include <span>

// The parts of an Ascend text export that its writers share.
namespace stepscope::demo {

constexpr int ascendStream = 2;

/// The name that the trace, the kernel table and the communication files give to a call's device work.
std::string ascendKernelName(const Capture& capture, const Call& call);
/// The number after `@` in the communication files.
std::string ascendGroupHash(const Group& group);
/// The capture's calls, a span for each step.
std::vector<std::span<const Call>> callsByStep(const Capture& capture);

void writeProfilerInfo(const Job& job, const Capture& capture, const std::filesystem::path& folder);
void writeStepTraceTime(const Capture& capture, const std::filesystem::path& file);
void writeMemoryTables(const Capture& capture, const std::filesystem::path& folder);
void writeCommunicationFiles(const Capture& capture, const std::filesystem::path& folder);

} // namespace stepscope::demo

#pragma once

#include "model/core/events.h"

#include <string_view>

namespace stepscope {

// What the names of kernels, operators and runtime calls mean, whichever profiler recorded them.

/// A kernel that exchanges data with other devices. Its waiting is not computing.
bool isCommunicationKernel(std::string_view name);
/// An operator whose own kernels do so, whatever they are called.
bool isCommunicationOperator(std::string_view name);
/// KernelTraits of a kernel or copy.
std::uint32_t traitsOfWork(std::string_view name, Role role);

/// Without the ending that ROCm gives the symbol of a kernel.
std::string_view withoutDescriptorEnding(std::string_view kernel);
/// HIP carries out many copies and fills with kernels of its own.
bool isCopyKernel(std::string_view name);
/// As PyTorch names it, from a direction such as HOST_TO_DEVICE or HostToDevice.
std::string_view copyNameOf(std::string_view direction);
/// HostWait or RuntimeCall.
Role roleOfRuntimeCall(std::string_view name);
bool launchesKernel(std::string_view call);
bool launchesGraph(std::string_view call);

/// Between these calls, launches are recorded into a graph and do not run.
enum class CaptureBound : std::uint8_t { None, Begin, End };
CaptureBound captureBoundOf(std::string_view call);

} // namespace stepscope

#include "importers/device/device_names.h"

#include "model/core/kernels.h"
#include "model/core/text.h"
#include "model/rank/device/kernel_names.h"

#include <algorithm>

namespace stepscope {
namespace {

bool containsAny(std::string_view text, std::initializer_list<std::string_view> parts)
{
    return std::ranges::any_of(parts, [text](std::string_view part) { return text.contains(part); });
}

bool namesCollective(std::string_view name)
{
    return containsAny(lowerCase(name), {"allreduce", "all_reduce", "allgather", "all_gather",
                                         "reducescatter", "reduce_scatter", "alltoall", "all_to_all"});
}

} // namespace

bool isCommunicationKernel(std::string_view name)
{
    // Template arguments may name anything.
    const std::string_view function = name.substr(0, name.find('<'));
    const std::string_view bare = shortKernelName(name);
    const bool isLibrarys = std::ranges::any_of(
        std::array{"nccl", "rccl", "hccl", "mscclKernel", "oneccl", "userbuffers_", "kuserbuffers_",
                   "nvshmem", "multimem_"},
        [&](const char* prefix) { return name.starts_with(prefix) || bare.starts_with(prefix); });
    if (isLibrarys ||
        containsAny(function, {"cross_device_reduce", "MoeDistributeDispatch", "MoeDistributeCombine"}))
        return true;
    if (containsAny(function, {"deep_ep::", "dpsk::ep::"}))
        return !function.contains("layout"); // That one only counts tokens.
    // A matrix product with a collective fused into it computes, and generated kernels are named after
    // neighbours.
    return namesCollective(bare) && !containsAny(lowerCase(bare), {"matmul", "gemm", "triton_"});
}

bool isCommunicationOperator(std::string_view name)
{
    const std::size_t scope = name.find("::");
    return scope != std::string_view::npos && namesCollective(name.substr(scope)) &&
           !containsAny(lowerCase(name), {"autograd::", "fsdp::", "matmul", "gemm", "copy"});
}

std::uint32_t traitsOfWork(std::string_view name, Role role)
{
    if (role == Role::Communication)
        return name.contains("SendRecv") ? PointToPoint : 0U;
    if (role != Role::Copy)
        return containsAny(name, {"nchwToNhwc", "nhwcToNchw"}) ? Converts : 0U;
    // On XPU, M is memory from malloc.
    return (containsAny(name, {"HtoD", "H2D", "M2D"}) ? HostToDevice : 0U) |
           (containsAny(name, {"DtoH", "D2H", "D2M"}) ? DeviceToHost : 0U) |
           (containsAny(name, {"Pageable", "M2D", "D2M"}) ? Pageable : 0U);
}

std::string_view withoutDescriptorEnding(std::string_view kernel)
{
    for (const std::string_view ending : {" [clone .kd]", ".kd"})
        kernel.remove_suffix(kernel.ends_with(ending) ? ending.size() : 0);
    return kernel;
}

bool isCopyKernel(std::string_view name)
{
    return name.starts_with("__amd_rocclr_copy") || name.starts_with("__amd_rocclr_fill");
}

std::string_view copyNameOf(std::string_view direction)
{
    return containsAny(direction, {"HOST_TO_DEVICE", "HostToDevice"})       ? "Memcpy HtoD"
           : containsAny(direction, {"DEVICE_TO_HOST", "DeviceToHost"})     ? "Memcpy DtoH"
           : containsAny(direction, {"DEVICE_TO_DEVICE", "DeviceToDevice"}) ? "Memcpy DtoD"
                                                                            : direction;
}

Role roleOfRuntimeCall(std::string_view name)
{
    const bool blocks =
        lowerCase(name).contains("synchronize") ||
        isOneOf(name, {"cudaMemcpy", "hipMemcpy", "hipMemcpyWithStream", "cudaFree", "hipFree"});
    return blocks ? Role::HostWait : Role::RuntimeCall;
}

bool launchesKernel(std::string_view call)
{
    return containsAny(call, {"LaunchKernel", "LaunchCooperativeKernel", "KernelLaunch"}) ||
           launchesGraph(call);
}

bool launchesGraph(std::string_view call)
{
    return call.contains("GraphLaunch");
}

CaptureBound captureBoundOf(std::string_view call)
{
    return call.contains("BeginCapture") ? CaptureBound::Begin
           : call.contains("EndCapture") ? CaptureBound::End
                                         : CaptureBound::None;
}

} // namespace stepscope

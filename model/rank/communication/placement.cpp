#include "model/rank/communication/placement.h"

#include "model/core/text.h"

namespace stepscope {

std::optional<Axis> axisOfGroup(std::string_view name)
{
    std::string text = lowerCase(name);
    for (const std::string_view affix : {"mesh_", "_group", "_model", "_parallel"}) {
        if (const std::size_t at = text.find(affix); at != std::string::npos)
            text.erase(at, affix.size());
    }
    if (isOneOf(text, {"tp", "tensor"}))
        return Axis::Tensor;
    if (isOneOf(text, {"pp", "pipeline", "pipe"}))
        return Axis::Pipeline;
    if (isOneOf(text, {"dp", "data", "dp_shard", "dp_replicate", "fsdp"}))
        return Axis::Data;
    return std::nullopt;
}

} // namespace stepscope

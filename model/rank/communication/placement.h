#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>

namespace stepscope {

enum class Axis : std::uint8_t { Tensor, Pipeline, Data };

/// The axis that a framework's name for a group stands for, such as "tp" or "DATA_PARALLEL_GROUP".
std::optional<Axis> axisOfGroup(std::string_view name);

/// Ranks count through tensor fastest, then context, data and pipeline, as in Megatron.
struct ParallelSizes {
    int tensor = 1;
    int context = 1;
    int data = 1;
    int pipeline = 1;

    bool operator==(const ParallelSizes&) const = default;
};

/// What a rank's files say about its place. Importers fill in the RankWriter::shared() one; the analysis adds
/// what follows from the rank's groups.
struct Placement {
    static constexpr const char* kResultName = "placement";
    std::optional<ParallelSizes> sizes;
    std::optional<int> worldSize;
    std::optional<int> stage;
    std::map<Axis, int> leaders; ///< The lowest rank of its group along each axis.
};

} // namespace stepscope

#pragma once

#include "model/store/run.h"

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// How a job's ranks divide the model and the data among them.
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

/// From "TENSOR,PIPELINE,DATA". Throws UsageError.
ParallelSizes parseSizes(std::string_view text);

/// What a rank's files say about its place. Importers fill in the RankWriter::shared() one; the analysis adds
/// what follows from the rank's groups.
struct Placement {
    static constexpr const char* kResultName = "placement";
    std::optional<ParallelSizes> sizes;
    std::optional<int> worldSize;
    std::optional<int> stage;
    std::map<Axis, int> leaders; ///< The lowest rank of its group along each axis.
};

class Layout {
public:
    /// `typed` is for ranks whose files do not tell. It reads one small result of each rank.
    explicit Layout(const Run& run, std::optional<ParallelSizes> typed = {});

    /// Whether the files place the ranks along every axis, so that nothing needs to be typed.
    bool isComplete() const { return m_isComplete; }
    const std::optional<ParallelSizes>& sizes() const { return m_sizes; }
    std::optional<int> worldSize() const { return m_worldSize; }
    /// From 0, also for a rank that was not captured if the sizes are known.
    std::optional<int> stageOf(int rank) const;
    /// The lowest rank of its group along that axis.
    std::optional<int> leaderOf(int rank, Axis axis) const;

private:
    std::map<int, Placement> m_ranks;
    std::optional<ParallelSizes> m_sizes;
    std::optional<int> m_worldSize;
    bool m_isComplete = false;
};

} // namespace stepscope

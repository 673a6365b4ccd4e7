#pragma once

#include "model/rank/communication/placement.h"
#include "model/store/run.h"

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// How a job's ranks divide the model and the data among them.
namespace stepscope {

/// From "TENSOR,PIPELINE,DATA". Throws UsageError.
ParallelSizes parseSizes(std::string_view text);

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
    /// Takes these stages, by rank, where the files and the user give none.
    void assumeStages(const std::map<int, int>& stages);
    /// The lowest rank of its group along that axis.
    std::optional<int> leaderOf(int rank, Axis axis) const;

private:
    std::map<int, Placement> m_ranks;
    std::optional<ParallelSizes> m_sizes;
    std::optional<int> m_worldSize;
    bool m_isComplete = false;
};

} // namespace stepscope

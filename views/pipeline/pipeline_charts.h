#pragma once

#include "model/rank/pipeline/input_flow.h"
#include "model/rank/pipeline/pipeline.h"
#include "views/charts/chart_grid.h"
#include "views/look/theme.h"

// What the data pipeline page charts, already thinned. For any thread.
namespace stepscope {

class Rank;

/// Queue depths and times against the batch; without queues, the loader and the copies against the step.
std::vector<TitledLines> batchCharts(const Rank& rank, const Theme& theme);
/// The name of the one among them that belongs to a stage.
QString chartNameOf(InputStage stage);

/// The depth of an operator's output queue against time. It has no series if there are no samples.
TitledLines queueChart(const Rank& rank, const Pipeline& pipeline, const PipelineOperator& op,
                       const Theme& theme);
Bars usageBars(const Pipeline& pipeline, const Theme& theme);

struct BatchRange {
    std::size_t first = 0;
    std::size_t last = 0;
};

struct CpuCharts {
    std::vector<TitledLines> charts;
    QString summary;
    std::size_t batches = 0; ///< That the samples can be filtered by. 0 without timestamps.
};

/// The host, the process, all operators together, and `op` if there is one.
CpuCharts cpuCharts(const Rank& rank, const PipelineOperator* op, std::optional<BatchRange> range,
                    const Theme& theme);

} // namespace stepscope

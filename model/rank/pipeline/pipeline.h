#pragma once

#include "model/rank/pipeline/queues.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace stepscope {

using OperatorId = std::int64_t;

/// An operator of the input pipeline. Data flows from its children to it.
struct PipelineOperator {
    OperatorId id = 0;
    std::string type; ///< As recorded: "MapOp".
    std::int64_t workers = 0;
    std::vector<OperatorId> children;
    std::optional<OperatorId> parent;

    bool hasQueue = false; ///< Without an output queue it is inline.
    std::optional<std::int64_t> capacity;
    std::optional<double> meanDepth;
    std::optional<double> usage; ///< meanDepth / capacity.

    // Rounded to two decimals, as the rules compare them.
    std::optional<double> roundedDepth;
    std::optional<double> usagePercent;
    std::optional<double> emptyPercent;
    std::optional<double> cpuPercent; ///< 100 is one core.
    std::optional<double> cpuPerWorker;

    /// "Map".
    std::string name() const;
    /// "Map(id=3)".
    std::string title() const;

    void setDepths(const std::vector<std::int64_t>& samples);
    void setCpu(double meanPercent);
};

/// Mean milliseconds without the first batch, to three decimals.
struct SteadyBatchTimes {
    std::optional<double> get;
    std::optional<double> push;
    std::optional<double> batch;
};

SteadyBatchTimes steadyBatchTimes(const QueueSeries& series, FeedMode mode);

/// An operator with a queue, or the root, linked past the inline operators.
struct QueueRow {
    const PipelineOperator* op = nullptr;
    std::optional<OperatorId> parent;
    std::vector<OperatorId> children;
};

/// Small enough to read for every rank.
struct Pipeline {
    static constexpr const char* kResultName = "pipeline";
    std::optional<double> samplingInterval;  ///< In milliseconds.
    std::vector<PipelineOperator> operators; ///< By id.
    SteadyBatchTimes batchTimes;

    /// Sorts the operators, drops children that do not exist and sets the parents. Throws BadContent unless
    /// they form a tree with an operator 0.
    void link();

    const PipelineOperator* find(OperatorId id) const;
    /// The first operator with queue samples along the first children. Null for a leaf.
    const PipelineOperator* inputOf(const PipelineOperator& op) const;
    /// Breadth first from operator 0.
    std::vector<QueueRow> queueRows() const;
};

/// Each operator's output queue, sampled at the pipeline's interval.
struct PipelineDepths {
    static constexpr const char* kResultName = "pipeline-depths";
    std::map<OperatorId, std::vector<std::int64_t>> byOperator;
};

/// Totals of the dataset events in the trace.
struct DatasetStages {
    static constexpr const char* kResultName = "dataset";
    struct Stage {
        std::string operation;
        std::string stage;
        std::string customInfo;
        std::int64_t count = 0;
        double meanMicroseconds = 0; ///< To two decimals.
    };
    std::vector<Stage> all; ///< In order of first appearance.
};

/// As printf rounds: from the exact binary value, so 90.625 gives 90.62.
double roundTo(double value, int decimals);

} // namespace stepscope

#pragma once

#include "model/store/rank_writer.h"

// The exporter's own figures of each step, for a rank without kernels.
namespace stepscope {

class ExportDatabase;

struct ReportedStep {
    Step step;
    std::optional<std::int64_t> device;
    // Only in a cluster's table.
    std::string type;  ///< "rank" or "stage".
    std::string index; ///< The rank, or the stage's ranks as "(0, 1)".
    std::optional<std::int64_t> dataIndex;
    std::optional<std::int64_t> pipelineIndex;
    std::optional<std::int64_t> tensorIndex;
};

/// Of step_trace_time.csv or cluster_step_trace_time.csv.
std::vector<ReportedStep> readReportedSteps(const Path& file, RankWriter& writer, bool isCluster = false);
std::vector<ReportedStep> readReportedSteps(ExportDatabase& database, std::string_view table);

void addReportedStep(const Step& step, RankWriter& writer);

} // namespace stepscope

#pragma once

#include "model/rank/pipeline/pipeline.h"
#include "model/store/rank.h"
#include "views/look/section.h"
#include "views/shell/job_runner.h"

#include <QCoreApplication>

class QSpinBox;

namespace stepscope {

class ChartGrid;

/// Charts of CPU use, with a filter by batch. It hides itself for a rank without samples.
class CpuSection final : public Section {
    Q_DECLARE_TR_FUNCTIONS(CpuSection)

public:
    CpuSection();

    /// `op` gets a chart of its own. The filter stays while the rank does.
    void setSubject(std::shared_ptr<const Rank> rank, std::optional<PipelineOperator> op);

private:
    void load();
    void setBatches(int batches);

    ChartGrid* m_charts;
    QWidget* m_filter;
    QSpinBox* m_first;
    QSpinBox* m_last;
    bool m_isFiltered = false;
    std::shared_ptr<const Rank> m_rank;
    std::optional<PipelineOperator> m_op;
    JobRunner m_jobs{this};
};

} // namespace stepscope

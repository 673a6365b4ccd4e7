#pragma once

#include "model/rank/pipeline/rules.h"
#include "model/store/rank.h"
#include "views/look/section.h"
#include "views/shell/job_runner.h"

#include <QCoreApplication>

namespace stepscope {

class Chart;
class TreeDiagram;

/// The operator tree, the chosen operator's queue over time, and the usage of every queue.
class OperatorSection final : public Section {
    Q_DECLARE_TR_FUNCTIONS(OperatorSection)

public:
    OperatorSection();

    /// Hides the section if `pipeline` is null. At first the verdict, or else the last queue, is chosen.
    void setPipeline(std::shared_ptr<const Rank> rank, std::shared_ptr<const Pipeline> pipeline,
                     const std::vector<Bottleneck>& bottlenecks);
    /// By its title, such as "Map(id=3)". It stays chosen on other ranks that have it.
    void choose(const QString& title);

    std::function<void(std::optional<PipelineOperator>)> chosen;

private:
    const PipelineOperator* find(const QString& title) const;
    void showOperator(const PipelineOperator& op);

    TreeDiagram* m_tree;
    Chart* m_depth;
    Section* m_depthSection;
    Chart* m_usage;
    QStringList m_usageTitles;
    QString m_choice;
    std::shared_ptr<const Rank> m_rank;
    std::shared_ptr<const Pipeline> m_pipeline;
    JobRunner m_jobs{this};
};

} // namespace stepscope

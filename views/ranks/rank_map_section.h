#pragma once

#include "model/cluster/rank_measures.h"
#include "views/common/job_runner.h"
#include "views/common/section.h"
#include "views/common/workbench.h"

#include <QCoreApplication>

#include <array>

class QCheckBox;
class QComboBox;
class QSpinBox;

namespace stepscope {

class HeatMap;
class ReportTable;

/// A heat map of ranks by steps for any measure, in any order and grouping, above the table of all measures.
class RankMapSection : public Section {
    Q_DECLARE_TR_FUNCTIONS(RankMapSection)
public:
    explicit RankMapSection(Workbench& bench);

    void refresh(Changes changes);

    /// The numbers of the loaded ranks, in the order shown.
    std::function<void(std::vector<int> ranks)> arranged;

private:
    QWidget* makeControls();
    QWidget* makeSizes();
    void suggestDataSize();
    void measure();
    void offerChoices();
    void draw();
    void showSelection();
    QString groupName(std::size_t index) const;
    QString factsOfRank() const;
    Measure chosenMeasure() const;
    Grouping chosenGrouping() const;

    Workbench& m_bench;
    QComboBox* m_measure = nullptr;
    QComboBox* m_grouping = nullptr;
    QCheckBox* m_sorts = nullptr;
    QCheckBox* m_againstStage = nullptr;
    QWidget* m_sizes = nullptr;
    std::array<QSpinBox*, 3> m_sizeBoxes{}; ///< By Axis.
    HeatMap* m_map;
    ReportTable* m_table;
    std::optional<ParallelSizes> m_typed;
    std::shared_ptr<const RankMeasures> m_measures;
    std::vector<int> m_columns;                    ///< The rank of each.
    std::vector<std::optional<StepNumber>> m_rows; ///< The step of each; nothing for all steps.
    JobRunner m_jobs{this};
};

} // namespace stepscope

#pragma once

#include "model/run/rank_measures.h"
#include "views/look/section.h"
#include "views/shell/job_runner.h"
#include "views/shell/workbench.h"

#include <QCoreApplication>

class QCheckBox;
class QComboBox;

namespace stepscope {

class HeatMap;
class ReportTable;
class SizesEditor;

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
    void measure();
    void offerChoices();
    void draw();
    void showSelection();
    QString groupName(std::size_t index) const;
    QString factsOfRank() const;
    Measure chosenMeasure() const;
    RankGrouping chosenGrouping() const;

    Workbench& m_bench;
    QComboBox* m_measure = nullptr;
    QComboBox* m_grouping = nullptr;
    QCheckBox* m_sorts = nullptr;
    QCheckBox* m_againstStage = nullptr;
    SizesEditor* m_sizes = nullptr;
    HeatMap* m_map;
    ReportTable* m_table;
    std::shared_ptr<const RankMeasures> m_measures;
    std::vector<int> m_columns;                    ///< The rank of each.
    std::vector<std::optional<StepNumber>> m_rows; ///< The step of each; nothing for all steps.
    JobRunner m_jobs{this};
};

} // namespace stepscope

#pragma once

#include "views/look/section.h"

#include <QCoreApplication>

#include <vector>

namespace stepscope {

class Chart;
class ReportTable;
class Workbench;

/// The peak of every rank, as bars above the table.
class RankPeaks : public Section {
    Q_DECLARE_TR_FUNCTIONS(RankPeaks)
public:
    explicit RankPeaks(Workbench& bench);

    void load();
    void markRank();

private:
    void drawBars();

    Workbench& m_bench;
    Chart* m_chart;
    QWidget* m_legend;
    ReportTable* m_table;
    std::vector<int> m_ranks; ///< Of the bars.
};

} // namespace stepscope

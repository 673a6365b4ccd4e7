#pragma once

#include "model/reports/report.h"
#include "views/common/section.h"

#include <QCoreApplication>

class QComboBox;

namespace stepscope {

class HeatMap;
class ReportTable;
class Workbench;

/// The rank-by-rank matrix beside the table of the same links.
class LinkSection : public Section {
    Q_DECLARE_TR_FUNCTIONS(LinkSection)
public:
    explicit LinkSection(Workbench& bench);

    void load(const Scope& scope);

private:
    void offerTypes();
    void drawMatrix();
    /// The table's busiest row between a cell's two ranks, of the chosen type.
    std::optional<std::size_t> rowOf(int row, int column) const;

    Workbench& m_bench;
    QComboBox* m_measure;
    QComboBox* m_type;
    HeatMap* m_matrix;
    ReportTable* m_table;
    std::vector<int> m_ranks; ///< Along both axes.
};

} // namespace stepscope

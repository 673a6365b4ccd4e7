#pragma once

#include "model/table/report.h"
#include "views/look/section.h"
#include "views/shell/job_runner.h"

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
    /// Selects a link, written as "0-8", and scrolls to it once the rows being loaded are there.
    void reveal(const std::string& link);

private:
    struct Matrix;

    void arrange();
    void showMatrix(std::shared_ptr<const Matrix> matrix);

    Workbench& m_bench;
    QComboBox* m_measure;
    QComboBox* m_type;
    HeatMap* m_matrix;
    ReportTable* m_table;
    std::shared_ptr<const Matrix> m_shown;
    Scope m_scope;
    std::string m_wanted;
    JobRunner m_jobs{this};
};

} // namespace stepscope

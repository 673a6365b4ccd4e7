#pragma once

#include "views/shell/job_runner.h"
#include "views/shell/workbench.h"

#include <QCoreApplication>
#include <QWidget>

class QGridLayout;
class QLabel;

namespace stepscope {

struct Comparison;
class ReportTable;
class Section;

/// The change since the baseline, split into the step's parts and into operators. Hidden without a baseline.
class ComparisonSection final : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(ComparisonSection)

public:
    explicit ComparisonSection(Workbench& bench);

    void refresh();

private:
    void showComparison(const Comparison& comparison);

    Workbench& m_bench;
    Section* m_section;
    QLabel* m_headline;
    QLabel* m_explanation;
    QWidget* m_split;
    QGridLayout* m_grid;
    ReportTable* m_table;
    JobRunner m_jobs{this};
};

} // namespace stepscope

#pragma once

#include "views/look/section.h"
#include "views/tables/report_table.h"

#include <QCoreApplication>

namespace stepscope {

class StatePanel;

/// A panel that folds, with a summary of the selected rank and step whose rows open onto their details.
class KernelSection : public Section {
    Q_DECLARE_TR_FUNCTIONS(KernelSection)

public:
    /// A row per accelerator core, which opens onto its kernels.
    static KernelSection* computing(Workbench& bench);
    /// One row, which opens onto each operation.
    static KernelSection* communication(Workbench& bench);

    void refresh();

private:
    /// Each setup is named after its report.
    KernelSection(Workbench& bench, const TableSetup& summary, TableSetup detail);

    void offerExports();
    void explainConcurrency();

    Workbench& m_bench;
    TableSetup m_detail;
    ReportTable* m_summary;
    StatePanel* m_states;
    Scope m_scope;
};

} // namespace stepscope

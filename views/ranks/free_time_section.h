#pragma once

#include "views/look/section.h"

#include <QCoreApplication>

namespace stepscope {

class ReportTable;
class Workbench;

/// Why the selected rank's device ran nothing: by stream and cause, the longest gaps, and the launch queues.
class FreeTimeSection : public Section {
    Q_DECLARE_TR_FUNCTIONS(FreeTimeSection)
public:
    explicit FreeTimeSection(Workbench& bench);

    void refresh();

private:
    void sumUp();

    Workbench& m_bench;
    ReportTable* m_causes;
    ReportTable* m_gaps;
    ReportTable* m_streams;
};

} // namespace stepscope

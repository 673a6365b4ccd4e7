#pragma once

#include "views/look/section.h"
#include "views/shell/job_runner.h"
#include "views/shell/workbench.h"

#include <QCoreApplication>

namespace stepscope {

class Chart;
class StatePanel;

/// A stacked bar per rank of computing, communication not overlapped and free. A click selects the rank.
class BreakdownSection : public Section {
    Q_DECLARE_TR_FUNCTIONS(BreakdownSection)

public:
    explicit BreakdownSection(Workbench& bench);

    void refresh(Changes changes);
    /// The ranks in the order of their bars; the rest follow by number. Of many, those around the selected
    /// one are drawn.
    void setOrder(std::vector<int> ranks);

private:
    void draw();
    void showSelection();
    /// What a reader of the selected rank's bar must know, if anything.
    QString caveat() const;

    Workbench& m_bench;
    Chart* m_chart;
    StatePanel* m_states;
    std::vector<int> m_order;
    std::vector<int> m_ranks; ///< Of each bar.
    JobRunner m_jobs{this};
};

} // namespace stepscope

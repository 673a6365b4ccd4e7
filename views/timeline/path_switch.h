#pragma once

#include "views/shell/job_runner.h"
#include "views/shell/page.h"
#include "views/timeline/timeline_state.h"

#include <QCheckBox>
#include <QCoreApplication>

namespace stepscope {

/// Dims all that is off the critical path, and walks along it.
class PathSwitch final : public QCheckBox {
    Q_DECLARE_TR_FUNCTIONS(PathSwitch)

public:
    /// The keys act while `canvas` has the focus.
    PathSwitch(Page& page, Workbench& bench, TimelineState& state, QWidget& canvas);

    /// After the run or the step has changed.
    void reload();

private:
    void walk(bool backwards);
    void showRanksOnPath();

    Workbench& m_bench;
    TimelineState& m_state;
    std::optional<std::size_t> m_piece; ///< The last one walked to.
    JobRunner m_jobs{this};
};

} // namespace stepscope

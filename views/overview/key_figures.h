#pragma once

#include "model/rank/steps/key_figures.h"
#include "views/shell/job_runner.h"
#include "views/shell/workbench.h"

#include <QCoreApplication>
#include <QWidget>

class QGridLayout;

namespace stepscope {

/// The step time of the chosen rank, and how it divides.
class KeyFigures final : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(KeyFigures)

public:
    explicit KeyFigures(Workbench& bench);

    void refresh();

private:
    void showFigures(const std::vector<KeyFigure>& figures);

    Workbench& m_bench;
    QGridLayout* m_grid;
    JobRunner m_jobs{this};
};

} // namespace stepscope

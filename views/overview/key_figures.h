#pragma once

#include "views/common/job_runner.h"
#include "views/common/workbench.h"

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
    struct Figure {
        QString value;
        QString caption;
        QString definition;
    };
    static std::vector<Figure> figuresOf(const Rank& rank, std::optional<StepNumber> step);
    static std::vector<Figure> phaseFiguresOf(const Rank& rank, std::optional<StepNumber> step);
    void showFigures(const std::vector<Figure>& figures);

    Workbench& m_bench;
    QGridLayout* m_grid;
    JobRunner m_jobs{this};
};

} // namespace stepscope

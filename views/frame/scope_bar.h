#pragma once

#include "views/shell/workbench.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QMenu;

namespace stepscope {

class DropButton;

/// The ranks that "0-3, 8" names among those of `run`. Empty if the text is no such list.
std::vector<int> parseRankList(const QString& text, const Run& run);

/// The run's name and the selectors that every page obeys: rank, step, baseline and find.
class ScopeBar : public QWidget {
    Q_OBJECT

public:
    explicit ScopeBar(Workbench& bench);

    void setTakesManyRanks(bool many);
    /// What "Compare with…" drops down.
    void setCompareMenu(QMenu* menu) { m_compareMenu = menu; }

    void chooseRank();
    void chooseStep();
    /// Lets the user pick a rank or a step of the run, without selecting it.
    void pickRank(std::function<void(int rank)> picked);
    void pickStep(std::function<void(StepNumber step)> picked);
    /// To the next (1) or previous (-1).
    void moveRank(int direction);
    void moveStep(int direction);
    void focusFind();

signals:
    void findNextRequested(bool backwards);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void refresh(Changes changes);

    Workbench& m_bench;
    QLabel* m_name;
    DropButton* m_rank;
    DropButton* m_step;
    DropButton* m_compare;
    QLineEdit* m_find;
    QMenu* m_compareMenu = nullptr;
    bool m_takesManyRanks = false;
};

} // namespace stepscope

#pragma once

#include "views/timeline/timeline_state.h"

#include <QCoreApplication>
#include <QWidget>

class QAbstractButton;
class QLabel;

namespace stepscope {

class ReportTable;
class Workbench;

/// The dragged range: its length, and what ran in it by name.
class RangePanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(RangePanel)

public:
    RangePanel(Workbench& bench, TimelineState& state, QWidget* parent = nullptr);

private:
    void showRange();

    TimelineState& m_state;
    QLabel* m_length;
    QLabel* m_detail;
    QAbstractButton* m_widen;
    ReportTable* m_table;
};

} // namespace stepscope

#pragma once

#include "views/timeline/timeline_state.h"

#include <QCoreApplication>
#include <QWidget>

class QLabel;
class QToolButton;

namespace stepscope {

class ReportTable;
class Workbench;

/// Finds the text of the window's find field among the events, and lists the matches.
class FindPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(FindPanel)

public:
    FindPanel(Workbench& bench, TimelineState& state, QWidget* parent = nullptr);

    /// The count, the switch to regular expressions, and next and previous. The caller places it.
    QWidget* controls() const { return m_controls; }
    void find(const QString& text);
    /// From the selection, or else from the edge of the view.
    void goToNext(bool backwards);

private:
    void restart();
    void list();
    void showCount();

    TimelineState& m_state;
    QString m_text;
    std::uint64_t m_count = 0;
    std::vector<bool> m_waitingSteps; ///< Asked for before the search was ready.
    std::vector<SliceRef> m_listed;
    QWidget* m_controls;
    QLabel* m_status;
    QToolButton* m_isExpression;
    QLabel* m_note;
    ReportTable* m_table;
    JobRunner m_searching{this};
    JobRunner m_listing{this};
    JobRunner m_placing{this};
};

} // namespace stepscope

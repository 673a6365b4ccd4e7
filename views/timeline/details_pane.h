#pragma once

#include "views/timeline/timeline_state.h"

#include <QCoreApplication>
#include <QWidget>

class QStackedLayout;
class QTabBar;

namespace stepscope {

class FindPanel;
class MarksPanel;
class Workbench;

/// The pane under the tracks. It opens on whatever the user has just selected, measured or found.
class DetailsPane : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(DetailsPane)

public:
    enum Tab { SliceTab, RangeTab, MatchesTab, MarksTab };

    DetailsPane(Workbench& bench, TimelineState& state, QWidget* tracks, QWidget* parent = nullptr);

    FindPanel& finder() const { return *m_finder; }
    MarksPanel& marks() const { return *m_marks; }
    void open(Tab tab);
    /// Once the user has closed it, it stays closed until they open it.
    void toggle();

private:
    void follow(Aspects aspects);
    void offer(Tab tab);

    TimelineState& m_state;
    QTabBar* m_tabs;
    QStackedLayout* m_panels;
    FindPanel* m_finder;
    MarksPanel* m_marks;
    bool m_isDismissed = false;
};

} // namespace stepscope

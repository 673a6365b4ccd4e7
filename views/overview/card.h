#pragma once

#include "model/rank/reported/missing_parts.h"
#include "views/look/section.h"
#include "views/shell/job_runner.h"
#include "views/shell/page.h"

#include <functional>
#include <vector>

namespace stepscope {

class StatePanel;

/// A section of the overview that loads on its own, and says why when it has nothing to show.
class Card : public Section {
public:
    /// As for Page::refresh().
    void refresh(Changes changes);

protected:
    struct Absence {
        ProfilePart part;
        QString what;
        Topic remedy; ///< Unless the importer gave a reason.
    };
    /// Fills the card on the GUI thread. Empty: the rank has no such data.
    using Show = std::function<void()>;
    /// Runs on another thread. It may capture the card only for the Show that it returns.
    using Read = std::function<Show(const Rank&, const std::stop_token&)>;

    Card(Workbench& bench, const QString& title, QWidget* content, Absence absence);

    Workbench& bench() const { return m_bench; }
    StatePanel* panel() const { return m_panel; }

    /// Captures what the job needs from the workbench.
    virtual Read reader() = 0;
    /// The data of another rank is on its way, or there is none: forget the figures in the heading.
    virtual void clear() = 0;
    void reload();

    /// A link that is enabled while the card has data, and such a command in the Export menu.
    QAbstractButton* addDataLink(const QString& text, const std::function<void()>& clicked);
    void addDataExport(Page& page, const QString& text, std::function<void()> triggered);

private:
    void setHasData(bool hasData);

    Workbench& m_bench;
    StatePanel* m_panel;
    Absence m_absence;
    std::shared_ptr<const Rank> m_rank;
    std::vector<QAbstractButton*> m_links;
    std::vector<QAction*> m_actions;
    JobRunner m_jobs{this};
};

// `page` takes the card's commands.
Card* makeStepTraceCard(Workbench& bench, Page& page);
Card* makeInputCard(Workbench& bench);
Card* makeOperatorsCard(Workbench& bench);
Card* makeTimelineCard(Workbench& bench, Page& page);

} // namespace stepscope

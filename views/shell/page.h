#pragma once

#include "views/shell/workbench.h"

#include <QKeySequence>
#include <QWidget>

class QVBoxLayout;

namespace stepscope {

/// The menu that holds a page's command. `Page` is a menu named after the page.
enum class CommandMenu { Export, Page };

/// One entry of the page list. It is made when first shown, and destroyed when another run opens.
class Page : public QWidget {
    Q_OBJECT

public:
    struct Command {
        CommandMenu menu;
        QAction* action;
    };

    explicit Page(Workbench& bench);

    /// Whether all that it will show is there. By default: no refresh is due and no JobRunner below it busy.
    virtual bool isComplete() const;
    /// Whether the rank selector lets the user choose several: Workbench::ranks().
    virtual bool takesManyRanks() const { return false; }
    /// From Workbench::showPage(), after refresh(). The data may still be loading.
    virtual void select(const QString& /*subject*/) {}
    /// From Workbench::showPlace(), after refresh().
    virtual void showPlace(const Place& /*place*/) {}
    /// Enter or Shift+Enter in the find field.
    virtual void findNext(bool /*backwards*/) {}

    /// Lists `action` in a menu, the shortcut list and the command search while this page is shown. For
    /// keys that act only on a canvas, give it Qt::WidgetWithChildrenShortcut and add it to the canvas too.
    void addCommand(CommandMenu menu, QAction* action);
    QAction* addCommand(CommandMenu menu, const QString& text, const QKeySequence& shortcut,
                        std::function<void()> triggered);
    const std::vector<Command>& commands() const { return m_commands; }

    /// Runs a refresh that is due, now.
    void catchUp();

protected:
    Workbench& bench() const { return m_bench; }

    /// Called only while the page is visible, with all that changed since the last call; at first, with
    /// everything. It starts jobs and must not wait.
    virtual void refresh(Changes changes) = 0;

    /// Makes the page a scrolling column with the standard margins and gaps, and returns its layout.
    QVBoxLayout* makeScrollingColumn();

    bool event(QEvent* event) override;

private:
    void noteChanges(Changes changes);

    Workbench& m_bench;
    Changes m_due;
    std::vector<Command> m_commands;
};

} // namespace stepscope

#include "views/shell/page.h"

#include "views/shell/job_runner.h"

#include <QAction>
#include <QBoxLayout>
#include <QEvent>
#include <QScrollArea>

namespace stepscope {

Page::Page(Workbench& bench)
    : m_bench(bench),
      m_due(Change::Run | Change::Rank | Change::Step | Change::Baseline | Change::Find | Change::Theme)
{
    connect(&bench, &Workbench::changed, this, &Page::noteChanges);
}

bool Page::isComplete() const
{
    return !m_due && !JobRunner::anyBusy(*this);
}

void Page::addCommand(CommandMenu menu, QAction* action)
{
    m_commands.push_back({menu, action});
}

QAction* Page::addCommand(CommandMenu menu, const QString& text, const QKeySequence& shortcut,
                          std::function<void()> triggered)
{
    auto* action = new QAction(text, this);
    action->setShortcut(shortcut);
    connect(action, &QAction::triggered, this, std::move(triggered));
    addCommand(menu, action);
    return action;
}

void Page::catchUp()
{
    if (m_due && m_bench.run())
        refresh(std::exchange(m_due, {}));
}

QVBoxLayout* Page::makeScrollingColumn()
{
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins(24, 16, 24, 16);
    column->setSpacing(20);
    auto* area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setWidgetResizable(true);
    area->setWidget(content);
    setFocusProxy(area); // So that the keys scroll a page that has just been shown.
    auto* whole = new QVBoxLayout(this);
    whole->setContentsMargins({});
    whole->addWidget(area);
    return column;
}

bool Page::event(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        noteChanges(Change::Theme);
    else if (event->type() == QEvent::Show)
        noteChanges({});
    return QWidget::event(event);
}

void Page::noteChanges(Changes changes)
{
    // Queued, so that several changes in a row cost one refresh.
    m_due |= changes;
    QMetaObject::invokeMethod(
        this,
        [this] {
            if (isVisible())
                catchUp();
        },
        Qt::QueuedConnection);
}

} // namespace stepscope

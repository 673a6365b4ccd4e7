#include "views/timeline/details_pane.h"

#include "views/look/widgets.h"
#include "views/timeline/find_panel.h"
#include "views/timeline/marks_panel.h"
#include "views/timeline/range_panel.h"
#include "views/timeline/slice_panel.h"

#include <QAbstractButton>
#include <QApplication>
#include <QBoxLayout>
#include <QStackedLayout>
#include <QTabBar>

namespace stepscope {

DetailsPane::DetailsPane(Workbench& bench, TimelineState& state, QWidget* tracks, QWidget* parent)
    : QWidget(parent), m_state(state), m_tabs(new QTabBar), m_panels(new QStackedLayout),
      m_finder(new FindPanel(bench, state)), m_marks(new MarksPanel(state, tracks))
{
    setObjectName(QStringLiteral("timeline-details"));
    setAutoFillBackground(true);
    setBackgroundRole(QPalette::Window);
    m_tabs->setAccessibleName(tr("Details"));
    m_tabs->setDrawBase(false);
    m_tabs->setDocumentMode(true);
    m_tabs->setExpanding(false);
    m_tabs->setFocusPolicy(Qt::TabFocus);
    for (const QString& title : {tr("Slice"), tr("Range"), tr("Matches"), tr("Marks")})
        m_tabs->addTab(title);

    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(8, 0, 16, 0);
    bar->addWidget(m_tabs);
    bar->addStretch();
    bar->addWidget(makeLink(tr("Close"), [this] { toggle(); }));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addLayout(bar);
    layout->addLayout(m_panels, 1);
    m_panels->addWidget(new SlicePanel(state));
    m_panels->addWidget(new RangePanel(bench, state));
    m_panels->addWidget(m_finder);
    m_panels->addWidget(m_marks);
    setMinimumHeight(6 * fontMetrics().height());

    connect(m_tabs, &QTabBar::currentChanged, m_panels, &QStackedLayout::setCurrentIndex);
    connect(&state, &TimelineState::changed, this, &DetailsPane::follow);
    follow({});
}

void DetailsPane::follow(Aspects aspects)
{
    const bool hasRange = m_state.range() && !m_state.isRangeDragged();
    if (!m_state.isRangeDragged())
        m_tabs->setTabEnabled(RangeTab, hasRange);
    m_tabs->setTabEnabled(MatchesTab, m_state.search() != nullptr);
    if (aspects.testFlag(Aspect::Marks))
        m_tabs->setTabText(MarksTab,
                           m_marks->count() == 0 ? tr("Marks") : tr("Marks (%1)").arg(m_marks->count()));
    if (aspects.testFlag(Aspect::Ranks))
        return;
    // Someone who goes through the list of matches keeps the list.
    if (aspects.testFlag(Aspect::Selection) && m_state.selection() &&
        !m_finder->isAncestorOf(QApplication::focusWidget()))
        offer(SliceTab);
    else if (aspects.testFlag(Aspect::Range) && hasRange)
        offer(RangeTab);
    else if (aspects.testFlag(Aspect::Search) && m_state.search())
        offer(MatchesTab);
    else if (aspects.testAnyFlags(Aspect::Range | Aspect::Search) && !m_state.isRangeDragged())
        m_tabs->setCurrentIndex(m_state.selection() || !hasRange ? SliceTab : RangeTab);
}

void DetailsPane::offer(Tab tab)
{
    m_tabs->setCurrentIndex(tab);
    if (!m_isDismissed)
        show();
}

void DetailsPane::open(Tab tab)
{
    m_isDismissed = false;
    offer(tab);
}

void DetailsPane::toggle()
{
    m_isDismissed = !isHidden();
    setVisible(!m_isDismissed);
}

} // namespace stepscope

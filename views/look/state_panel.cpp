#include "views/look/state_panel.h"

#include "model/store/run.h"
#include "views/look/widgets.h"

#include <QAbstractButton>
#include <QBoxLayout>
#include <QLabel>

namespace stepscope {

StatePanel::StatePanel(QWidget* content, QWidget* parent)
    : QWidget(parent), m_content(content), m_message(new QWidget), m_title(makeLabel()),
      m_detail(makeLabel({}, TextStyle::Muted)),
      m_clear(makeLink(tr("Clear the filter"), [this] { emit clearRequested(); }))
{
    auto* lines = new QVBoxLayout(m_message);
    lines->setContentsMargins(16, 12, 16, 12);
    lines->setSpacing(4);
    lines->addStretch();
    for (QLabel* label : {m_title, m_detail}) {
        label->setAlignment(Qt::AlignCenter);
        label->setWordWrap(true);
        label->setMinimumWidth(1); // A long path must not widen the page.
        lines->addWidget(label);
    }
    m_detail->setTextInteractionFlags(Qt::TextSelectableByMouse);
    lines->addWidget(m_clear, 0, Qt::AlignHCenter);
    lines->addStretch();

    auto* whole = new QVBoxLayout(this);
    whole->setContentsMargins({});
    whole->addWidget(m_content);
    whole->addWidget(m_message);
    showLoading();
}

void StatePanel::showContent()
{
    showState(State::Content, {}, {});
}

void StatePanel::showLoading(const QString& text)
{
    showState(State::Loading, {}, text.isEmpty() ? tr("Loading…") : text);
}

void StatePanel::showNotRecorded(const QString& what, const QString& remedy)
{
    showState(State::NotRecorded, what, remedy);
}

void StatePanel::showFilteredOut()
{
    showState(State::FilteredOut, tr("Nothing matches the filter."), {});
}

void StatePanel::showFailed(const QString& message)
{
    showState(State::Failed, tr("⚠ This could not be shown."), message);
}

bool StatePanel::showIfUnavailable(const RankEntry* entry)
{
    if (!entry)
        showNotRecorded(tr("The run has no such rank."));
    else if (entry->isPending())
        showLoading(
            tr("Rank %1 is still being imported. It appears here as soon as it is done.").arg(entry->number));
    else if (!entry->rank)
        showState(State::Failed, tr("⚠ Rank %1 could not be read.").arg(entry->number), entry->error);
    return !entry || !entry->rank;
}

QString StatePanel::text() const
{
    return (m_title->text() + u'\n' + m_detail->text()).trimmed();
}

void StatePanel::showState(State state, const QString& title, const QString& detail)
{
    m_state = state;
    m_title->setForegroundRole(state == State::Failed ? QPalette::BrightText : QPalette::WindowText);
    m_title->setText(title);
    m_title->setVisible(!title.isEmpty());
    m_detail->setText(detail);
    m_detail->setVisible(!detail.isEmpty());
    m_clear->setVisible(state == State::FilteredOut);
    (state == State::Content ? m_message : m_content)->hide();
    (state == State::Content ? m_content : m_message)->show();
}

} // namespace stepscope

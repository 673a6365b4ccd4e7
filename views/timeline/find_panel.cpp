#include "views/timeline/find_panel.h"

#include "model/core/quantities.h"
#include "views/look/widgets.h"
#include "views/tables/report_table.h"

#include <stepscope/recorder.h>

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

#include <utility>

namespace stepscope {
namespace {

constexpr std::size_t kMostListed = 2000;

} // namespace

FindPanel::FindPanel(Workbench& bench, TimelineState& state, QWidget* parent)
    : QWidget(parent), m_state(state), m_controls(new QWidget(this)),
      m_status(makeLabel({}, TextStyle::Muted)), m_isExpression(new QToolButton),
      m_note(makeLabel({}, TextStyle::Muted)),
      m_table(new ReportTable(bench, {.name = QStringLiteral("timeline-matches"),
                                      .title = tr("Matches"),
                                      .emptyText = tr("No event's name matches.")}))
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(16, 4, 16, 4);
    layout->setSpacing(4);
    layout->addWidget(m_note);
    layout->addWidget(m_table, 1);

    auto* row = new QHBoxLayout(m_controls);
    row->setContentsMargins({});
    row->setSpacing(4);
    m_status->setObjectName(QStringLiteral("timeline-match-count"));
    m_status->setWordWrap(false);
    row->addWidget(m_status);
    const auto addButton = [&](QToolButton* button, const QString& text, const QString& name) {
        button->setText(text);
        button->setToolTip(name);
        button->setAccessibleName(name);
        button->setAutoRaise(true);
        row->addWidget(button);
    };
    for (const bool backwards : {true, false}) {
        auto* button = new QToolButton;
        addButton(button, backwards ? QStringLiteral("‹") : QStringLiteral("›"),
                  backwards ? tr("Previous match") : tr("Next match"));
        connect(button, &QToolButton::clicked, this, [this, backwards] { goToNext(backwards); });
    }
    addButton(m_isExpression, QStringLiteral(".*"), tr("Find by regular expression"));
    m_isExpression->setObjectName(QStringLiteral("timeline-expression"));
    m_isExpression->setCheckable(true);
    m_controls->hide();

    connect(m_isExpression, &QToolButton::toggled, this, &FindPanel::restart);
    const auto goToRow = [this](std::size_t index) {
        if (index < m_listed.size())
            m_state.select(m_listed[index], TimelineState::Follow::Zoom);
    };
    connect(m_table, &ReportTable::currentRowChanged, this, goToRow);
    connect(m_table, &ReportTable::rowActivated, this, goToRow);
    connect(&state, &TimelineState::changed, this, [this](Aspects aspects) {
        if (aspects.testFlag(Aspect::Ranks) && !m_text.isEmpty())
            restart();
        else if (aspects.testFlag(Aspect::Selection) && m_state.search())
            showCount();
    });
}

void FindPanel::find(const QString& text)
{
    if (std::exchange(m_text, text) == text)
        return;
    m_waitingSteps.clear();
    restart();
}

void FindPanel::restart()
{
    for (JobRunner* jobs : {&m_searching, &m_listing, &m_placing})
        jobs->cancel();
    m_listed.clear();
    m_controls->setVisible(!m_text.isEmpty());
    const auto end = [this](const QString& message) {
        m_status->setText(message);
        m_waitingSteps.clear();
        m_state.setSearch(nullptr);
    };
    if (m_text.isEmpty() || m_state.ranks().empty()) {
        m_state.setSearch(nullptr);
        return;
    }
    m_searching.run(
        [ranks = m_state.ranks(), text = m_text,
         isExpression = m_isExpression->isChecked()](const std::stop_token& stop) {
            STEPSCOPE_TASK("find events");
            std::vector<TrackChoice> choices;
            std::ranges::transform(ranks, std::back_inserter(choices), eventTracksOf);
            auto search =
                std::make_shared<const Search>(std::move(choices), namesContaining(text, isExpression), stop);
            return std::pair(search, search->count(stop));
        },
        [this](const std::pair<std::shared_ptr<const Search>, std::uint64_t>& found) {
            m_count = found.second;
            m_state.setSearch(found.first);
            showCount();
            list();
            for (const bool backwards : std::exchange(m_waitingSteps, {}))
                goToNext(backwards);
        },
        end);
}

void FindPanel::list()
{
    m_note->setText(tr("The first %1 of %2 matches are listed. Next and previous reach them all.")
                        .arg(formatCount(kMostListed), formatCount(m_count)));
    m_note->setVisible(m_count > kMostListed);
    m_listing.run(
        [search = m_state.search()](const std::stop_token& stop) {
            const std::vector<SliceRef> matches = search->matchesFrom({}, false, kMostListed, stop);
            return std::pair(matches, search->table(matches));
        },
        [this](std::pair<std::vector<SliceRef>, TablePtr> listed) {
            m_listed = std::move(listed.first);
            m_table->setTable(std::move(listed.second));
        });
}

void FindPanel::showCount()
{
    m_placing.cancel();
    const auto& selected = m_state.selection();
    const ShownRank* shown = selected ? m_state.rankNumbered(selected->ref.rank) : nullptr;
    if (!shown || selected->ref.track == shown->outline->summary ||
        !m_state.search()->passes(shown->number, selected->ref.slice.label)) {
        m_status->setText(m_count == 0
                              ? tr("No matches")
                              : tr("%Ln matches", nullptr,
                                   int(std::min<std::uint64_t>(m_count, std::numeric_limits<int>::max()))));
        return;
    }
    m_placing.run([search = m_state.search(), position = Search::Position::of(*shown, selected->ref)](
                      const std::stop_token& stop) { return search->countBefore(position, stop); },
                  [this](std::uint64_t before) {
                      m_status->setText(
                          tr("Match %1 of %2").arg(formatCount(before + 1), formatCount(m_count)));
                  });
}

void FindPanel::goToNext(bool backwards)
{
    if (m_text.isEmpty())
        return;
    if (m_searching.isBusy() || !m_state.search()) {
        m_waitingSteps.push_back(backwards);
        return;
    }
    const TimeSpan view = m_state.view().span();
    m_state.select(
        [search = m_state.search(), view, backwards](
            const ShownRank* shown, const std::optional<SliceRef>& current, const std::stop_token& stop) {
            return search->next(current ? Search::Position::of(*shown, *current)
                                        : Search::Position{backwards ? view.end : view.begin},
                                backwards, stop);
        },
        TimelineState::Follow::Zoom);
}

} // namespace stepscope

#include "views/overview/card.h"

#include "views/look/state_panel.h"

#include <stepscope/recorder.h>

#include <QAbstractButton>
#include <QAction>

#include <algorithm>

namespace stepscope {

Card::Card(Workbench& bench, const QString& title, QWidget* content, Absence absence)
    : Section(title), m_bench(bench), m_panel(new StatePanel(content)), m_absence(std::move(absence))
{
    addBody(m_panel);
}

void Card::refresh(Changes changes)
{
    const RankEntry* entry = m_bench.rankEntry();
    const std::shared_ptr<const Rank> rank = entry ? entry->rank : nullptr;
    const bool isOtherRank = rank != std::exchange(m_rank, rank);
    if (isOtherRank || !rank) {
        m_jobs.cancel();
        clear();
        setHasData(false);
        if (m_panel->showIfUnavailable(entry))
            return;
        m_panel->showLoading();
    }
    // While the other ranks load, each brings a new snapshot that changes nothing here.
    const bool runIsComplete =
        changes.testFlag(Change::Run) && std::ranges::none_of(m_bench.run()->ranks, &RankEntry::isPending);
    if (isOtherRank || runIsComplete || changes.testAnyFlags(Change::Step | Change::Theme))
        reload();
}

void Card::reload()
{
    if (!m_rank)
        return;
    m_jobs.run(
        [rank = m_rank, read = reader(), part = m_absence.part](const std::stop_token& stop) {
            STEPSCOPE_TASK("read overview card");
            Show show = read(*rank, stop);
            return std::pair(std::move(show), whyMissing(*rank, part));
        },
        [this](const std::pair<Show, std::optional<MissingPart>>& result) {
            const auto& [show, missing] = result;
            setHasData(bool(show));
            if (show) {
                m_panel->showContent();
                return show();
            }
            clear();
            if (missing && missing->failed)
                m_panel->showFailed(missing->text());
            else
                m_panel->showNotRecorded(m_absence.what,
                                         missing ? missing->text() : m_rank->advice(m_absence.remedy));
        },
        [this](const QString& message) {
            clear();
            setHasData(false);
            m_panel->showFailed(message);
        });
}

QAbstractButton* Card::addDataLink(const QString& text, const std::function<void()>& clicked)
{
    return m_links.emplace_back(addLink(text, clicked));
}

void Card::addDataExport(Page& page, const QString& text, std::function<void()> triggered)
{
    m_actions.push_back(page.addCommand(CommandMenu::Export, text, {}, std::move(triggered)));
}

void Card::setHasData(bool hasData)
{
    for (QAbstractButton* link : m_links)
        link->setEnabled(hasData);
    for (QAction* action : m_actions)
        action->setEnabled(hasData);
}

} // namespace stepscope

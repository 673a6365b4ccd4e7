#include "views/timeline/path_switch.h"

#include "model/timeline/shown_path.h"
#include "model/timeline/slice_lookup.h"
#include "views/look/widgets.h"

#include <QAction>

#include <set>

namespace stepscope {

PathSwitch::PathSwitch(Page& page, Workbench& bench, TimelineState& state, QWidget& canvas)
    : QCheckBox(tr("Critical path")), m_bench(bench), m_state(state)
{
    setObjectName(QStringLiteral("timeline-path"));
    setToolTip(
        plainToolTip(tr("Dims all that does not set the step's length. N and Shift+N walk along the path.")));
    connect(this, &QCheckBox::toggled, this, &PathSwitch::reload);
    connect(&bench, &Workbench::criticalPathRequested, this, [this] { setChecked(true); });
    const auto addKey = [&](const QString& text, QKeyCombination key, std::function<void()> act) {
        QAction* action = page.addCommand(CommandMenu::Page, text, key, std::move(act));
        action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
        canvas.addAction(action);
    };
    addKey(tr("Show or hide the critical path"), Qt::Key_C, [this] { toggle(); });
    addKey(tr("Next on the critical path"), Qt::Key_N, [this] { walk(false); });
    addKey(tr("Previous on the critical path"), Qt::SHIFT | Qt::Key_N, [this] { walk(true); });
}

void PathSwitch::reload()
{
    m_piece.reset();
    m_jobs.cancel();
    if (!isChecked()) {
        if (m_state.criticalPath())
            m_state.setCriticalPath(nullptr);
        return;
    }
    m_jobs.run(
        [run = m_bench.run(), step = m_bench.step()](const std::stop_token& stop) {
            return std::make_shared<const ShownPath>(shownPathOf(run, step, stop));
        },
        [this](std::shared_ptr<const ShownPath> path) {
            if (path->pieces.empty()) {
                setChecked(false);
                emit m_bench.message(tr("There are no steps with kernels or operators to replay."));
                return;
            }
            m_state.setCriticalPath(std::move(path));
            showRanksOnPath();
        });
}

void PathSwitch::showRanksOnPath()
{
    constexpr std::size_t kMostRanks = 4;
    std::map<int, Nanos> times;
    for (const auto& [track, spans] : m_state.criticalPath()->byTrack)
        times[track.first] += spans.length();
    std::vector<std::pair<int, Nanos>> longest(times.begin(), times.end());
    std::ranges::stable_sort(longest, std::greater(), &std::pair<int, Nanos>::second);
    std::set<int> ranks(m_bench.ranks().begin(), m_bench.ranks().end());
    for (const auto& [rank, time] : longest) {
        if (ranks.size() < kMostRanks && time > longest.front().second / 20)
            ranks.insert(rank);
    }
    m_bench.setRanks({ranks.begin(), ranks.end()});
}

void PathSwitch::walk(bool backwards)
{
    const std::shared_ptr<const ShownPath> path = m_state.criticalPath();
    if (!path || m_state.ranks().empty())
        return setChecked(true);
    const auto& selected = m_state.selection();
    if (m_piece && (!selected || selected->ref.track == path->pieces[*m_piece].track)) {
        m_piece = backwards ? std::max<std::size_t>(1, *m_piece) - 1
                            : std::min(*m_piece + 1, path->pieces.size() - 1);
    } else {
        const ShownRank& shown =
            selected ? *m_state.rankNumbered(selected->ref.rank) : m_state.ranks().front();
        m_piece = path->pieceAt(shown.number, selected ? selected->ref.slice.start
                                                       : shown.toOwn(m_state.view().span()).begin);
    }
    const Place& place = path->pieces[*m_piece];
    const ShownRank* shown = m_state.rankNumbered(place.rank);
    if (!shown || place.track == kNoTrack)
        return m_bench.showPlace(place);
    m_state.select(
        [rank = *shown, place](const ShownRank*, const std::optional<SliceRef>&, const std::stop_token&) {
            return closestTo(rank, place.track, place.span);
        },
        TimelineState::Follow::Pan);
}

} // namespace stepscope

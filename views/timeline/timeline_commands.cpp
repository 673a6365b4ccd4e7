#include "views/timeline/timeline_commands.h"

#include "model/export/trace_export.h"
#include "model/timeline/slice_lookup.h"
#include "views/shell/image_export.h"
#include "views/timeline/details_pane.h"
#include "views/timeline/find_panel.h"
#include "views/timeline/marks_panel.h"
#include "views/timeline/step_strip.h"
#include "views/timeline/timeline_canvas.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <QPainter>

#include <algorithm>

namespace stepscope {
namespace {

class TimelineCommands : public QObject {
    Q_DECLARE_TR_FUNCTIONS(TimelineCommands)

public:
    TimelineCommands(Page& page, Workbench& bench, TimelineCanvas& canvas, StepStrip& steps,
                     DetailsPane& details)
        : QObject(&page), m_page(page), m_bench(bench), m_canvas(canvas), m_steps(steps), m_details(details),
          m_state(canvas.state())
    {
        addViewCommands();
        beginSubmenu(tr("Selection"));
        addSelectionCommands();
        beginSubmenu(tr("Tracks"));
        addTrackCommands();
        page.addCommand(CommandMenu::Export, tr("Timeline as PNG or SVG…"), {}, [this] { exportPicture(); });
        page.addCommand(CommandMenu::Export, tr("Trace of the range or view…"), {},
                        [this] { exportTrace(); });
    }

private:
    using Follow = TimelineState::Follow;
    using Move =
        std::function<std::optional<SliceRef>(const ShownRank&, const SliceRef&, const std::stop_token&)>;

    QAction* add(const QString& text, std::initializer_list<QKeyCombination> keys,
                 const std::function<void()>& act)
    {
        auto* action = new QAction(text, this);
        action->setShortcuts(QList<QKeySequence>(keys.begin(), keys.end()));
        action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
        connect(action, &QAction::triggered, this, act);
        m_canvas.addAction(action);
        if (m_submenu)
            m_submenu->addAction(action);
        else
            m_page.addCommand(CommandMenu::Page, action);
        return action;
    }

    /// For the commands added from now on. All in one menu would be taller than a small screen.
    void beginSubmenu(const QString& title)
    {
        m_submenu = new QMenu(title, &m_page);
        m_page.addCommand(CommandMenu::Page, m_submenu->menuAction());
    }

    void addViewCommands()
    {
        add(tr("Zoom in"), {Qt::Key_W, Qt::Key_Plus, Qt::Key_Equal}, [this] { m_canvas.zoom(0.5); });
        add(tr("Zoom out"), {Qt::Key_S, Qt::Key_Minus}, [this] { m_canvas.zoom(2); });
        add(tr("Pan left"), {Qt::Key_A}, [this] { m_state.moveView(m_state.view().panned(-0.25)); });
        add(tr("Pan right"), {Qt::Key_D}, [this] { m_state.moveView(m_state.view().panned(0.25)); });
        add(tr("Show everything"), {Qt::CTRL | Qt::Key_0}, [this] {
            m_state.jumpTo(Viewport::of(m_state.axis().extent));
        })->setShortcutContext(Qt::WindowShortcut);
        add(tr("Undo zoom"), {Qt::Key_Backspace}, [this] { m_state.undoZoom(); });
        add(tr("Zoom to the previous step"), {Qt::SHIFT | Qt::Key_Left},
            [this] { m_steps.goToNeighbour(true); });
        add(tr("Zoom to the next step"), {Qt::SHIFT | Qt::Key_Right},
            [this] { m_steps.goToNeighbour(false); });
        add(tr("Show or hide the details"), {Qt::Key_Q}, [this] { m_details.toggle(); });
    }

    void move(const Move& from, Follow follow)
    {
        m_state.select(
            [from](const ShownRank* shown, const std::optional<SliceRef>& current,
                   const std::stop_token& stop) {
                return current ? from(*shown, *current, stop) : std::nullopt;
            },
            follow);
    }

    void addSelectionCommands()
    {
        for (const bool backwards : {true, false}) {
            add(backwards ? tr("Previous slice") : tr("Next slice"),
                {backwards ? Qt::Key_Comma : Qt::Key_Period, backwards ? Qt::Key_Left : Qt::Key_Right},
                [this, backwards] {
                    if (!m_state.selection())
                        m_canvas.moveSelection(backwards);
                    else
                        move(
                            [backwards](const ShownRank& shown, const SliceRef& ref, const std::stop_token&) {
                                return neighbourOf(shown, ref, backwards);
                            },
                            Follow::Pan);
                });
            add(backwards ? tr("Slice above") : tr("Slice below"), {backwards ? Qt::Key_Up : Qt::Key_Down},
                [this, backwards] { m_canvas.moveSelection(backwards); });
            add(backwards ? tr("Follow the flow back") : tr("Follow the flow on"),
                {backwards ? Qt::Key_BracketLeft : Qt::Key_BracketRight}, [this, backwards] {
                    move(
                        [backwards](const ShownRank& shown, const SliceRef& ref,
                                    const std::stop_token& stop) {
                            const FlowChain chain = flowChainOf(shown, ref, stop);
                            const std::vector<SliceRef>& slices = backwards ? chain.before : chain.after;
                            return slices.empty() ? std::nullopt : std::optional(slices.front());
                        },
                        Follow::Pan);
                });
        }
        add(tr("Select the next match"), {Qt::Key_Return, Qt::Key_Enter},
            [this] { m_details.finder().goToNext(false); });
        add(tr("Select the previous match"), {Qt::SHIFT | Qt::Key_Return, Qt::SHIFT | Qt::Key_Enter},
            [this] { m_details.finder().goToNext(true); });
        m_forSelection += add(tr("Zoom to the selection"), {Qt::Key_F}, [this] { focusSelection(); });
        m_forSelection += add(tr("Mark the selection"), {Qt::Key_M}, [this] {
            const Nanos time = m_canvas.focusTime();
            m_details.open(DetailsPane::MarksTab);
            m_details.marks().addMark(time);
        });
        m_forSlice += add(tr("Copy the slice's name"), {Qt::CTRL | Qt::Key_C}, [this] {
            if (m_state.selection())
                QGuiApplication::clipboard()->setText(toQString(m_state.selection()->label.name));
        });
        m_forSlice += add(tr("What if this were faster"), {}, [this] {
            if (m_state.selection())
                m_bench.askWhatIf(toQString(m_state.selection()->label.group));
        });
        m_forSlice += add(tr("Align the ranks on the slice"), {}, [this] { m_state.alignOnSelection(); });
        add(tr("Clear the selection"), {Qt::Key_Escape}, [this] {
            if (!m_state.selectedSpan())
                m_bench.setFindText({});
            m_state.clearSelection();
            m_state.setRange(std::nullopt);
        });
    }

    void focusSelection()
    {
        const auto span = m_state.selectedSpan();
        if (!span)
            return;
        const Viewport& view = m_state.view();
        m_state.jumpTo(span->begin < span->end ? Viewport::around(*span, 0.8)
                                               : view.panned(view.shareOf(span->begin) - 0.5));
        m_canvas.scrollToSelection();
    }

    void
    editCurrentRow(const std::function<void(TrackSettings&, const TrackRow&, const std::string& key)>& change)
    {
        if (const auto row = m_canvas.currentRow(); row && row->kind != RowKind::Rank) {
            const std::string key = keyOf(*m_state.ranks()[row->rank].outline, *row);
            m_state.edit(row->rank, [&](Notebook& notebook) { change(notebook.tracks, *row, key); });
        }
    }

    void moveCurrentRow(bool upwards)
    {
        editCurrentRow([&](TrackSettings& settings, const TrackRow& row, const std::string&) {
            const Outline& outline = *m_state.ranks()[row.rank].outline;
            const RowLayout& layout = m_canvas.scene().rows;
            for (std::size_t index = layout.indexOf(row).value_or(0);
                 (index = upwards ? index - 1 : index + 1) < layout.rows().size();) {
                if (areSiblings(outline, row, layout.rows()[index])) {
                    moveRow(settings, outline, row, layout.rows()[index]);
                    return;
                }
            }
        });
    }

    void addTrackCommands()
    {
        QAction* pin = add(tr("Pin or unpin the track"), {Qt::Key_P}, [this] {
            editCurrentRow([](TrackSettings& settings, const TrackRow& row, const std::string& key) {
                std::erase(settings.pinned, key);
                if (!row.pinned && row.kind == RowKind::Track)
                    settings.pinned.push_back(key);
            });
        });
        QList<QAction*> forRow;
        forRow += add(tr("Hide the track"), {Qt::Key_H}, [this] {
            editCurrentRow([](TrackSettings& settings, const TrackRow&, const std::string& key) {
                settings.hidden.insert(key);
            });
        });
        forRow += add(tr("Move the track up"), {Qt::ALT | Qt::Key_Up}, [this] { moveCurrentRow(true); });
        forRow += add(tr("Move the track down"), {Qt::ALT | Qt::Key_Down}, [this] { moveCurrentRow(false); });
        QList<QAction*> forAll;
        add(tr("Fold or unfold the track"), {Qt::Key_Space}, [this] {
            if (const auto row = m_canvas.currentRow(); row && m_canvas.scene().canFold(*row))
                m_state.setCollapsed(*row, !row->collapsed);
        });
        forAll += add(tr("Pin the summaries of all ranks"), {Qt::SHIFT | Qt::Key_P},
                      [this] { m_state.pinSummaries(); });
        forAll += add(tr("Fold all"), {}, [this] { m_state.setAllCollapsed(true); });
        forAll += add(tr("Unfold all"), {}, [this] { m_state.setAllCollapsed(false); });
        forAll += add(tr("Show hidden tracks"), {}, [this] { m_state.showHidden(); });
        forAll += add(tr("Reset the tracks"), {}, [this] { m_state.resetTracks(); });

        connect(&m_canvas, &TimelineCanvas::menuOpening, this, [this, pin, forRow, forAll](QMenu* menu) {
            if (m_state.selectedSpan())
                menu->addActions(m_forSelection);
            if (m_state.selection())
                menu->addActions(m_forSlice);
            menu->addSeparator();
            const auto row = m_canvas.currentRow();
            if (row && row->kind == RowKind::Track)
                menu->addAction(pin);
            if (row && row->kind != RowKind::Rank)
                menu->addActions(forRow);
            menu->addSeparator();
            menu->addActions(forAll);
        });
    }

    void exportPicture()
    {
        exportImage(m_bench, QStringLiteral("timeline.png"), m_canvas.size() + QSize(0, m_steps.height()),
                    [this](QPainter& painter) {
                        m_steps.paint(painter);
                        painter.translate(0, m_steps.height());
                        m_canvas.paintForFile(painter);
                    });
    }

    void exportTrace()
    {
        const TimeSpan span = m_state.range() ? m_state.range()->span : m_state.view().span();
        const bool isAll = encloses(span, m_state.axis().extent);
        const RunPtr run = m_bench.run();
        std::vector<TracePart> parts;
        for (const ShownRank& shown : m_state.ranks()) {
            if (const RankEntry* entry = run->find(shown.number);
                entry && entry->rank && shown.companion.isEmpty())
                parts.push_back({entry, isAll ? kAllTime : shown.toOwn(span)});
        }
        m_bench.exportFile(
            QStringLiteral("timeline-export.json"), tr("Trace-event files (*.json)"),
            [run, parts](const Path& file, const std::stop_token& stop) { saveTrace(parts, file, stop); });
    }

    Page& m_page;
    Workbench& m_bench;
    TimelineCanvas& m_canvas;
    StepStrip& m_steps;
    DetailsPane& m_details;
    TimelineState& m_state;
    QMenu* m_submenu = nullptr;
    QList<QAction*> m_forSelection;
    QList<QAction*> m_forSlice;
};

} // namespace

void addTimelineCommands(Page& page, Workbench& bench, TimelineCanvas& canvas, StepStrip& steps,
                         DetailsPane& details)
{
    new TimelineCommands(page, bench, canvas, steps, details);
}

} // namespace stepscope

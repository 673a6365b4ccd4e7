#include "views/call_tree/call_tree_page.h"

#include "model/core/quantities.h"
#include "model/reports/call_tree_table.h"
#include "views/call_tree/call_tree_view.h"
#include "views/charts/flame_graph.h"
#include "views/look/section.h"
#include "views/look/splitter_memory.h"
#include "views/look/state_panel.h"
#include "views/shell/image_export.h"
#include "views/shell/job_runner.h"
#include "views/shell/report_export.h"
#include "views/shell/scope_watch.h"

#include <QAbstractButton>
#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QScrollArea>
#include <QSplitter>
#include <QTabWidget>

#include <algorithm>

namespace stepscope {
namespace {

struct Loaded {
    FlameData flame;
    CallTreeView::Content topDown;
    CallTreeView::Content bottomUp;
    bool hasParallel = false;
};

class CallTreePage final : public Page {
    Q_DECLARE_TR_FUNCTIONS(CallTreePage)

public:
    explicit CallTreePage(Workbench& bench) : Page(bench)
    {
        layOut();
        addCommands();
        m_flame->nodeChosen = [this](NodeId node) { m_topDown->showNode(node); };
        connect(m_topDown->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this] {
            if (const NodeId node = m_topDown->currentNode(); node != kNoNode)
                showInFlame(node);
        });
        for (CallTreeView* view : {m_topDown, m_bottomUp})
            connect(view, &QTreeView::activated, this, [this] { showLongestCall(); });
    }

    void findNext(bool backwards) override
    {
        const std::vector<NodeId>& nodes = m_matches.nodes;
        if (nodes.empty())
            return;
        const NodeId current = m_flame->selectedNode();
        const std::size_t place =
            backwards ? std::ranges::lower_bound(nodes, current) - nodes.begin() + nodes.size() - 1
                      : std::ranges::upper_bound(nodes, current) - nodes.begin();
        m_trees->setCurrentWidget(m_topDown);
        m_topDown->showNode(nodes[place % nodes.size()]);
        showInFlame(nodes[place % nodes.size()]);
    }

private:
    QComboBox* addChoice(const char* name, const QString& title, const QStringList& choices)
    {
        auto* box = new QComboBox;
        box->setObjectName(QLatin1String(name));
        box->setAccessibleName(title);
        box->addItems(choices);
        connect(box, &QComboBox::currentIndexChanged, this, [this] { load(); });
        m_section->addControl(box);
        return box;
    }

    void layOut()
    {
        m_scroll->setFrameShape(QFrame::NoFrame);
        m_scroll->setFocusPolicy(Qt::NoFocus);
        m_scroll->setWidgetResizable(true);
        m_scroll->setWidget(m_flame);
        m_trees->addTab(m_topDown, tr("Top-down"));
        m_trees->addTab(m_bottomUp, tr("Bottom-up"));
        auto* splitter = new QSplitter(Qt::Vertical);
        splitter->addWidget(m_scroll);
        splitter->addWidget(m_trees);
        splitter->setChildrenCollapsible(false);
        splitter->setSizes({500, 450});
        rememberSizes(splitter, QStringLiteral("call-tree/splitter"));
        m_states = new StatePanel(splitter);
        m_section->addBody(m_states);
        m_section->setExplanation(
            tr("Callers lie above their callees. Double-click a bar to zoom in, and the "
               "background to see all. Ctrl and the wheel zoom too."));
        m_measure = addChoice("measure", tr("Measure"), {tr("Host time"), tr("Launched device time")});
        m_threads = addChoice("threads", tr("Threads"), {tr("Threads merged"), tr("Split by thread")});
        m_links = {m_section->addLink(tr("Show all"), [this] { m_flame->showAll(); }),
                   m_section->addLink(tr("Export SVG"), [this] { exportPicture(); }),
                   m_section->addLink(tr("Export stacks"), [this] { exportStacks(); })};
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(24, 16, 24, 8);
        column->addWidget(m_section);
    }

    void addCommands()
    {
        const auto addKeys = [this](const QString& text, std::initializer_list<QKeySequence> keys,
                                    std::function<void()> work) {
            QAction* action = addCommand(CommandMenu::Page, text, {}, std::move(work));
            action->setShortcuts(keys);
            action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
            m_flame->addAction(action);
        };
        addKeys(tr("Zoom to the selection"), {Qt::Key_F, Qt::Key_Return},
                [this] { m_flame->zoomTo(m_flame->selectedNode()); });
        addKeys(tr("Zoom in"), {Qt::Key_W, Qt::Key_Plus}, [this] { m_flame->zoomBy(0.8); });
        addKeys(tr("Zoom out"), {Qt::Key_S, Qt::Key_Minus}, [this] { m_flame->zoomBy(1.25); });
        addKeys(tr("Pan left"), {Qt::Key_A}, [this] { m_flame->panBy(-0.1); });
        addKeys(tr("Pan right"), {Qt::Key_D}, [this] { m_flame->panBy(0.1); });
        addKeys(tr("Undo zoom"), {Qt::Key_Backspace}, [this] { m_flame->undoZoom(); });
        addKeys(tr("Show everything"), {QKeyCombination(Qt::CTRL, Qt::Key_0)},
                [this] { m_flame->showAll(); });
        addKeys(tr("Show the longest call on the timeline"), {Qt::Key_T}, [this] { showLongestCall(); });
        m_flame->setContextMenuPolicy(Qt::ActionsContextMenu);
        addCommand(CommandMenu::Export, tr("Flame graph as SVG…"), {}, [this] { exportPicture(); });
        addCommand(CommandMenu::Export, tr("Folded stacks…"), {}, [this] { exportStacks(); });
        addCommand(CommandMenu::Export, tr("Tree as CSV…"), {}, [this] { exportTable(); });
    }

    void refresh(Changes changes) override
    {
        if (m_scope.hasChanged(bench()))
            load();
        else if (changes.testFlag(Change::Find))
            find();
    }

    void load()
    {
        if (m_states->showIfUnavailable(bench().rankEntry())) {
            m_jobs.cancel();
            return;
        }
        // Offer the measures that the rank has.
        const RankSummary& summary = bench().rankEntry()->rank->summary();
        const bool hasDevice = summary.basis == KernelBasis::Device;
        if (!hasDevice || summary.slices == 0) {
            const QSignalBlocker quiet(m_measure);
            m_measure->setCurrentIndex(hasDevice ? 1 : 0);
        }
        m_measure->setVisible(hasDevice);
        m_threads->setVisible(summary.slices > 0);
        const CallTreeQuery query{m_measure->currentIndex() == 1, m_threads->currentIndex() == 1};
        m_jobs.run(
            [run = bench().run(), scope = bench().scope(), query](const std::stop_token& stop) {
                Loaded loaded{FlameData::of(
                    comparedCallTrees(RankSelection::of(*run, scope), scope.baseline, query, stop))};
                const auto& trees = loaded.flame.trees;
                loaded.topDown = CallTreeView::Content::of(trees);
                loaded.bottomUp =
                    CallTreeView::Content::of(std::make_shared<CallTrees>(bottomUp(*trees, stop)));
                loaded.hasParallel = std::ranges::any_of(trees->nodes, &CallNode::parallel);
                return loaded;
            },
            [this](Loaded loaded) { showTrees(std::move(loaded)); },
            [this](const QString& message) { m_states->showFailed(message); });
    }

    void showTrees(Loaded loaded)
    {
        const std::shared_ptr<const CallTrees> trees = loaded.flame.trees;
        m_matches = {};
        m_flame->setData(std::move(loaded.flame));
        m_topDown->setContent(std::move(loaded.topDown));
        m_bottomUp->setContent(std::move(loaded.bottomUp));
        m_topDown->openHotPath();

        QStringList remarks;
        if (trees->hasBaseline)
            remarks << tr("Red is slower than the baseline and blue faster; figures are changes per step.");
        if (trees->childrenOf(kNoNode).size() > 1)
            remarks << tr("The trees overlap in time and are not added up.");
        if (loaded.hasParallel)
            remarks << tr("A dashed bar is the longest call in a parallel region, and adds to no total.");
        m_section->setRemark(remarks.join(u' '));
        for (QAbstractButton* link : m_links)
            link->setEnabled(!trees->nodes.empty());
        if (!trees->nodes.empty())
            m_states->showContent();
        else if (bench().step())
            m_states->showNotRecorded(tr("No calls start in this step"), tr("Choose another step, or all."));
        else
            m_states->showNotRecorded(tr("This rank does not record how its calls nest"),
                                      bench().advice(Topic::RecordStacks));
        find();
    }

    void find()
    {
        m_section->setSubtitle(bench().scopeText());
        if (!m_topDown->content().trees)
            return;
        m_findJobs.run([trees = m_topDown->content().trees, text = bench().findText().trimmed()](
                           const std::stop_token&) { return findInTrees(*trees, text); },
                       [this](CallTreeMatches matches) {
                           m_matches = std::move(matches);
                           m_flame->setMatches(m_matches.names);
                           if (!m_matches.names.empty())
                               m_section->setSubtitle(
                                   tr("%Ln matches: %1, %2", nullptr, int(m_matches.nodes.size()))
                                       .arg(formatDuration(m_matches.time),
                                            formatShare(double(m_matches.time), double(m_matches.treeTime))));
                       });
    }

    void showInFlame(NodeId node)
    {
        m_flame->selectNode(node);
        if (const QRectF box = m_flame->boxOf(node); !box.isEmpty())
            m_scroll->ensureVisible(0, int(box.center().y()), 0, int(box.height()));
    }

    CallTreeView* currentTree() const { return static_cast<CallTreeView*>(m_trees->currentWidget()); }

    void showLongestCall()
    {
        const CallTreeView* view = m_flame->hasFocus() ? m_topDown : currentTree();
        const NodeId node = view->currentNode();
        if (const auto place = node == kNoNode ? std::nullopt : view->content().trees->nodes[node].place())
            bench().showPlace(*place);
    }

    bool hasContent() const { return m_states->state() == StatePanel::State::Content; }

    void exportPicture()
    {
        if (hasContent())
            exportImage(bench(), QStringLiteral("flame-graph.svg"), m_flame->size(),
                        [this](QPainter& painter) { m_flame->paintPicture(painter); });
    }

    void exportStacks()
    {
        if (!hasContent())
            return;
        bench().exportFile(
            QStringLiteral("stacks.folded"), tr("Folded stacks (*.folded *.txt)"),
            [trees = m_topDown->content().trees](const Path& file, const std::stop_token& stop) {
                saveFile(file, [&](const TextSink& sink) { writeFoldedStacks(*trees, sink, stop); });
            });
    }

    void exportTable()
    {
        if (!hasContent())
            return;
        exportWholeTable(bench(), QStringLiteral("call-tree"),
                         [trees = currentTree()->content().trees](const std::stop_token&) {
                             return callTreeTable(trees);
                         });
    }

    Section* m_section = new Section(tr("Flame graph"));
    QScrollArea* m_scroll = new QScrollArea;
    FlameGraph* m_flame = new FlameGraph;
    QTabWidget* m_trees = new QTabWidget;
    CallTreeView* m_topDown = new CallTreeView(QStringLiteral("top-down"), tr("Top-down"), "total_us");
    CallTreeView* m_bottomUp = new CallTreeView(QStringLiteral("bottom-up"), tr("Bottom-up"), "self_us");
    StatePanel* m_states = nullptr;
    QComboBox* m_measure = nullptr;
    QComboBox* m_threads = nullptr;
    std::vector<QAbstractButton*> m_links;
    CallTreeMatches m_matches;
    ScopeWatch m_scope;
    JobRunner m_jobs{this};
    JobRunner m_findJobs{this};
};

} // namespace

Page* makeCallTreePage(Workbench& bench)
{
    return new CallTreePage(bench);
}

} // namespace stepscope

#include "views/frame/main_window.h"

#include "model/core/quantities.h"
#include "views/frame/banner.h"
#include "views/frame/dialogs.h"
#include "views/frame/menus.h"
#include "views/frame/open_dialogs.h"
#include "views/frame/page_sidebar.h"
#include "views/frame/page_stack.h"
#include "views/frame/remote_dialogs.h"
#include "views/frame/run_texts.h"
#include "views/frame/scope_bar.h"
#include "views/frame/start_page.h"
#include "views/frame/status_line.h"
#include "views/frame/tab_order.h"
#include "views/look/settings.h"
#include "views/look/widgets.h"
#include "views/shell/run_key.h"

#include <QBoxLayout>
#include <QDropEvent>
#include <QMimeData>
#include <QScreen>

namespace stepscope {
namespace {

constexpr const char* kGeometryKey = "geometry";
constexpr QSize kRoomForFrame(8, 40);

std::vector<Path> localPaths(const QMimeData& dropped)
{
    std::vector<Path> paths;
    for (const QUrl& url : dropped.urls()) {
        if (url.isLocalFile())
            paths.push_back(pathOfKey(url.toString(QUrl::FullyEncoded)));
    }
    return paths;
}

QWidget* stacked(QBoxLayout::Direction direction, std::initializer_list<QWidget*> parts, QWidget* stretching)
{
    auto* holder = new QWidget;
    auto* layout = new QBoxLayout(direction, holder);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (QWidget* part : parts)
        layout->addWidget(part, part == stretching ? 1 : 0);
    return holder;
}

QWidget* filled(QWidget* widget, QPalette::ColorRole role)
{
    widget->setBackgroundRole(role);
    widget->setAutoFillBackground(true);
    return widget;
}

} // namespace

MainWindow::MainWindow(const RunOpener& opener, OutputCheck checkOutput)
    : m_runs(m_bench, opener, this), m_scopeBar(new ScopeBar(m_bench)), m_sidebar(new PageSidebar(m_bench)),
      m_pages(new PageStack(m_bench)), m_centre(new QStackedWidget), m_status(new StatusLine(m_bench)),
      m_failure(new Banner("failure", Banner::Tone::Failure)),
      m_failedRanks(new Banner("failedRanks", Banner::Tone::Failure)),
      m_notes(new Banner("notesBanner", Banner::Tone::Notice)),
      m_reloadOffer(new Banner("reloadOffer", Banner::Tone::Notice)),
      m_connection(new Banner("connection", Banner::Tone::Failure)),
      m_connectionWatcher(m_bench, [this](const QString& trouble) { m_connection->setText(trouble); })
{
    m_bench.setOutputCheck(std::move(checkOutput));
    setAcceptDrops(true);
    setWindowIcon(QIcon(QStringLiteral(":/icons/stepscope.svg")));
    layOut();
    connectParts();
    addMenus(*this);
    showRunState();
    setMinimumSize(900, 520);
    if (!restoreGeometry(Settings().value(kGeometryKey).toByteArray()))
        resize(QSize(1440, 900).boundedTo(screen()->availableSize() - kRoomForFrame));
}

MainWindow::~MainWindow()
{
    // The widgets refer to the workbench, which would otherwise go first.
    m_pages->clear();
    while (auto* child = findChild<QWidget*>(QString(), Qt::FindDirectChildrenOnly))
        delete child;
}

void MainWindow::layOut()
{
    auto* start = new StartPage;
    connect(start, &StartPage::folderRequested, this, &MainWindow::openFolder);
    connect(start, &StartPage::filesRequested, this, &MainWindow::openFiles);
    connect(start, &StartPage::remoteRequested, this, &MainWindow::openRemote);
    connect(start, &StartPage::openRequested, this,
            [this](const std::vector<Path>& paths) { open({paths}); });
    m_centre->addWidget(start);
    m_centre->addWidget(m_pages);

    QWidget* edge = filled(new QWidget, QPalette::Mid);
    edge->setFixedWidth(1);
    m_sidebar = stacked(QBoxLayout::LeftToRight, {m_sidebar, edge}, nullptr);
    QWidget* content = stacked(QBoxLayout::TopToBottom,
                               {makeHairline(), m_connection, m_failure, m_failedRanks, m_reloadOffer,
                                m_notes, m_centre, makeHairline()},
                               m_centre);
    QWidget* middle =
        stacked(QBoxLayout::LeftToRight, {m_sidebar, filled(content, QPalette::Window)}, content);
    setCentralWidget(filled(stacked(QBoxLayout::TopToBottom, {m_scopeBar, middle, m_status}, middle),
                            QPalette::AlternateBase));
}

void MainWindow::connectParts()
{
    const auto openNotes = [this] { showNotes(this, m_bench); };
    m_notes->setAction(tr("Show all"), openNotes);
    m_reloadOffer->setAction(tr("Reload"), [this] { m_runs.reload(); });
    m_connection->setAction(tr("Reload"), [this] { m_runs.reload(); });
    connect(m_status, &StatusLine::notesRequested, this, openNotes);
    connect(m_status, &StatusLine::cancelRequested, this, [this] {
        if (m_runs.busyLoader())
            m_runs.cancel();
        else
            m_bench.cancelExports();
    });

    connect(&m_bench, &Workbench::failed, m_failure, &Banner::setText);
    connect(&m_bench, &Workbench::exportsChanged, this, &MainWindow::showProgress);
    connect(&m_bench, &Workbench::changed, this, [this](Changes changes) {
        if (changes.testFlag(Change::Run))
            showRunState();
    });

    connect(&m_runs, &RunController::progressed, this, &MainWindow::showProgress);
    connect(&m_runs, &RunController::aboutToClose, this, [this] {
        m_pages->clear();
        for (Banner* banner : {m_failure, m_failedRanks, m_notes, m_reloadOffer})
            banner->hide();
    });
    connect(&m_runs, &RunController::finished, this, [this] {
        m_failedRanks->setText(failedRanksText(*m_bench.run()));
        m_notes->setText(notesText(*m_bench.run()));
        m_reloadOffer->hide();
    });
    connect(&m_runs, &RunController::sourcesChanged, this,
            [this] { m_reloadOffer->setText(tr("The files of this run have changed on disk.")); });
    connect(&m_runs, &RunController::programNeeded, this,
            [this](const ProgramMissing& missing, const std::function<void()>& copyAndOpen) {
                emit m_bench.failed(failureText(missing));
                offerToCopyProgram(this, missing, [this, copyAndOpen] {
                    m_failure->hide();
                    copyAndOpen();
                });
            });
    connect(&m_runs, &RunController::choiceNeeded, this,
            [this](const std::vector<SeveralRuns::Choice>& choices, const RunController::Reopen& reopen) {
                offerRuns(this, choices, reopen);
            });

    connect(m_pages, &PageStack::pageShown, this, [this](Page* page) {
        m_scopeBar->setTakesManyRanks(page && page->takesManyRanks());
        emit pageShown(page);
    });
    connect(m_scopeBar, &ScopeBar::findNextRequested, this, [this](bool backwards) {
        if (Page* page = currentPage()) {
            page->catchUp();
            page->findNext(backwards);
        }
    });
}

void MainWindow::open(OpenRequest request)
{
    m_failure->hide();
    m_runs.open(std::move(request));
}

void MainWindow::openFolder()
{
    if (auto paths = askForFolder(this, tr("Open a profiler folder")); !paths.empty())
        open({std::move(paths)});
}

void MainWindow::openFiles()
{
    if (auto paths = askForFiles(this, tr("Open traces or an archive")); !paths.empty())
        open({std::move(paths)});
}

void MainWindow::openRemote()
{
    askForRemoteRun(this, tr("Open a run on another host"),
                    [this](const std::vector<Path>& paths) { open({paths}); });
}

Page* MainWindow::currentPage() const
{
    return m_pages->currentPage();
}

bool MainWindow::isSettled() const
{
    return !m_runs.busyLoader() && !m_bench.isExporting() && (!currentPage() || currentPage()->isComplete());
}

void MainWindow::showRunState()
{
    const RunPtr& run = m_bench.run();
    if (run && m_centre->currentIndex() == 0)
        m_pages->setFocus(); // Or the first selector would take it from the start page.
    m_scopeBar->setVisible(bool(run));
    m_sidebar->setVisible(bool(run));
    m_centre->setCurrentIndex(run ? 1 : 0);
    setWindowTitle(run ? tr("%1 – Stepscope").arg(toQString(printable(run->name)))
                       : QStringLiteral("Stepscope"));
}

void MainWindow::showProgress()
{
    const RunLoader* loader = m_runs.busyLoader();
    if (!loader)
        return m_status->showProgress(m_bench.isExporting() ? tr("Exporting…") : QString());
    const auto [done, inAll] = loader->progress();
    if (inAll == 0)
        return m_status->showProgress(tr("Opening…"));
    m_status->showProgress(
        tr("Importing: %1 of %2").arg(formatBytes(std::int64_t(done)), formatBytes(std::int64_t(inAll))),
        double(done) / double(inAll));
}

bool MainWindow::focusNextPrevChild(bool next)
{
    QWidget* stop = nextTabStop(*this, next);
    if (stop)
        stop->setFocus(next ? Qt::TabFocusReason : Qt::BacktabFocusReason);
    return stop != nullptr;
}

void MainWindow::closeEvent(QCloseEvent* /*event*/)
{
    Settings().setValue(kGeometryKey, saveGeometry());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (localPaths(*event->mimeData()).empty())
        return;
    event->setDropAction(Qt::CopyAction); // After a move, a file manager may delete the source.
    event->accept();
}

void MainWindow::dropEvent(QDropEvent* event)
{
    open({localPaths(*event->mimeData())});
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

void MainWindow::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::BackButton)
        m_bench.goBack();
}

} // namespace stepscope

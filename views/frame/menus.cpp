#include "views/frame/menus.h"

#include "views/frame/cache_dialog.h"
#include "views/frame/command_lists.h"
#include "views/frame/dialogs.h"
#include "views/frame/main_window.h"
#include "views/frame/open_dialogs.h"
#include "views/frame/page_list.h"
#include "views/frame/preferences.h"
#include "views/frame/recent_runs.h"
#include "views/frame/remote_dialogs.h"
#include "views/frame/scope_bar.h"
#include "views/look/section.h"
#include "views/look/widgets.h"
#include "views/shell/image_export.h"
#include "views/shell/page.h"
#include "views/shell/report_export.h"
#include "views/shell/run_key.h"
#include "views/tables/report_table.h"
#include "views/tables/table_view.h"

#include <QAbstractButton>
#include <QActionGroup>
#include <QApplication>
#include <QInputDialog>
#include <QMenuBar>
#include <QPointer>

namespace stepscope {
namespace {

/// Takes it out, and deletes it unless another owns it.
void discard(QMenu& menu, QAction* action)
{
    menu.removeAction(action);
    if (action->parent() == &menu)
        action->deleteLater();
}

void empty(QMenu& menu)
{
    for (QAction* action : menu.actions())
        discard(menu, action);
}

template <typename T>
const T* ancestorOf(const QWidget& widget)
{
    const QWidget* above = widget.parentWidget();
    while (above && !qobject_cast<const T*>(above))
        above = above->parentWidget();
    return static_cast<const T*>(above);
}

QString menuText(QString name)
{
    return name.replace(u'&', QStringLiteral("&&"));
}

/// A child of the menu bar, so that it goes before the workbench does.
class Menus final : public QObject {
    Q_DECLARE_TR_FUNCTIONS(Menus)

public:
    explicit Menus(MainWindow& window)
        : QObject(window.menuBar()), m_window(window), m_bench(window.bench()), m_bar(*window.menuBar())
    {
        addFileMenu();
        addViewMenu();
        addGoMenu();
        m_pageMenu = m_bar.addMenu(QString());
        m_tableMenu = m_bar.addMenu(tr("&Table"));
        addHelpMenu();

        connect(m_pageMenu, &QMenu::aboutToShow, this, &Menus::fillPageMenu);
        connect(m_tableMenu, &QMenu::aboutToShow, this, &Menus::fillTableMenu);
        connect(&window, &MainWindow::pageShown, this, &Menus::followPage);
        connect(qApp, &QApplication::focusChanged, this, [this](QWidget*, QWidget* focused) {
            if (auto* table = qobject_cast<TableView*>(focused))
                m_lastTable = table;
        });
        followPage(nullptr);
    }

private:
    QAction* add(QMenu* menu, const QString& text, const QKeySequence& keys, std::function<void()> act)
    {
        QAction* action = menu->addAction(text, keys);
        connect(action, &QAction::triggered, this, std::move(act));
        return action;
    }

    QAction* addForRun(QMenu* menu, const QString& text, const QKeySequence& keys, std::function<void()> act)
    {
        return m_needRun.emplace_back(add(menu, text, keys, std::move(act)));
    }

    void addFileMenu()
    {
        QMenu* menu = m_bar.addMenu(tr("&File"));
        add(menu, tr("Open folder…"), Qt::CTRL | Qt::Key_O, [this] { m_window.openFolder(); });
        add(menu, tr("Open file…"), Qt::CTRL | Qt::SHIFT | Qt::Key_O, [this] { m_window.openFiles(); });
        add(menu, tr("Open remote…"), {}, [this] { m_window.openRemote(); });
        QMenu* recent = menu->addMenu(tr("Open recent"));
        connect(recent, &QMenu::aboutToShow, this, [this, recent] {
            empty(*recent);
            addRecentRuns(recent, [this](const std::vector<Path>& paths) { m_window.open({paths}); });
            recent->addSeparator();
            add(recent, tr("Forget the recent runs"), {}, forgetRecentRuns);
        });
        add(menu, tr("Open the demo"), {}, [this] { m_window.open({}); });
        menu->addSeparator();
        addForRun(menu, tr("Reload"), Qt::Key_F5, [this] { m_window.runs().reload(); });
        addForRun(menu, tr("Mark steps by…"), {}, [this] { askForStepMarker(); });
        QMenu* compare = menu->addMenu(tr("Compare with"));
        connect(compare, &QMenu::aboutToShow, this, [this, compare] { fillCompareMenu(compare); });
        m_window.scopeBar().setCompareMenu(compare);
        m_needRun.push_back(compare->menuAction());
        m_exportMenu = menu->addMenu(tr("Export"));
        m_needRun.push_back(m_exportMenu->menuAction());
        addForRun(menu, tr("Notes on the input…"), {}, [this] { showNotes(&m_window, m_bench); });
        menu->addSeparator();
        add(menu, tr("Cancel importing and exporting"), Qt::SHIFT | Qt::Key_Escape, [this] {
            m_window.runs().cancel();
            m_bench.cancelExports();
        });
        add(menu, tr("Index cache…"), {}, [this] { showCache(&m_window, m_bench); });
        addForRun(menu, tr("Close the run"), Qt::CTRL | Qt::Key_W, [this] { m_window.runs().close(); });
        add(menu, tr("Quit"), Qt::CTRL | Qt::Key_Q, [this] { m_window.close(); });
    }

    void addRecentRuns(QMenu* menu, const RunController::Reopen& chosen, const std::vector<Path>& except = {})
    {
        for (const RecentRun& run : recentRuns()) {
            if (runKey(run.paths) == runKey(except))
                continue;
            const QString folder =
                menu->fontMetrics().elidedText(pathText(run.paths.front().parent_path()), Qt::ElideLeft, 240);
            add(menu, menuText(tr("%1 in %2").arg(run.name, folder)), {},
                [chosen, paths = run.paths] { chosen(paths); });
        }
    }

    void askForStepMarker()
    {
        auto* dialog = new QInputDialog(&m_window);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setWindowTitle(tr("Mark steps by"));
        dialog->setLabelText(tr(
            "The name of the host range that marks each step. * stands for any text.\nLeave it empty to have the steps found."));
        dialog->setTextValue(toQString(m_window.runs().currentView().stepMarker));
        QObject::connect(dialog, &QInputDialog::textValueSelected, &m_window, [this](const QString& name) {
            m_window.runs().markStepsBy(name.trimmed().toStdString());
        });
        dialog->open();
    }

    void fillCompareMenu(QMenu* menu)
    {
        empty(*menu);
        if (!m_bench.run())
            return;
        const std::vector<Path>& open = m_bench.run()->paths;
        const Path neighbour = open.empty() ? Path() : open.front();
        const auto compare = [this](const std::vector<Path>& paths) {
            if (!paths.empty())
                m_window.runs().compareWith(paths);
        };
        add(menu, tr("Another run's folder…"), {},
            [=, this] { compare(askForFolder(&m_window, tr("Choose the baseline"), neighbour)); });
        add(menu, tr("Another run's file…"), {},
            [=, this] { compare(askForFiles(&m_window, tr("Choose the baseline"), neighbour)); });
        add(menu, tr("A run on another host…"), {},
            [=, this] { askForRemoteRun(&m_window, tr("Choose the baseline"), compare); });
        add(menu, tr("Another rank…"), {}, [this] {
            m_window.scopeBar().pickRank([this](int rank) { m_window.runs().compareWithPart(rank, {}); });
        })->setEnabled(m_bench.run()->ranks.size() > 1);
        add(menu, tr("Another step…"), {}, [this] {
            m_window.scopeBar().pickStep(
                [this](StepNumber step) { m_window.runs().compareWithPart({}, step); });
        })->setEnabled(m_bench.run()->stepNumbers().size() > 1);
        menu->addSeparator();
        addRecentRuns(menu, compare, open);
        menu->addSeparator();
        add(menu, tr("Stop comparing"), {}, [this] {
            m_window.runs().stopComparing();
        })->setEnabled(bool(m_bench.baseline()));
    }

    void addViewMenu()
    {
        QMenu* menu = m_bar.addMenu(tr("&View"));

        for (const PageEntry& page : allPages())
            addForRun(menu, page.title(), QKeySequence(QLatin1String(page.shortcut)),
                      [this, &page] { m_bench.showPage(QLatin1String(page.name)); });
        menu->addSeparator();

        const auto addChoice = [this](QMenu* group, const QString& text, bool checked,
                                      std::function<void()> act) {
            QAction* action = add(group, text, {}, std::move(act));
            auto* exclusive = group->findChild<QActionGroup*>();
            action->setActionGroup(exclusive ? exclusive : new QActionGroup(group));
            action->setCheckable(true);
            action->setChecked(checked);
        };
        QMenu* themes = menu->addMenu(tr("Theme"));
        for (const auto& [text, choice] : {std::pair{tr("As the system"), ThemeChoice::System},
                                           {tr("Light"), ThemeChoice::Light},
                                           {tr("Dark"), ThemeChoice::Dark}}) {
            addChoice(themes, text, choice == savedTheme(), [choice] {
                saveTheme(choice);
                applyTheme(choice);
            });
        }
        QMenu* languages = menu->addMenu(tr("Language"));
        for (const auto& [text, code] : {std::pair{tr("As the system"), QString()},
                                         {QStringLiteral("English"), QStringLiteral("en")},
                                         {QStringLiteral("简体中文"), QStringLiteral("zh_CN")}}) {
            addChoice(languages, text, code == savedLanguage(), [this, code] {
                saveLanguage(code);
                emit m_window.languageChosen(code);
            });
        }
    }

    void addGoMenu()
    {
        QMenu* menu = m_bar.addMenu(tr("&Go"));
        ScopeBar* scope = &m_window.scopeBar();
        m_back = add(menu, tr("Back"), Qt::ALT | Qt::Key_Left, [this] { m_bench.goBack(); });
        menu->addSeparator();
        addForRun(menu, tr("Choose the rank…"), Qt::CTRL | Qt::Key_R, [scope] { scope->chooseRank(); });
        addForRun(menu, tr("Next rank"), Qt::ALT | Qt::Key_PageDown, [scope] { scope->moveRank(1); });
        addForRun(menu, tr("Previous rank"), Qt::ALT | Qt::Key_PageUp, [scope] { scope->moveRank(-1); });
        addForRun(menu, tr("Choose the step…"), Qt::CTRL | Qt::Key_T, [scope] { scope->chooseStep(); });
        addForRun(menu, tr("Next step"), Qt::CTRL | Qt::Key_PageDown, [scope] { scope->moveStep(1); });
        addForRun(menu, tr("Previous step"), Qt::CTRL | Qt::Key_PageUp, [scope] { scope->moveStep(-1); });
        menu->addSeparator();
        addForRun(menu, tr("Find"), {}, [scope] {
            scope->focusFind();
        })->setShortcuts({Qt::CTRL | Qt::Key_F, Qt::Key_Slash});
        addForRun(menu, tr("Next match"), Qt::Key_F3, [scope] { emit scope->findNextRequested(false); });
        addForRun(menu, tr("Previous match"), Qt::SHIFT | Qt::Key_F3,
                  [scope] { emit scope->findNextRequested(true); });
    }

    void addHelpMenu()
    {
        QMenu* menu = m_bar.addMenu(tr("&Help"));
        add(menu, tr("Search the commands…"), Qt::CTRL | Qt::Key_K,
            [this] { showCommandSearch(&m_window, m_bar); });
        add(menu, tr("Keyboard shortcuts…"), {}, [this] {
            showShortcuts(&m_window, m_bar);
        })->setShortcuts({Qt::Key_F1, Qt::Key_Question});
        add(menu, tr("About Stepscope…"), {}, [this] { showAbout(&m_window); });
    }

    void followPage(Page* page)
    {
        for (QAction* action : m_needRun)
            action->setEnabled(page != nullptr);
        m_back->setEnabled(page && m_bench.canGoBack());
        empty(*m_pageMenu);
        empty(*m_exportMenu);
        if (page) {
            m_pageMenu->setTitle(page->accessibleName());
            for (const Page::Command& command : page->commands())
                (command.menu == CommandMenu::Export ? m_exportMenu : m_pageMenu)->addAction(command.action);
            m_exportMenu->addSeparator();
            add(m_exportMenu, tr("The report as a web page…"), {}, [this] { exportReport(m_bench); });
            add(m_exportMenu, tr("The run and its marks as an archive…"), {},
                [this] { exportPack(m_bench, {}); });
            add(m_exportMenu, tr("The chosen ranks and their marks as an archive…"), {},
                [this] { exportPack(m_bench, m_bench.ranks()); });
            add(m_exportMenu, tr("The page as a picture…"), {},
                [this, page] { exportImage(m_bench, m_bench.page() + ".png", *page); });
        }
        m_pageMenu->menuAction()->setVisible(page != nullptr);
        m_tableMenu->menuAction()->setVisible(page != nullptr);
    }

    /// After the page's commands, the links that it shows now.
    void fillPageMenu()
    {
        const Page* page = m_window.currentPage();
        if (!page)
            return;
        for (QAction* action : m_pageMenu->actions()) {
            if (action->parent() == m_pageMenu)
                discard(*m_pageMenu, action);
        }
        m_pageMenu->addSeparator();
        for (QAbstractButton* link : linksIn(*page)) {
            if (!ancestorOf<ReportTable>(*link)) // The Table menu has those.
                m_pageMenu->addAction(menuText(titleOf(*link)), link, &QAbstractButton::click)
                    ->setEnabled(link->isEnabled());
        }
        if (m_pageMenu->isEmpty())
            m_pageMenu->addAction(tr("This page has no commands of its own"))->setEnabled(false);
    }

    static QString titleOf(const QAbstractButton& link)
    {
        if (!link.accessibleName().isEmpty())
            return link.accessibleName();
        const auto* section = ancestorOf<Section>(link);
        return section ? tr("%1: %2").arg(section->accessibleName(), link.text()) : link.text();
    }

    /// With the commands of the table that last had the focus, or else of the page's first.
    void fillTableMenu()
    {
        empty(*m_tableMenu);
        TableView* table = m_lastTable && m_lastTable->isVisible() ? m_lastTable.data() : nullptr;
        for (TableView* each : m_window.findChildren<TableView*>())
            table = !table && each->isVisible() ? each : table;
        if (table)
            m_tableMenu->addActions(table->actions());
        else
            m_tableMenu->addAction(tr("This page shows no table"))->setEnabled(false);
    }

    MainWindow& m_window;
    Workbench& m_bench;
    QMenuBar& m_bar;
    QMenu* m_exportMenu = nullptr;
    QMenu* m_pageMenu = nullptr;
    QMenu* m_tableMenu = nullptr;
    QAction* m_back = nullptr;
    std::vector<QAction*> m_needRun;
    QPointer<TableView> m_lastTable;
};

} // namespace

void addMenus(MainWindow& window)
{
    new Menus(window);
}

} // namespace stepscope

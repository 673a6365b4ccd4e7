#include "views/frame/dialogs.h"

#include "model/reports/quantities.h"
#include "model/store/index_folder.h"
#include "views/common/job_runner.h"
#include "views/common/report_table.h"
#include "views/common/settings.h"
#include "views/common/widgets.h"
#include "views/frame/choice_popup.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLabel>
#include <QMenuBar>
#include <QPainter>
#include <QPointer>
#include <QPushButton>
#include <QTreeWidget>

namespace stepscope {
namespace {

constexpr const char* kOpenFolderKey = "openFolder";

class Dialog final : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(Dialog)

public:
    Dialog(QWidget* parent, const char* name, const QString& title)
        : QDialog(parent), m_column(new QVBoxLayout(this))
    {
        setObjectName(name);
        setWindowTitle(title);
        setAttribute(Qt::WA_DeleteOnClose);
        m_column->setContentsMargins(20, 16, 20, 16);
        m_column->setSpacing(10);
        m_column->addWidget(makeLabel(title, TextStyle::Heading));
        m_column->addWidget(m_buttons);
        connect(m_buttons->addButton(tr("Close"), QDialogButtonBox::RejectRole), &QPushButton::clicked, this,
                &QDialog::reject);
    }

    void add(QWidget* part) { m_column->insertWidget(m_column->count() - 1, part); }

    QLabel* addText(const QString& text, TextStyle style = TextStyle::Body)
    {
        QLabel* label = makeLabel(text, style);
        label->setWordWrap(true);
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
        add(label);
        return label;
    }

    QTreeWidget* addList(const QString& name)
    {
        auto* list = new QTreeWidget;
        list->setAccessibleName(name);
        list->setColumnCount(2);
        list->setHeaderHidden(true);
        list->setRootIsDecorated(false);
        list->setTextElideMode(Qt::ElideMiddle);
        add(list);
        return list;
    }

    QPushButton* addButton(const QString& text)
    {
        return m_buttons->addButton(text, QDialogButtonBox::ActionRole);
    }

    void openAt(int width, int height = 0)
    {
        resize(width, std::max(height, m_column->totalHeightForWidth(width)));
        open();
    }

private:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        // Not every desktop frames a dialog.
        QPainter painter(this);
        painter.setPen(Theme::current().hairline);
        painter.drawRect(rect().adjusted(0, 0, -1, -1));
    }

    QVBoxLayout* m_column;
    QDialogButtonBox* m_buttons = new QDialogButtonBox;
};

std::vector<Path> chosenPaths(const QStringList& names)
{
    std::vector<Path> paths;
    for (const QString& name : names) {
        if (name.isEmpty())
            continue;
        paths.push_back(toPath(name));
        Settings().setValue(kOpenFolderKey, QFileInfo(name).absolutePath());
    }
    return paths;
}

/// The entries of the index folder that `run` reads: its indexes, and an archive's unpacked files.
void addEntriesOf(const RunPtr& run, const IndexFolder& folder, std::set<Path>& entries)
{
    if (!run)
        return;
    for (const RankEntry& entry : run->ranks) {
        if (entry.rank)
            entries.insert(folder.indexPath(entry.rank->identity()));
        if (const Path within = entry.location.lexically_relative(folder.path()); !within.empty())
            entries.insert(folder.path() / *within.begin());
    }
}

struct Command {
    QString title; ///< With the menus that lead to it.
    QPointer<QAction> action;

    QString keys() const
    {
        QStringList all;
        for (const QKeySequence& shortcut : action ? action->shortcuts() : QList<QKeySequence>())
            all << shortcut.toString(QKeySequence::NativeText);
        return all.join(u"   ");
    }
};

void addCommands(const QWidget& menu, const QString& trail, std::vector<Command>& commands)
{
    for (QAction* action : menu.actions()) {
        if (action->isSeparator() || !action->isVisible())
            continue;
        if (QMenu* below = action->menu()) {
            emit below->aboutToShow(); // Some menus fill themselves then.
            addCommands(*below, trail + action->iconText() + " › ", commands);
        } else {
            commands.push_back({trail + action->iconText(), action});
        }
    }
}

std::vector<Command> commandsOf(const QMenuBar& menus)
{
    std::vector<Command> commands;
    addCommands(menus, {}, commands);
    return commands;
}

} // namespace

std::vector<Path> askForFolder(QWidget* parent, const QString& title)
{
    return chosenPaths(
        {QFileDialog::getExistingDirectory(parent, title, Settings().value(kOpenFolderKey).toString())});
}

std::vector<Path> askForFiles(QWidget* parent, const QString& title)
{
    const QString filter = Dialog::tr("Profiles and archives") +
                           " (*.json *.gz *.zip *.tar *.tgz *.db *.csv *.log *.txt);;" +
                           Dialog::tr("All files") + " (*)";
    return chosenPaths(
        QFileDialog::getOpenFileNames(parent, title, Settings().value(kOpenFolderKey).toString(), filter));
}

void offerRuns(QWidget* parent, const std::vector<SeveralRuns::Choice>& choices,
               std::function<void(const std::vector<Path>&)> chosen)
{
    auto* dialog = new Dialog(parent, "runs", Dialog::tr("Choose a run"));
    dialog->addText(
        Dialog::tr("This holds %Ln runs with the same ranks and steps. Runs are never merged, so open "
                   "one; you can then compare it with another.",
                   nullptr, int(choices.size())));
    QTreeWidget* list = dialog->addList(Dialog::tr("Runs"));
    for (const SeveralRuns::Choice& choice : choices)
        new QTreeWidgetItem(list, {toQString(choice.name), pathText(choice.paths.front())});
    list->setColumnWidth(0, 280);
    list->setCurrentItem(list->topLevelItem(0));
    QPushButton* open = dialog->addButton(Dialog::tr("Open"));
    open->setDefault(true);
    QObject::connect(open, &QPushButton::clicked, dialog, &QDialog::accept);
    QObject::connect(list, &QTreeWidget::itemDoubleClicked, dialog, &QDialog::accept);
    QObject::connect(dialog, &QDialog::accepted, parent, [list, choices, chosen = std::move(chosen)] {
        chosen(choices[std::size_t(list->currentIndex().row())].paths);
    });
    dialog->openAt(720, 340);
    list->setFocus();
}

void showNotes(QWidget* parent, Workbench& bench)
{
    auto* dialog = new Dialog(parent, "notes", Dialog::tr("Notes on the input"));
    auto* table = new ReportTable(bench, {.name = QStringLiteral("notes"),
                                          .title = dialog->windowTitle(),
                                          .columns = {"rank", "message", "count", "file", "offset"},
                                          .emptyText = Dialog::tr("Nothing had to be repaired or skipped.")});
    table->loadReport("notes", {});
    dialog->add(table);
    dialog->openAt(1000, 420);
}

void showCache(QWidget* parent, Workbench& bench)
{
    const IndexFolder folder;
    auto* dialog = new Dialog(parent, "cache", Dialog::tr("Index cache"));
    dialog->addText(
        Dialog::tr("Each profile is indexed once, so that it opens quickly afterwards. Clearing the "
                   "cache keeps the open run, and never touches profiles, marks or saved queries."));
    dialog->addText(pathText(folder.path()), TextStyle::Code);
    QLabel* size = dialog->addText(Dialog::tr("Measuring…"), TextStyle::Strong);
    size->setObjectName("size");
    auto* jobs = new JobRunner(dialog, JobRunner::Pool::Long);
    const auto showSize = [size](std::uint64_t bytes) {
        size->setText(Dialog::tr("It takes %1.").arg(formatBytes(std::int64_t(bytes))));
    };
    jobs->run([folder](const std::stop_token&) { return folder.size(); }, showSize);
    QPushButton* clear = dialog->addButton(Dialog::tr("Clear the cache"));
    clear->setObjectName("clear");
    clear->setAutoDefault(false);
    QObject::connect(clear, &QPushButton::clicked, dialog, [=, &bench] {
        std::set<Path> inUse;
        addEntriesOf(bench.run(), folder, inUse);
        addEntriesOf(bench.baseline(), folder, inUse);
        jobs->run(
            [folder, inUse](const std::stop_token&) {
                folder.clear(inUse);
                return folder.size();
            },
            showSize);
    });
    dialog->openAt(520);
}

void showShortcuts(QWidget* parent, const QMenuBar& menus)
{
    auto* dialog = new Dialog(parent, "shortcuts", Dialog::tr("Keyboard shortcuts"));
    dialog->addText(
        Dialog::tr("These are the keys of the page now shown. Single letters act while its picture has "
                   "the focus. In a table, Space opens a row and Enter shows it on the timeline."),
        TextStyle::Muted);
    QTreeWidget* list = dialog->addList(dialog->windowTitle());
    for (const Command& command : commandsOf(menus)) {
        if (!command.keys().isEmpty())
            new QTreeWidgetItem(list, {command.title, command.keys()});
    }
    list->setColumnWidth(0, 380);
    dialog->openAt(600, 580);
}

void showCommandSearch(QWidget* parent, const QMenuBar& menus)
{
    constexpr int kWidth = 560;
    std::vector<Command> commands = commandsOf(menus);
    std::erase_if(commands,
                  [](const Command& command) { return !command.action || !command.action->isEnabled(); });
    showChoices({.prompt = Dialog::tr("Type a command"),
                 .count = int(commands.size()),
                 .text = [commands](int row) { return commands[std::size_t(row)].title; },
                 .choose =
                     [commands](int row) {
                         if (QAction* action = commands[std::size_t(row)].action)
                             action->trigger();
                     },
                 .remark = [commands](int row) { return commands[std::size_t(row)].keys(); }},
                parent, parent->mapToGlobal(QPoint((parent->width() - kWidth) / 2, 80)), kWidth);
}

void showAbout(QWidget* parent)
{
    auto* dialog =
        new Dialog(parent, "about", Dialog::tr("Stepscope %1").arg(QCoreApplication::applicationVersion()));
    dialog->addText(Dialog::tr("A viewer for the profiles of training jobs."));
    dialog->addText(
        Dialog::tr("Its sources are under the Apache License 2.0. This program uses Qt %1 and Qt Charts, "
                   "which puts it under the GNU General Public License 3.")
            .arg(QLatin1String(qVersion())),
        TextStyle::Muted);
    dialog->openAt(440);
}

} // namespace stepscope

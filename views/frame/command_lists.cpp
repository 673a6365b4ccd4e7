#include "views/frame/command_lists.h"

#include "views/frame/choice_popup.h"
#include "views/frame/dialog.h"

#include <QMenuBar>
#include <QPointer>
#include <QTreeWidget>

namespace stepscope {
namespace {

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

} // namespace stepscope

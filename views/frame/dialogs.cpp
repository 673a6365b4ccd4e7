#include "views/frame/dialogs.h"

#include "views/frame/dialog.h"
#include "views/tables/report_table.h"

#include <QPushButton>
#include <QTreeWidget>

namespace stepscope {

void offerRuns(QWidget* parent, const std::vector<SeveralRuns::Choice>& choices,
               std::function<void(const std::vector<Path>&)> chosen)
{
    auto* dialog = new Dialog(parent, "runs", Dialog::tr("Choose a run"));
    dialog->addText(Dialog::tr("This holds %Ln separate runs. Runs are never merged, so open "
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

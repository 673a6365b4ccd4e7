#include "views/frame/remote_dialogs.h"

#include "model/remote/address.h"
#include "views/frame/dialog.h"
#include "views/frame/recent_runs.h"
#include "views/look/settings.h"

#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

#include <iostream>

namespace stepscope {
namespace {

constexpr const char* kIndexFoldersKey = "remoteIndexFolders"; // By host.

QPushButton* addAccepting(Dialog& dialog, const QString& text)
{
    QPushButton* button = dialog.addButton(text);
    button->setDefault(true);
    QObject::connect(button, &QPushButton::clicked, &dialog, &QDialog::accept);
    return button;
}

} // namespace

Path savedIndexFolderOn(const std::string& host)
{
    return toPath(Settings().value(kIndexFoldersKey).toMap().value(toQString(host)).toString());
}

void askForRemoteRun(QWidget* parent, const QString& title,
                     std::function<void(const std::vector<Path>&)> chosen)
{
    auto* dialog = new Dialog(parent, "remote", title);
    dialog->addText(Dialog::tr("The run is read where it lies, through your own ssh and its configuration."),
                    TextStyle::Muted);
    auto* fields = new QWidget;
    auto* form = new QFormLayout(fields);
    form->setContentsMargins({});
    const auto addField = [&](const char* name, const QString& label, const QString& example) {
        auto* field = new QLineEdit;
        field->setObjectName(name);
        field->setPlaceholderText(example);
        form->addRow(label, field);
        return field;
    };
    QLineEdit* host = addField("host", Dialog::tr("Host"), QStringLiteral("user@login1"));
    QLineEdit* path = addField("path", Dialog::tr("Path there"), QStringLiteral("/scratch/run"));
    QLineEdit* folder = addField("indexFolder", Dialog::tr("Index folder there"),
                                 Dialog::tr("Optional: one that a batch job has filled"));
    dialog->add(fields);
    QPushButton* open = addAccepting(*dialog, Dialog::tr("Open"));
    open->setEnabled(false);

    const auto text = [=] {
        return Address{host->text().trimmed().toStdString(), toPath(path->text())}.text();
    };
    QObject::connect(host, &QLineEdit::textChanged, dialog, [=](const QString& name) {
        const auto address = Address::of(toPath(name.trimmed() + u':'));
        open->setEnabled(address && address->path.empty());
        if (!folder->isModified())
            folder->setText(pathText(savedIndexFolderOn(name.trimmed().toStdString())));
    });
    for (const RecentRun& run : recentRuns()) {
        if (const auto address = Address::of(run.paths.front()); address && host->text().isEmpty()) {
            host->setText(toQString(address->host));
            path->setText(pathText(address->path));
        }
    }
    QObject::connect(dialog, &QDialog::accepted, parent, [=, chosen = std::move(chosen)] {
        Settings settings;
        QVariantMap folders = settings.value(kIndexFoldersKey).toMap();
        folders[host->text().trimmed()] = folder->text();
        settings.setValue(kIndexFoldersKey, folders);
        chosen({text()});
    });
    dialog->openAt(560);
    host->setFocus();
}

void offerToCopyProgram(QWidget* parent, const ProgramMissing& missing, std::function<void()> accepted)
{
    auto* dialog = new Dialog(parent, "copyProgram", Dialog::tr("Copy Stepscope to the host?"));
    dialog->addText(failureText(missing));
    dialog->addText(
        Dialog::tr(
            "This copies the matching build into ~/.cache/stepscope there. It needs no root, and changes nothing else."),
        TextStyle::Muted);
    addAccepting(*dialog, Dialog::tr("Copy and open"));
    QObject::connect(dialog, &QDialog::accepted, parent, std::move(accepted));
    dialog->openAt(520);
}

int answerSshPrompt(const QString& prompt)
{
    Dialog dialog(nullptr, "ssh", Dialog::tr("ssh asks"));
    dialog.setAttribute(Qt::WA_DeleteOnClose, false);
    dialog.addText(prompt)->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* answer = new QLineEdit;
    answer->setAccessibleName(prompt);
    answer->setEchoMode(prompt.contains(u"yes/no") ? QLineEdit::Normal : QLineEdit::Password);
    dialog.add(answer);
    answer->setVisible(qEnvironmentVariableIsEmpty("SSH_ASKPASS_PROMPT")); // Otherwise it only wants consent.
    addAccepting(dialog, Dialog::tr("OK"));
    dialog.openAt(520);
    answer->setFocus();
    if (dialog.exec() != QDialog::Accepted)
        return 1;
    std::cout << answer->text().toStdString() << '\n';
    return 0;
}

} // namespace stepscope

#include "views/frame/open_dialogs.h"

#include "views/frame/dialog.h"
#include "views/look/settings.h"

#include <QFileDialog>

namespace stepscope {
namespace {

constexpr const char* kOpenFolderKey = "openFolder";

QString startFolder(const Path& neighbour)
{
    return neighbour.empty() ? Settings().value(kOpenFolderKey).toString()
                             : QFileInfo(QDir::cleanPath(pathText(neighbour))).absolutePath();
}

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

} // namespace

std::vector<Path> askForFolder(QWidget* parent, const QString& title, const Path& neighbour)
{
    return chosenPaths({QFileDialog::getExistingDirectory(parent, title, startFolder(neighbour))});
}

std::vector<Path> askForFiles(QWidget* parent, const QString& title, const Path& neighbour)
{
    const QString filter = Dialog::tr("Profiles and archives") +
                           " (*.json *.gz *.zst *.zip *.tar *.tgz *.db *.csv *.log *.txt);;" +
                           Dialog::tr("All files") + " (*)";
    return chosenPaths(QFileDialog::getOpenFileNames(parent, title, startFolder(neighbour), filter));
}

} // namespace stepscope

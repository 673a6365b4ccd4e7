#include "importers/support/format.h"
#include "model/core/error.h"

#include <QCoreApplication>

namespace stepscope {

namespace fs = std::filesystem;

Folder Folder::list(const Path& path)
{
    Folder folder{.path = path};
    std::error_code error;
    for (fs::directory_iterator entry(path, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        const std::string name = entry->path().filename();
        std::error_code ignored;
        if (name.starts_with("._") || isOneOf(name, {".git", "__MACOSX"}) || name.contains(".stepscope-"))
            continue;
        if (entry->is_directory(ignored))
            folder.subfolders.push_back(entry->path());
        else if (entry->is_regular_file(ignored) || !entry->exists(ignored)) // A dangling link may be a rank.
            folder.files.push_back(entry->path());
    }
    if (error && error != std::errc::no_such_file_or_directory && error != std::errc::not_a_directory) {
        folder.failure = QCoreApplication::translate("Formats", "Cannot list the folder: %1.")
                             .arg(toQString(error.message()));
        if (isPassing(error.value()))
            throw PassingFailure(path, folder.failure);
    }
    std::ranges::sort(folder.files, naturalLess, &Path::native);
    std::ranges::sort(folder.subfolders, naturalLess, &Path::native);
    return folder;
}

std::vector<Path> Folder::take(const std::function<bool(const std::string&)>& test)
{
    std::vector<Path> taken;
    std::erase_if(files, [&](const Path& file) {
        const bool passes = test(file.filename());
        if (passes)
            taken.push_back(file);
        return passes;
    });
    return taken;
}

} // namespace stepscope

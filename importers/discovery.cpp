#include "importers/discovery.h"

#include "importers/describe_file.h"
#include "model/core/error.h"

#include <stepscope/recorder.h>

#include <QCoreApplication>

#include <map>
#include <ranges>
#include <set>

namespace stepscope {
namespace {

namespace fs = std::filesystem;

bool pathLess(const Path& left, const Path& right)
{
    return naturalLess(left.native(), right.native());
}

class Search {
public:
    explicit Search(const std::stop_token& stop) : m_stop(stop) {}

    void search(const Path& path)
    {
        std::error_code error;
        const fs::file_status status = fs::status(path, error);
        if (error)
            throw Error(path, toQString(error.message()) + u'.');
        if (!fs::is_directory(status) && !fs::is_regular_file(status))
            throw Error(path, QCoreApplication::translate("Formats", "This is neither a file nor a folder."));
        m_others.clear();
        m_foundAny = false;
        if (fs::is_directory(status))
            visit(path);
        else if (isNew(path))
            look({.path = path.parent_path(), .files = {path}, .filesWereNamed = true});
        if (!m_foundAny)
            throw Error(path, fs::is_directory(status)
                                  ? nothingFound()
                                  : QCoreApplication::translate("Formats", "This is not a profile. %1")
                                        .arg(describeFile(path)));
    }

    std::vector<Source> sources;

private:
    /// Links can lead to a folder twice, or in a circle.
    bool isNew(const Path& path)
    {
        std::error_code ignored;
        const bool isFirst = m_visited.insert(fs::canonical(path, ignored)).second;
        m_foundAny = m_foundAny || (!isFirst && !sources.empty());
        return isFirst;
    }

    void visit(const Path& path)
    {
        throwIfStopped(m_stop);
        if (isNew(path))
            look(Folder::list(path));
    }

    void look(Folder folder)
    {
        for (const Format& format : allFormats()) {
            std::vector<Source> found;
            format.find(folder, found);
            for (Source& source : found) {
                source.format = &format;
                add(std::move(source));
            }
        }
        m_others.insert(m_others.end(), folder.files.begin(), folder.files.end());
        for (const Path& subfolder : folder.subfolders)
            visit(subfolder);
    }

    /// Files of one source that were named one by one come together again.
    void add(Source source)
    {
        m_foundAny = true;
        const auto [known, isFirst] = m_positions.try_emplace(
            {source.format, source.location, source.part, source.rank}, sources.size());
        if (isFirst) {
            sources.push_back(std::move(source));
            return;
        }
        std::vector<Path>& files = sources[known->second].files;
        for (const Path& file : source.files) {
            if (std::ranges::count(files, file) == 0)
                files.push_back(file);
        }
    }

    QString nothingFound() const
    {
        constexpr std::size_t kMostListed = 8;
        QString text = QCoreApplication::translate(
            "Formats", "No profile is in this folder or below it. Stepscope looked for:");
        for (const Format& format : allFormats())
            text += QStringLiteral("\n  ") + QCoreApplication::translate("Formats", format.lookedFor);
        text += u'\n' + (m_others.empty()
                             ? QCoreApplication::translate("Formats", "It found no files.")
                             : QCoreApplication::translate("Formats", "It found %Ln other files:", nullptr,
                                                           int(m_others.size())));
        for (const Path& file : m_others | std::views::take(kMostListed))
            text += QStringLiteral("\n  %1: %2").arg(pathText(file.filename()), describeFile(file));
        return text;
    }

    const std::stop_token& m_stop;
    std::set<Path> m_visited;
    std::map<std::tuple<const Format*, Path, std::string, std::optional<int>>, std::size_t> m_positions;
    std::vector<Path> m_others;
    bool m_foundAny = false;
};

} // namespace

Folder Folder::list(const Path& path)
{
    Folder folder{.path = path};
    std::error_code error;
    for (fs::directory_iterator entry(path, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        const std::string name = entry->path().filename();
        std::error_code ignored;
        if (name.starts_with("._") || isOneOf(name, {".git", "__MACOSX"}) || contains(name, ".stepscope-"))
            continue;
        if (entry->is_directory(ignored))
            folder.subfolders.push_back(entry->path());
        else if (entry->is_regular_file(ignored))
            folder.files.push_back(entry->path());
    }
    if (error && error != std::errc::no_such_file_or_directory && error != std::errc::not_a_directory)
        throw Error(path, QCoreApplication::translate("Formats", "Cannot list the folder: %1.")
                              .arg(toQString(error.message())));
    std::ranges::sort(folder.files, pathLess);
    std::ranges::sort(folder.subfolders, pathLess);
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

std::vector<Source> findSources(const std::vector<Path>& paths, const std::stop_token& stop)
{
    STEPSCOPE_TASK("find ranks");
    Search search(stop);
    for (const Path& path : paths)
        search.search(path);
    std::ranges::stable_sort(search.sources, pathLess, &Source::location);
    return std::move(search.sources);
}

} // namespace stepscope

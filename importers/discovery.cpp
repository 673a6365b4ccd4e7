#include "importers/discovery.h"

#include "importers/archive.h"
#include "importers/passed_over.h"
#include "importers/rank_pattern.h"
#include "importers/support/describe_file.h"
#include "importers/support/text_stream.h"

#include <QCoreApplication>

#include <stepscope/recorder.h>

#include <map>
#include <ranges>
#include <set>

namespace stepscope {
namespace {

namespace fs = std::filesystem;
using Effort = Sighting::Effort;

constexpr int kDeepestArchive = 3;

/// What all searches of one opening share.
struct Shared {
    const IndexFolder& folder;
    bool afresh;
    const std::stop_token& stop;
    PassedOver passedOver;
    std::set<platform::FileStatus::Identity> visited;
    Discovery result;
};

void adopt(Source& source, const Format& format)
{
    source.format = &format;
    source.formatName = format.name;
    source.mainFile = format.mainFileOf ? format.mainFileOf(source) : source.files.front();
}

/// The search of one path. Files get a glance at first, and a closer look where that promises a rank.
class Search {
public:
    explicit Search(Shared& shared, int depth = 0) : m_shared(shared), m_depth(depth) {}

    void searchFolder(const Path& path)
    {
        visit(path);
        lookAgain();
        openArchives();
    }

    void searchFile(const Path& file)
    {
        const std::string head = readHead(file, Sighting::kHeadBytes);
        if (startsArchive(head)) {
            if (hasArchiveEnding(file) || seemsToHoldProfile(file, false, m_shared.stop))
                sources = searchArchive(file, true);
            return;
        }
        Folder folder{.path = file.parent_path(), .files = {file}, .filesWereNamed = true};
        findByNames(folder);
        if (auto source = folder.files.empty() ? std::nullopt : recogniseFile(file, head, Effort::Named))
            sources.push_back(std::move(*source));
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

    std::vector<Source> sources;
    bool metKnownFolder = false;

private:
    void visit(const Path& path)
    {
        throwIfStopped(m_shared.stop);
        // Links can lead to a folder twice, or in a circle.
        if (const auto status = platform::status(path);
            status && !m_shared.visited.insert(status->identity).second) {
            metKnownFolder = true;
            return;
        }
        Folder folder = Folder::list(path);
        if (!folder.failure.isEmpty())
            m_unlisted.emplace_back(path, folder.failure);
        findByNames(folder);
        for (const Path& file : folder.files) {
            if (!look(file, Effort::Glance))
                m_others.push_back(file);
        }
        for (const Path& subfolder : folder.subfolders)
            visit(subfolder);
    }

    void findByNames(Folder& folder)
    {
        for (const Format& format : allFormats()) {
            const std::size_t known = sources.size();
            if (format.find)
                format.find(folder, sources);
            for (Source& source : std::span(sources).subspan(known))
                adopt(source, format);
        }
    }

    /// Runs `isProfile`, unless it has said no to the file as it is now.
    bool unlessPassedOver(const Path& file, int look, const std::function<bool()>& isProfile)
    {
        throwIfStopped(m_shared.stop);
        const auto status = platform::status(file);
        const std::string key = PassedOver::keyOf(file, status.value_or(platform::FileStatus()), look);
        const bool found = !m_shared.passedOver.has(key) && isProfile();
        if (!found && status)
            m_shared.passedOver.add(key);
        return found;
    }

    bool look(const Path& file, Effort effort)
    {
        return !hasArchiveEnding(file) && unlessPassedOver(file, int(effort), [&] {
            auto source = recogniseFile(file, readHead(file, Sighting::kHeadBytes), effort);
            if (source)
                sources.push_back(std::move(*source));
            return source.has_value();
        });
    }

    void addFailure(const Path& path, const Format& format, std::optional<int> rank, const QString& message)
    {
        Source& source = sources.emplace_back(Source::at(path, {path}, rank));
        source.format = &format;
        source.failure = message;
    }

    /// A file or folder that is named like a rank is one, even if nothing in it says so any more.
    void lookAgain()
    {
        if (sources.empty())
            std::erase_if(m_others, [this](const Path& file) { return look(file, Effort::Thorough); });
        if (m_others.empty() && m_unlisted.empty())
            return;
        const std::vector<Source> found = sources;
        const RankPattern pattern(found);
        for (const Path& file : m_others) {
            const Source* peer = hasArchiveEnding(file) ? nullptr : pattern.peerOf(file);
            if (!peer || look(file, Effort::Thorough))
                continue;
            const bool shouldBeJson = peer->formatName == "trace";
            if (shouldBeJson ? isBrokenJson(file) : !platform::isReadable(file))
                addFailure(file, *peer->format, pattern.rankOf(file), messageAbout(file, describeFile(file)));
        }
        for (const auto& [folder, reason] : m_unlisted) {
            if (const Source* peer = pattern.peerOf(folder))
                addFailure(folder, *peer->format, pattern.rankOf(folder), messageAbout(folder, reason));
            else if (folder.filename() != "lost+found")
                m_shared.result.remarks << messageAbout(folder, reason);
        }
    }

    std::vector<Source> searchArchive(const Path& archive, bool mustHoldProfile)
    {
        if (m_depth == kDeepestArchive)
            throw Error(archive, QCoreApplication::translate(
                                     "Archive", "Archives nest more than %1 deep, which is the limit.")
                                     .arg(kDeepestArchive));
        const Path unpacked = unpack(archive, m_shared.folder, m_shared.afresh, m_shared.stop);
        m_shared.result.searched.push_back(unpacked);
        Search inner(m_shared, m_depth + 1);
        inner.searchFolder(unpacked);
        metKnownFolder = metKnownFolder || inner.metKnownFolder;
        if (inner.sources.empty() && mustHoldProfile && !metKnownFolder)
            throw Error(archive, inner.nothingFound());
        for (Source& source : inner.sources)
            source.archive = source.archive.empty() ? archive : source.archive;
        return std::move(inner.sources);
    }

    /// Beside loose ranks, an archive counts only if it adds other ranks: as a rule it is their backup.
    void openArchives()
    {
        std::set<std::optional<int>> loose;
        for (const Source& source : sources)
            loose.insert(source.rank);
        const auto addsRank = [&](const Source& source) {
            return loose.empty() ||
                   (source.rank && !loose.contains(source.rank) && !loose.contains(std::nullopt));
        };
        for (const Path& file : m_others) {
            std::error_code absent;
            if (!hasArchiveEnding(file) || (!loose.empty() && fs::exists(withoutArchiveEnding(file), absent)))
                continue;
            bool holdsProfile = loose.empty();
            try {
                holdsProfile = unlessPassedOver(file, loose.empty() ? -1 : -2, [&] {
                    return seemsToHoldProfile(file, !loose.empty(), m_shared.stop);
                });
                std::vector<Source> packed =
                    holdsProfile ? searchArchive(file, false) : std::vector<Source>();
                if (std::ranges::all_of(packed, addsRank))
                    std::ranges::move(packed, std::back_inserter(sources));
                else
                    m_shared.result.remarks << messageAbout(
                        file,
                        QCoreApplication::translate(
                            "Archive",
                            "It was passed over, as it repeats ranks that lie beside it. Open it by itself to see them."));
            } catch (const PassingFailure&) {
                throw;
            } catch (const Error& error) {
                if (holdsProfile)
                    addFailure(file, allFormats().front(), {}, toQString(error.what()));
                else
                    m_shared.result.remarks << toQString(error.what());
            }
        }
    }

    Shared& m_shared;
    int m_depth;
    std::vector<Path> m_others;
    std::vector<std::pair<Path, QString>> m_unlisted;
};

std::vector<Source> searchPath(const Path& path, Shared& shared)
{
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error)
        throw Error(path, toQString(error.message()) + u'.');
    if (!fs::is_directory(status) && !fs::is_regular_file(status))
        throw Error(path, QCoreApplication::translate("Formats", "This is neither a file nor a folder."));
    shared.result.searched.push_back(path);
    Search search(shared);
    if (!fs::is_directory(status))
        search.searchFile(path);
    else if (platform::isReadable(path))
        search.searchFolder(path);
    else
        throw Error(path, Folder::list(path).failure);
    if (search.sources.empty() && (!search.metKnownFolder || shared.result.sources.empty()))
        throw Error(path, fs::is_directory(status)
                              ? (QStringList(search.nothingFound()) + shared.result.remarks).join(u'\n')
                              : QCoreApplication::translate("Formats", "This is not a profile. %1")
                                    .arg(describeFile(path)));
    return std::move(search.sources);
}

/// Files of one source that were named one by one come together again.
void joinParts(std::vector<Source>& sources)
{
    std::map<std::tuple<const Format*, Path, std::string, std::optional<int>>, std::size_t> positions;
    std::vector<Source> joined;
    for (Source& source : sources) {
        const auto [known, isFirst] =
            positions.try_emplace({source.format, source.location, source.part, source.rank}, joined.size());
        if (isFirst) {
            joined.push_back(std::move(source));
            continue;
        }
        Source& whole = joined[known->second];
        for (const Path& file : source.files) {
            if (!std::ranges::contains(whole.files, file))
                whole.files.push_back(file);
        }
        adopt(whole, *whole.format);
    }
    sources = std::move(joined);
}

/// A file counts once, whatever links lead to it. Its own name says more than a link's.
void dropLinkedTwins(std::vector<Source>& sources)
{
    std::ranges::stable_partition(sources, [](const Source& source) {
        std::error_code absent;
        return !fs::is_symlink(source.location, absent);
    });
    std::set<platform::FileStatus::Identity> seen;
    std::erase_if(sources, [&](const Source& source) {
        const auto status = platform::status(source.location);
        return status && status->isRegular && source.part.empty() && !seen.insert(status->identity).second;
    });
}

} // namespace

std::optional<Source> recogniseFile(const Path& file, std::string_view head, Effort effort)
{
    for (const Format& format : allFormats()) {
        if (auto source = format.recognise ? format.recognise({file, head, effort}) : std::nullopt) {
            adopt(*source, format);
            return source;
        }
    }
    return std::nullopt;
}

Discovery findSources(const std::vector<Path>& paths, const IndexFolder& folder, bool afresh,
                      const std::stop_token& stop)
{
    STEPSCOPE_TASK("find ranks");
    Shared shared{folder, afresh, stop, PassedOver(folder, paths, afresh)};
    std::vector<Source>& sources = shared.result.sources;
    for (const Path& path : paths)
        std::ranges::move(searchPath(path, shared), std::back_inserter(sources));
    shared.passedOver.save();
    joinParts(sources);
    dropLinkedTwins(sources);
    std::ranges::stable_sort(sources, [](const Source& left, const Source& right) {
        return left.archive != right.archive ? naturalLess(left.archive.native(), right.archive.native())
                                             : naturalLess(left.location.native(), right.location.native());
    });
    return std::move(shared.result);
}

QString messageAbout(const Path& path, const QString& reason)
{
    return toQString(Error(path, reason).what());
}

} // namespace stepscope

#include "model/store/index_folder.h"

#include "model/core/decimal.h"
#include "model/core/error.h"
#include "model/core/hash.h"
#include "model/core/platform.h"
#include "model/store/index_file.h"

#include <QCoreApplication>
#include <QScopeGuard>
#include <QStandardPaths>

#include <atomic>
#include <cerrno>
#include <chrono>

namespace stepscope {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t kHashedBytes = 64 << 10;
constexpr std::string_view kPartial = ".part-";

/// Unfinished entries are named ENTRY.part-SPACE-PID-N, so that it can be told when their maker has died.
std::string partialPrefix()
{
    static const std::string space = hashText(platform::processSpace()).substr(0, 12);
    return std::string(kPartial) + space + '-';
}

bool isAbandoned(const Path& entry)
{
    const std::string name = entry.filename();
    const std::string prefix = partialPrefix();
    if (const auto at = name.find(prefix); at != std::string::npos) {
        const std::string_view rest = std::string_view(name).substr(at + prefix.size());
        const auto process = parseInteger(rest.substr(0, rest.find('-')));
        if (process && platform::hasEnded(*process))
            return true;
    }
    std::error_code error;
    const auto changed = fs::last_write_time(entry, error);
    return !error && fs::file_time_type::clock::now() - changed > std::chrono::hours(24);
}

bool isOurs(const Path& entry)
{
    const std::string name = entry.filename();
    return name.contains(".stepscope-index") || name.contains(".stepscope-files") ||
           name.contains(".stepscope-seen");
}

std::uint64_t sizeOf(const Path& entry)
{
    std::error_code error;
    if (!fs::is_directory(entry, error)) {
        const auto size = fs::file_size(entry, error);
        return error ? 0 : size;
    }
    std::uint64_t total = 0;
    for (const auto& child : fs::directory_iterator(entry, error))
        total += sizeOf(child);
    return total;
}

std::vector<Path> entriesOf(const Path& folder)
{
    std::vector<Path> entries;
    std::error_code ignored;
    std::ranges::copy_if(fs::directory_iterator(folder, ignored), std::back_inserter(entries), isOurs);
    return entries;
}

/// Gives a new, empty entry the permissions that it is to keep, before anything is in it.
void limitAccess(const Path& entry, const std::vector<Path>& sources, bool isPrivate)
{
    if (isPrivate)
        fs::permissions(entry, fs::perms::group_all | fs::perms::others_all, fs::perm_options::remove);
    else
        platform::restrictToReadersOf(entry, sources);
}

void createEmpty(const Path& file)
{
    const int descriptor = platform::createFile(file, fs::perms(0666));
    if (descriptor < 0)
        throw fs::filesystem_error("open", std::error_code(errno, std::generic_category()));
    platform::close(descriptor);
}

} // namespace

std::string hashOfEnds(const Path& path, std::uint64_t size)
{
    const File file = File::toRead(path);
    const std::uint64_t head = std::min(size, kHashedBytes);
    const std::uint64_t tail = std::min(size - head, kHashedBytes);
    return hashText(file.readAt(0, head) + file.readAt(size - tail, tail));
}

std::string fingerprint(const Path& base, const std::vector<Path>& files)
{
    std::string facts;
    for (const Path& path : files) {
        facts += (path == base ? path.filename() : path.lexically_relative(base)).native() + '\0';
        const auto status = platform::status(path);
        if (!status || !platform::isReadable(path))
            continue; // Reading it will give the reason.
        facts += std::to_string(status->size) + ' ' + std::to_string(status->modifiedSeconds) +
                 hashOfEnds(path, status->size);
    }
    return hashText(facts);
}

IndexFolder::IndexFolder(const Path& chosen)
    : m_path(chosen.empty() ? Path(qgetenv("STEPSCOPE_INDEX_DIR").toStdString()) : chosen),
      m_isChosen(!m_path.empty())
{
    if (!m_isChosen)
        m_path = toPath(QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation)) / "stepscope";
    m_path = fs::absolute(m_path);
}

Path IndexFolder::indexPath(const std::string& identity) const
{
    return m_path / (identity + "-" + std::to_string(kIndexVersion) + ".stepscope-index");
}

std::vector<Path> IndexFolder::indexesStartingWith(const std::set<std::string>& prefixes) const
{
    const std::string ending = indexPath("").filename();
    std::vector<Path> found = entriesOf(m_path);
    std::erase_if(found, [&](const Path& entry) {
        const std::string name = entry.filename();
        return prefixes.empty() || !name.ends_with(ending) ||
               !prefixes.contains(name.substr(0, prefixes.begin()->size()));
    });
    return found;
}

Path IndexFolder::ownName(const Path& entry)
{
    std::string name = entry.filename();
    return entry.parent_path() /
           name.insert(name.rfind('-', name.rfind('.')), "-user" + std::to_string(platform::userId()));
}

Path IndexFolder::usableName(const Path& entry)
{
    return platform::isReadable(entry) || errno != EACCES ? entry : ownName(entry);
}

Path IndexFolder::makeEntry(const Path& draftName, const std::function<Path(const Path&)>& make) const
{
    static std::atomic<int> sequence = 0;
    const Path partial = draftName.native() + partialPrefix() +
                         std::to_string(QCoreApplication::applicationPid()) + '-' +
                         std::to_string(sequence++);
    const auto removePartial = qScopeGuard([&] {
        std::error_code ignored;
        fs::remove_all(partial, ignored);
    });
    try {
        fs::create_directories(m_path);
        if (!m_isChosen)
            fs::permissions(m_path, fs::perms::owner_all);
        Path entry = make(partial);
        std::error_code error;
        fs::rename(partial, entry, error);
        if (error && !fs::exists(entry)) // Another process may have made the same entry meanwhile.
            throw fs::filesystem_error("rename", error);
        return entry;
    } catch (const fs::filesystem_error& error) {
        throw PassingFailure(
            m_path, QCoreApplication::translate(
                        "Index", "Cannot write to the index folder: %1. Choose another with --index-dir.")
                        .arg(toQString(error.code().message())));
    }
}

void IndexFolder::makeFile(const Path& entry, const std::vector<Path>& sources, const Fill& write) const
{
    makeEntry(entry, [&](const Path& partial) {
        createEmpty(partial);
        limitAccess(partial, sources, !m_isChosen || sources.empty());
        write(partial);
        return entry;
    });
}

Path IndexFolder::folderMadeBy(const std::string& name, const std::vector<Path>& sources, const Fill& fill,
                               bool again) const
{
    Path folder = usableName(m_path / (name + '-' + std::to_string(kIndexVersion) + ".stepscope-files"));
    std::error_code ignored;
    if (again || !fs::is_directory(folder, ignored)) {
        makeEntry(folder, [&](const Path& partial) {
            fs::create_directory(partial);
            limitAccess(partial, sources, !m_isChosen);
            fill(partial);
            if (again)
                fs::remove_all(folder);
            return folder;
        });
    }
    platform::restrictToReadersOf(folder, sources);
    markUsed(folder);
    return folder;
}

Path IndexFolder::keepStream(const Path& pipe, const std::stop_token& stop) const
{
    constexpr const char* kName = "standard-input";
    const Path folder = makeEntry(m_path / "input.stepscope-files", [&](const Path& partial) {
        fs::create_directory(partial);
        limitAccess(partial, {}, true);
        File copy = File::toWrite(m_path, platform::createFile(partial / kName, fs::perms(0600)));
        RunningHash hash;
        readInPieces(pipe, [&](std::string_view piece) {
            throwIfStopped(stop);
            hash.add(piece);
            copy.write(piece);
        });
        platform::setModified(partial / kName, 0);
        return m_path / (hash.text() + "-user" + std::to_string(platform::userId()) + ".stepscope-files");
    });
    markUsed(folder);
    return folder / kName;
}

void IndexFolder::markUsed(const Path& entry) const
{
    std::error_code ignored;
    if (!m_isChosen)
        fs::last_write_time(entry, fs::file_time_type::clock::now(), ignored);
}

void IndexFolder::tidy(const std::set<Path>& inUse, std::uint64_t capBytes) const
{
    std::error_code ignored;
    std::vector<std::tuple<fs::file_time_type, std::uint64_t, Path>> removable;
    std::uint64_t total = 0;
    for (const Path& entry : entriesOf(m_path)) {
        if (entry.filename().native().contains(kPartial)) {
            if (isAbandoned(entry))
                fs::remove_all(entry, ignored);
        } else if (!m_isChosen) {
            const std::uint64_t size = sizeOf(entry);
            total += size;
            if (!inUse.contains(entry))
                removable.emplace_back(fs::last_write_time(entry, ignored), size, entry);
        }
    }
    std::ranges::sort(removable);
    for (const auto& [used, size, entry] : removable) {
        if (total <= capBytes)
            break;
        fs::remove_all(entry, ignored);
        total -= size;
    }
}

void IndexFolder::clear(const std::set<Path>& inUse) const
{
    std::error_code ignored;
    for (const Path& entry : entriesOf(m_path)) {
        if (!inUse.contains(entry) && !entry.filename().native().contains(kPartial))
            fs::remove_all(entry, ignored);
    }
}

std::uint64_t IndexFolder::size() const
{
    std::uint64_t total = 0;
    for (const Path& entry : entriesOf(m_path))
        total += sizeOf(entry);
    return total;
}

} // namespace stepscope

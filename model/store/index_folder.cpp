#include "model/store/index_folder.h"

#include "model/core/decimal.h"
#include "model/core/error.h"
#include "model/core/platform.h"
#include "model/store/index_file.h"

#include <QCoreApplication>
#include <QFile>
#include <QScopeGuard>
#include <QStandardPaths>
#include <QSysInfo>

#include <xxhash.h>

#include <atomic>
#include <cerrno>
#include <chrono>

namespace stepscope {
namespace {

namespace fs = std::filesystem;

constexpr qint64 kHashedBytes = 64 << 10;
constexpr std::string_view kPartial = ".part-";

/// Unfinished entries are named ENTRY.part-HOST-PID-N, so that it can be told when their maker has died.
std::string partialPrefix()
{
    return std::string(kPartial) + hashText(QSysInfo::machineHostName().toStdString()).substr(0, 8) + '-';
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
    return contains(name, ".stepscope-index") || contains(name, ".stepscope-files");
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

} // namespace

std::string hashText(std::string_view text)
{
    XXH128_canonical_t digest;
    XXH128_canonicalFromHash(&digest, XXH3_128bits(text.data(), text.size()));
    return QByteArray(reinterpret_cast<const char*>(digest.digest), sizeof digest.digest)
        .toHex()
        .toStdString();
}

std::string fingerprint(const Path& base, const std::vector<Path>& files)
{
    std::string facts;
    for (const Path& path : files) {
        facts += (path == base ? path.filename() : path.lexically_relative(base)).native() + '\0';
        QFile file(path);
        if (!file.open(QIODevice::ReadOnly | QIODevice::Unbuffered))
            continue; // Reading it will give the reason.
        std::error_code ignored;
        const auto changed = std::chrono::file_clock::to_sys(fs::last_write_time(path, ignored));
        const qint64 size = file.size();
        facts += std::to_string(size) + ' ' +
                 std::to_string(changed.time_since_epoch() / std::chrono::nanoseconds(1));
        QByteArray ends = file.read(std::min(size, kHashedBytes));
        if (size > kHashedBytes && file.seek(std::max(kHashedBytes, size - kHashedBytes)))
            ends += file.read(kHashedBytes);
        facts += hashText({ends.constData(), std::size_t(ends.size())});
    }
    return hashText(facts);
}

IndexFolder::IndexFolder(const Path& chosen)
    : m_path(chosen.empty() ? toPath(qEnvironmentVariable("STEPSCOPE_INDEX_DIR")) : chosen),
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

void IndexFolder::makeEntry(const Path& entry, const std::function<void(const Path&)>& make) const
{
    static std::atomic<int> sequence = 0;
    const Path partial = entry.native() + partialPrefix() +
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
        make(partial);
        std::error_code error;
        fs::rename(partial, entry, error);
        if (error && !fs::is_directory(entry)) // Another process may have made the same folder meanwhile.
            throw fs::filesystem_error("rename", error);
    } catch (const fs::filesystem_error& error) {
        throw Error(m_path,
                    QCoreApplication::translate(
                        "Index", "Cannot write to the index folder: %1. Choose another with --index-dir.")
                        .arg(toQString(error.code().message())));
    }
}

void IndexFolder::makeIndex(const Path& index, const std::function<void(const Path&)>& write) const
{
    makeEntry(index, [&](const Path& partial) {
        QFile file(partial);
        const auto owner = QFile::ReadOwner | QFile::WriteOwner;
        if (!(m_isChosen ? file.open(QIODevice::WriteOnly) : file.open(QIODevice::WriteOnly, owner)))
            throw fs::filesystem_error("open", std::error_code(errno, std::generic_category()));
        file.close();
        write(partial);
    });
}

Path IndexFolder::folderMadeBy(const std::string& name, const std::function<void(const Path&)>& fill) const
{
    Path folder = m_path / (name + ".stepscope-files");
    std::error_code ignored;
    if (!fs::is_directory(folder, ignored)) {
        makeEntry(folder, [&](const Path& partial) {
            fs::create_directory(partial);
            fill(partial);
        });
    }
    markUsed(folder);
    return folder;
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
        if (contains(entry.filename().native(), kPartial)) {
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
        if (!inUse.contains(entry) && !contains(entry.filename().native(), kPartial))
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

#pragma once

#include "model/core/file.h"

#include <functional>
#include <set>
#include <vector>

namespace stepscope {

/// Of the first and last 64 KB. The names of marks of version 1 hold it, so it never changes.
std::string hashOfEnds(const Path& path, std::uint64_t size);

/// Hashes what tells files from others and from their own earlier states: names below `base`, sizes,
/// modification times and the first and last 64 KB. Where they are mounted is no part of it, nor are
/// fractions of a second, which sshfs and tar drop.
std::string fingerprint(const Path& base, const std::vector<Path>& files);

/// Where indexes are kept. Entries appear whole, by renaming, so that processes share it without locks.
/// Nobody can read an entry who cannot read the `sources` that it was made from.
class IndexFolder {
public:
    using Fill = std::function<void(const Path&)>;

    /// Empty: STEPSCOPE_INDEX_DIR, or else the user's cache.
    explicit IndexFolder(const Path& chosen = {});

    const Path& path() const { return m_path; }
    Path indexPath(const std::string& identity) const;
    /// Those whose identity starts with one of these, which have equal lengths.
    std::vector<Path> indexesStartingWith(const std::set<std::string>& prefixes) const;
    /// The entry, or if another user's is in the way, one of this user's own.
    static Path usableName(const Path& entry);
    static Path ownName(const Path& entry);

    /// Lets `write` fill an empty file, and then puts it in place as `entry`. Without sources it is private.
    void makeFile(const Path& entry, const std::vector<Path>& sources, const Fill& write) const;
    /// The subfolder of this name. If it is not there yet, or is to be made `again`, `fill` makes its
    /// content.
    Path folderMadeBy(const std::string& name, const std::vector<Path>& sources, const Fill& fill,
                      bool again = false) const;
    /// Copies a pipe to its end, and returns the copy, which is the same file for the same bytes.
    Path keepStream(const Path& pipe, const std::stop_token& stop) const;

    /// Keeps an entry from being the least recently used.
    void markUsed(const Path& entry) const;
    /// Removes what killed processes left and, unless the user chose the folder, the least recently used
    /// entries past the size cap, other than `inUse`.
    void tidy(const std::set<Path>& inUse, std::uint64_t capBytes = kDefaultCap) const;
    /// Removes every finished entry other than `inUse`.
    void clear(const std::set<Path>& inUse) const;
    std::uint64_t size() const;

    static constexpr std::uint64_t kDefaultCap = std::uint64_t(20) << 30;

private:
    /// `make` gets the unfinished entry, and returns the name for it.
    Path makeEntry(const Path& draftName, const std::function<Path(const Path&)>& make) const;

    Path m_path;
    bool m_isChosen;
};

} // namespace stepscope

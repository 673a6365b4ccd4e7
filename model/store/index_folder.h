#pragma once

#include "model/core/text.h"

#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <vector>

namespace stepscope {

/// Hashes what tells files from others and from their own earlier states: names below `base`, sizes,
/// modification times and the first and last 64 KB. Where they are mounted is no part of it.
std::string fingerprint(const Path& base, const std::vector<Path>& files);

std::string hashText(std::string_view text);

/// Where indexes are kept. Entries appear whole, by renaming, so that processes share it without locks.
class IndexFolder {
public:
    /// Empty: STEPSCOPE_INDEX_DIR, or else the user's cache.
    explicit IndexFolder(const Path& chosen = {});

    const Path& path() const { return m_path; }
    Path indexPath(const std::string& identity) const;

    /// Lets `write` fill an empty file, and then puts it in place as `index`.
    void makeIndex(const Path& index, const std::function<void(const Path&)>& write) const;
    /// The subfolder of this name. If it is not there yet, `fill` makes its content.
    Path folderMadeBy(const std::string& name, const std::function<void(const Path&)>& fill) const;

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
    void makeEntry(const Path& entry, const std::function<void(const Path&)>& make) const;

    Path m_path;
    bool m_isChosen;
};

} // namespace stepscope

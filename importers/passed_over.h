#pragma once

#include "model/store/index_folder.h"

#include <unordered_set>

namespace stepscope {

/// Remembers which files in or below some paths are no profiles, so that only the first opening reads them.
class PassedOver {
public:
    PassedOver(const IndexFolder& folder, const std::vector<Path>& paths, bool forgets);

    /// Of a file as it is now, and of the kind of look that it got.
    static std::string keyOf(const Path& file, const platform::FileStatus& status, int look);
    bool has(const std::string& key);
    void add(const std::string& key) { m_now.insert(key); }
    /// It is only a short cut, so a failure is ignored.
    void save() const;

private:
    const IndexFolder& m_folder;
    Path m_file;
    std::unordered_set<std::string> m_before;
    std::unordered_set<std::string> m_now;
};

} // namespace stepscope

#pragma once

#include "importers/support/format.h"

#include <map>
#include <set>

namespace stepscope {

/// What the ranks that were found say about others: a rank is named as its neighbours are.
class RankPattern {
public:
    explicit RankPattern(const std::vector<Source>& found);

    /// A source whose file, or a folder above that, has this path but for its numbers. Or else, where the
    /// world size says that ranks are missing, a source beside it with the same ending.
    const Source* peerOf(const Path& path) const;
    /// The number in the path, at the place where its peers have their ranks.
    std::optional<int> rankOf(const Path& path) const;

private:
    std::map<std::string, std::vector<std::pair<const Source*, Path>>> m_byShape;
    std::map<Path, const Source*> m_byFolderAndEnding; ///< Only if ranks are missing.
};

} // namespace stepscope

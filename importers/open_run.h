#pragma once

#include "model/store/import_context.h"
#include "model/store/run.h"

namespace stepscope {

/// One of `count` processes that share the indexing of a run.
struct Shard {
    int index = 0;
    int count = 1;
};

struct OpenOptions {
    Path indexFolder;       ///< Empty: STEPSCOPE_INDEX_DIR, or else the user's cache.
    std::vector<int> ranks; ///< Others may be left out of the run. Empty: all.
    Shard shard;            ///< Other shards' ranks are left out of the run.
    int threads = 0;        ///< 0: all cores.
    bool rebuilds = false;  ///< Nothing in the index folder is trusted.
    std::string stepMarker; ///< The host range that marks the steps, perhaps with wildcards.
    std::size_t chunkBytes = ImportContext().chunkBytes;
    std::size_t spoolBytes = ImportContext().spoolBytes;
};

/// Finds the ranks in or below `paths` and imports those that have no index yet. A rank that fails has its
/// error in the run. "-" is standard input. Throws Error if there is no rank at all, SeveralRuns or
/// Cancelled.
RunPtr openRun(const std::vector<Path>& paths, const OpenOptions& options = {},
               const OpenObserver& observer = {}, const std::stop_token& stop = {});

} // namespace stepscope

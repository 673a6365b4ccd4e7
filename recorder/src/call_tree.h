// The tree of console levels 3 to 5. Each thread adds to a tree of its own, and they are merged at exit.
#pragma once

#include "record.h"

#include <string>
#include <vector>

namespace stepscope::recorder {

struct CallNode;

/// Where one thread is in its tree.
class CallCursor {
public:
    CallCursor(std::uint64_t thread, bool isMain) : m_thread(thread), m_isMain(isMain) {}
    CallCursor(const CallCursor&) = delete;
    CallCursor& operator=(const CallCursor&) = delete;
    ~CallCursor();

    /// Null if the tree is too deep or too large to take the call.
    CallNode* enter(std::string_view name, bool scoped, Nanos start);

private:
    std::uint64_t m_thread;
    bool m_isMain;
    CallNode* m_root = nullptr;
    CallNode* m_current = nullptr;
};

/// Ends a call, on any thread.
void leave(CallNode& node, Nanos duration);

struct CallRow {
    std::string name;
    int depth;
    std::uint64_t count;
    Nanos time; ///< The sum of the calls; for a parallel row, the longest.
    bool parallel;
};

/// Depth first, and in order of first start. A call that is still running counts until now.
std::vector<CallRow> mergedCallTree();
std::uint64_t callsLeftOutOfTree();

} // namespace stepscope::recorder

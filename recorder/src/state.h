// What the functions that control the recorder share with those that record.
#pragma once

#include "call_tree.h"
#include "event_log.h"

#include <atomic>

namespace stepscope::recorder {

struct Listener {
    Callback callback;
    void* context;
    const Listener* older;
};

/// Read without a lock by every thread that records.
struct Switches {
    std::atomic<Nanos> recording{0}; ///< The start time of the running recording, or zero.
    std::atomic<int> level{0};
    std::atomic<const Listener*> listener{nullptr};
    /// This is a child of fork(): it has no writing thread, and its locks may be held for ever.
    std::atomic<bool> forked{false};
};
inline Switches switches;

struct alignas(64) ThreadState {
    ThreadState(std::uint64_t id, bool isMain);

    ThreadLog log;
    CallCursor calls;
    const std::uint64_t id;
    const bool isMain;
    std::uint64_t lastSerial = 0;
    std::uint64_t innermost = 0; ///< The serial of the scope that began last and has not ended.
    bool inCallback = false;
};

/// Makes the calling thread the main one. Call it before any other use.
void setUpThreads();

ThreadState& registerThisThread();
inline thread_local ThreadState* registeredThread = nullptr;

inline ThreadState& thisThread()
{
    return registeredThread ? *registeredThread : registerThisThread();
}

} // namespace stepscope::recorder

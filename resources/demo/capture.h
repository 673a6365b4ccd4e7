#pragma once

#include "resources/demo/network.h"
#include "resources/demo/operators.h"

#include <string>

namespace stepscope::demo {

/// Unix time in nanoseconds, by the clock of the rank's host.
struct Span {
    Nanos start = 0;
    Nanos end = 0;

    Nanos duration() const { return end - start; }
};

enum class RangeKind { Step, Loader, Annotation, PythonFrame };

/// A stretch of the main thread that launches nothing itself.
struct Range {
    RangeKind kind = RangeKind::Annotation;
    std::string name;
    Span span;
    int parentFrame = -1; ///< Index of the Python frame around it.
};

struct Transfer {
    int peer = 0;
    bool remote = false;
    std::int64_t bytes = 0;
    Nanos peerArrival = 0;
    Span span;
};

/// One rank's part in a collective, a send or a receive.
struct Exchange {
    Group group;
    int sequence = 0; ///< The same on every rank that takes part.
    int partner = -1; ///< The other end of a send or a receive.
    std::int64_t bytes = 0;
    Nanos lastArrival = 0;
    std::vector<Transfer> transfers; ///< Outgoing.
};

/// An operator's call, its launch and its work on the device.
struct Call {
    const Operator* op = nullptr;
    int step = 0;
    bool onBackwardThread = false;
    Span host;
    Span launch;
    Span device;
    int forward = -1; ///< Index of the forward call: its own, or the one that it differentiates.
    bool onSideStream = false;
    bool followsEventWait = false; ///< The host told its stream to wait for another.
    int exchange = -1;             ///< Index into Capture::exchanges.

    /// The autograd node around an operator of the backward pass.
    Span node() const { return {host.start - 4000, host.end + 4000}; }
    /// Where a readback blocks the host.
    Span synchronisation() const { return {launch.end + 1000, host.end - 1000}; }
};

/// A block of device memory being allocated or released.
struct MemoryEvent {
    Nanos time = 0;
    std::int64_t bytes = 0; ///< Negative for a release.
    std::int64_t allocated = 0;
    std::int64_t reserved = 0;
    int call = 0;       ///< Index of the call in which it happened.
    int allocation = 0; ///< Index of the event that allocated the block.
    int release = -1;   ///< Index of the event that released it.
};

/// What a profiler saw on one rank, in no particular file format.
struct Capture {
    int rank = 0;
    int device = 0;
    int pid = 0;
    std::string host;
    Span span;
    std::vector<Range> ranges;
    std::vector<Call> calls;
    std::vector<Exchange> exchanges;
    std::vector<MemoryEvent> memory;

    int threadOf(const Call& call) const { return call.onBackwardThread ? pid + 61 : pid; }
};

} // namespace stepscope::demo

#pragma once

#include "model/core/time.h"

#include <cstdint>

namespace stepscope {

using EventId = std::uint64_t; ///< Position among the rank's events in file order. It leads to the arguments.
using LabelId = std::uint32_t;
using TrackId = std::uint32_t;

constexpr EventId kNoEvent = ~EventId(0);
constexpr LabelId kNoLabel = ~LabelId(0);
constexpr TrackId kNoTrack = ~TrackId(0);

/// What kind of work a slice is.
enum class Role : std::uint8_t {
    Unknown,
    HostOperator,
    RuntimeCall,
    PythonFrame,
    Annotation,
    HostCommunication, ///< A collective that runs on a host thread.
    HostWait,          ///< A call that blocks until the device is done.
    Compute,
    Communication,
    Copy,
    DeviceWait, ///< On a device stream, but waiting and not work.
    Free,
    Bookkeeping, ///< The profiler's own marks. In no statistic, and not part of the run's length.
};

/// The part of a training step that a slice marks.
enum class Phase : std::uint8_t {
    None,
    Step,
    Input,
    Forward,
    Backward,
    Optimizer,
    Iteration, ///< A framework's own range around each iteration.
    Replay,    ///< The launch of a graph, or the call of a compiled program.
    Chosen,    ///< The range that the user has named to mark the steps.
};

/// Whose code a Python frame is.
enum class Frame : std::uint8_t { None, Library, User, Module };

enum SliceFlag : std::uint16_t {
    Unfinished = 1,   ///< It began and never ended.
    BadDuration = 2,  ///< Its arguments show what was written.
    Recursive = 4,    ///< It lies inside a slice of the same label.
    ProcessReach = 8, ///< An instant that concerns its whole process.
    GlobalReach = 16, ///< An instant that concerns everything.
};

/// A slice, or on a track of instants an instant.
struct Slice {
    static constexpr bool kColumnar = true;
    Nanos start = 0;
    Nanos duration = 0;
    Nanos self = 0; ///< Duration less that of the direct children, at least 0.
    EventId id = kNoEvent;
    LabelId label = 0;
    std::uint32_t depth = 0; ///< How many slices of its track contain it.
    std::uint16_t flags = 0;
    EventId parent = kNoEvent;

    Nanos end() const { return start + duration; }
};

/// A counter's value until the next sample. NaN opens a gap.
struct Sample {
    static constexpr bool kColumnar = true;
    Nanos start = 0;
    double value = 0;

    Nanos end() const { return start; }
};

/// One hop of a flow. An end belongs to the innermost slice of its track that holds its time, ends included.
struct Arrow {
    static constexpr bool kColumnar = true;
    Nanos fromTime = 0;
    Nanos toTime = 0;
    TrackId fromTrack = 0;
    TrackId toTrack = 0;
    LabelId category = 0; ///< A label with the flow's category and no name.
    bool toNextSlice =
        false; ///< The head belongs to the next slice that starts at or after its time instead.
};

/// A slice that marks a phase, waits for the device or communicates on the host, and lies in no other of
/// the same phase or role.
struct Landmark {
    TimeSpan span;
    EventId id = kNoEvent;
    LabelId label = 0;
    TrackId track = 0;
    Phase phase = Phase::None;
    Role role = Role::Unknown;
};

} // namespace stepscope

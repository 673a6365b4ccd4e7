#pragma once

#include "importers/support/json_members.h"
#include "model/core/rank_summary.h"
#include "model/core/string_pool.h"
#include "model/core/tracks.h"
#include "model/store/arguments.h"

#include <map>

namespace stepscope {

enum class EventKind : std::uint8_t {
    Plain,
    Frame,
    Range, ///< The user's or a framework's own.
    Operator,
    Call, ///< Of the runtime.
    HostWait,
    Kernel, ///< Its name tells whether it computes, communicates or copies.
    Collective,
    Copy,
    DeviceWait,
};

/// A track, by the numbers that its file has for it.
struct TypedPlace {
    std::int64_t owner = 0; ///< A process, or a device.
    std::int64_t lane = 0;  ///< A thread, or a stream.
    TrackKind kind = TrackKind::Thread;
    bool isOnDevice = false;

    static TypedPlace stream(std::int64_t device, std::int64_t stream)
    {
        return {device, stream, TrackKind::Thread, true};
    }
    bool operator==(const TypedPlace&) const = default;
};

/// A slice, an instant or a counter's sample, as the kind of its place says.
struct TypedEvent {
    TimeSpan span;
    TypedPlace place;
    std::int64_t correlation = 0; ///< Ties device work to its call. 0: not recorded.
    std::int64_t sequence = -1;   ///< Ties a backward operator to its forward one.
    std::uint64_t signature = 0;  ///< A hash of an operator's inputs.
    double value = 0;             ///< Of a sample.
    std::uint32_t graph = 0;
    std::uint16_t traits = 0; ///< KernelTraits that its name does not show.
    std::uint16_t flags = 0;
    // Set by the batch and the timeline.
    LabelId label = 0;
    EventId id = kNoEvent;
    TrackId track = kNoTrack;
};

/// Events that one thread has decoded, for DeviceTimeline::add(). A format may derive from it to carry more.
class TypedBatch {
public:
    struct Name {
        EventKind kind;
        std::string_view category; ///< Empty: the usual one of its kind.
        std::string_view text;
    };

    /// Takes the arguments from `members`.
    void add(const Name& name, const TypedEvent& event) { add(name, event, members.take()); }
    void add(const Name& name, TypedEvent event, std::string_view arguments);
    /// Nothing, with a note, unless it has a start. An unusable end gives it no length.
    std::optional<TimeSpan> spanOf(std::optional<Nanos> start, std::optional<Nanos> end, Nanos zero = 0);
    void note(const NoteKind& kind) { ++notes[&kind]; }
    /// After the last event, on the same thread.
    void close();
    void clear();

    std::size_t nameCount() const { return m_names.size(); }
    Name nameAt(std::size_t index) const;

    JsonMembers members;
    std::vector<TypedEvent> events; ///< Their labels are for nameAt() until the timeline has them.
    std::string compressedArguments;
    std::map<const NoteKind*, std::uint64_t> notes;

private:
    StringPool m_names;
    std::string m_key;
    ArgumentBlock m_arguments;
};

} // namespace stepscope

#pragma once

#include "importers/device/device_work.h"
#include "importers/pytorch/kineto_links.h"
#include "importers/typed/collective_ranges.h"
#include "importers/typed/range_names.h"
#include "importers/typed/step_ranges.h"
#include "importers/typed/typed_batch.h"
#include "model/rank/efficiency/device_operators.h"

namespace stepscope {

/// Of an event that the timeline has identified.
inline NewSlice sliceOf(const TypedEvent& event)
{
    return {event.span.begin, event.span.length(), event.id, event.label, event.track, event.flags};
}

/// Turns the typed events of one capture into tracks, steps, kernels and links.
class DeviceTimeline {
public:
    /// `source` is for RankSummary::source.
    DeviceTimeline(RankWriter& writer, Path file, std::string_view source);

    /// Gives the batch's events their labels, ids and tracks, and adds them.
    void add(TypedBatch& batch);
    /// The same in two parts, for events that are not whole yet.
    void identify(TypedBatch& batch);
    void add(const TypedEvent& event);

    LabelId label(const TypedBatch::Name& name);
    /// A counter's place also needs its label.
    TrackId track(const TypedPlace& place, LabelId series = kNoLabel);

    // Names apply to those that have events, whenever they are given.
    void nameProcess(std::int64_t process, std::string_view name);
    void nameTrack(const TypedPlace& place, std::string_view name);
    /// "GPU", unless it is set before the first event.
    std::string deviceKind = "GPU";

    RankWriter& writer() { return m_writer; }
    void note(const NoteKind& kind, std::uint64_t count = 1, std::string_view detail = {});
    DeviceWork& work() { return m_work; }
    StepRanges& steps() { return m_steps; }
    CollectiveRanges& collectives() { return m_collectives; }

    /// After the last event. `relink` may change the kernels once the steps and the launches are known.
    void endEvents(const std::function<void(std::span<Kernel>)>& relink = [](std::span<Kernel>) {});
    /// Once the tracks are sealed.
    void complete();

private:
    struct Meaning {
        Role role = Role::Unknown;
        bool isKnown = false;
        bool isBackward = false;
        bool marksStep = false;
        bool communicates = false; ///< An operator whose kernels do.
        bool launchesKernel = false;
        bool launchesGraph = false;
        CaptureBound capture = CaptureBound::None;
        OperationKind collective = OperationKind::Other;
    };
    using TrackKey = std::tuple<std::int64_t, std::int64_t, TrackKind, bool, LabelId>;

    Meaning describe(LabelId id, EventKind kind);
    void observeHost(const TypedEvent& event, const NewSlice& slice);
    void applyNames();

    RankWriter& m_writer;
    Path m_file;
    std::vector<Meaning> m_meanings; ///< By label.
    HashMap<LabelId, StepName> m_stepNames;
    HashMap<TrackKey, TrackId> m_tracks;
    HashMap<TrackId, std::string> m_deviceOfTrack;
    HashMap<std::int64_t, std::string> m_processNames;
    HashMap<std::tuple<std::int64_t, std::int64_t, bool>, std::string> m_trackNames;
    DeviceWork m_work;
    StepRanges m_steps;
    SequenceLinks m_sequences;
    CallSignatures m_signatures;
    CollectiveRanges m_collectives;
};

} // namespace stepscope

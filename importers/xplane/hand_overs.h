#pragma once

#include "importers/xplane/line_decoder.h"
#include "model/rank/links/call_contexts.h"
#include "model/store/rank_writer.h"

namespace stepscope {

/// Follows work back through XLA's threads to the thread that asked for it.
class HandOvers {
public:
    void add(const XBatch& batch, RankWriter& writer);
    /// Gives each kernel the thread and the step that asked for it. The runtime's thread becomes its queue.
    void applyTo(std::span<Kernel> kernels, RankWriter& writer);
    /// The calls of the program that stands for a step which led to none of the kernels.
    std::vector<Nanos> callsWithoutWork(std::span<const Kernel> kernels, const Labels& labels) const;

private:
    struct Consumer {
        TrackId track = kNoTrack;
        TimeSpan span;
        Handle handle;
    };

    /// Where nothing links a run to its call, they pair up in order.
    void pairRunsWithCalls(const Labels& labels);
    /// What handed over the innermost consumer around the moment.
    std::optional<Moment> producerOf(Moment moment) const;

    /// The call of a compiled function that was the last to begin by then, on that thread or on any.
    const NewSlice* callBefore(Moment moment) const;

    std::vector<NewSlice> m_calls;       ///< Of compiled functions.
    HashMap<Handle, Moment> m_producers; ///< The earliest.
    std::vector<Consumer> m_consumers;
    HashMap<std::int64_t, std::pair<Nanos, std::string>>
        m_runs; ///< The start and program of each on the processor.
    HashMap<EventId, std::int64_t> m_runOfWork;
    HashMap<std::uint32_t, TrackId> m_programs; ///< By a TPU's process: the line whose slices hold its work.
};

} // namespace stepscope

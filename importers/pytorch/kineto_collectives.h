#pragma once

#include "importers/trace/dialect.h"
#include "model/rank/communication/communication.h"

namespace stepscope {

/// Reads the kind, size and group of Kineto's collectives. Recent traces put them on the kernel; in older
/// ones only the host ranges around its launch tell something.
class KinetoCollectives {
public:
    static void addArgumentKeys(std::vector<std::string_view>& keys);
    /// A host range that describes a collective.
    static bool isCall(const Label& label);

    void observe(const TraceEvent& event, const Label& label, bool isKernel);
    /// Takes what the trace says about its groups. A later trace of the rank may replace that.
    void readHeader(RankWriter& writer);
    /// The kernels have their launches.
    void finish(std::span<const Kernel> kernels, RankWriter& writer);

private:
    struct Call {
        TrackId track = kNoTrack;
        TimeSpan span;
        Operation operation; ///< Its group is into m_groups, plus one.
    };

    std::uint32_t groupNamed(std::string_view name);
    Operation fromArguments(const TraceEvent& event);
    const Call* callAround(TrackId track, Nanos time) const;
    std::optional<Operation> batchBetween(TrackId track, TimeSpan span) const;

    StringPool m_groupNames;
    std::vector<Membership> m_groups;
    std::vector<Call> m_calls;
    std::vector<std::tuple<EventId, TrackId, Nanos>> m_hostTransfers; ///< gloo's sends and receives.
    HashMap<EventId, Operation> m_described;
    HashMap<EventId, OperationKind> m_bareKernels; ///< Those without arguments, as their names describe them.
    int m_worldSize = 0;
};

} // namespace stepscope

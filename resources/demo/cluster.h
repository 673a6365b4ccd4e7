#pragma once

#include "resources/demo/script.h"

#include <map>

namespace stepscope::demo {

/// One run of a job on all its ranks. It keeps only the times at which ranks met, from which any rank can
/// be replayed alone: a thousand ranks need the memory of one.
class Cluster {
public:
    /// `strengths` as for writeScript().
    Cluster(const Job& job, std::span<const double> strengths);

    Nanos meanStep() const { return m_end / m_job.steps; }
    Capture capture(int rank) const;
    /// The far end of the link that Cause::SlowLink slows; -1 if the rank has none.
    int firstPeer(int rank) const;

private:
    /// Ranks that communicate in a fixed order: a group, or two neighbouring pipeline stages.
    struct Channel {
        Group members;
        double localNanosPerByte = 0; ///< Of the slowest link within a host.
        double remoteNanosPerByte = 0;
        std::vector<Nanos> arrivals; ///< By operation, then by member.
        std::vector<Span> transfers; ///< By operation: from the last arrival to the common end.
        int waiting = 0;
    };

    const Script& scriptOf(int rank) const { return m_scripts[m_scriptIndex[rank]]; }
    Group partnersOf(int rank, const Instruction& instruction) const;
    std::vector<Link> linksOf(int rank, const Instruction& instruction) const;
    Channel& openChannel(int rank, const Instruction& instruction);
    double congestion(const Channel& channel, std::size_t operation) const;
    void run();
    Exchange exchange(int rank, const Instruction& instruction, const Channel& channel, int operation,
                      Nanos origin) const;

    Job m_job;
    Network m_network;
    std::vector<Script> m_scripts;
    std::vector<std::size_t> m_scriptIndex; ///< By rank.
    std::map<int, Channel> m_channels;      ///< By the id of their members.
    Nanos m_end = 0;
};

} // namespace stepscope::demo

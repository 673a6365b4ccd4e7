#pragma once

#include "resources/demo/script.h"

#include <algorithm>
#include <deque>

namespace stepscope::demo {

/// Plays one rank's script, step after step, keeping the clocks of its host and its streams.
class Worker {
public:
    /// Starts at `start`, and records into `capture` unless that is null.
    Worker(const Job& job, int rank, const Script& script, Nanos start, Capture* capture);

    /// Runs until it has launched a communication, which it returns; null after the last step.
    const Instruction* runToCommunication();
    /// When that communication starts on the device.
    Nanos arrival() const { return m_arrival; }
    /// Ends it at `end`.
    void complete(Nanos end);

    /// When the host and the device are done with all so far.
    Nanos now() const { return std::max({m_host, m_computeFree, m_gradientsFree}); }

private:
    Nanos vary(Nanos duration, int stream) const;
    void enter(const Instruction& instruction);
    void fetchBatch(Nanos interval);
    Nanos deviceTime(const Instruction& instruction) const;
    void leave(const Instruction& instruction);
    void call(const Instruction& instruction);
    void record(const Instruction& instruction, Call call);
    void changeMemory(Nanos time, std::int64_t bytes, int allocation);

    const Job& m_job;
    int m_rank;
    const Script& m_script;
    Capture* m_capture;
    int m_step = 0;
    std::size_t m_next = 0;
    Nanos m_host;
    Nanos m_computeFree = 0;
    Nanos m_gradientsFree = 0;
    Nanos m_sideFree = 0;
    bool m_waitsForEvent = false;
    std::deque<Nanos> m_queued;  ///< When the latest kernels end, in the order of their launches.
    std::deque<Nanos> m_batches; ///< When the batches that the loader's workers were asked for are ready.
    Nanos m_arrival = 0;
    std::vector<int> m_openRanges;
    std::vector<int> m_keptBlocks; ///< Memory events that the backward pass has yet to release.
};

} // namespace stepscope::demo

#pragma once

#include "statistics.h"
#include "trace_writer.h"

#include <atomic>
#include <future>
#include <optional>
#include <thread>

namespace stepscope::recorder {

/// One recording, from start to stop: a thread that empties the log into the statistics and the file.
/// Its functions are for one caller at a time, and return once that thread has done the work.
class Recording {
public:
    /// `file` may be null. Throws std::system_error if no thread can be started.
    Recording(const Options& options, std::unique_ptr<TraceFile> file, Statistics& statistics);
    Recording(const Recording&) = delete;
    Recording& operator=(const Recording&) = delete;
    /// Completes the file and reports any loss.
    ~Recording();

    /// Does the same in place of the destructor, for exit(), which a signal handler may have called while its
    /// thread was inside malloc(). It neither allocates nor frees, and gives up on a writer that is stuck.
    void abandonAtExit();

    /// Tells this recording from all others.
    Nanos startTime() const { return m_start; }
    void setRank(int rank);
    bool dump();

    /// Runs `job` on the writing thread, after all that has been recorded so far is in the statistics.
    void afterDraining(const std::function<void()>& job);

private:
    void run();
    void requestStop();
    void complete();
    void drain();
    void flush();

    const Nanos m_start = now();
    const std::int64_t m_unfinishedBefore = EventLog::instance().unfinishedScopes();
    const std::chrono::milliseconds m_period;
    Statistics& m_statistics;
    std::unique_ptr<TraceFile> m_file;
    std::optional<TraceWriter> m_writer;
    std::uint64_t m_lossWritten = 0;
    std::uint64_t m_stillRunning = 0; ///< Scopes at the stop.
    std::atomic<bool> m_stopping{false};
    std::atomic<std::uint64_t> m_progress{0};
    std::atomic<std::packaged_task<void()>*> m_request{nullptr};
    std::thread m_thread;
};

} // namespace stepscope::recorder

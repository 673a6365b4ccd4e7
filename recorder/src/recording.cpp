#include "recording.h"

#include "platform.h"
#include "text.h"

#include <algorithm>

namespace stepscope::recorder {

Recording::Recording(const Options& options, std::unique_ptr<TraceFile> file, Statistics& statistics)
    : m_period(file ? options.periodMs : 0), m_statistics(statistics), m_file(std::move(file))
{
    if (m_file)
        m_writer.emplace(*m_file, m_start);
    EventLog::instance().open(options);
    m_thread = platform::threadWithoutSignals([this] { run(); });
    afterDraining([this] { flush(); });
}

Recording::~Recording()
{
    requestStop();
    m_thread.join();
    EventLog::instance().close();
}

void Recording::abandonAtExit()
{
    // Longer than the patience with a pipe.
    constexpr auto patience = std::chrono::seconds(6);
    requestStop();
    for (std::uint64_t seen = m_progress; !platform::joinWithin(m_thread.native_handle(), patience);) {
        if (std::exchange(seen, m_progress) == m_progress)
            return;
    }
}

void Recording::requestStop()
{
    EventLog& log = EventLog::instance();
    m_stillRunning = std::max<std::int64_t>(log.unfinishedScopes() - m_unfinishedBefore, 0);
    log.countLost(m_stillRunning);
    m_stopping = true;
    log.wake();
}

void Recording::complete()
{
    flush();
    if (m_file)
        m_file->finish();
    // A file that failed has had its one report.
    const std::uint64_t lost = EventLog::instance().lost();
    if (lost > 0 && !(m_file && m_file->failed())) {
        report("events lost: " + std::to_string(lost) + " (still running at the stop: " +
               std::to_string(m_stillRunning) + "; over the memory limit, or a counter that is not finite: " +
               std::to_string(lost - m_stillRunning) + ").");
    }
    m_writer.reset();
    m_file.reset();
}

void Recording::setRank(int rank)
{
    if (!m_file)
        return;
    afterDraining([&] {
        m_writer->writeRank(rank);
        flush();
    });
}

bool Recording::dump()
{
    if (!m_file)
        return false;
    bool written = false;
    afterDraining([&] {
        flush();
        m_file->seal();
        written = !m_file->failed();
    });
    return written;
}

void Recording::afterDraining(const std::function<void()>& job)
{
    std::packaged_task<void()> request(job);
    std::future<void> done = request.get_future();
    m_request = &request;
    EventLog::instance().wake();
    done.get();
}

void Recording::run()
{
    using Clock = std::chrono::steady_clock;
    std::optional<Clock::time_point> nextDump;
    if (m_period.count() > 0)
        nextDump = Clock::now() + m_period;
    for (bool isLast = false; !isLast;) {
        EventLog::instance().waitForWork(nextDump);
        isLast = m_stopping;
        // Taken before draining, so that the job sees everything its caller recorded.
        std::packaged_task<void()>* request = m_request.exchange(nullptr);
        drain();
        if (nextDump && Clock::now() >= *nextDump) {
            flush();
            nextDump = Clock::now() + m_period;
        }
        if (request) {
            auto job = std::move(*request); // The caller's copy may be gone before this call returns.
            job();
        }
    }
    complete();
}

void Recording::drain()
{
    EventLog::instance().drain([this](Track& track, const std::string& name, std::string_view records) {
        ++m_progress;
        if (m_writer)
            m_writer->selectThread(track, name);
        while (!records.empty()) {
            const Event event = takeEvent(records);
            if (event.head.start < m_start)
                continue; // It raced with the end of the recording before.
            m_statistics.add(event);
            if (m_writer)
                m_writer->write(event);
        }
    });
}

void Recording::flush()
{
    if (!m_file)
        return;
    if (const std::uint64_t lost = EventLog::instance().lost(); lost > m_lossWritten) {
        m_writer->writeLoss(lost);
        m_lossWritten = lost;
    }
    m_file->flush();
}

} // namespace stepscope::recorder

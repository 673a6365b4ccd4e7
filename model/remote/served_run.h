#pragma once

#include "model/remote/protocol.h"

#include <condition_variable>
#include <list>
#include <mutex>

namespace stepscope::remote {

/// The far side's run, and the ranks that it has told of. Any thread may use it.
class ServedRun {
public:
    /// While it opens, asking for a rank that is not there yet waits.
    void setOpening(bool isOpening);
    RunOutline publish(const RunPtr& run);

    /// Throws DamagedIndex if there is none, as when it has been rebuilt since.
    RankEntry entryOf(std::uint64_t index, const std::stop_token& stop);
    /// The same ranks give the same run, so that what is memoised on it lasts.
    RunPtr runOf(const FarRanks& about, const std::stop_token& stop);

private:
    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    bool m_isOpening = false;
    RunPtr m_latest = std::make_shared<const Run>();
    std::map<std::uint64_t, RankEntry> m_entries;
    std::list<std::pair<std::string, RunPtr>> m_recent; ///< By encoded FarRanks, the latest first.
};

} // namespace stepscope::remote

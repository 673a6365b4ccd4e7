#include "model/remote/served_run.h"

#include <algorithm>

namespace stepscope::remote {

void ServedRun::setOpening(bool isOpening)
{
    const std::scoped_lock lock(m_mutex);
    m_isOpening = isOpening;
    m_changed.notify_all();
}

RunOutline ServedRun::publish(const RunPtr& run)
{
    const std::scoped_lock lock(m_mutex);
    const auto outlineOf = [this](const RankEntry& entry) {
        const std::uint64_t index = entry.rank ? entry.rank->index().id() : 0;
        if (entry.rank)
            m_entries[index] = entry;
        return RunOutline::Entry{entry.number, entry.location, entry.error, index};
    };
    RunOutline outline{.name = run->name, .remarks = run->remarks};
    std::ranges::transform(run->ranks, std::back_inserter(outline.ranks), outlineOf);
    std::ranges::transform(run->companions, std::back_inserter(outline.companions), outlineOf);
    m_latest = run;
    m_recent.clear();
    m_changed.notify_all();
    return outline;
}

RankEntry ServedRun::entryOf(std::uint64_t index, const std::stop_token& stop)
{
    std::unique_lock lock(m_mutex);
    m_changed.wait(lock, stop, [&] { return !m_isOpening || m_entries.contains(index); });
    throwIfStopped(stop);
    if (!m_entries.contains(index))
        throw DamagedIndex(Text::tr("The run has changed since it was opened. Open it again."));
    return m_entries[index];
}

RunPtr ServedRun::runOf(const FarRanks& about, const std::stop_token& stop)
{
    constexpr std::size_t kMostRecent = 16;
    const std::string key = codec::encode(about);
    std::unique_lock lock(m_mutex);
    if (const auto known = std::ranges::find(m_recent, key, &decltype(m_recent)::value_type::first);
        known != m_recent.end()) {
        m_recent.splice(m_recent.begin(), m_recent, known);
        return known->second;
    }
    lock.unlock();
    const auto entriesOf = [&](const std::vector<FarRanks::Member>& members) {
        std::vector<RankEntry> entries;
        for (const FarRanks::Member& member : members)
            entries.emplace_back(member.index == 0 ? RankEntry() : entryOf(member.index, stop)).number =
                member.number;
        return entries;
    };
    std::vector<RankEntry> ranks = entriesOf(about.ranks);
    std::vector<RankEntry> companions = entriesOf(about.companions);
    lock.lock();
    for (RankEntry& entry : ranks) {
        if (const RankEntry* failed = entry.rank ? nullptr : m_latest->find(entry.number);
            failed && !failed->rank)
            entry = *failed;
    }
    auto run = std::make_shared<Run>(*m_latest);
    run->ranks = std::move(ranks);
    run->companions = std::move(companions);
    run->onlyStep = about.onlyStep;
    m_recent.emplace_front(key, run);
    m_recent.resize(std::min(m_recent.size(), kMostRecent));
    return run;
}

} // namespace stepscope::remote

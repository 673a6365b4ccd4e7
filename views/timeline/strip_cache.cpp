#include "views/timeline/strip_cache.h"

#include "model/core/error.h"
#include "model/core/parallel.h"
#include "model/store/read_ahead.h"
#include "views/look/theme.h"

#include <stepscope/recorder.h>

#include <algorithm>
#include <utility>

namespace stepscope {
namespace {

// In lengths of the view. What is in view is read with little more, so that it comes soon. The margin is
// widened afterwards, and again whenever panning has used up much of it.
constexpr double kFirstMargin = 0.125;
constexpr double kLeastMargin = 0.4;
constexpr double kFullMargin = 1;
constexpr std::size_t kSpareStrips = 64;
constexpr int kMostThreads = 4;

} // namespace

StripCache::StripCache(QObject* owner, JobRunner::Pool pool, std::function<void()> arrived)
    : m_arrived(std::move(arrived)), m_jobs(owner, pool)
{
}

StripCache::Key StripCache::keyOf(const ShownRank& shown, const Band& band)
{
    if (band.track == kNoTrack)
        return {shown.rank.get(), band.kind, band.row.kind, band.row.item, 0};
    return {shown.rank.get(), band.kind, RowKind::Track, band.track, band.lane};
}

const Strip* StripCache::find(const ShownRank& shown, const Band& band) const
{
    const auto entry = m_entries.find(keyOf(shown, band));
    return entry == m_entries.end() ? nullptr : &entry->second.strip;
}

Buckets StripCache::bucketsOf(const Need& need, double margin) const
{
    const TimeSpan span{m_view.panned(-margin).begin, m_view.panned(margin).span().end};
    return Buckets::covering(need.shown.toOwn(span), m_view.length / m_pixels);
}

bool StripCache::has(const Need& need, double margin) const
{
    const Strip* strip = find(need.shown, need.band);
    const Buckets wanted = bucketsOf(need, margin);
    return strip && strip->buckets.shift == wanted.shift && encloses(strip->buckets.span, wanted.span);
}

bool StripCache::isComplete() const
{
    return hasFailed() || std::ranges::all_of(m_needs, [this](const Need& need) { return has(need, 0); });
}

void StripCache::request(std::vector<Need> needs, const Viewport& view, int pixels)
{
    const bool isNewScale = view.length != m_view.length;
    m_needs = std::move(needs);
    m_view = view;
    m_pixels = pixels;
    ++m_requests;
    for (const Need& need : m_needs) {
        if (const auto entry = m_entries.find(keyOf(need.shown, need.band)); entry != m_entries.end())
            entry->second.lastNeeded = m_requests;
    }
    // Reading what is in view is not interrupted, or under a steady pan it would never end. Matches can take
    // seconds, though, and frames do without them.
    const bool mayInterrupt = m_reading == Reading::Beside || (m_search && isNewScale);
    if (m_reading == Reading::Nothing || (mayInterrupt && !isComplete()))
        read();
}

void StripCache::read()
{
    const bool isUrgent = !isComplete();
    std::vector<std::pair<Need, Buckets>> tasks;
    for (const Need& need : m_needs) {
        if (!has(need, isUrgent ? 0 : kLeastMargin))
            tasks.emplace_back(need, bucketsOf(need, isUrgent ? kFirstMargin : kFullMargin));
    }
    if (tasks.empty() || (m_search && !isUrgent))
        return;
    m_reading = isUrgent ? Reading::InView : Reading::Beside;
    using Strips = std::vector<std::pair<Key, Entry>>;
    m_jobs.run(
        [tasks = std::move(tasks), theme = &Theme::current(),
         search = m_search](const std::stop_token& stop) {
            STEPSCOPE_TASK("read timeline lanes");
            if (tasks.front().first.shown.rank->index().farSide()) {
                BlobGathering gathering;
                for (const auto& [need, buckets] : tasks)
                    readStrip(need.shown, need.band, buckets, *theme, nullptr, stop);
                gathering.fetch();
            }
            Strips strips(tasks.size());
            // One core is left to the frames.
            parallelFor(
                tasks.size(), std::clamp(coreCount() - 1, 1, kMostThreads), [&](std::size_t index, int) {
                    throwIfStopped(stop);
                    const auto& [need, buckets] = tasks[index];
                    strips[index] = {keyOf(need.shown, need.band),
                                     {need.shown.rank,
                                      readStrip(need.shown, need.band, buckets, *theme, search.get(), stop)}};
                });
            return strips;
        },
        [this](Strips strips) {
            for (auto& [key, entry] : strips) {
                entry.lastNeeded = m_requests;
                m_entries[key] = std::move(entry);
            }
            evict();
            const bool wasInView = std::exchange(m_reading, Reading::Nothing) == Reading::InView;
            read();
            if (wasInView)
                m_arrived();
        });
}

void StripCache::evict()
{
    const std::size_t room = m_needs.size() + kSpareStrips;
    if (m_entries.size() <= room)
        return;
    std::vector<std::uint64_t> ages;
    ages.reserve(m_entries.size());
    for (const auto& [key, entry] : m_entries)
        ages.push_back(entry.lastNeeded);
    std::ranges::sort(ages, std::greater());
    std::erase_if(m_entries,
                  [oldest = ages[room - 1]](const auto& each) { return each.second.lastNeeded < oldest; });
}

void StripCache::reset(std::shared_ptr<const Search> search)
{
    m_jobs.cancel();
    m_reading = Reading::Nothing;
    m_search = std::move(search);
    m_entries.clear();
    m_needs.clear();
}

} // namespace stepscope

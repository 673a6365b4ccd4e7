#include "model/store/decoded_cache.h"

#include <limits>

namespace stepscope {
namespace {

constexpr std::size_t kBudget = std::size_t(256) << 20;
constexpr std::size_t kEntryOverhead = 256;

} // namespace

std::shared_ptr<const void> DecodedCache::find(const Key& key)
{
    const std::scoped_lock lock(m_mutex);
    const auto found = m_byKey.find(key);
    if (found == m_byKey.end())
        return nullptr;
    m_entries.splice(m_entries.begin(), m_entries, found->second);
    return found->second->value;
}

void DecodedCache::insert(const Key& key, std::shared_ptr<const void> value, std::size_t bytes)
{
    const std::scoped_lock lock(m_mutex);
    if (const auto old = m_byKey.find(key); old != m_byKey.end())
        erase(old->second);
    // One huge result, such as ten million kernels, must not push out everything else.
    bytes = std::min(bytes + kEntryOverhead, kBudget / 2);
    m_entries.push_front({key, std::move(value), bytes});
    m_byKey.emplace(key, m_entries.begin());
    m_bytes += bytes;
    while (m_bytes > kBudget)
        erase(std::prev(m_entries.end()));
}

void DecodedCache::forget(const void* rank)
{
    const std::scoped_lock lock(m_mutex);
    auto next = m_byKey.lower_bound({rank, std::numeric_limits<std::int64_t>::min(), {}});
    while (next != m_byKey.end() && std::get<0>(next->first) == rank)
        erase((next++)->second);
}

void DecodedCache::erase(std::list<Entry>::iterator entry)
{
    m_bytes -= entry->bytes;
    m_byKey.erase(entry->key);
    m_entries.erase(entry);
}

} // namespace stepscope

#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace stepscope::recorder {

/// The most names that any table keeps, so that generated names cannot use up memory.
constexpr std::size_t maxNames = 65536;
constexpr const char* otherNames = "(other)";

/// Finds or makes the entry for a name within a parent entry, without a lock. Entries are never removed,
/// and a static table has no destructor, so that threads can use it while the process exits.
/// `Entry` derives from Interned<Entry>.
template <typename Entry>
class InternTable {
public:
    /// Null if the entry is new and the table already holds `limit`.
    Entry* get(Entry* parent, std::string_view name, std::size_t limit = maxNames)
    {
        const std::size_t hash =
            std::hash<std::string_view>()(name) ^ (reinterpret_cast<std::uintptr_t>(parent) >> 4);
        std::atomic<Entry*>& bucket = m_buckets[hash % m_buckets.size()];
        Entry* first = bucket.load(std::memory_order_acquire);
        std::unique_ptr<Entry> made;
        do {
            for (Entry* entry = first; entry; entry = entry->nextInBucket) {
                if (entry->parent == parent && entry->name == name)
                    return entry;
            }
            if (m_size.load(std::memory_order_relaxed) >= limit)
                return nullptr;
            made = std::make_unique<Entry>();
            made->parent = parent;
            made->name = name;
            made->nextInBucket = first;
        } while (!bucket.compare_exchange_strong(first, made.get()));
        ++m_size;
        return made.release();
    }

    template <typename Visit>
    void forEach(Visit visit) const
    {
        for (const std::atomic<Entry*>& bucket : m_buckets) {
            for (const Entry* entry = bucket.load(); entry; entry = entry->nextInBucket)
                visit(*entry);
        }
    }

private:
    std::array<std::atomic<Entry*>, 8192> m_buckets{};
    std::atomic<std::size_t> m_size{0};
};

template <typename Entry>
struct Interned { // NOLINT(bugprone-crtp-constructor-accessibility): it never casts to Entry.
    Entry* parent = nullptr;
    std::string name;
    Entry* nextInBucket = nullptr;
};

struct InternedName : Interned<InternedName> {};

} // namespace stepscope::recorder

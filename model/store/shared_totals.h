#pragma once

#include "model/core/large_vector.h"
#include "model/store/label_totals.h"

#include <bit>
#include <mutex>

namespace stepscope {

/// Totals by label that several threads add to, each through a ThreadTotals.
struct SharedTotals {
    explicit SharedTotals(std::size_t labels)
    {
        reserveLarge(byLabel, labels + 16); // Analyses add a few labels later.
        byLabel.resize(labels);
    }

    std::vector<SliceTotal> byLabel;
    std::mutex mutex;
};

/// Keeps the totals of the labels met lately, so that a thread's memory does not grow with their number.
class ThreadTotals {
public:
    explicit ThreadTotals(SharedTotals& shared)
        : m_shared(&shared), m_recent(std::min(std::bit_ceil(shared.byLabel.size()), kMostRecent))
    {
    }

    /// Valid until the next call.
    SliceTotal& of(LabelId label)
    {
        Entry& entry = m_recent[label & (m_recent.size() - 1)];
        if (entry.label != label) {
            evict(entry);
            entry = {label};
        }
        return entry.total;
    }

    /// Call it once, at the end.
    void flush()
    {
        for (const Entry& entry : m_recent)
            evict(entry);
        addEvicted();
    }

private:
    static constexpr std::size_t kMostRecent = 8192;
    struct Entry {
        LabelId label = 0;
        SliceTotal total;
    };

    void evict(const Entry& entry)
    {
        if (entry.total.count > 0)
            m_evicted.push_back(entry);
        if (m_evicted.size() == kMostRecent)
            addEvicted();
    }

    void addEvicted()
    {
        const std::scoped_lock lock(m_shared->mutex);
        for (const Entry& entry : m_evicted)
            m_shared->byLabel[entry.label].add(entry.total);
        m_evicted.clear();
    }

    SharedTotals* m_shared;
    std::vector<Entry> m_recent;
    std::vector<Entry> m_evicted;
};

} // namespace stepscope

#pragma once

#include "model/core/error.h"
#include "model/core/large_vector.h"
#include "model/core/sorting.h"
#include "model/store/import_context.h"
#include "model/store/scratch_file.h"

#include <algorithm>
#include <future>
#include <memory>
#include <numeric>
#include <span>
#include <vector>

namespace stepscope {

/// Sorts more records than fit in memory. A Record is trivially copyable, has a small partition() number and
/// is totally ordered by operator<. Full buffers are sorted and written in the background as runs.
template <typename Record>
class Spool {
    struct SortedRun {
        std::uint64_t offset = 0;        ///< In the scratch file.
        std::vector<std::size_t> bounds; ///< Where each partition starts, and the end.
    };

public:
    explicit Spool(const ImportContext& context)
        : m_context(context), m_capacity(std::max<std::size_t>(1, context.spoolBytes / sizeof(Record)))
    {
    }

    void add(const Record& record)
    {
        if (m_filling.size() == m_filling.capacity())
            makeRoom();
        m_filling.push_back(record);
    }

    /// Ends adding. Partitions can then be read from any thread, and more than once.
    void seal()
    {
        if (m_spill.valid())
            m_spill.get();
        m_last = sort(m_filling);
        m_filling = std::vector<Record>();
        m_spilling = std::vector<Record>();
    }

    /// Reads one partition in order.
    class Cursor {
    public:
        Cursor(const Spool& spool, std::size_t partition) : m_spool(spool)
        {
            m_sources.reserve(spool.m_runs.size() + 1);
            for (const SortedRun& run : spool.m_runs) {
                if (const auto [first, count] = rangeOf(run, partition); count > 0)
                    refill(m_sources.emplace_back(
                        Source{.offset = run.offset + first * sizeof(Record), .unread = count}));
            }
            if (const auto [first, count] = rangeOf(spool.m_last, partition); count > 0)
                m_sources.push_back({.rest = std::span(spool.m_sorted).subspan(first, count)});
            for (Source& source : m_sources)
                m_heap.push_back(&source);
            std::ranges::make_heap(m_heap, later);
        }

        /// Null at the end. Valid until the next call.
        const Record* next()
        {
            // Runs mostly cover different times, so the same one usually goes on.
            const bool goesOn = m_current && (!m_current->rest.empty() || refill(*m_current));
            if (!goesOn || (!m_heap.empty() && later(m_current, m_heap.front()))) {
                if (goesOn) {
                    m_heap.push_back(m_current);
                    std::ranges::push_heap(m_heap, later);
                }
                if (m_heap.empty())
                    return nullptr;
                std::ranges::pop_heap(m_heap, later);
                m_current = m_heap.back();
                m_heap.pop_back();
            }
            const Record* record = m_current->rest.data();
            m_current->rest = m_current->rest.subspan(1);
            return record;
        }

    private:
        static constexpr std::size_t kPageRecords = 1024;
        struct Source {
            std::span<const Record> rest;
            std::uint64_t offset = 0;
            std::size_t unread = 0;
            std::vector<Record> page;
        };

        static constexpr auto later = [](const Source* left, const Source* right) {
            return right->rest.front() < left->rest.front();
        };

        static std::pair<std::size_t, std::size_t> rangeOf(const SortedRun& run, std::size_t partition)
        {
            if (partition + 1 >= run.bounds.size())
                return {0, 0};
            return {run.bounds[partition], run.bounds[partition + 1] - run.bounds[partition]};
        }

        bool refill(Source& source)
        {
            if (source.unread == 0)
                return false;
            throwIfStopped(m_spool.m_context.stop);
            source.page.resize(std::min(kPageRecords, source.unread));
            m_spool.m_file->read(source.offset, source.page.data(), source.page.size() * sizeof(Record));
            source.offset += source.page.size() * sizeof(Record);
            source.unread -= source.page.size();
            source.rest = source.page;
            return true;
        }

        const Spool& m_spool;
        std::vector<Source> m_sources;
        std::vector<Source*> m_heap;
        Source* m_current = nullptr;
    };

    template <typename Visit>
    void forEach(std::size_t partition, Visit&& visit) const
    {
        Cursor cursor(*this, partition);
        while (const Record* record = cursor.next())
            visit(*record);
    }

private:
    void makeRoom()
    {
        // A rank may have hundreds of small captures, each with a spool.
        constexpr std::size_t kFirstRecords = 1024;
        if (m_filling.size() < m_capacity) {
            reserveLarge(m_filling, std::min(m_capacity, std::max(kFirstRecords, 16 * m_filling.size())));
            return;
        }
        if (m_spill.valid())
            m_spill.get();
        if (!m_file)
            m_file = std::make_unique<ScratchFile>(m_context.scratchFolder);
        m_filling.swap(m_spilling);
        m_filling.clear();
        reserveLarge(m_filling, m_capacity);
        m_spill = std::async(m_context.threads > 1 ? std::launch::async : std::launch::deferred, [this] {
            SortedRun run = sort(m_spilling);
            run.offset = m_file->append(m_sorted.data(), m_sorted.size() * sizeof(Record));
            m_runs.push_back(std::move(run));
        });
    }

    /// Leaves the records in m_sorted.
    SortedRun sort(const std::vector<Record>& records)
    {
        std::vector<std::size_t> next;
        for (const Record& record : records) {
            if (record.partition() + std::size_t(2) > next.size())
                next.resize(record.partition() + std::size_t(2));
            ++next[record.partition() + std::size_t(1)];
        }
        std::partial_sum(next.begin(), next.end(), next.begin());
        SortedRun run{.bounds = next};
        reserveLarge(m_sorted, records.size());
        m_sorted.resize(records.size());
        for (const Record& record : records)
            m_sorted[next[record.partition()]++] = record;
        for (std::size_t partition = 0; partition + 1 < run.bounds.size(); ++partition)
            sortNearlySorted(std::span(m_sorted.data() + run.bounds[partition],
                                       m_sorted.data() + run.bounds[partition + 1]));
        return run;
    }

    const ImportContext& m_context;
    std::size_t m_capacity;
    std::vector<Record> m_filling;
    std::vector<Record> m_spilling;
    std::vector<Record> m_sorted;
    std::vector<SortedRun> m_runs;
    SortedRun m_last;
    std::unique_ptr<ScratchFile> m_file;
    std::future<void> m_spill; ///< Last, so that it is joined before what it uses goes.
};

} // namespace stepscope

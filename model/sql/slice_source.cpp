#include "model/core/parallel.h"
#include "model/sql/virtual_table.h"
#include "model/store/arguments.h"
#include "model/store/label_totals.h"
#include "model/store/scan.h"
#include "model/table/declare.h"
#include "model/table/slice_mark.h"

#include <QCoreApplication>

#include <sqlite3.h>

#include <algorithm>

namespace stepscope {
namespace {

enum SliceColumn : std::size_t {
    RankNumber,
    ProcessTitle,
    ThreadTitle,
    Name,
    Category,
    Start,
    Duration,
    Depth,
    Mark,
    Self,
    TrackNumber,
    Id,
    Arguments,
    Parent,
};

constexpr std::uint64_t kLabelColumns = 1U << RankNumber | 1U << Name | 1U << Category;
constexpr std::size_t kMostBlocksAtOnce = 64;

/// A constraint that owns its text.
struct Test {
    std::size_t column;
    SqlOperator comparison;
    std::int64_t number;
    std::string text;

    bool passes(std::string_view value) const
    {
        if (comparison == SqlOperator::Like)
            return sqlite3_strlike(text.c_str(), std::string(value).c_str(), 0) == 0;
        if (comparison == SqlOperator::Glob)
            return sqlite3_strglob(text.c_str(), std::string(value).c_str()) == 0;
        return value == text;
    }
    bool passes(std::int64_t value) const { return value == number; }
};

/// Reads rank after rank, decoding a batch of blocks at a time on all cores.
class SliceCursor final : public RowCursor {
public:
    explicit SliceCursor(QueryContext& context) : m_context(context) {}

    void start(std::span<const Constraint> constraints, std::uint64_t usedColumns) override
    {
        m_tests.clear();
        m_span = kAllTime;
        for (const auto& [column, comparison, value] : constraints) {
            const auto* number = std::get_if<std::int64_t>(&value);
            m_tests.push_back({column, comparison, number ? *number : 0,
                               std::string(number ? "" : std::get<std::string_view>(value))});
            if (column == Start && comparison != SqlOperator::AtMost)
                m_span.begin = std::max(m_span.begin, *number);
            if (column == Start && comparison != SqlOperator::AtLeast)
                m_span.end = std::min(m_span.end, *number);
        }
        m_needsOnlyLabels = (usedColumns & ~kLabelColumns) == 0;
        m_nextRank = 0;
        m_blocks.clear();
        m_batch.clear();
        m_tallies.clear();
        m_nextBlock = m_batchIndex = m_rowIndex = 0;
    }

    bool next() override
    {
        while (m_tallies.empty()) {
            if (m_batchIndex < m_batch.size()) {
                if (const Batch& batch = m_batch[m_batchIndex]; m_rowIndex < batch.slices.size()) {
                    m_slice = batch.slices[m_rowIndex++];
                    m_trackId = batch.track;
                    return true;
                }
                ++m_batchIndex;
                m_rowIndex = 0;
            } else if (m_nextBlock < m_blocks.size()) {
                readBatch();
            } else if (!openNextRank()) {
                return false;
            }
        }
        auto& [label, count] = m_tallies.back();
        // Row ids must differ between rows, and from the event ids of the slices that are read.
        m_slice = {.id = (EventId(1) << 47U) | (m_firstIds[label] + --count), .label = label};
        if (count == 0)
            m_tallies.pop_back();
        return true;
    }

    Cell cell(std::size_t column) override
    {
        switch (column) {
        case RankNumber:
            return numberCell(m_entry->number);
        case ProcessTitle:
            return textCell(m_tracks->processes[m_tracks->all[m_trackId].process].title());
        case ThreadTitle:
            return textCell(m_tracks->all[m_trackId].title());
        case Name:
            return textCell(m_labels->at(m_slice.label).name);
        case Category:
            return textCell(m_labels->at(m_slice.label).category);
        case Start:
            return numberCell(m_slice.start);
        case Duration:
            return numberCell(m_slice.duration);
        case Depth:
            return numberCell(m_slice.depth);
        case Mark:
            return sliceMark(m_slice.flags);
        case Self:
            return numberCell(m_slice.self);
        case TrackNumber:
            return numberCell(m_trackId);
        case Id:
            return eventCell(m_slice.id);
        case Parent:
            return eventCell(m_slice.parent);
        default:
            if (!m_arguments)
                m_arguments.emplace(*m_entry->rank);
            m_json = m_arguments->json(m_slice.id);
            return textCell(m_json);
        }
    }

    std::int64_t rowId() const override
    {
        return std::int64_t(std::uint64_t(m_nextRank) << 48U ^ m_slice.id);
    }

private:
    struct Block {
        TrackId track;
        BlobId blob;
    };
    struct Batch {
        TrackId track = 0;
        std::vector<Slice> slices;
    };

    template <typename Value>
    bool passes(SliceColumn column, const Value& value) const
    {
        return std::ranges::all_of(
            m_tests, [&](const Test& test) { return test.column != column || test.passes(value); });
    }

    bool openNextRank()
    {
        const std::vector<RankEntry>& ranks = m_context.run->ranks;
        while (m_nextRank < ranks.size() &&
               !(ranks[m_nextRank].rank && passes(RankNumber, std::int64_t(ranks[m_nextRank].number))))
            ++m_nextRank;
        if (m_nextRank == ranks.size())
            return false;
        throwIfStopped(m_context.stop);
        if (const RankEntry* entry = &ranks[m_nextRank++]; entry != m_entry) {
            m_entry = entry;
            m_labels = entry->rank->labels();
            m_tracks = entry->rank->tracks();
            m_arguments.reset();
        }
        m_wanted.clear();
        for (LabelId id = 0; id < m_labels->size(); ++id) {
            const Label label = m_labels->at(id);
            m_wanted.push_back(passes(Name, label.name) && passes(Category, label.category));
        }
        if (m_needsOnlyLabels)
            takeTallies();
        findBlocks();
        return true;
    }

    /// Where a query reads no more than names, the counts stored at import stand in for the slices.
    void takeTallies()
    {
        const auto totals = m_entry->rank->result<LabelTotals>();
        m_firstIds.assign(1, 0);
        for (LabelId id = 0; id < m_wanted.size(); ++id) {
            const std::uint64_t count = totals->byLabel[id].count;
            m_firstIds.push_back(m_firstIds.back() + count);
            if (m_wanted[id] && count > 0)
                m_tallies.emplace_back(id, count);
        }
    }

    static bool isTallied(const Track& track, const Label& label)
    {
        return !track.derived && roleOf(track, label) != Role::Bookkeeping;
    }

    void findBlocks()
    {
        m_blocks.clear();
        m_nextBlock = 0;
        bool wantsAny = false;
        bool wantsBookkeeping = false;
        for (LabelId id = 0; id < m_wanted.size(); ++id) {
            wantsAny = wantsAny || m_wanted[id];
            wantsBookkeeping =
                wantsBookkeeping || (m_wanted[id] && m_labels->at(id).role == Role::Bookkeeping);
        }
        for (TrackId id = 0; wantsAny && m_span.begin <= m_span.end && id < m_tracks->all.size(); ++id) {
            const Track& track = m_tracks->all[id];
            if (!track.hasSlices() || (m_needsOnlyLabels && !wantsBookkeeping && isTallied(track, {})) ||
                !passes(TrackNumber, std::int64_t(id)) || !passes(ThreadTitle, track.title()) ||
                !passes(ProcessTitle, m_tracks->processes[track.process].title()))
                continue;
            for (const Lane& lane : track.lanes) {
                for (const LaneNode& block : blocksIn(lane, m_span))
                    m_blocks.push_back({id, block.blob});
            }
        }
    }

    void readBatch()
    {
        throwIfStopped(m_context.stop);
        // Batches grow, so that a query with a LIMIT reads little.
        m_batch.resize(std::min({m_blocks.size() - m_nextBlock, m_nextBlock + 1, kMostBlocksAtOnce}));
        parallelFor(m_batch.size(), m_batch.size() < 4 ? 1 : coreCount(), [&](std::size_t index, int) {
            const Block& block = m_blocks[m_nextBlock + index];
            const Track& track = m_tracks->all[block.track];
            Batch& batch = m_batch[index];
            batch.track = block.track;
            m_entry->rank->readBlob(block.blob, batch.slices);
            std::erase_if(batch.slices, [&](const Slice& slice) {
                return !m_wanted[slice.label] || slice.start < m_span.begin || slice.start > m_span.end ||
                       (m_needsOnlyLabels && isTallied(track, m_labels->at(slice.label)));
            });
        });
        m_nextBlock += m_batch.size();
        m_batchIndex = m_rowIndex = 0;
    }

    QueryContext& m_context;
    std::vector<Test> m_tests;
    TimeSpan m_span; ///< Of starts, ends included.
    bool m_needsOnlyLabels = false;

    std::size_t m_nextRank = 0;
    const RankEntry* m_entry = nullptr;
    std::shared_ptr<const Labels> m_labels;
    std::shared_ptr<const Tracks> m_tracks;
    std::optional<ArgumentReader> m_arguments;
    std::vector<bool> m_wanted; ///< By label.
    std::vector<std::pair<LabelId, std::uint64_t>> m_tallies;
    std::vector<std::uint64_t> m_firstIds; ///< By label.
    std::vector<Block> m_blocks;
    std::size_t m_nextBlock = 0;
    std::vector<Batch> m_batch;
    std::size_t m_batchIndex = 0;
    std::size_t m_rowIndex = 0;

    Slice m_slice;
    TrackId m_trackId = 0;
    std::string m_json;
};

class SliceSource final : public RowSource {
public:
    explicit SliceSource(QueryContext& context) : m_context(context) {}

    /// High, so that a join reads the slices once and looks the other table up.
    double expectedRows() const override { return 1e9; }

    double selectivity(std::size_t column, SqlOperator comparison) const override
    {
        const bool isRange = comparison == SqlOperator::AtLeast || comparison == SqlOperator::AtMost;
        switch (column) {
        case Start:
            return isRange ? 0.1 : comparison == SqlOperator::Equal ? 0.001 : 1;
        case RankNumber:
        case TrackNumber:
            return comparison == SqlOperator::Equal ? 0.5 : 1;
        case ProcessTitle:
        case ThreadTitle:
        case Name:
        case Category:
            return isRange ? 1 : 0.5;
        default:
            return 1;
        }
    }

    std::unique_ptr<RowCursor> open() override { return std::make_unique<SliceCursor>(m_context); }

private:
    QueryContext& m_context;
};

} // namespace

std::unique_ptr<RowSource> sliceSource(QueryContext& context)
{
    return std::make_unique<SliceSource>(context);
}

std::vector<Column> sliceColumns(const Report& slices)
{
    std::vector<Column> columns;
    for (const char* key :
         {"rank", "process", "thread", "name", "category", "start_ns", "duration_ns", "depth", "mark"})
        columns.push_back(*std::ranges::find(slices.columns, key, &Column::key));
    columns.insert(
        columns.end(),
        {{"self_ns", QT_TRANSLATE_NOOP("Reports", "Self"),
          QT_TRANSLATE_NOOP("Reports", "Its duration less that of its direct callees."), Unit::Nanoseconds},
         {"track", QT_TRANSLATE_NOOP("Reports", "Track"),
          QT_TRANSLATE_NOOP("Reports", "The number of its track within the rank."), Unit::Id},
         {"id", QT_TRANSLATE_NOOP("Reports", "Id"),
          QT_TRANSLATE_NOOP("Reports", "The event's number within the rank."), Unit::Id},
         {"args", QT_TRANSLATE_NOOP("Reports", "Arguments"),
          QT_TRANSLATE_NOOP("Reports", "Its arguments as JSON."), Unit::Text}});
    columns.push_back(*std::ranges::find(slices.columns, "parent_id", &Column::key));
    return columns;
}

} // namespace stepscope

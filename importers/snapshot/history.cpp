#include "importers/snapshot/history.h"

#include "importers/snapshot/snapshot_stacks.h"
#include "model/core/hash_map.h"
#include "model/core/large_vector.h"

#include <map>
#include <ranges>
#include <set>

namespace stepscope {
namespace {

using Action = SnapshotData::Action;
using Entry = SnapshotData::Entry;

constexpr std::int64_t kLargestSmall = 1 << 20;

/// The pieces of memory that are reserved, which keeps a record of each for as long as it was.
class Reservations {
public:
    const MemorySegment* around(std::uint64_t address) const
    {
        const auto after = m_live.upper_bound(address);
        const MemorySegment* piece = after == m_live.begin() ? nullptr : &std::prev(after)->second;
        return piece && address - piece->address < std::uint64_t(piece->bytes) ? piece : nullptr;
    }

    void add(const MemorySegment& piece)
    {
        remove(piece.address, piece.bytes, piece.taken);
        if (piece.bytes > 0 && m_live.emplace(piece.address, piece).second)
            bytes += piece.bytes;
    }

    /// What is left of a piece on either side goes on as a new one.
    void remove(std::uint64_t address, std::int64_t size, Nanos time)
    {
        const MemorySegment* first = around(address);
        for (auto each = m_live.lower_bound(first ? first->address : address);
             size > 0 && each != m_live.end() &&
             (each->first < address || each->first - address < std::uint64_t(size));) {
            MemorySegment piece = each->second;
            each = m_live.erase(each);
            bytes -= piece.bytes;
            const auto offset = std::int64_t(address - piece.address);
            for (const auto& [from, to] :
                 {std::pair<std::int64_t, std::int64_t>(0, offset), {offset + size, piece.bytes}}) {
                MemorySegment rest = piece;
                rest.taken = time;
                rest.address += from;
                rest.bytes = to - from;
                if (rest.bytes > 0 && m_live.emplace(rest.address, rest).second)
                    bytes += rest.bytes;
            }
            piece.returned = time;
            if (time != kNoTime)
                m_ended.push_back(piece);
        }
    }

    std::vector<MemorySegment> all() &&
    {
        m_ended.append_range(m_live | std::views::values);
        return std::move(m_ended);
    }

    std::int64_t bytes = 0;

private:
    std::map<std::uint64_t, MemorySegment> m_live;
    std::vector<MemorySegment> m_ended;
};

class Rebuilder {
public:
    Rebuilder(const SnapshotData& data, const DeviceHistory& history, MemoryDraft::Device& device)
        : m_data(data), m_history(history), m_device(device), m_stacks(data, device),
          m_facts(device.summary.allocator.emplace())
    {
    }

    std::uint64_t run() &&
    {
        takeFinalState();
        undo();
        replay();
        m_device.segments = std::move(m_reserved).all();
        return m_contradictions;
    }

private:
    struct Live {
        std::int64_t bytes = 0;
        std::int64_t requested = 0;
        std::uint32_t number = 0; ///< While undoing its stack, and then its block.
        bool isReleased = false;
        bool isFinal = false;
    };

    const Entry& entryAt(std::size_t index) const { return m_data.entries[m_history.entries[index]]; }

    std::int64_t rounded(std::int64_t requested) const
    {
        constexpr std::int64_t kUnit = 512;
        return std::max(kUnit, (requested + m_history.padding + kUnit - 1) / kUnit * kUnit);
    }

    void takeFinalState()
    {
        for (const SnapshotData::Segment* segment : m_history.segments) {
            m_reserved.add({.address = segment->address,
                            .bytes = segment->bytes,
                            .stream = segment->stream,
                            .pool = m_device.texts.intern(segment->pool),
                            .isSmall = segment->isSmall,
                            .isExpandable = segment->isExpandable});
            m_facts.isExpandable = m_facts.isExpandable || segment->isExpandable;
            for (std::uint64_t next = segment->address; const SnapshotData::Block& block : segment->blocks) {
                const std::uint64_t address = block.address == 0 ? next : block.address;
                next = address + block.bytes;
                if (block.isActive)
                    m_live[address] = {block.bytes, block.requested, block.stack, block.isReleased, true};
            }
        }
        m_final = m_reserved;
    }

    /// An entry tells neither pool nor type, so they are those of what the dump has at its address.
    MemorySegment pieceOf(const Entry& entry, Nanos time) const
    {
        const bool isMapped = entry.action == Action::Map || entry.action == Action::Unmap;
        const MemorySegment* last = m_final.around(entry.address);
        const bool isSame =
            last && (isMapped || (last->address == entry.address && last->bytes == entry.bytes));
        return {.taken = time,
                .address = entry.address,
                .bytes = entry.bytes,
                .stream = m_data.streams[entry.stream],
                .pool = isSame ? last->pool : 0,
                .isSmall = isSame ? last->isSmall : entry.bytes == 2 * kLargestSmall,
                .isExpandable = isMapped};
    }

    void undo()
    {
        for (std::size_t index = m_history.entries.size(); index-- > 0;) {
            const Entry& entry = entryAt(index);
            m_hasStacks = m_hasStacks || (entry.action == Action::Allocate && entry.stack != 0);
            switch (entry.action) {
            case Action::Allocate:
                ++m_allocations;
                if (const auto found = m_live.find(entry.address); found != m_live.end()) {
                    if (found->second.isFinal)
                        m_finalSizes.emplace_back(index, found->second.bytes);
                    m_live.erase(found);
                } else {
                    ++m_contradictions;
                }
                break;
            case Action::Reuse:
                // In a history that has no releases, this is one.
                m_live[entry.address] = {rounded(entry.bytes), entry.bytes};
                break;
            case Action::Release:
                m_live.try_emplace(entry.address, Live{rounded(entry.bytes), entry.bytes})
                    .first->second.isReleased = false;
                break;
            case Action::Take:
            case Action::Map:
                m_reserved.remove(entry.address, entry.bytes, kNoTime);
                break;
            case Action::Return:
            case Action::Unmap:
                m_reserved.add(pieceOf(entry, kNoTime));
                break;
            default:
                break;
            }
        }
    }

    void addBlock(std::uint64_t address, Live& live, Nanos time, SnapshotStacks::Known origin)
    {
        live.number = std::uint32_t(m_device.blocks.size());
        m_device.blocks.push_back({.allocated = time,
                                   .released = live.isReleased ? kNoTime : kLatestTime,
                                   .bytes = live.bytes,
                                   .maker = origin.maker,
                                   .stack = origin.stack,
                                   .address = address});
        m_level.allocated += live.isReleased ? 0 : live.bytes;
        m_level.active += live.bytes;
        m_level.requested += live.requested;
        if (live.bytes > kLargestSmall && !m_facts.isExpandable)
            m_large.insert(address);
    }

    /// A free block is split only if over 1 MiB would remain, so a request may get a little more.
    std::int64_t sizeOfBlock(const Entry& entry) const
    {
        const std::int64_t size = rounded(entry.bytes);
        const MemorySegment* segment =
            size > kLargestSmall && !m_facts.isExpandable ? m_reserved.around(entry.address) : nullptr;
        if (!segment)
            return size;
        std::uint64_t gap = segment->bytes - (entry.address - segment->address);
        if (const auto next = m_large.upper_bound(entry.address); next != m_large.end())
            gap = std::min(gap, *next - entry.address);
        return std::int64_t(gap) > size && (std::int64_t(gap) - size <= kLargestSmall ||
                                            size >= m_data.largestSplit.value_or(kLatestTime))
                   ? std::int64_t(gap)
                   : size;
    }

    void allocate(std::size_t index, Nanos time)
    {
        const Entry& entry = entryAt(index);
        if (m_live.contains(entry.address)) {
            ++m_contradictions;
            release(entry.address, time, true);
        }
        const bool isFinal = !m_finalSizes.empty() && m_finalSizes.back().first == index;
        Live& live =
            m_live[entry.address] = {isFinal ? m_finalSizes.back().second : sizeOfBlock(entry), entry.bytes};
        if (isFinal)
            m_finalSizes.pop_back();
        addBlock(entry.address, live, time,
                 entry.stack == 0 && m_hasStacks ? m_stacks.ofBackwardPass() : m_stacks.of(entry.stack));
    }

    void release(std::uint64_t address, Nanos time, bool isReusable)
    {
        const auto found = m_live.find(address);
        if (found == m_live.end())
            return;
        Live& live = found->second;
        MemoryBlock& block = m_device.blocks[live.number];
        if (!std::exchange(live.isReleased, true)) {
            block.released = time;
            m_level.allocated -= live.bytes;
        }
        if (!isReusable)
            return;
        block.reusable = time;
        m_level.active -= live.bytes;
        m_level.requested -= live.requested;
        if (live.bytes > kLargestSmall)
            m_large.erase(address);
        m_live.erase(found);
    }

    /// Entries of one microsecond get nanoseconds in their order, so that each has its own moment.
    Nanos timeOf(std::size_t index) const
    {
        return m_device.summary.isUntimed
                   ? Nanos(index) + 1
                   : std::max(m_level.time + 1, entryAt(index).microseconds * 1000 - m_history.clockBase);
    }

    void replay()
    {
        const std::size_t count = m_history.entries.size();
        const auto timed = std::ranges::find_if(
            m_history.entries, [&](std::uint32_t entry) { return m_data.entries[entry].microseconds != 0; });
        m_device.summary.isUntimed = timed == m_history.entries.end();
        m_level = {m_device.summary.isUntimed
                       ? 0
                       : m_data.entries[*timed].microseconds * 1000 - m_history.clockBase - 1,
                   0, 0, m_reserved.bytes, 0};
        reserveLarge(m_device.blocks, m_live.size() + m_allocations);
        reserveLarge(m_device.curves.levels, count + 1);
        auto addresses = m_live | std::views::keys | std::ranges::to<std::vector>();
        std::ranges::sort(addresses);
        for (const std::uint64_t address : addresses)
            addBlock(address, m_live[address], kNoTime, m_stacks.of(m_live[address].number));
        m_device.curves.levels.push_back(m_level);
        for (std::size_t index = 0; index < count; ++index) {
            const Entry& entry = entryAt(index);
            // As a rule a block can be reused at once.
            if (entry.action == Action::Release && index + 1 < count &&
                entryAt(index + 1).action == Action::Reuse && entryAt(index + 1).address == entry.address &&
                entryAt(index + 1).microseconds - entry.microseconds <= 1)
                continue;
            m_level.time = timeOf(index);
            apply(index, m_level.time);
            m_level.reserved = m_reserved.bytes;
            m_device.curves.levels.push_back(m_level);
        }
    }

    void apply(std::size_t index, Nanos time)
    {
        switch (const Entry& entry = entryAt(index); entry.action) {
        case Action::Allocate:
            return allocate(index, time);
        case Action::Release:
        case Action::Reuse:
            return release(entry.address, time, entry.action == Action::Reuse);
        case Action::Take:
        case Action::Map:
            return m_reserved.add(pieceOf(entry, time));
        case Action::Return:
        case Action::Unmap:
            return m_reserved.remove(entry.address, entry.bytes, time);
        case Action::Fail:
            ++m_facts.failures;
            m_facts.lastFailure = {time, entry.bytes,
                                   entry.address == 0 ? std::nullopt
                                                      : std::optional(std::int64_t(entry.address) - 1),
                                   m_data.streams[entry.stream], m_stacks.of(entry.stack).stack};
            return;
        case Action::Other:
            return;
        }
    }

    const SnapshotData& m_data;
    const DeviceHistory& m_history;
    MemoryDraft::Device& m_device;
    SnapshotStacks m_stacks;
    AllocatorFacts& m_facts;
    Reservations m_reserved;
    Reservations m_final;
    HashMap<std::uint64_t, Live> m_live;
    std::set<std::uint64_t> m_large; ///< The addresses of live blocks that may be unsplit.
    std::vector<std::pair<std::size_t, std::int64_t>> m_finalSizes; ///< By entry, the last first.
    MemoryLevel m_level;
    std::size_t m_allocations = 0;
    std::uint64_t m_contradictions = 0;
    bool m_hasStacks = false;
};

} // namespace

std::uint64_t rebuildHistory(const SnapshotData& data, const DeviceHistory& history,
                             MemoryDraft::Device& device)
{
    return Rebuilder(data, history, device).run();
}

} // namespace stepscope

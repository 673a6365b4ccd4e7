#include "importers/trace/pairing.h"

#include "importers/support/trace_notes.h"
#include "model/core/hash_map.h"

#include <set>

namespace stepscope {
namespace {

using NameId = std::uint32_t;
constexpr NameId kNoName = ~NameId(0);

/// The open begins of one key. Finding and closing any of them takes constant time.
class OpenBegins {
public:
    void open(const HalfEvent& begin, NameId name)
    {
        const auto [latest, isNew] = m_latestByName.try_emplace(name, kNone);
        m_stack.push_back({begin, m_sequence++, name, std::exchange(latest->second, m_stack.size())});
    }

    /// Closes the innermost begin of that name, or of any name.
    std::optional<HalfEvent> close(const HalfEvent& end, NameId name)
    {
        if (m_stack.empty())
            return std::nullopt;
        const auto latest = m_latestByName.find(name == kNoName ? m_stack.back().name : name);
        if (latest == m_latestByName.end() || latest->second == kNone)
            return std::nullopt;
        Entry& entry = m_stack[latest->second];
        latest->second = entry.previousOfName;
        entry.closedAt = m_sequence++;
        entry.end = end.time;
        const HalfEvent begin = entry.begin;
        while (!m_stack.empty() && m_stack.back().closedAt != kNone)
            m_stack.pop_back();
        return begin;
    }

    /// Visits what is still open, with the end of the nearest closed pair that was open around it, and
    /// starts afresh. Such pairs are still on the stack, below it.
    template <typename Visit>
    void abandon(const Visit& visit)
    {
        std::vector<const Entry*> around;
        for (const Entry& entry : m_stack) {
            while (!around.empty() && around.back()->closedAt < entry.openedAt)
                around.pop_back();
            if (entry.closedAt != kNone)
                around.push_back(&entry);
            else
                visit(entry.begin, around.empty() ? std::nullopt : std::optional(around.back()->end));
            m_latestByName[entry.name] = kNone;
        }
        m_stack.clear();
    }

private:
    static constexpr std::size_t kNone = ~std::size_t(0);
    struct Entry {
        HalfEvent begin;
        std::size_t openedAt;
        NameId name;
        std::size_t previousOfName;
        std::size_t closedAt = kNone;
        Nanos end = 0;
    };

    std::vector<Entry> m_stack;
    HashMap<NameId, std::size_t> m_latestByName;
    std::size_t m_sequence = 0;
};

struct HalfByTime : HalfEvent {
    bool operator<(const HalfByTime& other) const
    {
        return std::tie(key, time, id) < std::tie(other.key, other.time, other.id);
    }
};

/// Ends match begins by name alone, whatever their categories.
class Names {
public:
    Names(const Labels& labels, const std::function<bool(LabelId)>& unnamed)
        : m_labels(labels), m_unnamed(unnamed)
    {
    }

    NameId of(const HalfEvent& half)
    {
        const auto [known, isNew] = m_byLabel.try_emplace(half.label, kNoName);
        if (isNew && !m_unnamed(half.label))
            known->second = m_pool.intern(m_labels.names[half.label]);
        return known->second;
    }

private:
    const Labels& m_labels;
    const std::function<bool(LabelId)>& m_unnamed;
    StringPool m_pool;
    HashMap<LabelId, NameId> m_byLabel;
};

/// Calls paired(begin or nothing, end) and unfinished(begin, enclosing end or nothing).
template <typename Half, typename Accepts, typename Paired, typename Unfinished>
void pairUp(const Spool<Half>& halves, Names& names, const Accepts& accepts, const Paired& paired,
            const Unfinished& unfinished)
{
    OpenBegins open;
    for (std::uint32_t partition = 0; partition < HalfEvent::kPartitions; ++partition) {
        std::uint64_t key = 0;
        halves.forEach(partition, [&](const Half& half) {
            if (std::exchange(key, half.key) != half.key)
                open.abandon(unfinished);
            if (!accepts(half))
                return;
            if (half.isEnd)
                paired(open.close(half, names.of(half)), half);
            else
                open.open(half, names.of(half));
        });
        open.abandon(unfinished);
    }
}

} // namespace

void Pairing::finish(Nanos latest, const std::function<bool(LabelId)>& unnamed,
                     const std::function<void(TraceEvent&)>& emitSlice)
{
    m_halves.seal();
    Names names(m_writer.labels(), unnamed);
    const auto acceptsAll = [](const HalfEvent&) { return true; };

    std::set<std::uint64_t> outOfOrder;
    const auto check = [&](const std::optional<HalfEvent>& begin, const HalfEvent& end) {
        if (!begin || end.time < begin->time)
            outOfOrder.insert(end.key);
    };
    pairUp(m_halves, names, acceptsAll, check, [](const HalfEvent&, std::optional<Nanos>) {});

    const auto give = [&](const HalfEvent& begin, Nanos end, std::uint16_t flags) {
        TraceEvent slice{.phase = 'X',
                         .start = begin.time,
                         .id = begin.id,
                         .label = begin.label,
                         .track = begin.track,
                         .flags = flags};
        if (__builtin_sub_overflow(std::max(end, begin.time), begin.time, &slice.duration))
            slice.duration = kLatestTime;
        emitSlice(slice);
    };
    const auto paired = [&](const std::optional<HalfEvent>& begin, const HalfEvent& end) {
        if (!begin) {
            m_writer.note(trace_note::kStrayEnd, m_file, std::uint64_t(end.offset));
            return;
        }
        if (end.hasArguments)
            m_writer.mergeArguments(begin->id, end.id);
        give(*begin, end.time, 0);
    };
    const auto unfinished = [&](const HalfEvent& begin, std::optional<Nanos> enclosingEnd) {
        m_writer.note(trace_note::kUnfinished, m_file, std::uint64_t(begin.offset));
        give(begin, enclosingEnd.value_or(latest), Unfinished);
    };
    Spool<HalfByTime> byTime(m_writer.context());
    const auto staysInFileOrder = [&](const HalfEvent& half) {
        if (!outOfOrder.contains(half.key))
            return true;
        byTime.add({half});
        return false;
    };
    pairUp(m_halves, names, staysInFileOrder, paired, unfinished);
    byTime.seal();
    pairUp(byTime, names, acceptsAll, paired, unfinished);
}

} // namespace stepscope

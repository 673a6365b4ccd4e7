#pragma once

#include "importers/trace/dialect.h"
#include "model/store/spool.h"

#include <functional>

namespace stepscope {

/// A begin or an end, of a thread's slice or an async one.
struct HalfEvent {
    std::uint64_t key = 0; ///< Those with the same key pair up.
    EventId id = 0;
    Nanos time = 0;
    std::uint64_t offset : 62 = 0;
    std::uint64_t isEnd : 1 = 0;
    std::uint64_t hasArguments : 1 = 0;
    LabelId label = 0;
    TrackId track = 0;

    static constexpr std::uint32_t kPartitions = 64;
    std::uint32_t partition() const { return key % kPartitions; }
    bool operator<(const HalfEvent& other) const
    {
        return key != other.key ? key < other.key : id < other.id;
    }
};

/// Joins begins with their ends.
class Pairing {
public:
    Pairing(const Path& file, RankWriter& writer) : m_file(file), m_writer(writer), m_halves(writer.context())
    {
    }

    /// In file order.
    void add(const HalfEvent& half) { m_halves.add(half); }

    /// Gives each slice as an 'X'. `latest` is the latest time that any event reaches; `unnamed` tells the
    /// labels of events that have no name.
    void finish(Nanos latest, const std::function<bool(LabelId)>& unnamed,
                const std::function<void(TraceEvent&)>& emitSlice);

private:
    const Path& m_file;
    RankWriter& m_writer;
    Spool<HalfEvent> m_halves;
};

} // namespace stepscope

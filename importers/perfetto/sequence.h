#pragma once

#include "importers/perfetto/survey.h"

namespace stepscope {

/// The state of one writer, which its later packets build on.
class Sequence {
public:
    enum Table : std::uint8_t {
        Categories,
        Names,
        ArgumentNames,
        ArgumentTexts,
        Stages,
        ComputeStages,
        Kernels,
        TableCount
    };

    /// Takes what the packet changes. False if it needs state that has been lost.
    bool apply(const Packet& packet, const Survey& survey);
    /// Of that packet, on the trace's clock.
    std::optional<Nanos> time() const { return m_time; }
    /// Empty if there is none.
    std::string_view text(Table table, std::uint64_t id) const;

    std::uint64_t defaultTrack = 0;
    HashMap<std::uint64_t, double> runningValues; ///< Of incremental counters, by track.

private:
    struct PrivateClock {
        ClockReading reading;
        std::uint64_t offset = 0; ///< To the trace's clock.
    };

    void takeDefaults(std::string_view bytes);
    void intern(std::string_view bytes);
    void takeSnapshot(std::string_view bytes, const Survey& survey);

    std::array<HashMap<std::uint64_t, std::string>, TableCount> m_tables;
    HashMap<std::uint32_t, PrivateClock> m_clocks;
    std::optional<std::uint32_t> m_defaultClock;
    std::optional<Nanos> m_time;
    bool m_hasBegun = false;
    bool m_isLost = false;
};

/// An argument of an event, as DebugAnnotation has it.
struct Annotation {
    std::string_view name;
    std::optional<std::int64_t> integer;
};

/// Appends `"name":value`. What nests too deep becomes null.
Annotation appendAnnotation(std::string& json, std::string_view bytes, const Sequence& sequence);

} // namespace stepscope

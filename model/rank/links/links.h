#pragma once

#include "model/rank/links/call_contexts.h"
#include "model/rank/rank_data.h"

// Relations between events, by id. They are found once, at import.
namespace stepscope {

/// The slices at the ends of each arrow, in the order of the ArrowDirectory. An end may have none.
struct ArrowEnds {
    static constexpr const char* kResultName = "arrow-ends";
    struct Pair {
        static constexpr bool kColumnar = true;
        EventId from = kNoEvent;
        EventId to = kNoEvent;
    };
    std::vector<Pair> all;
};

/// A relation that the file states by other means than an arrow.
struct EventLink {
    static constexpr bool kColumnar = true;
    enum class Kind : std::uint8_t { Backward, Wait };

    EventId from = kNoEvent; ///< The forward operator, or the kernel that was waited for.
    EventId to = kNoEvent;
    Nanos fromTime = 0;
    Nanos toTime = 0;
    TrackId fromTrack = kNoTrack;
    TrackId toTrack = kNoTrack;
    Kind kind = Kind::Wait;
    bool isInferred = false;
};

/// Importers fill in the RankWriter::shared() one.
struct EventLinks {
    static constexpr const char* kResultName = "event-links";
    std::vector<EventLink> all;
};

/// What led to a kernel.
struct KernelOrigin {
    static constexpr bool kColumnar = true;
    EventId caller = kNoEvent;  ///< The slice on Kernel::launchTrack that it counts under.
    EventId launch = kNoEvent;  ///< The runtime call.
    EventId op = kNoEvent;      ///< The innermost operator around its launch.
    EventId forward = kNoEvent; ///< Of backward work: the forward operator, whose module and source it has.
    LabelId opLabel = kNoLabel;
    LabelId source = kNoLabel;
    std::uint32_t module = 0;
    Phase phase = Phase::None;
    bool isRecomputed = false; ///< Its module ran again within the backward pass.
    bool isInherited =
        false; ///< It was replayed from a graph, and all this is of its twin in a capture or an eager step.
};

struct KernelOrigins {
    static constexpr const char* kResultName = "kernel-origins";
    TextList modules;
    std::vector<KernelOrigin> all; ///< As the kernel table. Empty if no launch is recorded.

    KernelOrigin of(const KernelTable& table, const Kernel& kernel) const
    {
        return all.empty() ? KernelOrigin() : all[&kernel - table.kernels.data()];
    }
    std::string_view moduleOf(const KernelOrigin& origin) const
    {
        return origin.module == 0 ? std::string_view() : modules[origin.module];
    }
};

/// The launches that each capture of a graph recorded instead of running. Importers fill in the
/// RankWriter::shared() one.
struct GraphCaptures {
    std::vector<std::vector<Moment>> all;
};

/// What a compiler says of the kernels that it made. Such a kernel is its own operator, and its arguments may
/// state `flops` and `bytes_accessed`. Importers fill in the RankWriter::shared() one.
struct CompiledOrigins {
    struct Instruction {
        LabelId name = kNoLabel;
        LabelId source = kNoLabel;
        std::string module;
        Phase phase = Phase::None;
        bool isRecomputed = false;
    };
    std::vector<Instruction> instructions;
    std::vector<std::pair<EventId, std::uint32_t>> byKernel; ///< By id.
};

ArrowEnds bindArrows(const Rank& rank, const std::stop_token& stop);
KernelOrigins originsOf(const RankData& data, const EventLinks& links, const GraphCaptures& captures,
                        const CompiledOrigins& compiled);
/// Gives kernels that were replayed from a graph the origins of their twins. `captured` are by capture and
/// launch.
void inheritOrigins(const KernelTable& table, std::span<const std::vector<KernelOrigin>> captured,
                    KernelOrigins& origins);

/// Visits the arrows that have an end in `span`, ends included, with their slices.
void scanBoundArrows(const Rank& rank, TimeSpan span,
                     const std::function<void(const Arrow&, ArrowEnds::Pair)>& visit);

/// "backward". Never translated, and empty outside the phases of a step.
std::string_view phaseKey(Phase phase);

/// "Linear" for the module "Linear_3".
std::string_view withoutSiblingNumber(std::string_view module);

} // namespace stepscope

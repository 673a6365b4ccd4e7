#pragma once

#include "importers/xplane/xla_names.h"
#include "importers/xplane/xspace.h"
#include "model/rank/memory/memory.h"

namespace stepscope {

/// A line of a plane, and where its events go.
struct LineToRead {
    const XPlane* plane = nullptr;
    XLine line;
    LineKind kind = LineKind::Other;
    TypedPlace place;
    bool isGpu = false;
    bool hasGraphNodes = false; ///< Then an event for a whole graph repeats its kernels.
};

/// What hands work from one event to others: a type and an id.
using Handle = std::pair<std::int64_t, std::int64_t>;

struct XBatch {
    /// Of the events that are work.
    struct Work {
        std::uint32_t event = 0;
        std::uint32_t origin = 0;        ///< Into `origins`.
        std::optional<std::int64_t> run; ///< Of a program on the processor.
    };
    struct Link {
        std::uint32_t event = 0;
        Handle handle;
    };
    struct Allocation {
        std::uint32_t event = 0;
        std::int64_t level = kNoLevel;
        std::int64_t address = 0;
        std::int64_t bytes = 0;
    };
    /// The type of a Handle for the run of a program on the processor.
    static constexpr std::int64_t kRun = -1;

    TypedBatch typed;
    StringPool origins; ///< Lines of program, instruction, category, source and path.
    std::vector<Work> work;
    std::vector<Link> producers;
    std::vector<Link> consumers;
    std::vector<std::pair<std::uint32_t, StepNumber>> steps;
    std::vector<Allocation> allocations;
    std::map<std::int64_t, Nanos> processorWork; ///< By device, also of those that are not read.
    std::vector<std::pair<Handle, Nanos>> ends;  ///< Of instructions on the processor.
    std::string bytes;

    void clear();
};

/// What a rank takes of the host's plane, which all devices share.
struct RankOfHost {
    std::optional<std::int64_t> device; ///< Nothing: all.
    bool computesOnHost = false;
    /// An instruction on the processor may hand its work to other threads, and end in an event of its own.
    HashMap<Handle, Nanos> ends;
    Nanos zero = 0; ///< The start of the recording, in Unix time.
};

/// Decodes `batch.bytes`, which are a piece of the line.
void decodeEvents(const LineToRead& line, const RankOfHost& rank, XBatch& batch);

} // namespace stepscope

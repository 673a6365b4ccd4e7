#pragma once

#include "model/core/events.h"
#include "model/core/string_pool.h"

#include <array>
#include <optional>
#include <vector>

namespace stepscope {

using StepNumber = std::int64_t;
constexpr StepNumber kNoStep = std::numeric_limits<StepNumber>::min();

using TextId = std::uint32_t; ///< Into KernelTable::texts. 0 is the empty text: not recorded.

enum class KernelClass : std::uint32_t { Compute, Communication, Copy };

enum KernelTrait : std::uint32_t {
    CarriesCollective = 1, ///< Listed under a compute core, but not computing time.
    PointToPoint = 2,
    Receives = 4,   ///< Its time is pipeline bubble.
    OnSlowUnit = 8, ///< It runs on a general-purpose core of the device.
    Converts = 16,  ///< It only changes a tensor's format or type.
    HostToDevice = 32,
    DeviceToHost = 64,
    OnOtherDevice = 128,  ///< Not on the busiest of the rank's devices, which stands for it.
    Replayed = 256,       ///< It is part of a graph.
    Pageable = 512,       ///< A copy from or to memory that is not pinned.
    OnComputeCore = 1024, ///< It communicates, and is listed among the compute kernels.
};

/// What many kernels share. It is interned by its bytes, so it has no padding.
struct KernelSpec {
    TextId name = 0;
    TextId type = 0;
    TextId core = 0; ///< As written, or device and stream where the format has no cores.
    TextId stream = 0;
    TextId inputShapes = 0;
    TextId inputTypes = 0;
    TextId inputFormats = 0;
    TextId outputShapes = 0;
    TextId outputTypes = 0;
    TextId outputFormats = 0;
    std::int32_t blockCount = -1; ///< -1: not recorded.
    KernelClass kind = KernelClass::Compute;
    std::uint32_t traits = 0;
    std::int32_t device = -1; ///< -1: not recorded.
    std::uint32_t graph = 0;  ///< The runtime's id of its graph. 0: not recorded.
};

struct Kernel {
    static constexpr bool kColumnar = true;
    Nanos start = 0;
    Nanos duration = 0;
    Nanos wait = kNoTime;        ///< Since the end of the kernel before.
    Nanos launchStart = kNoTime; ///< Of the host slice that launched it.
    Nanos launchEnd = kNoTime;
    Nanos overlapped = 0;      ///< Of communication: how much ran during computing.
    StepNumber step = kNoStep; ///< The step that launched it.
    EventId id = kNoEvent;     ///< Of its slice, or without one of its table row.
    std::uint32_t spec = 0;
    TrackId track = kNoTrack; ///< Where its slice is. That may start up to 2 ns apart.
    TrackId launchTrack = kNoTrack;
    TrackId queuedTrack = kNoTrack;
    /// Where operators only put a launch in a queue on the host: when `queuedTrack` called the runtime.
    Nanos queued = kNoTime;
    EventId launch = kNoEvent; ///< The runtime call, if the importer knows it.
    EventId row = kNoEvent;    ///< In a kernel table, if it also has a slice.

    /// When the device's queue got it, as far as known.
    Nanos handedOver() const { return queued == kNoTime ? launchStart : queued; }
    /// The event whose arguments hold its hardware counters.
    EventId measured() const { return row == kNoEvent ? id : row; }

    Nanos end() const { return start + duration; }
};

struct KernelTable {
    static constexpr const char* kResultName = "kernels";
    TextList texts;
    std::vector<KernelSpec> specs;
    std::vector<Kernel> kernels; ///< By start.

    const KernelSpec& specOf(const Kernel& kernel) const { return specs[kernel.spec]; }
};

} // namespace stepscope

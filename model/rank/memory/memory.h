#pragma once

#include "model/core/kernels.h"
#include "model/core/tracks.h"
#include "model/rank/rank_data.h"
#include "model/store/run.h"

#include <array>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace stepscope {

class Rank;
struct Step;

constexpr std::int64_t kNoLevel = kNoTime;

/// Bytes from `time` until the next level.
struct MemoryLevel {
    static constexpr bool kColumnar = true;
    Nanos time = 0;
    std::int64_t allocated = kNoLevel; ///< Held by tensors.
    std::int64_t active = kNoLevel;    ///< Also blocks that a stream still uses.
    std::int64_t reserved = kNoLevel;  ///< The allocator's pool.
    std::int64_t requested = kNoLevel; ///< What the active blocks were asked for, before rounding.
};

/// What a block is for, as far as its stack and its lifetime tell. Blocks are stacked in this order.
enum class MemoryKind : std::uint8_t {
    Unknown,
    Parameters,
    OptimizerState,
    Communication,
    Gradients,
    Activations,
    Temporaries
};
constexpr std::size_t kMemoryKinds = std::size_t(MemoryKind::Temporaries) + 1;

/// The part of a job that allocates.
enum class BlockOrigin : std::uint8_t { Unknown, Setup, Communication, Forward, Backward, Optimizer };

/// Where blocks were allocated. The numbers are into MemoryBlocks::texts, of which 0 is empty.
struct MemoryStack {
    std::uint32_t frames = 0;    ///< From the outermost on, apart by semicolons.
    std::uint32_t ownFrames = 0; ///< Likewise the user's own, and what the last of them called.
    std::uint32_t source = 0;    ///< The innermost frame of the user's own code, or else of any.
    std::uint32_t module = 0;
    BlockOrigin origin = BlockOrigin::Unknown;
};

struct MemoryBlock {
    static constexpr bool kColumnar = true;
    Nanos allocated = kNoTime;    ///< kNoTime: before the capture.
    Nanos released = kLatestTime; ///< kLatestTime: alive at the end.
    std::int64_t bytes = 0;
    std::uint32_t maker = 0;  ///< The operator, into MemoryBlocks::makers. 0 is the empty text.
    TrackId track = kNoTrack; ///< The thread that allocated it.
    std::uint32_t stack = 0;  ///< Into MemoryBlocks::stacks. 0: not recorded.
    MemoryKind kind = MemoryKind::Unknown;
    // Of a snapshot's blocks.
    std::uint64_t address = 0;
    Nanos reusable = kLatestTime; ///< Later than `released` while another stream uses it.

    bool isAliveAt(Nanos time) const { return allocated <= time && time < released; }
};

/// Memory that the allocator has taken from the driver. An expandable segment has one for each mapped piece.
struct MemorySegment {
    static constexpr bool kColumnar = true;
    Nanos taken = kNoTime;
    Nanos returned = kLatestTime;
    std::uint64_t address = 0;
    std::int64_t bytes = 0;
    std::uint64_t stream = 0;
    std::uint32_t pool =
        0;                ///< Into MemoryBlocks::texts. 0: the default, and not a graph's or the user's own.
    bool isSmall = false; ///< It serves requests of up to 1 MiB.
    bool isExpandable = false;
};

struct MemoryBlocks {
    TextList makers;
    std::vector<MemoryBlock> all; ///< By allocation.
    TextList texts;
    std::vector<MemoryStack> stacks;
    std::vector<MemorySegment> segments;
};

/// A place on the axis of a planned graph, or a phase that begins there.
struct MemoryMark {
    std::int64_t position = 0;
    std::string name;
};

struct MemoryCurves {
    std::vector<MemoryLevel> levels;  ///< By time.
    std::vector<MemoryLevel> process; ///< Samples of the whole process, in `reserved`.
    std::vector<MemoryMark> nodes;    ///< Of a planned graph: its operators.
    std::vector<MemoryMark> phases;
};

struct MemoryPeak {
    std::int64_t bytes = 0;
    Nanos time = kNoTime;
};

/// They need not coincide.
struct MemoryPeaks {
    std::optional<MemoryPeak> allocated;
    std::optional<MemoryPeak> active;
    std::optional<MemoryPeak> reserved;
    std::optional<MemoryPeak> process;
};

struct StepMemory {
    StepNumber step = kNoStep;
    MemoryLevel atEnd; ///< Its time is the step's end.
    MemoryPeaks peaks;
};

/// Blocks of one operator, or in a snapshot of one line, that were allocated during the capture and never
/// released.
struct KeptMemory {
    std::string maker;
    std::int64_t bytes = 0;
    std::uint64_t blocks = 0;
    std::uint64_t steps = 0; ///< In how many steps it left some.
    MemoryBlock largest;
};

struct MemoryHolder {
    std::string name; ///< Empty: it has no stack.
    std::int64_t bytes = 0;
};

/// What held the memory at one moment.
struct MemoryShares {
    std::array<std::int64_t, kMemoryKinds> byKind{};
    std::int64_t inLoss = 0;
    std::int64_t inAttention = 0;
    std::int64_t withoutStack = 0;
    MemoryHolder stray;                ///< The line with the most that is of no known kind.
    std::vector<MemoryHolder> largest; ///< The first few, by line.
};

/// A request that the allocator could not serve.
struct FailedRequest {
    Nanos time = 0;
    std::int64_t bytes = 0;
    std::optional<std::int64_t> deviceFree;
    std::uint64_t stream = 0;
    std::uint32_t stack = 0;
    // The analysis adds the rest.
    std::string source;
    std::int64_t allocated = 0;
    std::int64_t cached = 0;      ///< Free in the default pool, of any stream and size.
    std::int64_t largestFree = 0; ///< Of the blocks that could serve it.
    MemoryShares shares;
};

/// What a snapshot tells beyond levels and blocks.
struct AllocatorFacts {
    bool isExpandable = false;
    std::uint64_t failures = 0;
    std::optional<FailedRequest> lastFailure;
    // The analysis adds the rest, of the default pool.
    MemoryShares atPeak;
    std::int64_t wasted = 0;      ///< The most reserved, less the most in use.
    std::int64_t trapped = 0;     ///< At the peak: free within segments that are partly in use.
    std::int64_t largestFree = 0; ///< At the peak.
    bool grewBesideFree = false;  ///< Its last growth was less than what it had free.
};

struct DeviceMemory {
    std::string name;         ///< "NPU:0", "CUDA:1", "CPU".
    bool planned = false;     ///< A compiler's plan: times are positions in the order of execution.
    bool isUntimed = false;   ///< A history without times: they are the numbers of its entries.
    bool hasOwnSteps = false; ///< The rank has none, so `steps` are those that the allocations show.
    std::optional<AllocatorFacts> allocator; ///< Of a snapshot.
    std::optional<std::int64_t> capacity;
    std::optional<std::int64_t> staticBytes; ///< Weights and the like, where an exporter reports them.
    std::optional<std::int64_t> allocations;
    std::optional<std::int64_t> releases;
    MemoryPeaks peaks;
    std::uint64_t events = 0;
    std::vector<StepMemory> steps; ///< Those with a level by their end, by number.
    std::vector<KeptMemory> kept;  ///< The first few, by steps and then bytes.
    BlobId curves = 0;
    BlobId blocks = 0;

    bool hasTimes() const { return !planned && !isUntimed; }
    /// Of one step, or of all. Null if the step has no level.
    const MemoryPeaks* peaksIn(std::optional<StepNumber> step) const;
};

/// Small. Stored only if the rank recorded memory.
struct MemoryUse {
    static constexpr const char* kResultName = "memory";
    std::vector<DeviceMemory> devices; ///< Largest peak first.
};

std::shared_ptr<const MemoryCurves> curvesOf(const Rank& rank, const DeviceMemory& device);
std::shared_ptr<const MemoryBlocks> blocksOf(const Rank& rank, const DeviceMemory& device);
/// The peak reserved, or else allocated.
std::optional<double> percentOfCapacity(const DeviceMemory& device, const MemoryPeaks& peaks);
/// The last one at or before `time`, or null.
const MemoryLevel* levelAt(std::span<const MemoryLevel> levels, Nanos time);
/// Those within `span`, and the one that holds at its begin.
std::span<const MemoryLevel> levelsIn(std::span<const MemoryLevel> levels, TimeSpan span);
/// The host allocates, so its range of a step counts where it is known.
std::optional<TimeSpan> memoryRangeOf(const Step& step);

/// An allocation, or with negative bytes a release.
struct MemoryEvent {
    Nanos time = 0;
    std::int64_t address = 0;
    std::int64_t bytes = 0;
    std::uint32_t maker = 0;
    TrackId track = kNoTrack;
};

/// Pairs events, in any order, by their address.
std::vector<MemoryBlock> pairMemoryEvents(std::vector<MemoryEvent> events);
/// A size in units of so many bytes. Nothing if no memory is that large.
std::optional<std::int64_t> bytesOf(std::optional<double> size, double unit);

/// What importers find, in any order. It is RankWriter::shared() and stored by the analysis, which names the
/// makers of blocks that have a track and none.
struct MemoryDraft {
    struct Device {
        DeviceMemory summary;
        MemoryCurves curves;
        std::vector<MemoryBlock> blocks;
        StringPool makers;
        StringPool texts;
        std::vector<MemoryStack> stacks{1};
        std::vector<MemorySegment> segments;
        std::vector<Nanos> captureEnds;

        /// Nothing is known of a block once its capture has ended, so it counts as released if another
        /// follows.
        void addCapture(std::vector<MemoryLevel> levels);
    };
    std::deque<Device> devices;

    /// Makes it if it is new.
    Device& device(std::string_view name);
};

/// One device, before its curves and blocks are stored.
struct MeasuredMemory {
    DeviceMemory summary;
    MemoryCurves curves;
    MemoryBlocks blocks;
};

/// The fullest device first.
std::vector<MeasuredMemory> measureMemory(const RankData& data, MemoryDraft draft);

/// Snapshots, with no trace beside them.
bool holdsOnlyMemory(const Run& run);

/// Of a rank's fullest device. What is not recorded is 0.
struct RankPeak {
    int rank = 0;
    std::int64_t allocated = 0;
    std::int64_t reserved = 0;
};
std::vector<RankPeak> peaksByRank(const Run& run, std::optional<StepNumber> step);

} // namespace stepscope

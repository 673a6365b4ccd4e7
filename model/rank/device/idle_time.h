#pragma once

#include "model/core/kernels.h"
#include "model/rank/device/host_activity.h"
#include "model/rank/rank_data.h"

#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

// Why a device ran nothing. A gap lasts from the latest end so far to the next kernel's start. A stream's gap
// belongs to the step of that kernel. The whole device's is shared among the steps that it lies in.
namespace stepscope {

enum class IdleCause : std::uint32_t {
    Host,           ///< The next kernel's launch had not yet begun.
    BetweenKernels, ///< It was queued, and the gap is under kKernelGap.
    OtherStream,    ///< It was queued, and yet waited longer: for an event on another stream, as a rule.
    Unknown,        ///< A longer gap on a rank that recorded no launches.
    Launch,         ///< From then on, the call and the short delay of any launch.
};

constexpr Nanos kKernelGap = 30'000;
constexpr Nanos kLongLaunchDelay = 100'000;
/// In place of a stream: the time in which no stream ran anything.
constexpr std::uint32_t kWholeDevice = ~std::uint32_t(0);

/// From the end of the launch call to the start of its work, at least 0.
struct LaunchDelays {
    std::uint64_t count = 0;
    Nanos median = 0;
    Nanos longest = 0;
    std::uint64_t overLong = 0; ///< Those over kLongLaunchDelay.
};

struct StreamUse {
    std::string name;
    TrackId track = kNoTrack;
    TimeSpan extent; ///< From its first kernel to its last.
    std::uint64_t kernels = 0;
    Nanos busy = 0;
    std::uint64_t deepestQueue = 0; ///< Launched and not yet started.
    LaunchDelays delays;
};

struct IdleTotal {
    static constexpr bool kColumnar = true;
    StepNumber step = kNoStep;
    std::uint32_t stream = kWholeDevice; ///< Into IdleTime::streams.
    IdleCause cause = IdleCause::Host;
    std::uint64_t gaps = 0;
    Nanos duration = 0;
    Nanos duringInput = 0; ///< Of the whole device: the part in which the data loader ran.
    Nanos longest = 0;
    Nanos longestStart = 0;
};

/// Stored only for ranks with device work.
struct IdleTime {
    static constexpr const char* kResultName = "idle-time";
    std::vector<StreamUse> streams;
    std::vector<IdleTotal> totals; ///< By step.
    LaunchDelays delays;           ///< Of all streams.
    /// While the whole device waited for the host, in all steps, longest first. On a large rank it is scaled
    /// up from evenly spread samples.
    std::vector<HostActivity> hostActivity;
};

struct Gap {
    static constexpr bool kColumnar = true;
    Nanos start = 0;
    Nanos duration = 0;
    StepNumber step = kNoStep;
    IdleCause cause = IdleCause::Host;
    std::uint32_t stream = 0;       ///< Of the kernel that ended it.
    std::uint32_t next = 0;         ///< Its name, into LongestGaps::names.
    TrackId track = kNoTrack;       ///< Where it ran.
    TrackId launchTrack = kNoTrack; ///< The thread that launched it.
};

/// The longest gaps of the whole device in each step, longest first.
struct LongestGaps {
    static constexpr const char* kResultName = "longest-gaps";
    TextList names;
    std::vector<Gap> all;
};

struct Idling {
    IdleTime time;
    LongestGaps gaps;
};

/// For a rank with device work.
Idling idlingOf(const RankData& data);

/// How long no stream ran anything, in one step or in all.
struct DeviceIdle {
    Nanos all = 0;
    Nanos host = 0; ///< Until the next launch began.
    bool isExplained = true;
};
DeviceIdle deviceIdleOf(const Rank& rank, std::optional<StepNumber> step);

/// For the timeline. Samples are by time.
struct LaunchCounters {
    std::string stream;
    TrackId track = kNoTrack;        ///< Where its kernels are.
    std::vector<Sample> queueDepth;  ///< Launched and not yet started.
    std::vector<Sample> launchDelay; ///< In microseconds, at each kernel's start.
};

/// One per stream that has launches. Linear in the number of kernels; nothing for host operators that stand
/// in.
std::vector<LaunchCounters> launchCounters(const Rank& rank);

} // namespace stepscope

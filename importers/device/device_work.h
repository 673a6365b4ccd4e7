#pragma once

#include "importers/device/device_names.h"
#include "model/core/hash_map.h"
#include "model/store/rank_writer.h"
#include "model/store/spool.h"

namespace stepscope {

/// Turns what a CUDA-like runtime records into kernels and links. A correlation number ties work to the call
/// that launched it, and rises with each call.
class DeviceWork {
public:
    struct Work {
        NewSlice slice;
        Role role = Role::Compute;
        std::string_view device;
        std::optional<std::int64_t> stream;
        std::int64_t correlation = 0; ///< 0: not recorded.
        std::uint32_t graph = 0;
        std::uint32_t traits = 0; ///< KernelTraits that its name does not show.
    };
    struct Call {
        std::int64_t correlation = 0;
        TimeSpan span;
        EventId id = kNoEvent;
        TrackId track = 0;
        bool launchesKernel = false;
        bool launchesGraph = false;
        CaptureBound capture = CaptureBound::None;

        static std::uint32_t partition() { return 0; }
        bool operator<(const Call& other) const
        {
            return correlation != other.correlation ? correlation < other.correlation
                                                    : span.begin < other.span.begin;
        }
    };
    /// A wait for all work that calls before `correlation` put on a stream, or without one on a device.
    struct Wait {
        NewSlice slice;
        std::int32_t device = -1;
        std::optional<std::int64_t> stream;
        std::int64_t correlation = 0;
    };

    explicit DeviceWork(const ImportContext& context);

    void addWork(const Work& work, RankWriter& writer);
    void addCall(const Call& call) { m_calls->add(call); }
    void addWait(const Wait& wait) { m_waits.push_back(wait); }
    /// A host operator whose kernels communicate.
    void addCommunicatingOperator(const NewSlice& slice) { m_communicators.push_back(slice); }

    /// After the last event. The kernels then have their launches.
    void findLaunches(RankWriter& writer);
    /// After that, once the tracks are sealed.
    void link(RankWriter& writer);
    std::span<Kernel> kernels() { return m_kernels; }
    /// Hands the kernels to the writer.
    void finish(RankWriter& writer);

private:
    void linkWaits(RankWriter& writer) const;
    void classifyByOperator(RankWriter& writer);
    void offerDevicesAsRanks(const std::map<std::int32_t, Nanos>& busy, RankWriter& writer) const;
    void chooseDevice(RankWriter& writer);

    std::vector<Kernel> m_kernels;
    std::vector<std::pair<std::int64_t, std::size_t>> m_correlations; ///< With the kernel's index.
    std::unique_ptr<Spool<Call>> m_calls;
    std::vector<Wait> m_waits;
    std::vector<NewSlice> m_communicators;
    HashMap<std::tuple<LabelId, TrackId, std::int64_t, std::uint32_t, Role, std::uint32_t>, std::uint32_t>
        m_specs;
    HashMap<TextId, std::int64_t> m_streams; ///< By core.
    std::string m_firstDevice;               ///< The streams of any other are named with their device.
};

} // namespace stepscope

#include "importers/pytorch/kineto_dialect.h"

#include "importers/pytorch/kineto_collectives.h"
#include "importers/pytorch/kineto_memory.h"
#include "importers/pytorch/torch_names.h"
#include "model/analysis/kernel_names.h"
#include "model/core/decimal.h"
#include "model/core/hash_map.h"
#include "model/core/large_vector.h"
#include "model/store/spool.h"

namespace stepscope {
namespace {

bool isRuntimeCategory(std::string_view category)
{
    return isOneOf(category,
                   {"cuda_runtime", "Runtime", "cuda_driver", "mtia_runtime", "xpu_runtime", "xpu_driver"});
}

/// The role of a label that is not a host operator, annotation or frame.
Role roleOfLabel(const Label& label)
{
    const std::string_view name = label.name;
    if (isOneOf(label.category, {"kernel", "Kernel"}))
        return name.starts_with("nccl") || name.starts_with("rccl") ? Role::Communication : Role::Compute;
    if (isOneOf(label.category, {"gpu_memcpy", "Memcpy", "gpu_memset", "Memset"}))
        return Role::Copy;
    if (label.category == "mtia_ccp_events") {
        if (isOneOf(name, {"event_record", "event_wait"}))
            return Role::DeviceWait;
        if (name.starts_with("dma"))
            return Role::Copy;
        return name.starts_with("hccl") ? Role::Communication : Role::Compute;
    }
    if (isRuntimeCategory(label.category)) {
        const bool blocks = contains(lowerCase(name), "synchronize") ||
                            isOneOf(name, {"cudaMemcpy", "hipMemcpy", "hipMemcpyWithStream"});
        return blocks ? Role::HostWait : Role::RuntimeCall;
    }
    if (label.category == "cuda_sync")
        return Role::DeviceWait;
    if (label.category == "gpu_user_annotation")
        return Role::Annotation;
    const bool isMark =
        label.category == "Trace" || name.starts_with("Iteration Start: ") || name == "Record Window End";
    return isMark ? Role::Bookkeeping : Role::Unknown;
}

bool isKinetos(Label label, Role role)
{
    return !label.name.empty() &&
           ((role != Role::Unknown && role != Role::Bookkeeping) || describeTorchHostLabel(label));
}

bool isDeviceWork(Role role)
{
    return role == Role::Compute || role == Role::Communication || role == Role::Copy;
}

std::uint32_t traitsOf(std::string_view name, Role role)
{
    if (role == Role::Communication)
        return contains(name, "SendRecv") ? PointToPoint : 0U;
    if (role == Role::Copy)
        return (contains(name, "HtoD") ? HostToDevice : 0U) | (contains(name, "DtoH") ? DeviceToHost : 0U);
    return contains(name, "nchwToNhwc") || contains(name, "nhwcToNchw") ? Converts : 0U;
}

struct Launch {
    std::int64_t correlation = 0;
    TimeSpan call;
    TrackId track = 0;

    static std::uint32_t partition() { return 0; }
    bool operator<(const Launch& other) const
    {
        return correlation != other.correlation ? correlation < other.correlation
                                                : std::tie(call.begin, call.end, track) <
                                                      std::tie(other.call.begin, other.call.end, other.track);
    }
};

class KinetoDialect final : public TraceDialect {
public:
    explicit KinetoDialect(RankWriter& writer) : m_launches(std::make_unique<Spool<Launch>>(writer.context()))
    {
    }

    std::vector<std::string_view> argumentKeys() const override
    {
        std::vector<std::string_view> keys{"correlation", "stream", "device"};
        KinetoCollectives::addArgumentKeys(keys);
        KinetoMemory::addArgumentKeys(keys);
        return keys;
    }

    bool watches(const Label& label) override
    {
        m_roles.push_back(roleOfLabel(label));
        m_hasOwnLabel = m_hasOwnLabel || isKinetos(label, m_roles.back());
        return isDeviceWork(m_roles.back()) || isRuntimeCategory(label.category) ||
               TorchSteps::marksStep(label) || KinetoCollectives::isCall(label) ||
               KinetoMemory::isEvent(label);
    }

    void observe(TraceEvent& event, RankWriter& writer) override
    {
        const Label label = writer.labels().at(event.label);
        if (event.phase != 'X') {
            if (KinetoMemory::isEvent(label))
                m_memory.observe(event);
            return;
        }
        const Role role = m_roles[event.label];
        if (role == Role::Communication || (role == Role::Unknown && KinetoCollectives::isCall(label)))
            m_collectives.observe(event, label, role == Role::Communication);
        const auto correlation = event.integerArgument("correlation");
        if (isDeviceWork(role)) {
            if (correlation)
                appendLarge(m_correlations, {*correlation, m_kernels.size()});
            appendLarge(m_kernels, {.start = event.start,
                                    .duration = event.duration,
                                    .id = event.id,
                                    .spec = specOf(event, writer),
                                    .track = event.track});
        } else if (role != Role::RuntimeCall && role != Role::HostWait) {
            m_steps.observe(event, label);
        } else if (correlation) {
            m_launches->add({*correlation, {event.start, event.start + event.duration}, event.track});
        }
    }

    bool claim(RankWriter& writer) override
    {
        if (!m_hasOwnLabel)
            return false;
        writer.labels().describeAll([](Label& label) {
            if (!describeTorchHostLabel(label))
                label.role = roleOfLabel(label);
        });
        writer.summary().source = "pytorch";
        if (!m_kernelsByDevice.empty())
            writer.summary().device = std::ranges::max_element(m_kernelsByDevice, {}, [](const auto& entry) {
                                          return entry.second;
                                      })->first;
        m_steps.addTo(writer);
        m_collectives.readHeader(writer);
        m_memory.addTo(writer);
        return true;
    }

    void complete(RankWriter& writer) override
    {
        findLaunches(writer);
        m_collectives.finish(m_kernels, writer);
        writer.addKernels(std::move(m_kernels));
    }

private:
    std::uint32_t specOf(const TraceEvent& event, RankWriter& writer)
    {
        const auto stream = event.integerArgument("stream");
        // One kernel carries both sends and receives. Track ids leave the top bit of their half free.
        const bool receives =
            m_roles[event.label] == Role::Communication && event.argument("Collective name") == "recv";
        const auto [known, isNew] = m_specs.try_emplace(
            {std::uint64_t(event.label) << 32 | std::uint64_t(receives) << 31 | event.track,
             stream.value_or(-1)});
        if (!isNew)
            return known->second;
        const Track& track = writer.tracks().all[event.track];
        const auto stated = event.integerArgument("device");
        const std::string device =
            stated
                ? std::to_string(*stated)
                : std::string(event.argument("device").value_or(writer.tracks().processes[track.process].id));
        if (const auto number = parseInteger(device))
            ++m_kernelsByDevice[int(*number)];
        const std::string streamName = "stream " + (stream ? std::to_string(*stream) : track.thread);
        const std::string core = "device " + device + ' ' + streamName;
        if (m_specs.size() == 1)
            m_firstDevice = device;
        const std::string_view name = writer.labels().at(event.label).name;
        const Role role = m_roles[event.label];
        return known->second = writer.kernelSpec(
                   {.name = writer.kernelText(name),
                    .type = writer.kernelText(shortKernelName(name)),
                    .core = writer.kernelText(core),
                    .stream = writer.kernelText(device == m_firstDevice ? streamName : core),
                    .kind = role == Role::Compute
                                ? KernelClass::Compute
                                : (role == Role::Copy ? KernelClass::Copy : KernelClass::Communication),
                    .traits = traitsOf(name, role) | (receives ? Receives : 0U)});
    }

    /// Device work belongs to the step of the call that shares its correlation, whenever it runs.
    void findLaunches(RankWriter& writer)
    {
        m_launches->seal();
        sortNearlySorted(std::span(m_correlations));
        auto next = m_correlations.begin();
        m_launches->forEach(0, [&](const Launch& launch) {
            for (; next != m_correlations.end() && next->first <= launch.correlation; ++next) {
                if (next->first < launch.correlation)
                    continue;
                Kernel& kernel = m_kernels[next->second];
                kernel.launchStart = launch.call.begin;
                kernel.launchEnd = launch.call.end;
                kernel.launchTrack = launch.track;
                kernel.step = writer.stepAt(launch.call.begin);
            }
        });
        m_launches.reset();
    }

    std::vector<Role> m_roles; ///< By label.
    bool m_hasOwnLabel = false;
    std::string m_firstDevice; ///< The streams of any other are named with their device.
    TorchSteps m_steps;
    KinetoCollectives m_collectives;
    KinetoMemory m_memory;
    std::vector<Kernel> m_kernels;
    std::vector<std::pair<std::int64_t, std::size_t>> m_correlations; ///< With the kernel's index.
    std::unique_ptr<Spool<Launch>> m_launches;
    HashMap<std::pair<std::uint64_t, std::int64_t>, std::uint32_t> m_specs; ///< By label, track and stream.
    std::map<int, std::size_t> m_kernelsByDevice;                           ///< How many distinct ones.
};

} // namespace

std::unique_ptr<TraceDialect> kinetoDialect(RankWriter& writer)
{
    return std::make_unique<KinetoDialect>(writer);
}

} // namespace stepscope

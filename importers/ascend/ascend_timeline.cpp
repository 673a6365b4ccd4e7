#include "importers/ascend/ascend_timeline.h"

#include "importers/ascend/ascend_kernels.h"
#include "importers/ascend/hccl_summary.h"
#include "model/core/decimal.h"
#include "model/core/hash_map.h"
#include "model/core/large_vector.h"
#include "model/core/parallel.h"
#include "model/core/sorting.h"
#include "model/rank/device/idle_time.h"

namespace stepscope {
namespace {

// The table is cut to nanoseconds and the timeline rounded, so they differ this much.
constexpr Nanos kJoinSlack = 2;
constexpr std::string_view kCommunicationCore = "HCCL";

Role roleOfTask(std::string_view type)
{
    if (type.starts_with("AI_") || type.starts_with("MIX_") || type.starts_with("KERNEL_") ||
        isOneOf(type, {"DSA_SQE", "FFTS_PLUS", "DVPP"}))
        return Role::Compute;
    if (type == "COMMUNICATION")
        return Role::Communication;
    return type.contains("DMA") || type.contains("MEMCPY") ? Role::Copy : Role::DeviceWait;
}

void describeLabel(Label& label, Role taskRole)
{
    if (describeTorchHostLabel(label))
        return;
    if (taskRole != Role::Unknown)
        label.role =
            taskRole == Role::Compute && isFusedExchange(label.name) ? Role::Communication : taskRole;
    else if (isOneOf(label.category, {"enqueue", "dequeue"}))
        label.role = Role::RuntimeCall;
    else if (label.name.starts_with("AscendCL@aclrtSynchronize"))
        label.role = Role::HostWait;
}

/// Process ids are packed with it, except in msprof's 2023 layout.
std::optional<int> deviceOf(const Process& process)
{
    constexpr std::int64_t kFirstPackedId = 1024;
    constexpr std::int64_t kDeviceMask = 31;
    const auto packed = parseInteger(process.id);
    return packed >= kFirstPackedId ? std::optional(int(*packed & kDeviceMask)) : std::nullopt;
}

bool isLaunchFlow(std::string_view category)
{
    return category == "async_npu" || category == "HostToDevice";
}

Role roleOfOverlapThread(std::string_view name)
{
    if (name == "Computing")
        return Role::Compute;
    return name == "Free" ? Role::Free : Role::Communication;
}

/// Finds items by their start, in a list that is sorted by it. Quickest for rising times.
template <typename Item>
class NearFinder {
public:
    explicit NearFinder(const std::vector<Item>& items) : m_items(items) {}

    /// The first item within the slack of `time` that passes the test.
    template <typename Test>
    const Item* find(Nanos time, const Test& test)
    {
        const Nanos earliest = std::max(time, kNoTime + kJoinSlack) - kJoinSlack;
        m_last = lowerBoundNear(m_items, m_last, earliest, &Item::start);
        auto item = m_items.begin() + m_last;
        for (int tried = 0; item != m_items.end() && item->start - kJoinSlack <= time && tried < 64;
             ++item, ++tried) {
            if (test(*item))
                return &*item;
        }
        return nullptr;
    }

private:
    std::span<const Item> m_items;
    std::size_t m_last = 0;
};

} // namespace

std::vector<std::string_view> AscendTimeline::argumentKeys() const
{
    return {"Task Type", "src rank", "dst rank", "size(Byte)", "link type", "count", "data_type"};
}

bool AscendTimeline::watches(const Label& label)
{
    return label.category.empty() || TorchSteps::marksStep(label) ||
           (!m_otherDevices.empty() && isLaunchFlow(label.category));
}

/// The runtime's calls, named LEVEL@CALL, serve all devices.
bool AscendTimeline::isOfOtherDevice(const TraceEvent& event, RankWriter& writer) const
{
    const Label label = writer.labels().at(event.label);
    const Process& process = writer.tracks().processes[writer.tracks().all[event.track].process];
    return event.phase != 's' && !label.name.contains('@') && !TorchSteps::marksStep(label) &&
           std::ranges::contains(m_otherDevices, deviceOf(process));
}

void AscendTimeline::observeCommunication(const TraceEvent& event, const Label& label)
{
    if (const auto type = event.argument("data_type"))
        m_hccl.addOperation(event.track, event.start, event.integerArgument("count"), *type);
    else if (HcclLog::matters(label.name))
        m_hccl.addTask(
            {event.start, event.duration, event.integerArgument("size(Byte)").value_or(0), event.track},
            label.name, event.integerArgument("src rank"), event.integerArgument("dst rank"),
            event.argument("link type").value_or(""));
}

void AscendTimeline::observe(TraceEvent& event, RankWriter& writer)
{
    if (!m_otherDevices.empty() && isOfOtherDevice(event, writer))
        event.phase = 0;
    if (event.phase == 'C' && event.arguments.size() > 1 && event.argument("acc_id"))
        event.seriesKey = "acc_id";
    if (event.phase != 'X')
        return;
    const Label label = writer.labels().at(event.label);
    const auto type = event.argument("Task Type");
    if (!type && !event.arguments.empty())
        observeCommunication(event, label);
    addSlice({event.start, event.duration, event.id, event.label, event.track}, label, type);
}

void AscendTimeline::addSlice(const NewSlice& slice, const Label& label,
                              std::optional<std::string_view> taskType)
{
    if (taskType) {
        m_taskRoles.resize(std::max<std::size_t>(m_taskRoles.size(), slice.label + 1));
        m_taskRoles[slice.label] = roleOfTask(*taskType);
    } else {
        m_steps.observe(slice, label);
    }
    // Operations are told by their track, whose name may come later; the tasks on planes have no such names.
    const bool mayCommunicate = !taskType && label.category.empty() && !label.name.contains('@') &&
                                !isOneOf(label.name, {"Computing", "Free", "Notify_Wait", "Notify_Record",
                                                      "Memcpy", "Reduce_Inline"});
    if (mayCommunicate || (taskType && m_taskRoles[slice.label] == Role::Compute))
        appendLarge(m_tasks, {slice.start, slice.duration, slice.id, m_iteration, slice.label, slice.track,
                              m_cores.intern(taskType.value_or(kCommunicationCore))});
}

bool AscendTimeline::claim(RankWriter& writer)
{
    const auto isAscends = [](const Process& process) {
        return isOneOf(process.name, {"Ascend Hardware", "CANN", "Overlap Analysis"});
    };
    if (!m_isAscend && std::ranges::none_of(writer.tracks().processes, isAscends))
        return false;
    for (LabelId id = 0; id < writer.labels().size(); ++id)
        writer.labels().describe(id, [&](Label& label) {
            describeLabel(label, id < m_taskRoles.size() ? m_taskRoles[id] : Role::Unknown);
        });
    describeTracks(writer);
    m_steps.addTo(writer);
    nameIterations(writer);
    writer.summary().windowsSpanKernels = true;

    if (writer.summary().source.empty())
        writer.summary().source = "ascend";
    return true;
}

void AscendTimeline::describeTracks(RankWriter& writer)
{
    m_operationTracks.clear();
    for (TrackId id = 0; id < writer.tracks().all.size(); ++id) {
        Track& track = writer.tracks().all[id];
        const Process& process = writer.tracks().processes[track.process];
        if (process.name == "CANN") {
            track.role = Role::RuntimeCall;
        } else if (process.name == "Overlap Analysis") {
            track.role = roleOfOverlapThread(track.name);
            track.derived = true;
        } else if (isOneOf(process.name, {"HCCL", "Communication"})) {
            track.role = Role::Communication;
            if (track.name.contains("Communication"))
                m_operationTracks.push_back(id);
        } else if (process.name == "Ascend Hardware" && !writer.summary().device) {
            writer.summary().device = deviceOf(process);
        }
    }
}

void AscendTimeline::observeArrow(const Arrow& arrow, RankWriter& writer)
{
    const std::string_view category = writer.labels().at(arrow.category).category;
    if (isLaunchFlow(category))
        appendLarge(category == "async_npu" ? m_operatorLaunches : m_runtimeLaunches,
                    {arrow.toTime, arrow.fromTime, arrow.toTrack, arrow.fromTrack});
}

void AscendTimeline::sortTasks()
{
    const std::uint32_t communication = m_cores.intern(kCommunicationCore);
    std::erase_if(m_tasks, [&](const Task& task) {
        return task.core == communication && !std::ranges::binary_search(m_operationTracks, task.track);
    });
    sortNearlySorted(std::span(m_tasks), [](const Task& left, const Task& right) {
        return std::tie(left.start, left.id) < std::tie(right.start, right.id);
    });
}

void AscendTimeline::findLaunches(std::span<Kernel> kernels, RankWriter& writer)
{
    const std::array lists{&m_runtimeLaunches, &m_operatorLaunches};
    parallelFor(lists.size(), writer.context().threads, [&](std::size_t index, int) {
        sortNearlySorted(std::span(*lists[index]), [](const Launch& left, const Launch& right) {
            return std::tie(left.start, left.call, left.callTrack) <
                   std::tie(right.start, right.call, right.callTrack);
        });
    });

    NearFinder byRuntime(m_runtimeLaunches);
    NearFinder byOperator(m_operatorLaunches);
    for (Kernel& kernel : kernels) {
        const auto isOwn = [&](const Launch& each) {
            return kernel.track == kNoTrack || kernel.track == each.track;
        };
        const Launch* queued = byRuntime.find(kernel.start, isOwn);
        if (queued) {
            kernel.queued = queued->call;
            kernel.queuedTrack = queued->callTrack;
        }
        const Launch* called = byOperator.find(kernel.start, isOwn);
        if (const Launch* launch = called ? called : queued) {
            kernel.launchStart = launch->call;
            kernel.launchTrack = launch->callTrack;
        }
    }
    m_runtimeLaunches = std::vector<Launch>();
    m_operatorLaunches = std::vector<Launch>();
}

void AscendTimeline::link(std::span<Kernel> kernels, RankWriter& writer)
{
    sortTasks();
    NearFinder tasks(m_tasks);
    for (Kernel& kernel : kernels) {
        if (kernel.track != kNoTrack)
            continue;
        const KernelSpec& spec = writer.kernelTable().specOf(kernel);
        const bool communicates =
            spec.kind == KernelClass::Communication && (spec.traits & OnComputeCore) == 0;
        const Task* task = tasks.find(kernel.start, [&](const Task& each) {
            return (m_cores[each.core] == kCommunicationCore) == communicates &&
                   std::abs(each.duration - kernel.duration) <= 10 * kJoinSlack;
        });
        if (task) {
            kernel.track = task->track;
            kernel.row = std::exchange(kernel.id, task->id);
        }
    }
    m_tasks = std::vector<Task>();
    findLaunches(kernels, writer);
}

void AscendTimeline::complete(RankWriter& writer)
{
    const std::size_t first = writer.kernelTable().kernels.size();
    addKernelsOfSlices(writer);
    m_hccl.finish(std::span(writer.kernelTable().kernels).subspan(first), {}, writer);
}

void AscendTimeline::addKernelsOfSlices(RankWriter& writer)
{
    sortTasks();
    std::vector<Kernel> kernels;
    reserveLarge(kernels, m_tasks.size());
    HashMap<std::pair<std::uint64_t, std::uint32_t>, std::uint32_t> specs;
    for (const Task& task : m_tasks) {
        const auto [known, isNew] =
            specs.try_emplace({std::uint64_t(task.label) << 32 | task.track, task.core});
        if (isNew) {
            KernelSpec spec =
                ascendKernelSpec(writer, writer.labels().at(task.label).name, {}, m_cores[task.core]);
            spec.stream = writer.kernelText(lowerCase(writer.tracks().all[task.track].title()));
            known->second = writer.kernelSpec(spec);
        }
        kernels.push_back({.start = task.start,
                           .duration = task.duration,
                           .step = task.iteration,
                           .id = task.id,
                           .spec = known->second,
                           .track = task.track});
    }
    m_tasks = std::vector<Task>();
    findLaunches(kernels, writer);

    writer.addKernels(std::move(kernels));
}

} // namespace stepscope

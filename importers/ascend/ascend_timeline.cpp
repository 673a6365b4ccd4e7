#include "importers/ascend/ascend_timeline.h"

#include "importers/ascend/ascend_kernels.h"
#include "importers/ascend/hccl_summary.h"
#include "model/analysis/idle_time.h"
#include "model/core/decimal.h"
#include "model/core/hash_map.h"

#include <boost/sort/pdqsort/pdqsort.hpp>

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
    return contains(type, "DMA") || contains(type, "MEMCPY") ? Role::Copy : Role::DeviceWait;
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

/// The first item within the slack of `time` that passes the test.
template <typename Item, typename TimeOf, typename Test>
const Item* findNear(const std::vector<Item>& items, Nanos time, const TimeOf& timeOf, const Test& test)
{
    auto item =
        std::ranges::lower_bound(items, std::max(time, kNoTime + kJoinSlack) - kJoinSlack, {}, timeOf);
    for (int tried = 0; item != items.end() && timeOf(*item) - kJoinSlack <= time && tried < 64;
         ++item, ++tried) {
        if (test(*item))
            return &*item;
    }
    return nullptr;
}

} // namespace

std::vector<std::string_view> AscendTimeline::argumentKeys() const
{
    return {"Task Type", "src rank", "dst rank", "size(Byte)", "link type", "count", "data_type"};
}

bool AscendTimeline::watches(const Label& label)
{
    m_taskRoles.push_back(Role::Unknown);
    return label.category.empty() || TorchSteps::marksStep(label) ||
           (!m_otherDevices.empty() && isLaunchFlow(label.category));
}

/// The runtime's calls, named LEVEL@CALL, serve all devices.
bool AscendTimeline::isOfOtherDevice(const TraceEvent& event, RankWriter& writer) const
{
    const Label& label = writer.labels()[event.label];
    const Process& process = writer.tracks().processes[writer.tracks().all[event.track].process];
    return event.phase != 's' && !contains(label.name, "@") && !TorchSteps::marksStep(label) &&
           std::ranges::count(m_otherDevices, deviceOf(process)) > 0;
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
    const Label& label = writer.labels()[event.label];
    const auto type = event.argument("Task Type");
    if (type)
        m_taskRoles[event.label] = roleOfTask(*type);
    else
        m_steps.observe(event, label);
    if (!type && !event.arguments.empty())
        observeCommunication(event, label);
    // Operations are told by their track, whose name may come later; the tasks on planes have no such names.
    const bool mayCommunicate = !type && label.category.empty() && !contains(label.name, "@") &&
                                !isOneOf(label.name, {"Computing", "Free", "Notify_Wait", "Notify_Record",
                                                      "Memcpy", "Reduce_Inline"});
    if (mayCommunicate || (type && m_taskRoles[event.label] == Role::Compute))
        m_tasks.push_back({event.start, event.duration, event.id, m_iteration, event.label, event.track,
                           m_cores.intern(type.value_or(kCommunicationCore))});
}

bool AscendTimeline::claim(RankWriter& writer)
{
    const auto isAscends = [](const Process& process) {
        return isOneOf(process.name, {"Ascend Hardware", "CANN", "Overlap Analysis"});
    };
    if (!m_isAscend && std::ranges::none_of(writer.tracks().processes, isAscends))
        return false;
    for (LabelId id = 0; id < writer.labels().size(); ++id) {
        Label& label = writer.labels()[id];
        if (describeTorchHostLabel(label))
            continue;
        if (id < m_taskRoles.size() && m_taskRoles[id] != Role::Unknown)
            label.role = m_taskRoles[id];
        else if (isOneOf(label.category, {"enqueue", "dequeue"}))
            label.role = Role::RuntimeCall;
        else if (label.name.starts_with("AscendCL@aclrtSynchronize"))
            label.role = Role::HostWait;
    }
    describeTracks(writer);
    m_steps.addTo(writer);
    writer.stepWindow = StepWindow::Kernels;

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
            if (contains(track.name, "Communication"))
                m_operationTracks.push_back(id);
        } else if (process.name == "Ascend Hardware" && !writer.summary().device) {
            writer.summary().device = deviceOf(process);
        }
    }
}

void AscendTimeline::observeArrow(const Arrow& arrow, RankWriter& writer)
{
    const std::string_view category = writer.labels()[arrow.category].category;
    if (isLaunchFlow(category))
        m_launches.push_back({arrow, category == "async_npu"});
}

void AscendTimeline::sortTasks()
{
    const std::uint32_t communication = m_cores.intern(kCommunicationCore);
    std::erase_if(m_tasks, [&](const Task& task) {
        return task.core == communication && !std::ranges::binary_search(m_operationTracks, task.track);
    });
    boost::sort::pdqsort(m_tasks.begin(), m_tasks.end(), [](const Task& left, const Task& right) {
        return std::tie(left.start, left.id) < std::tie(right.start, right.id);
    });
    boost::sort::pdqsort(m_launches.begin(), m_launches.end(), [](const Launch& left, const Launch& right) {
        return std::tie(left.arrow.toTime, left.arrow.fromTime, left.arrow.fromTrack) <
               std::tie(right.arrow.toTime, right.arrow.fromTime, right.arrow.fromTrack);
    });
}

void AscendTimeline::findLaunch(Kernel& kernel, DeferredLaunches& deferred) const
{
    for (const bool wantsFramework : {false, true}) {
        const Launch* launch = findNear(
            m_launches, kernel.start, [](const Launch& each) { return each.arrow.toTime; },
            [&](const Launch& each) {
                return each.isFramework == wantsFramework &&
                       (kernel.track == kNoTrack || kernel.track == each.arrow.toTrack);
            });
        if (launch) {
            kernel.launchStart = launch->arrow.fromTime;
            kernel.launchTrack = launch->arrow.fromTrack;
            if (!wantsFramework)
                deferred.calls.push_back({kernel.start, launch->arrow.fromTime});
        }
    }
}

void AscendTimeline::link(std::span<Kernel> kernels, bool assignSteps, RankWriter& writer)
{
    sortTasks();
    auto& deferred = writer.shared<DeferredLaunches>();
    for (Kernel& kernel : kernels) {
        const bool communicates = writer.kernelTable().specOf(kernel).kind == KernelClass::Communication;
        const Task* task = findNear(m_tasks, kernel.start, std::mem_fn(&Task::start), [&](const Task& each) {
            return (m_cores[each.core] == kCommunicationCore) == communicates &&
                   std::abs(each.duration - kernel.duration) <= 10 * kJoinSlack;
        });
        if (task && kernel.track == kNoTrack)
            kernel.track = task->track;
        findLaunch(kernel, deferred);
        if (assignSteps)
            kernel.step = writer.stepAt(kernel.launchStart == kNoTime ? kernel.start : kernel.launchStart);
    }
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
    auto& deferred = writer.shared<DeferredLaunches>();
    std::vector<Kernel> kernels;
    kernels.reserve(m_tasks.size());
    HashMap<std::pair<std::uint64_t, std::uint32_t>, std::uint32_t> specs;
    for (const Task& task : m_tasks) {
        const auto [known, isNew] =
            specs.try_emplace({std::uint64_t(task.label) << 32 | task.track, task.core});
        if (isNew) {
            KernelSpec spec =
                ascendKernelSpec(writer, writer.labels()[task.label].name, {}, m_cores[task.core]);
            spec.stream = writer.kernelText(lowerCase(writer.tracks().all[task.track].title()));
            known->second = writer.kernelSpec(spec);
        }
        Kernel& kernel = kernels.emplace_back(Kernel{.start = task.start,
                                                     .duration = task.duration,
                                                     .id = task.id,
                                                     .spec = known->second,
                                                     .track = task.track});
        findLaunch(kernel, deferred);
        kernel.step = task.iteration != kNoStep
                          ? task.iteration
                          : writer.stepAt(kernel.launchStart == kNoTime ? kernel.start : kernel.launchStart);
    }
    writer.addKernels(std::move(kernels));
}

} // namespace stepscope

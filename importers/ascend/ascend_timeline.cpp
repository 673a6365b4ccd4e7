#include "importers/ascend/ascend_timeline.h"

#include "importers/ascend/ascend_kernels.h"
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

bool AscendTimeline::watches(const Label& label)
{
    m_taskRoles.push_back(Role::Unknown);
    return label.category.empty() || TorchSteps::marksStep(label);
}

void AscendTimeline::observe(TraceEvent& event, RankWriter& writer)
{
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
    // Operations are told by their track, whose name may come later; the tasks on planes have no such names.
    const bool mayCommunicate = !type && label.category.empty() && !contains(label.name, "@") &&
                                !isOneOf(label.name, {"Computing", "Free", "Notify_Wait", "Notify_Record",
                                                      "Memcpy", "Reduce_Inline"});
    if (mayCommunicate || (type && m_taskRoles[event.label] == Role::Compute))
        m_tasks.push_back({event.start, event.duration, event.id, event.label, event.track,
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
    constexpr std::int64_t kFirstPackedId = 1024;
    constexpr std::int64_t kDeviceMask = 31;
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
        } else if (const auto packed = parseInteger(process.id);
                   process.name == "Ascend Hardware" && packed >= kFirstPackedId) {
            writer.summary().device = writer.summary().device.value_or(int(*packed & kDeviceMask));
        }
    }
}

void AscendTimeline::observeArrow(const Arrow& arrow, RankWriter& writer)
{
    const std::string_view category = writer.labels()[arrow.category].category;
    if (category == "async_npu" || category == "HostToDevice")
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

void AscendTimeline::findLaunch(Kernel& kernel) const
{
    for (const bool wantsFramework : {true, false}) {
        const Launch* launch = findNear(
            m_launches, kernel.start, [](const Launch& each) { return each.arrow.toTime; },
            [&](const Launch& each) {
                return each.isFramework == wantsFramework &&
                       (kernel.track == kNoTrack || kernel.track == each.arrow.toTrack);
            });
        if (launch) {
            kernel.launchStart = launch->arrow.fromTime;
            kernel.launchTrack = launch->arrow.fromTrack;
            return;
        }
    }
}

void AscendTimeline::link(std::span<Kernel> kernels, bool assignSteps, RankWriter& writer)
{
    sortTasks();
    for (Kernel& kernel : kernels) {
        const bool communicates = writer.kernelTable().specOf(kernel).kind == KernelClass::Communication;
        const Task* task = findNear(m_tasks, kernel.start, std::mem_fn(&Task::start), [&](const Task& each) {
            return (m_cores[each.core] == kCommunicationCore) == communicates &&
                   std::abs(each.duration - kernel.duration) <= 10 * kJoinSlack;
        });
        if (task && kernel.track == kNoTrack)
            kernel.track = task->track;
        findLaunch(kernel);
        if (assignSteps)
            kernel.step = writer.stepAt(kernel.launchStart == kNoTime ? kernel.start : kernel.launchStart);
    }
}

void AscendTimeline::complete(RankWriter& writer)
{
    sortTasks();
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
        findLaunch(kernel);
        kernel.step = writer.stepAt(kernel.launchStart == kNoTime ? kernel.start : kernel.launchStart);
    }
    writer.addKernels(std::move(kernels));
}

} // namespace stepscope

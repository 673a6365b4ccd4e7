#include "importers/mxnet/mxnet_dialect.h"

#include "model/core/decimal.h"
#include "model/rank/device/host_kernels.h"
#include "model/rank/memory/memory.h"

#include <algorithm>
#include <map>

namespace stepscope {
namespace {

constexpr std::string_view kApiCategory = "MXNET_C_API";
constexpr std::string_view kStorageCategory = "Device Storage";
constexpr std::string_view kMemoryPrefix = "Memory: ";

bool isOperator(std::string_view category)
{
    return category == "operator" || category == "Custom Operator";
}

bool isFrame(std::string_view category)
{
    return category.ends_with(",frame");
}

/// No other producer writes these.
bool isOwnCategory(std::string_view category)
{
    return category == kApiCategory || category == kStorageCategory || category.ends_with(",instant_marker");
}

/// Shapes and attributes are glued to the name.
std::string_view withoutAttributes(std::string_view name)
{
    return name.substr(0, std::min({name.find("in: ["), name.find("out: ["), name.find(" (")}));
}

Phase phaseOf(std::string_view name)
{
    // These gradients of a loss read nothing from the forward pass, so the engine may run them before it.
    if (isOneOf(name, {"_backward_mean", "_backward_sum", "_backward_mul_scalar", "_backward_div_scalar",
                       "_backward_pick", "_backward_copy", "_backward_reshape"}))
        return Phase::None;
    if (name.starts_with("_backward_") || name.contains("::_backward"))
        return Phase::Backward;
    if (name.ends_with("_update") || name.contains("_update_phase"))
        return Phase::Optimizer;
    // The engine's chores, transfers and the batching of input belong to no phase.
    const bool isChore = name.starts_with("Copy") || name.starts_with("SyncCopy") ||
                         name.starts_with("_image_") || name.starts_with("_zeros") ||
                         name.starts_with("KVStore") ||
                         isOneOf(name, {"DeleteVariable", "DeleteOperator", "WaitForVar", "SetValueOp",
                                        "stack", "ResourceParallelRandomSetSeed"});
    return isChore ? Phase::None : Phase::Forward;
}

void describe(Label& label)
{
    if (isOperator(label.category)) {
        const std::string_view name = withoutAttributes(label.name);
        label.role = Role::HostOperator;
        label.phase = phaseOf(name);
        if (!name.empty())
            label.group = name;
    } else if (label.category == kApiCategory) {
        const bool blocks =
            label.name.starts_with("MXNDArrayWait") || label.name.starts_with("MXNDArraySyncCopy");
        label.role = blocks ? Role::HostWait : Role::RuntimeCall;
    } else {
        label.role = Role::Annotation;
    }
}

class MxnetDialect final : public TraceDialect {
public:
    /// Operators come first in a dump, so from then on the domains that users name are watched too.
    bool watches(const Label& label) override
    {
        m_hasOwnCategory = m_hasOwnCategory || isOwnCategory(label.category);
        m_isLikely = m_isLikely || m_hasOwnCategory || isOperator(label.category) || isFrame(label.category);
        return m_isLikely;
    }

    void observe(TraceEvent& event, RankWriter& writer) override
    {
        if (!isMxnet(writer))
            return;
        const Label label = writer.labels().at(event.label);
        if (event.phase == '(' || event.phase == ')') {
            event.phase = event.phase == '(' ? 'B' : 'E';
        } else if (event.phase == 'n' && event.key == 0) {
            event.phase = 'i';
        } else if (event.phase == 'C' && label.category == kStorageCategory &&
                   label.name.starts_with(kMemoryPrefix)) {
            addMemoryLevel(event, label.name.substr(kMemoryPrefix.size()), writer);
        } else if (event.phase == 'X' && (event.flags & Unfinished) != 0) {
            setAside(event, writer);
        } else if (event.phase == 'X' && isFrame(label.category)) {
            m_frames[event.label].push_back({event.start, event.start + event.duration});
        }
    }

    bool claim(RankWriter& writer) override
    {
        if (!isMxnet(writer))
            return false;
        writer.summary().source = "mxnet";
        writer.labels().describeAll(describe);
        for (LabelId id = 0; id < writer.labels().size(); ++id) {
            if (writer.labels().at(id).name.starts_with("CopyCPU2GPU"))
                writer.shared<UploadLabels>().all.insert(id);
        }
        for (Track& track : writer.tracks().all) {
            // Each operator is written a second time, as an async pair.
            if (track.kind == TrackKind::Async && isOperator(track.category))
                track.derived = true;
        }
        addSteps(writer);
        return true;
    }

private:
    /// A second dump to the same file lacks the devices' names.
    bool isMxnet(RankWriter& writer)
    {
        const std::vector<Process>& processes = writer.tracks().processes;
        for (; m_processesSeen < processes.size(); ++m_processesSeen)
            m_hasDevices =
                m_hasDevices || isOneOf(processes[m_processesSeen].name, {"cpu pinned/", "cpu shared/"});
        return m_hasDevices || m_hasOwnCategory;
    }

    /// A begin whose end was cut off stays on the timeline, and out of the totals.
    static void setAside(TraceEvent& event, RankWriter& writer)
    {
        const Track original = writer.tracks().all[event.track];
        event.track = writer.track(original.process, original.thread, TrackKind::Async, "unfinished");
        writer.tracks().all[event.track].derived = true;
    }

    static void addMemoryLevel(const TraceEvent& event, std::string_view device, RankWriter& writer)
    {
        if (const auto bytes =
                event.arguments.empty() ? std::nullopt : parseScaled(event.arguments.front().value, 0))
            writer.shared<MemoryDraft>().device(device).curves.levels.push_back({event.start, *bytes});
    }

    /// Of frames with several names, such as epochs and batches, the most frequent are the steps.
    void addSteps(RankWriter& writer)
    {
        const auto steps =
            std::ranges::max_element(m_frames, {}, [](const auto& frames) { return frames.second.size(); });
        if (steps == m_frames.end())
            return;
        writer.labels().traits[steps->first].phase = Phase::Step;
        std::ranges::sort(steps->second, {}, &TimeSpan::begin);
        StepNumber number = 0;
        for (const TimeSpan frame : steps->second)
            writer.addStep(++number, frame);
    }

    bool m_isLikely = false;
    bool m_hasOwnCategory = false;
    bool m_hasDevices = false;
    std::size_t m_processesSeen = 0;
    std::map<LabelId, std::vector<TimeSpan>> m_frames;
};

} // namespace

std::unique_ptr<TraceDialect> mxnetDialect()
{
    return std::make_unique<MxnetDialect>();
}

} // namespace stepscope

#include "model/rank/summaries.h"

#include "model/core/hash_map.h"
#include "model/core/parallel.h"
#include "model/rank/communication/operations.h"
#include "model/rank/device/host_kernels.h"
#include "model/rank/device/idle_time.h"
#include "model/rank/device/slowdowns.h"
#include "model/rank/efficiency/fusion.h"
#include "model/rank/graph/build_graph.h"
#include "model/rank/links/links.h"
#include "model/rank/memory/components.h"
#include "model/rank/memory/memory.h"
#include "model/rank/operators/kernel_call_totals.h"
#include "model/rank/reported/missing_parts.h"
#include "model/rank/reported/timeline_figures.h"
#include "model/rank/steps/counted_steps.h"
#include "model/rank/steps/inferred_steps.h"
#include "model/rank/steps/kernel_steps.h"
#include "model/rank/steps/step_measures.h"
#include "model/rank/steps/step_phases.h"
#include "model/store/rank_writer.h"

#include <QCoreApplication>

#include <stepscope/recorder.h>

namespace stepscope {
namespace {

constexpr NoteKind kLostKernels{
    "lost-kernels",
    QT_TRANSLATE_NOOP(
        "Notes",
        "Steps lack kernels that they launched, as when the profiler's buffer is full. They are not counted.")};
constexpr NoteKind kOnlyCopies{
    "only-copies", QT_TRANSLATE_NOOP("Notes", "This device only copies, so its steps are not counted.")};

constexpr NoteKind kNoMarker{
    "no-step-marker", QT_TRANSLATE_NOOP("Notes", "No range on the host is named %1, so it marks no steps.")};

void addInferredSteps(RankWriter& writer, const Path& location)
{
    std::vector<TimeSpan> captures;
    for (const auto& span : writer.summary().sourceSpans) {
        if (span)
            captures.push_back(*span);
    }
    const InferredSteps found =
        inferSteps(writer.landmarks(), writer.labels(), writer.tracks(), captures, writer.hasSteps());
    if (const std::string& marker = writer.context().stepMarker;
        !marker.empty() && found.origin != StepOrigin::Chosen)
        writer.note(kNoMarker, location, {}, 1, marker);
    if (StepOrigin& origin = writer.summary().stepOrigin; !found.ranges.empty() || !writer.hasSteps())
        origin = found.origin;
    else if (origin == StepOrigin::None)
        origin = StepOrigin::Profiler;
    if (found.ranges.empty())
        return;
    writer.clearSteps();
    for (Kernel& kernel : writer.kernelTable().kernels)
        kernel.step = kNoStep;
    for (StepNumber number = 0; const TimeSpan range : found.ranges)
        writer.addStep(++number, range);
}

void addStandIns(RankWriter& writer)
{
    HashMap<std::pair<LabelId, TrackId>, std::uint32_t> specs;
    findStandIns(writer.rank(), writer.context().stop, [&](const StandIn& found) {
        const Slice& slice = found.slice;
        const auto [spec, isNew] = specs.try_emplace({slice.label, found.track});
        if (isNew) {
            const TextId thread = writer.kernelText("host thread " + writer.tracks().all[found.track].thread);
            const TextId name = writer.kernelText(writer.labels().at(slice.label).group);
            spec->second = writer.kernelSpec(
                {.name = name,
                 .type = name,
                 .core = thread,
                 .stream = thread,
                 .kind = found.communicates ? KernelClass::Communication : KernelClass::Compute,
                 .traits = writer.shared<UploadLabels>().all.contains(slice.label) ? HostToDevice : 0U});
        }
        appendLarge(writer.kernelTable().kernels, {.start = slice.start,
                                                   .duration = slice.duration,
                                                   .launchStart = slice.start,
                                                   .launchEnd = slice.start,
                                                   .id = slice.id,
                                                   .spec = spec->second,
                                                   .track = found.track,
                                                   .launchTrack = found.track});
    });
}

void markDeviceTracks(RankWriter& writer)
{
    std::vector<Track>& tracks = writer.tracks().all;
    std::vector<bool> hasKernels(writer.tracks().processes.size());
    for (const Kernel& kernel : writer.kernelTable().kernels) {
        if (kernel.track != kNoTrack)
            hasKernels[tracks[kernel.track].process] = true;
    }
    for (const Kernel& kernel : writer.kernelTable().kernels) { // Some producers put both in one process.
        if (kernel.launchTrack != kNoTrack)
            hasKernels[tracks[kernel.launchTrack].process] = false;
    }
    for (Track& track : tracks)
        track.isDevice = hasKernels[track.process];
}

void addSummaryTrack(RankWriter& writer, const MeasuredSteps& measured)
{
    const auto labelFor = [&](const char* name, Role role) {
        const LabelId label = writer.label(name, "stepscope summary");
        writer.labels().traits[label].role = role;
        return label;
    };
    const LabelId computing = labelFor("Computing", Role::Compute);
    const LabelId exposed = labelFor("Communication, not overlapped", Role::Communication);
    writer.addSummaryTrack([&](const std::function<void(const Slice&)>& add) {
        interleave(measured.computing, measured.exposed, [&](TimeSpan span, KernelClass kind) {
            add({span.begin, span.length(), span.length(), kNoEvent,
                 kind == KernelClass::Compute ? computing : exposed});
        });
    });
}

void storeSteps(RankWriter& writer, const RankData& data, const Path& location)
{
    const auto reported = writer.rank().result<StepTrace>();
    MeasuredSteps measured;
    // Everything else waits for the steps, but the arrows need not.
    parallelFor(2, writer.context().threads, [&](std::size_t task, int) {
        if (task == 0)
            return writer.store(bindArrows(data.rank, data.stop));
        assignSteps(writer.kernelTable(), writer.summary());
        measured = measureSteps(data, writer.kernelTable(), reported.get());
    });
    setStepKinds(measured.steps, data.landmarks, writer.shared<IterationNames>());
    // The first step of an exporter's step trace lacks its interval.
    chooseCountedSteps(measured.steps, std::move(writer.shared<LostLaunches>()), reported != nullptr);
    if (writer.shared<RankStanding>().isOneOfSeveral && writer.summary().basis == KernelBasis::Device &&
        std::ranges::all_of(data.kernels.specs,
                            [](const KernelSpec& spec) { return spec.kind == KernelClass::Copy; })) {
        for (Step& step : measured.steps)
            step.uncounted = Uncounted::OnlyCopies;
        writer.note(kOnlyCopies, location);
    }
    if (const auto lost = std::ranges::count(measured.steps, Uncounted::LostKernels, &Step::uncounted))
        writer.note(kLostKernels, location, {}, lost);
    writer.summary().steps = std::move(measured.steps);
    writer.store(measured.totals);
    if (writer.summary().basis != KernelBasis::None)
        addSummaryTrack(writer, measured);
}

void storeStepTrace(RankWriter& writer, const RankData& data)
{
    const bool hasKernels = !data.kernels.kernels.empty();
    if (hasKernels && !data.rank.result<TimelineSummary>())
        writer.store(TimelineSummary{{figuresOfKernels(data.kernels)}});
    if (const auto reported = data.rank.result<StepTrace>())
        return writer.store(averageOf(*reported, data.summary()));
    if (!hasKernels || whyMissing(data.rank, ProfilePart::StepTrace))
        return;
    if (const StepTrace trace = traceSteps(data.summary(), data.landmarks, data.kernels);
        !trace.steps.empty()) {
        writer.store(trace);
        writer.store(averageOf(trace, data.summary()));
    }
}

void storeMemory(RankWriter& writer, const RankData& data)
{
    MemoryUse use;
    for (MeasuredMemory& device : measureMemory(data, std::move(writer.shared<MemoryDraft>()))) {
        writer.summary().allocatorEvents += device.summary.allocator ? device.summary.events : 0;
        device.summary.curves = writer.storeBlob(device.curves);
        device.summary.blocks = writer.storeBlob(device.blocks);
        use.devices.push_back(std::move(device.summary));
    }
    if (!use.devices.empty())
        writer.store(use);
    if (const auto components = usedComponents(std::move(writer.shared<ComponentMemory>()));
        !components.all.empty())
        writer.store(components);
}

void storeCommunication(RankWriter& writer, const RankData& data)
{
    const RankCommunication result = communicationOf(data, std::move(writer.shared<CommunicationDraft>()));
    auto& place = writer.shared<Placement>();
    placeByGroups(place, result.groups, data.summary().number);
    if (!result.operations.empty() || !result.traffic.empty() || !result.reported.empty())
        writer.store(result);
    if (place.sizes || place.worldSize || place.stage || !place.leaders.empty())
        writer.store(place);
}

void storeIdling(RankWriter& writer, const RankData& data)
{
    if (data.summary().basis != KernelBasis::Device)
        return;
    const Idling idling = idlingOf(data);
    writer.store(idling.time);
    writer.store(idling.gaps);
}

void storeSlowdowns(RankWriter& writer, const RankData& data)
{
    if (const Slowdowns found = slowdownsOf(data); !found.collections.empty() || !found.clock.empty())
        writer.store(found);
}

void storeKernels(RankWriter& writer, const RankData& data)
{
    writer.store(data.kernels);
    writer.store(totalsByName(data.kernels));
    if (data.summary().basis != KernelBasis::Device)
        return;
    writer.store(kernelCallTotalsOf(data));
}

void storeGraphs(RankWriter& writer, const RankData& data, const KernelOrigins& origins)
{
    constexpr std::size_t kMostNodes = 500'000;
    constexpr std::size_t kCondensedNodes = 200;
    const std::span<const Step> steps = replayedSteps(data.summary());
    if (steps.empty())
        return;
    const auto store = [&](const NamedGraph& each, StoredGraph form) {
        writer.store(each.graph, form.graph);
        writer.store(each.names, form.names);
    };
    NamedGraph full = graphOf(data, origins, writer.shared<EventLinks>(), steps);
    if (full.graph.nodes.size() > kMostNodes)
        full = condensed(full, steps.size(), kMostNodes / 4);
    store(full, kDetailedGraph);
    store(condensed(full, std::max<std::size_t>(4, steps.size() / 2), kCondensedNodes), kCondensedGraph);
}

void storeDeviceOperators(RankWriter& writer, const RankData& data, const KernelOrigins& origins)
{
    if (data.summary().basis != KernelBasis::Device)
        return;
    auto [operators, entries] = deviceOperatorsOf(data, origins, writer.shared<CallSignatures>());
    if (const auto& stated = writer.shared<DevicePeaks>(); stated != DevicePeaks())
        operators.peaks = stated;
    writer.store(operators);
    writer.store(entries);
    writer.store(fusionChancesOf(data, origins, operators, entries));
}

void storeOrigins(RankWriter& writer, const RankData& data)
{
    const auto& links = writer.shared<EventLinks>();
    writer.store(links);
    const KernelOrigins origins =
        originsOf(data, links, writer.shared<GraphCaptures>(), writer.shared<CompiledOrigins>());
    parallelFor(2, writer.context().threads, [&](std::size_t task, int) {
        if (task == 0)
            return storeDeviceOperators(writer, data, origins);
        writer.store(origins);
        storeGraphs(writer, data, origins);
    });
}

} // namespace

void summarise(RankWriter& writer, const Path& location)
{
    STEPSCOPE_TASK("summarise");
    markDeviceTracks(writer);
    const bool hasTimes = writer.summary().hasTimes();
    if (hasTimes)
        addInferredSteps(writer, location);
    if (!writer.kernelTable().kernels.empty()) {
        writer.summary().basis = KernelBasis::Device;
    } else if (!writer.hasReportedSteps()) {
        addStandIns(writer);
        writer.summary().windowsSpanKernels = false;
        writer.summary().basis = writer.kernelTable().kernels.empty() ? KernelBasis::None : KernelBasis::Host;
    }
    writer.sealKernels();
    const RankData data{writer.rank(), writer.kernelTable(), writer.landmarks(), writer.context().stop};
    storeSteps(writer, data, location);
    if (!hasTimes)
        writer.summary().steps.clear();
    // The longest come first.
    const std::array analyses = {storeOrigins,   storeMemory,        storeIdling,   storeKernels,
                                 storeStepTrace, storeCommunication, storeSlowdowns};
    parallelFor(analyses.size(), writer.context().threads,
                [&](std::size_t index, int) { analyses[index](writer, data); });
}

} // namespace stepscope

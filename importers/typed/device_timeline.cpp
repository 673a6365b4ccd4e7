#include "importers/typed/device_timeline.h"

#include "importers/pytorch/torch_names.h"
#include "importers/support/text_stream.h"
#include "importers/support/trace_notes.h"
#include "model/core/large_vector.h"
#include "model/core/sorting.h"
#include "model/rank/steps/counted_steps.h"

namespace stepscope {
namespace {

/// PyTorch's, so that queries and exports carry over between profilers.
std::string_view categoryOf(EventKind kind)
{
    constexpr std::array kCategories{
        "",          "python_function", "user_annotation", "cpu_op",     "cuda_runtime",
        "host_wait", "kernel",          "kernel",          "gpu_memcpy", "cuda_sync"};
    return kCategories.at(std::to_underlying(kind));
}

Role roleOfKind(EventKind kind, std::string_view name)
{
    switch (kind) {
    case EventKind::Call:
        return roleOfRuntimeCall(name);
    case EventKind::HostWait:
        return Role::HostWait;
    case EventKind::Kernel:
        return isCopyKernel(name)            ? Role::Copy
               : isCommunicationKernel(name) ? Role::Communication
                                             : Role::Compute;
    case EventKind::Collective:
        return Role::Communication;
    case EventKind::Copy:
        return Role::Copy;
    case EventKind::DeviceWait:
        return Role::DeviceWait;
    default:
        return Role::Unknown;
    }
}

std::string validText(std::string_view bytes)
{
    std::string text(bytes);
    repairUtf8(text);
    return text;
}

} // namespace

DeviceTimeline::DeviceTimeline(RankWriter& writer, Path file, std::string_view source)
    : m_writer(writer), m_file(std::move(file)), m_work(writer.context())
{
    writer.summary().source = source;
}

void DeviceTimeline::note(const NoteKind& kind, std::uint64_t count, std::string_view detail)
{
    if (count > 0)
        m_writer.note(kind, m_file, {}, count, validText(detail));
}

DeviceTimeline::Meaning DeviceTimeline::describe(LabelId id, EventKind kind)
{
    m_writer.labels().describe(id, [&](Label& label) {
        if (kind == EventKind::Frame || kind == EventKind::Range || kind == EventKind::Operator)
            describeTorchHostLabel(label);
        else
            label.role = roleOfKind(kind, label.name);
        if (kind == EventKind::Kernel)
            label.group = withoutDescriptorEnding(label.name);
        if (label.role == Role::RuntimeCall && launchesGraph(label.name))
            label.phase = Phase::Replay;
    });
    const Label label = m_writer.labels().at(id);
    const bool calls = label.role == Role::RuntimeCall;
    const auto step = kind == EventKind::Range ? stepNameOf(label.name) : std::nullopt;
    if (step)
        m_stepNames[id] = *step;
    return {.role = label.role,
            .isKnown = true,
            .isBackward = label.phase == Phase::Backward ||
                          (label.name.contains("Backward") && !label.name.starts_with("aten::")),
            .marksStep = step.has_value(),
            .communicates = label.role == Role::HostOperator && isCommunicationOperator(label.name),
            .launchesKernel = calls && launchesKernel(label.name),
            .launchesGraph = calls && launchesGraph(label.name),
            .capture = calls ? captureBoundOf(label.name) : CaptureBound::None,
            .collective =
                kind == EventKind::Kernel ? OperationKind::Other : CollectiveRanges::kindOfRange(label.name)};
}

LabelId DeviceTimeline::label(const TypedBatch::Name& name)
{

    const LabelId id =
        m_writer.label(name.text.empty() ? "(unnamed)" : validText(name.text),
                       validText(name.category.empty() ? categoryOf(name.kind) : name.category));
    m_meanings.resize(m_writer.labels().size());
    if (!m_meanings[id].isKnown)
        m_meanings[id] = describe(id, name.kind);
    return id;
}

TrackId DeviceTimeline::track(const TypedPlace& place, LabelId series)
{
    const bool isCounter = place.kind == TrackKind::Counter;
    const auto [known, isNew] = m_tracks.try_emplace(
        {place.owner, place.lane, place.kind, place.isOnDevice, isCounter ? series : kNoLabel});
    if (isNew) {
        const std::string owner = std::to_string(place.owner);
        const std::uint32_t process = m_writer.process(place.isOnDevice ? deviceKind + ' ' + owner : owner);
        known->second = m_writer.track(process, std::to_string(place.lane), place.kind,
                                       isCounter ? m_writer.labels().names[series] : "");
        if (place.isOnDevice)
            m_deviceOfTrack[known->second] = owner;
    }
    return known->second;
}

void DeviceTimeline::identify(TypedBatch& batch)
{
    for (const auto& [kind, count] : batch.notes)
        note(*kind, count);
    std::vector<LabelId> labels(batch.nameCount());
    for (std::size_t index = 0; index < labels.size(); ++index)
        labels[index] = label(batch.nameAt(index));
    EventId id = m_writer.addArguments(batch.compressedArguments, batch.events.size());
    for (const TypedEvent* before = nullptr; TypedEvent& event : batch.events) {
        event.id = id++;
        event.label = labels[event.label];
        const bool staysOnTrack =
            before && before->place == event.place && event.place.kind != TrackKind::Counter;
        event.track = staysOnTrack ? before->track : track(event.place, event.label);
        before = &event;
    }
}

void DeviceTimeline::add(TypedBatch& batch)
{
    identify(batch);
    for (const TypedEvent& event : batch.events)
        add(event);
}

void DeviceTimeline::add(const TypedEvent& event)
{
    if (event.place.kind == TrackKind::Counter)
        return m_writer.addSample(event.track, {event.span.begin, event.value});
    const NewSlice slice = sliceOf(event);
    m_writer.addSlice(slice);
    const Role role = m_meanings[event.label].role;
    if (event.place.kind == TrackKind::Instants || role == Role::Unknown)
        return;
    if (!event.place.isOnDevice)
        observeHost(event, slice);
    else if (role == Role::Compute || role == Role::Communication || role == Role::Copy)
        m_work.addWork({slice, role, m_deviceOfTrack[event.track], event.place.lane, event.correlation,
                        event.graph, event.traits},
                       m_writer);
}

void DeviceTimeline::observeHost(const TypedEvent& event, const NewSlice& slice)
{
    const Meaning& meaning = m_meanings[event.label];
    if (event.correlation != 0)
        m_work.addCall({event.correlation, event.span, event.id, event.track, meaning.launchesKernel,
                        meaning.launchesGraph, meaning.capture});
    if (meaning.marksStep) {
        const StepName& name = m_stepNames[event.label];
        m_steps.add(name.word, name.word == "profilerstep", name.number, slice);
    }
    if (meaning.collective != OperationKind::Other)
        m_collectives.add(slice, meaning.collective, meaning.role != Role::RuntimeCall);
    if (meaning.communicates)
        m_work.addCommunicatingOperator(slice);
    if (event.sequence >= 0)
        m_sequences.add(event.sequence, slice, meaning.isBackward);
    if (event.signature != 0)
        appendLarge(m_signatures.hashes, {event.id, event.signature});
}

void DeviceTimeline::nameProcess(std::int64_t process, std::string_view name)
{
    m_processNames[process] = validText(name);
}

void DeviceTimeline::nameTrack(const TypedPlace& place, std::string_view name)
{
    if (!name.empty())
        m_trackNames[{place.owner, place.lane, place.isOnDevice}] = validText(name);
}

void DeviceTimeline::applyNames()
{
    for (const auto& [key, id] : m_tracks) {
        const auto& [owner, lane, kind, isOnDevice, series] = key;
        Track& track = m_writer.tracks().all[id];
        if (const auto name = m_processNames.find(owner); !isOnDevice && name != m_processNames.end())
            m_writer.tracks().processes[track.process].name = name->second;
        if (kind == TrackKind::Counter)
            continue;
        const auto name = m_trackNames.find({owner, lane, isOnDevice});
        track.name =
            name != m_trackNames.end() ? name->second : (isOnDevice ? "stream " : "thread ") + track.thread;
    }
}

void DeviceTimeline::endEvents(const std::function<void(std::span<Kernel>)>& relink)
{
    if (m_tracks.empty())
        note(trace_note::kEmpty);
    applyNames();
    m_steps.addTo(m_writer);
    nameIterations(m_writer);
    m_work.findLaunches(m_writer);
    if (m_writer.shared<RankStanding>().isOneOfSeveral) // The other devices have those kernels.
        m_writer.shared<LostLaunches>().times.clear();
    relink(m_work.kernels());
    std::optional<LabelId> category;
    for (const Kernel& kernel : m_work.kernels()) {
        if (kernel.launchTrack == kNoTrack)
            continue;
        if (!category)
            category = m_writer.label({}, "launch");
        m_writer.addArrow({kernel.handedOver(), kernel.start,
                           kernel.queued == kNoTime ? kernel.launchTrack : kernel.queuedTrack, kernel.track,
                           *category});
    }
}

void DeviceTimeline::complete()
{
    m_work.link(m_writer);
    m_sequences.addTo(m_writer);
    m_collectives.finish(m_work.kernels(), m_writer);
    m_work.finish(m_writer);
    m_writer.summary().parts.clear(); // The format has told its ranks apart.
    auto& signatures = m_writer.shared<CallSignatures>().hashes;
    signatures.append_range(m_signatures.hashes);
    sortNearlySorted(std::span(signatures));
}

} // namespace stepscope

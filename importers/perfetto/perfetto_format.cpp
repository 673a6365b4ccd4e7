#include "importers/perfetto/perfetto_format.h"

#include "importers/perfetto/slice_pairs.h"
#include "importers/support/file_names.h"
#include "importers/support/trace_notes.h"
#include "importers/typed/timeline_reader.h"
#include "model/core/error.h"

namespace stepscope {
namespace {

constexpr NoteKind kCutPackets{
    "cut-event",
    QT_TRANSLATE_NOOP("Notes", "The file is cut short or damaged. Every whole packet before that was read.")};
constexpr NoteKind kOtherPackets{
    "passed-over",
    QT_TRANSLATE_NOOP(
        "Notes",
        "Packets of other kinds, such as the system's scheduling or samples, were passed over. What they show is missing here.")};

std::optional<Source> recognise(const Sighting& sighting)
{
    constexpr std::size_t kLookedAtBytes = 64 << 10;
    if (!sighting.head.starts_with('\n') || !startsPackets(inflatedHead(sighting.file, kLookedAtBytes)))
        return std::nullopt;
    Source source = loneSource(sighting.file);
    source.capture = captureNamedBy(sighting.file, {"results.pftrace"});
    return source;
}

bool suggestsProfile(const Path& name, std::string_view head)
{
    return startsPackets(head) ||
           isOneOf(Path(plainName(name)).extension().native(), {".pftrace", ".perfetto-trace"});
}

void read(const Source& source, RankWriter& writer, std::optional<DeviceTimeline>& timeline)
{
    constexpr std::size_t kEventsInBatch = 4096;
    const ImportContext& context = writer.context();
    timeline.emplace(writer, source.location, "perfetto");
    Survey survey(source.location, *timeline);
    PacketReader packets(source.location, [&](std::size_t bytes) {
        throwIfStopped(context.stop);
        context.advance(bytes - bytes / 4);
    });
    TrackEventDecoder decoder(survey);
    SlicePairs pairs(*timeline);
    std::vector<PacketBatch> batches(pipelineSlots(context.threads));
    bool hasEnded = false;
    const auto produce = [&](std::size_t slot) {
        if (hasEnded)
            return false;
        while (!hasEnded && batches[slot].slices.size() < kEventsInBatch) {
            const auto packet = packets.next();
            hasEnded = !packet;
            if (packet)
                decoder.decode(*packet, batches[slot]);
        }
        return true;
    };
    runPipeline(context.threads, {produce, [&](std::size_t slot, int) { batches[slot].typed.close(); },
                                  [&](std::size_t slot) {
                                      pairs.add(batches[slot]);
                                      batches[slot].clear();
                                  }});
    pairs.finish(decoder.firstSubmitted);
    survey.nameTracks(*timeline);
    for (const auto& [queue, name] : decoder.queueNames)
        timeline->nameTrack(TypedPlace::stream(queue.first, queue.second), name);
    timeline->note(kCutPackets, packets.isCut() ? 1 : 0);
    timeline->note(trace_note::kDamagedEvent, packets.damagedPackets());
    timeline->note(kOtherPackets, decoder.passedOver);
    writer.summary().source = decoder.source;
    timeline->endEvents();
}

} // namespace

Format perfettoFormat()
{
    return {.name = "perfetto",
            .lookedFor = QT_TRANSLATE_NOOP("Formats", "Perfetto's protobuf traces"),
            .recognise = recognise,
            .suggestsProfile = suggestsProfile,
            .open = openTimeline<read>,
            .isLoneFile = true};
}

} // namespace stepscope

#include "importers/trace/trace_builder.h"

#include "importers/support/json_file.h"
#include "importers/support/json_syntax.h"
#include "importers/support/trace_notes.h"
#include "model/core/decimal.h"

#include <stepscope/recorder.h>

#include <cmath>

namespace stepscope {
namespace {

using json_syntax::unescape;

bool isIn(char phase, std::string_view phases)
{
    return phases.find(phase) != std::string_view::npos;
}

} // namespace

TraceBuilder::TraceBuilder(RankWriter& writer, std::span<TraceDialect* const> dialects, std::string_view part)
    : m_writer(writer), m_dialects(dialects), m_otherProcesses(processesMissingFrom(part)),
      m_pairing(m_file, writer), m_flowPoints(writer.context())
{
}

void TraceBuilder::add(const EventBatch& batch, const FileOffset& fileOffset)
{
    m_fileOffset = &fileOffset;
    EventId id = m_writer.addArguments(batch.compressedArguments, batch.events.size());
    const std::vector<LabelId> labels = m_writer.labelsOf(batch.labels);
    std::vector<TrackId> tracks(batch.threads.size(), kUnknown);
    for (const DecodedEvent& decoded : batch.events) {
        TrackId& track = tracks[decoded.thread];
        if (track == kUnknown)
            track = trackOf(batch.threads[decoded.thread]);
        if (track == kOfOtherRank) {
            ++id;
            continue;
        }
        TraceEvent event{decoded.phase,
                         decoded.start,
                         decoded.duration,
                         id++,
                         labels[decoded.label],
                         track,
                         decoded.key,
                         decoded.flags,
                         {},
                         std::span(batch.arguments).subspan(decoded.firstArgument, decoded.argumentCount),
                         decoded.argumentsJson};
        m_eventOffset = decoded.offset;
        if (event.phase == 'M') {
            applyMetadata(event);
        } else if (event.phase == '\0') {
            note(trace_note::kBadEvent);
        } else {
            if (event.start != kNoTime)
                showToDialects(event);
            addEvent(event, decoded);
        }
    }
}

TrackId TraceBuilder::trackOf(const EventBatch::Thread& written)
{
    if (m_otherProcesses.contains(unescape(written.process)))
        return kOfOtherRank;
    return m_writer.track(m_writer.process(unescape(written.process)), unescape(written.thread),
                          TrackKind::Thread);
}

/// A thread's instants, or its async slices of a label's category.
TrackId TraceBuilder::trackBeside(TrackId thread, TrackKind kind, LabelId label)
{
    const auto [known, isNew] =
        m_tracksBeside.try_emplace({std::uint64_t(thread) << 8 | std::uint64_t(kind), label});
    if (isNew) {
        const std::uint32_t process = m_writer.tracks().all[thread].process;
        const std::string threadId = m_writer.tracks().all[thread].thread;
        known->second = m_writer.track(process, threadId, kind,
                                       label == kUnknown ? "" : m_writer.labels().at(label).category);
        m_threadOfTrack.emplace_back(known->second, thread);
    }
    return known->second;
}

void TraceBuilder::askDialects(std::size_t labelCount)
{
    while (m_watchers.size() < labelCount) {
        const Label label = m_writer.labels().at(LabelId(m_watchers.size()));
        unsigned watchers = 0;
        for (std::size_t i = 0; i < m_dialects.size(); ++i)
            watchers |= m_dialects[i]->watches(label) ? 1U << i : 0U;
        m_watchers.push_back(std::uint8_t(watchers));
    }
}

void TraceBuilder::showToDialects(TraceEvent& event)
{
    if (m_watchers.size() <= event.label)
        askDialects(event.label + 1);
    unsigned watchers = m_watchers[event.label];
    for (std::size_t i = 0; watchers != 0 && event.phase != '\0'; ++i, watchers >>= 1) {
        if ((watchers & 1U) != 0)
            m_dialects[i]->observe(event, m_writer);
    }
}

void TraceBuilder::addEvent(TraceEvent& event, const DecodedEvent& decoded)
{
    if (event.phase == '\0')
        return;
    if (event.phase != 'X' && isIn(event.phase, "PNODVvc()=")) {
        ++m_undrawn[event.phase];
        return;
    }
    if (event.start == kNoTime) {
        note(trace_note::kBadTime);
        return;
    }
    if (event.key == 0 && event.phase != 'X' && isIn(event.phase, "beSFnTpstf")) {
        note(trace_note::kBadEvent);
        return;
    }
    switch (event.phase) {
    case 'X':
        if ((event.flags & BadDuration) != 0)
            note(trace_note::kBadDuration);
        m_merged.observe(event, m_writer.tracks().all[event.track].process);
        addSlice(event);
        break;
    case 'B':
    case 'E':
        addHalf(event, event.phase == 'E', false);
        break;
    case 'b':
    case 'S':
    case 'e':
    case 'F':
        addHalf(event, event.phase == 'e' || event.phase == 'F', true);
        break;
    case 'i':
    case 'I':
    case 'R':
    case 'n':
    case 'T':
    case 'p':
        event.track =
            trackBeside(event.track, TrackKind::Instants, isIn(event.phase, "nTp") ? event.label : kUnknown);
        addSlice(event);
        break;
    case 'C':
        addSamples(event, decoded.id);
        break;
    case 's':
    case 't':
        addFlowPoint(event, event.phase == 's' ? FlowPointKind::Start : FlowPointKind::Step, event.label);
        break;
    case 'f':
        addFlowPoint(event, decoded.bindsEnclosing ? FlowPointKind::EndInside : FlowPointKind::EndBeforeNext,
                     event.label);
        break;
    default:
        note(trace_note::kBadEvent);
        return;
    }
    if (decoded.flowsIn && event.key != 0)
        addFlowPoint(event, FlowPointKind::SliceIn, m_writer.label({}, {}));
    if (decoded.flowsOut && event.key != 0)
        addFlowPoint(event, FlowPointKind::SliceOut, m_writer.label({}, {}));
    m_extent.add({event.start, event.start + event.duration});
    if (event.start == 0 && m_eventsAtZero++ == 0)
        m_firstAtZero = offset();
}

void TraceBuilder::addSlice(const TraceEvent& event)
{
    m_writer.addSlice({event.start, event.duration, event.id, event.label, event.track, event.flags});
}

void TraceBuilder::addHalf(const TraceEvent& event, bool isEnd, bool isAsync)
{
    // Async keys are hashes, which are all but never as small as a track's id.
    m_pairing.add(
        {.key = isAsync ? event.key : event.track,
         .id = event.id,
         .time = event.start,
         .offset = offset(),
         .isEnd = isEnd,
         .hasArguments = event.argumentsJson.size() > 2,
         .label = event.label,
         .track = isAsync && !isEnd ? trackBeside(event.track, TrackKind::Async, event.label) : event.track});
}

void TraceBuilder::addFlowPoint(const TraceEvent& event, FlowPointKind kind, LabelId category)
{
    m_flowPoints.add(FlowPoint{event.key, event.start, event.track, category, kind});
}

void TraceBuilder::addSamples(const TraceEvent& event, std::string_view id)
{
    const std::uint32_t process = m_writer.tracks().all[event.track].process;
    if (!event.seriesKey.empty())
        id = event.argument(event.seriesKey).value_or(id);
    for (const Argument& argument : event.arguments) {
        if (argument.key == event.seriesKey && !event.seriesKey.empty())
            continue;
        const std::array<std::uint32_t, 2> numbers{process, event.label};
        m_seriesKey.assign(reinterpret_cast<const char*>(numbers.data()), sizeof numbers)
            .append(id)
            .append(1, '\n')
            .append(argument.key);
        const std::uint32_t series = m_seriesKeys.intern(m_seriesKey);
        if (series == m_seriesTracks.size()) {
            const std::string name(m_writer.labels().names[event.label]);
            const std::string key = unescape(argument.key);
            const TrackId track = m_writer.track(process, {}, TrackKind::Counter,
                                                 (name + '\n').append(id).append(1, '\n').append(key));
            m_writer.tracks().all[track].name = name + (id.empty() ? "" : " [" + unescape(id) + "]") +
                                                (key == name || key == "value" ? "" : " " + key);
            m_seriesTracks.push_back(track);
        }
        const auto value = parseReal(trimmed(argument.value));
        if (!value)
            note(trace_note::kBadCounter);
        m_writer.addSample(m_seriesTracks[series], {event.start, value.value_or(std::nan(""))});
    }
}

void TraceBuilder::applyMetadata(const TraceEvent& event)
{
    const std::string_view what = m_writer.labels().at(event.label).name;
    Track& track = m_writer.tracks().all[event.track];
    Process& process = m_writer.tracks().processes[track.process];
    const auto setText = [&](std::string& target, std::string_view key) {
        if (const auto text = event.argument(key); text && *text != "null")
            target = trimmed(unescape(*text));
    };
    const auto sortIndex = event.integerArgument("sort_index");
    if (what == "process_name")
        setText(process.name, "name");
    else if (what == "process_labels")
        setText(process.labels, "labels");
    else if (what == "thread_name")
        setText(track.name, "name");
    else if (what == "process_sort_index" && sortIndex)
        process.sortIndex = sortIndex;
    else if (what == "thread_sort_index" && sortIndex)
        track.sortIndex = sortIndex;
    else if (what == "distributedInfo") // The array form has no other place for it.
        m_writer.information().values[std::string(what)] = event.argumentsJson;
}

void TraceBuilder::note(const NoteKind& kind)
{
    m_writer.note(kind, m_file, offset());
}

void TraceBuilder::nameTracksAfterThreads()
{
    std::vector<Track>& tracks = m_writer.tracks().all;
    for (const auto& [track, thread] : m_threadOfTrack) {
        tracks[track].name = tracks[thread].name;
        tracks[track].sortIndex = tracks[thread].sortIndex;
    }
}

void TraceBuilder::readFileInformation()
{
    auto& values = m_writer.information().values;
    const auto valueOf = [&](const char* key) {
        return values.contains(key) ? Json::parse(values[key], nullptr, false) : Json();
    };
    RankSummary& summary = m_writer.summary();
    if (const auto rank = integerOf(member(valueOf("distributedInfo"), "rank"));
        rank && *rank >= 0 && std::in_range<int>(*rank))
        summary.number = int(*rank);
    if (const std::string host = textOf(valueOf("host_name")); !host.empty())
        summary.host = host;
    summary.clockBase = integerOf(valueOf("baseTimeNanoseconds")).value_or(summary.clockBase);
    for (const auto& [phase, count] : m_undrawn)
        values[std::string("events of phase ") + phase] = std::to_string(count);
}

TraceDialect* TraceBuilder::finish()
{
    STEPSCOPE_TASK("pair events and flows");
    if (!m_extent.span())
        m_writer.note(trace_note::kEmpty, m_file);
    if (m_extent.hasLostTimes())
        m_writer.note(trace_note::kLostTime, m_file, m_firstAtZero, m_eventsAtZero);
    const auto isUnnamed = [this](LabelId label) {
        return m_writer.labels().at(label).name == EventBatch::kUnnamed;
    };
    m_pairing.finish(m_extent.span().value_or(TimeSpan()).end, isUnnamed, [this](TraceEvent& slice) {
        showToDialects(slice);
        if (slice.phase != '\0')
            addSlice(slice);
    });
    nameTracksAfterThreads();
    readFileInformation();
    if (m_otherProcesses.empty() && m_writer.summary().sourceSpans.empty())
        m_writer.summary().parts = m_merged.parts(m_writer.tracks());
    askDialects(m_writer.labels().size());
    const auto claiming =
        std::ranges::find_if(m_dialects, [this](TraceDialect* dialect) { return dialect->claim(m_writer); });
    TraceDialect* const dialect = claiming == m_dialects.end() ? nullptr : *claiming;
    matchFlows(m_flowPoints, m_writer.context().threads, [&](const Arrow& arrow) {
        m_writer.addArrow(arrow);
        if (dialect)
            dialect->observeArrow(arrow, m_writer);
    });
    return dialect;
}

} // namespace stepscope

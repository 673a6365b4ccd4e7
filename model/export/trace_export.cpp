#include "model/export/trace_export.h"

#include "model/core/decimal.h"
#include "model/export/earlier_exports.h"
#include "model/export/export_choice.h"
#include "model/store/arguments.h"
#include "model/store/scan.h"
#include "model/timeline/time_math.h"
#include "model/user/notebook.h"

#include <QCoreApplication>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>
#include <utility>

namespace stepscope {
namespace {

constexpr std::size_t kFlushBytes = 1 << 20;

std::string jsonText(std::string_view text)
{
    std::string json;
    appendJsonString(json, text);
    return json;
}

/// Other viewers prefer numbers, but an id must read back as the same text.
std::string idJson(std::string_view id)
{
    const auto number = parseInteger(id);
    return number && std::to_string(*number) == id ? std::string(id) : jsonText(id);
}

/// The document, which the ranks write their events to in turn.
class EventList {
public:
    EventList(const TextSink& sink, std::string header) : text(std::move(header)), m_sink(sink) {}

    /// Leaves the event's object open. `place` is its pid and tid.
    void open(char phase, std::string_view place)
    {
        if (text.size() >= kFlushBytes) {
            m_sink(text);
            text.clear();
        }
        text += std::exchange(m_isEmpty, false) ? "\n" : ",\n";
        text.append(R"({"ph":")").append(1, phase).append("\",").append(place);
    }
    void add(std::string_view key, std::string_view json)
    {
        text.append(",\"").append(key).append("\":").append(json);
    }
    void addText(std::string_view key, std::string_view value)
    {
        add(key, {});
        appendJsonString(text, value);
    }
    void addTime(std::string_view key, Nanos time)
    {
        add(key, {});
        appendScaled(text, time, 3);
    }
    void close() { text += '}'; }
    void finish() { m_sink(text + "\n]}\n"); }

    std::string text;
    std::uint64_t lastId = 0;
    std::uint64_t lastProcess = 0;

private:
    const TextSink& m_sink;
    bool m_isEmpty = true;
};

class RankExport {
public:
    RankExport(EventList& out, const TracePart& part, Nanos clockBase, bool isAlone, std::stop_token stop)
        : m_out(out), m_part(part), m_choice(part), m_rank(*part.entry->rank), m_tracks(m_rank.tracks()),
          m_labels(m_rank.labels()), m_arguments(m_rank),
          m_shift(clampedDifference(m_rank.summary().clockBase, clockBase)), m_isAlone(isAlone),
          m_stop(std::move(stop)), m_processIds(m_tracks->processes.size()), m_places(m_tracks->all.size())
    {
    }

    void write()
    {
        for (TrackId id = 0; id < m_tracks->all.size(); ++id) {
            const Track& track = m_tracks->all[id];
            if (track.kind == TrackKind::Summary || track.lanes.empty())
                continue;
            if (track.kind == TrackKind::Counter)
                writeSamples(id);
            else
                scanNested(m_rank, track, m_choice.reach(), m_stop,
                           [&](const Slice& slice) { writeSlice(id, slice); });
        }
        scanBoundArrows(m_rank, m_choice.reach(), [this](const Arrow& arrow, ArrowEnds::Pair ends) {
            throwIfStopped(m_stop);
            if (m_choice.keeps(arrow, ends))
                writeArrow(arrow);
        });
        writeMarks();
    }

private:
    void writeMetadata(std::string_view place, std::string_view name, std::string_view key,
                       const std::string& json)
    {
        m_out.open('M', place);
        m_out.addText("name", name);
        m_out.add("args", '{' + jsonText(key) + ':' + json + '}');
        m_out.close();
    }

    /// Names the process when it is first used.
    const std::string& processId(std::uint32_t index)
    {
        std::string& id = m_processIds[index];
        if (!id.empty())
            return id;
        const Process& process = m_tracks->processes[index];
        id = "\"pid\":" + (m_isAlone ? idJson(process.id) : std::to_string(++m_out.lastProcess));
        const std::string place = id + ",\"tid\":0";
        const std::string name =
            m_isAlone ? process.name
                      : "Rank " + std::to_string(m_part.entry->number) + ": " + process.title();
        if (!name.empty())
            writeMetadata(place, "process_name", "name", jsonText(name));
        if (!process.labels.empty())
            writeMetadata(place, "process_labels", "labels", jsonText(process.labels));
        if (m_isAlone && process.sortIndex)
            writeMetadata(place, "process_sort_index", "sort_index", std::to_string(*process.sortIndex));
        return id;
    }

    /// Names the thread when it is first used.
    const std::string& placeOf(TrackId id)
    {
        std::string& place = m_places[id];
        if (!place.empty())
            return place;
        const Track& track = m_tracks->all[id];
        place = processId(track.process) +
                ",\"tid\":" + (track.kind == TrackKind::Counter ? "0" : idJson(track.thread));
        if (track.kind == TrackKind::Counter || track.name.empty() || !m_named.insert(place).second)
            return place;
        writeMetadata(place, "thread_name", "name", jsonText(track.name));
        if (track.sortIndex)
            writeMetadata(place, "thread_sort_index", "sort_index", std::to_string(*track.sortIndex));
        return place;
    }

    void open(char phase, TrackId track, std::string_view name, std::string_view category, Nanos time)
    {
        m_out.open(phase, placeOf(track));
        m_out.addText("name", name);
        if (!category.empty())
            m_out.addText("cat", category);
        m_out.addTime("ts", clampedSum(time, m_shift));
    }

    void writeSlice(TrackId track, const Slice& slice)
    {
        if (!m_choice.keeps(m_tracks->all[track], slice) || (m_part.keeps && !m_part.keeps(track, slice)))
            return;
        const Label label = m_labels->at(slice.label);
        const TrackKind kind = m_tracks->all[track].kind;
        if (kind == TrackKind::Thread) {
            open('X', track, label.name, label.category, slice.start);
            m_out.addTime("dur", slice.duration);
        } else if (kind == TrackKind::Async) {
            open('b', track, label.name, label.category, slice.start);
            m_out.add("id", std::to_string(++m_out.lastId));
        } else {
            open('i', track, label.name, label.category, slice.start);
            if ((slice.flags & (GlobalReach | ProcessReach)) != 0)
                m_out.addText("s", (slice.flags & GlobalReach) != 0 ? "g" : "p");
        }
        if (const std::string json = m_arguments.json(slice.id); !json.empty())
            m_out.add("args", json.front() == '{' ? json : "{\"value\":" + json + '}');
        m_out.close();
        if (kind == TrackKind::Async) {
            open('e', track, label.name, label.category, slice.end());
            m_out.add("id", std::to_string(m_out.lastId));
            m_out.close();
        }
    }

    void writeMarks()
    {
        std::string place;
        for (const Mark& mark : NotebookFiles(*m_part.entry).load().notebook.marks) {
            if (!reachesInto(mark.span, m_choice.reach()))
                continue;
            if (place.empty()) {
                place = "\"pid\":" + (m_isAlone ? jsonText("Marks") : std::to_string(++m_out.lastProcess)) +
                        ",\"tid\":0";
                writeMetadata(place, "process_name", "name",
                              jsonText(m_isAlone
                                           ? "Marks"
                                           : "Rank " + std::to_string(m_part.entry->number) + ": Marks"));
            }
            m_out.open('X', place);
            m_out.addText("name", mark.note.isEmpty() ? "Mark" : mark.note.toStdString());
            m_out.addText("cat", "mark");
            m_out.addTime("ts", clampedSum(mark.span.begin, m_shift));
            m_out.addTime("dur", mark.span.length());
            m_out.close();
        }
    }

    void writeSamples(TrackId id)
    {
        const Track& track = m_tracks->all[id];
        std::vector<Sample> samples;
        for (const LaneNode& block : blocksIn(track.lanes.front(), m_part.span)) {
            throwIfStopped(m_stop);
            m_rank.readBlob(block.blob, samples);
            for (const Sample& sample : samples) {
                if (!m_part.span.contains(sample.start))
                    continue;
                std::string value = "null";
                if (!std::isnan(sample.value)) {
                    char digits[32];
                    value.assign(digits, std::to_chars(digits, std::end(digits), sample.value).ptr);
                }
                open('C', id, track.title(), {}, sample.start);
                m_out.add("args", "{\"value\":" + value + '}');
                m_out.close();
            }
        }
    }

    void writeArrow(const Arrow& arrow)
    {

        const std::string_view category = m_labels->at(arrow.category).category;
        const std::string_view name = category.empty() ? std::string_view("flow") : category;
        const std::string id = std::to_string(++m_out.lastId);
        open('s', arrow.fromTrack, name, category, arrow.fromTime);
        m_out.add("id", id);
        m_out.close();
        open('f', arrow.toTrack, name, category, arrow.toTime);
        m_out.add("id", id);
        if (!arrow.toNextSlice)
            m_out.addText("bp", "e");
        m_out.close();
    }

    EventList& m_out;
    const TracePart& m_part;
    ExportChoice m_choice;
    const Rank& m_rank;
    std::shared_ptr<const Tracks> m_tracks;
    std::shared_ptr<const Labels> m_labels;
    ArgumentReader m_arguments;
    Nanos m_shift;
    bool m_isAlone;
    std::stop_token m_stop;
    std::vector<std::string> m_processIds;
    std::vector<std::string> m_places;
    std::set<std::string> m_named;
};

} // namespace

std::vector<TracePart> wholeRanks(const std::vector<const RankEntry*>& ranks)
{
    std::vector<TracePart> parts;
    parts.reserve(ranks.size());
    for (const RankEntry* entry : ranks)
        parts.push_back({entry});
    return parts;
}

void writeTrace(const std::vector<TracePart>& parts, const TextSink& sink, const std::stop_token& stop)
{
    Nanos clockBase = kLatestTime;
    bool hasEvents = false;
    for (const TracePart& part : parts) {
        const RankSummary& summary = part.entry->rank->summary();
        if (summary.slices + summary.instants + summary.counterSamples == 0)
            continue;
        hasEvents = true;
        clockBase = std::min(clockBase, summary.clockBase);
    }
    if (!hasEvents)
        throw Error(QCoreApplication::translate("TraceExport", "These ranks have no timeline to export."));

    std::string header(kExportedTraceStart);
    if (clockBase != 0)
        header += "\"baseTimeNanoseconds\":" + std::to_string(clockBase) + ',';
    if (parts.size() == 1)
        header += R"("distributedInfo":{"rank":)" + std::to_string(parts.front().entry->number) + "},";
    EventList out(sink, header + "\"traceEvents\":[");
    for (const TracePart& part : parts)
        RankExport(out, part, clockBase, parts.size() == 1, stop).write();
    out.finish();
}

void saveTrace(const std::vector<TracePart>& parts, const Path& file, const std::stop_token& stop)
{
    saveFile(file, [&](const TextSink& sink) { writeTrace(parts, sink, stop); });
}

} // namespace stepscope

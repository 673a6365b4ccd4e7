#include "importers/ascend/database_events.h"

#include "importers/ascend/ascend_kernels.h"
#include "importers/ascend/ascend_timeline.h"
#include "importers/ascend/database_details.h"
#include "importers/ascend/export_database.h"
#include "importers/text/json_file.h"
#include "model/core/error.h"
#include "model/store/arguments.h"

#include <stepscope/recorder.h>

#include <QCoreApplication>

namespace stepscope {
namespace {

constexpr std::size_t kEventsPerBlock = 4096;
constexpr NoteKind kBadRow{
    "bad-row", QT_TRANSLATE_NOOP("Notes", "Rows of the database have no valid time and were left out.")};

using Names = HashMap<std::int64_t, std::string>;

/// The members of a JSON object. Empty values are left out.
class Members {
public:
    Members& add(std::string_view key, std::string_view text)
    {
        if (!text.empty())
            appendJsonString(begin(key), text);
        return *this;
    }
    Members& add(std::string_view key, std::optional<std::int64_t> number)
    {
        if (number)
            begin(key) += std::to_string(*number);
        return *this;
    }
    Members& add(std::string_view key, double number)
    {
        begin(key) += Json(number).dump();
        return *this;
    }
    Members& add(const Members& other)
    {
        m_text += other.m_text;
        return *this;
    }
    std::string json() const { return m_text.empty() ? m_text : '{' + m_text.substr(1) + '}'; }

private:
    std::string& begin(std::string_view key)
    {
        appendJsonString(m_text += ',', key);
        return m_text += ':';
    }

    std::string m_text;
};

std::string_view nameIn(const Names& names, std::optional<std::int64_t> id)
{
    const auto found = names.find(id.value_or(-1));
    return found == names.end() ? std::string_view() : found->second;
}

struct Point {
    Nanos time = 0;
    TrackId track = 0;
};

class DatabaseEvents {
public:
    DatabaseEvents(ExportDatabase& database, const DeviceChoice& choice, AscendTimeline& timeline,
                   RankWriter& writer)
        : m_database(database), m_choice(choice), m_timeline(timeline), m_writer(writer),
          m_next(writer.addArguments({}, 0))
    {
    }

    std::vector<Kernel> read()
    {
        try {
            readFrameworkCalls();
            readRuntimeCalls();
            readUserRanges();
            readOperations();
            readTasks();
            readDatabaseCounters(m_database, m_choice, m_writer);
        } catch (const Error&) {
            flush(); // The slices so far have their ids.
            throw;
        }
        flush();
        m_database.forEach("STEP_TIME", {"startNs", "endNs", "id"}, [&](const DatabaseRow& row) {
            if (const auto span = spanOf(row); span && row.integer(2))
                m_writer.addStep(*row.integer(2), span);
        });
        m_timeline.claim(m_writer);
        pairFrameworkCalls();
        return std::move(m_kernels);
    }

private:
    struct Compute {
        std::string_view name;
        KernelSpec spec;
        Members counters;
    };
    struct Piece {
        std::string_view type;
        std::optional<std::int64_t> operation, plane, source, destination, bytes, link;
    };

    /// Of the first two columns.
    std::optional<TimeSpan> spanOf(const DatabaseRow& row)
    {
        const TimeSpan span{row.integer(0).value_or(-1), row.integer(1).value_or(-1)};
        if (span.begin >= 0 && span.end >= span.begin)
            return span;
        m_writer.note(kBadRow, m_database.file());
        return std::nullopt;
    }

    TrackId track(const char* processName, std::int64_t thread, const char* prefix, const char* suffix = "")
    {
        const auto [known, isNew] = m_tracks.try_emplace({processName, thread});
        if (isNew) {
            known->second = m_writer.track(namedProcess(processName, m_writer), std::to_string(thread),
                                           TrackKind::Thread);
            Track& made = m_writer.tracks().all[known->second];
            made.name = prefix + made.thread + suffix;
            made.sortIndex = thread;
        }
        return known->second;
    }

    TrackId hostTrack(const char* processName, std::optional<std::int64_t> packed)
    {
        return track(processName, std::uint32_t(packed.value_or(0)), "Thread ");
    }

    EventId addSlice(TrackId on, std::string_view name, std::string_view category, TimeSpan span,
                     const Members& members, std::span<const Argument> arguments = {})
    {
        TraceEvent event{.phase = 'X',
                         .start = span.begin,
                         .duration = span.length(),
                         .id = m_next++,
                         .label = m_writer.label(name.empty() ? "(unnamed)" : name, category),
                         .track = on,
                         .arguments = arguments};
        while (m_watched.size() <= event.label)
            m_watched.push_back(m_timeline.watches(m_writer.labels().at(m_watched.size())));
        if (m_watched[event.label])
            m_timeline.observe(event, m_writer);
        m_writer.addSlice({event.start, event.duration, event.id, event.label, event.track});
        m_block.add(members.json());
        if (m_block.sizes.size() == kEventsPerBlock)
            flush();
        return event.id;
    }

    void flush()
    {
        m_writer.addArguments(m_block.compress(), m_block.sizes.size());
        m_block.clear();
    }

    void addArrow(Point from, Point to, const char* category)
    {
        const Arrow arrow{from.time, to.time, from.track, to.track, m_writer.label({}, category)};
        m_writer.addArrow(arrow);
        m_timeline.observeArrow(arrow, m_writer);
    }

    void readFrameworkCalls()
    {
        constexpr std::int64_t kQueue = 50002;
        constexpr std::int64_t kPython = 50003;
        HashMap<std::int64_t, std::vector<std::int64_t>> connections;
        m_database.forEach("CONNECTION_IDS", {"id", "connectionId"}, [&](const DatabaseRow& row) {
            connections[row.integer(0).value_or(-1)].push_back(row.integer(1).value_or(-1));
        });
        HashMap<std::int64_t, std::vector<std::string_view>> chains;
        m_database.forEach("PYTORCH_CALLCHAINS", {"id", "stack"}, [&](const DatabaseRow& row) {
            chains[row.integer(0).value_or(-1)].push_back(row.name(1));
        });
        m_database.forEach(
            "PYTORCH_API",
            {"startNs", "endNs", "globalTid", "name", "type", "connectionId", "inputShapes", "inputDtypes",
             "callchainId", "sequenceNumber"},
            [&](const DatabaseRow& row) {
                const auto span = spanOf(row);
                if (!span)
                    return;
                const bool isQueue = row.integer(4) == kQueue;
                const char* category = isQueue ? (row.name(3).starts_with("Enqueue") ? "enqueue" : "dequeue")
                                       : row.integer(4) == kPython ? "python_function"
                                                                   : "cpu_op";
                std::string stack;
                for (const std::string_view frame : chains[row.integer(8).value_or(-2)])
                    stack.append(stack.empty() ? "" : ";\r\n").append(frame);
                const TrackId thread = hostTrack("Python", row.integer(2));
                addSlice(thread, row.name(3), category, *span,
                         Members()
                             .add("Input Dims", row.name(6))
                             .add("Input type", row.name(7))
                             .add("Call stack", stack)
                             .add("Sequence number", row.integer(9)));
                for (const std::int64_t connection : connections[row.integer(5).value_or(-2)])
                    (isQueue ? m_queueCalls : m_operatorCalls)[connection].push_back({span->begin, thread});
            });
    }

    /// Two calls with one connection are the ends of the task queue, or forward and backward.
    void pairFrameworkCalls()
    {
        for (auto* calls : {&m_queueCalls, &m_operatorCalls}) {
            for (auto& [connection, ends] : *calls) {
                std::ranges::sort(ends, {}, &Point::time);
                if (ends.size() == 2)
                    addArrow(ends[0], ends[1], calls == &m_queueCalls ? "async_task_queue" : "fwdbwd");
            }
        }
    }

    void readRuntimeCalls()
    {
        const Names levels = m_database.names("ENUM_API_TYPE");
        m_database.forEach("CANN_API", {"startNs", "endNs", "globalTid", "name", "type", "connectionId"},
                           [&](const DatabaseRow& row) {
                               const auto span = spanOf(row);
                               if (!span)
                                   return;
                               const std::string_view level = nameIn(levels, row.integer(4));
                               std::string name(level == "acl" ? "AscendCL" : level);
                               if (!name.empty())
                                   name[0] = char(std::toupper(static_cast<unsigned char>(name[0])));
                               const TrackId thread = hostTrack("CANN", row.integer(2));
                               addSlice(thread, name.append("@").append(row.name(3)), {}, *span,
                                        Members().add("level", level).add("connection_id", row.integer(5)));
                               m_runtimeCalls[row.integer(5).value_or(-1)] = {span->begin, thread};
                           });
    }

    void readUserRanges()
    {
        m_database.forEach("MSTX_EVENTS", {"startNs", "endNs", "globalTid", "message"},
                           [&](const DatabaseRow& row) {
                               const Nanos start = row.integer(0).value_or(-1);
                               if (start >= 0)
                                   addSlice(hostTrack("MSTX", row.integer(2)), row.name(3), "mstx",
                                            {start, std::max(start, row.integer(1).value_or(start))}, {});
                           });
    }

    void addLaunch(std::optional<std::int64_t> connection, Point work)
    {
        if (!connection || *connection < 0)
            return;
        if (const auto call = m_runtimeCalls.find(*connection); call != m_runtimeCalls.end())
            addArrow(call->second, work, "HostToDevice");
        if (const auto calls = m_operatorCalls.find(*connection);
            calls != m_operatorCalls.end() && calls->second.size() == 1)
            addArrow(calls->second.front(), work, "async_npu");
    }

    void readOperations()
    {
        const Names types = m_database.names("ENUM_HCCL_DATA_TYPE");
        StringPool groups;
        m_database.forEach(
            "COMMUNICATION_OP",
            {"startNs", "endNs", "opName", "opType", "groupName", "connectionId", "opId", "dataType", "count",
             "algType", "deviceId"},
            [&](const DatabaseRow& row) {
                const auto span = m_choice.admits(row.integer(10)) ? spanOf(row) : std::nullopt;
                if (!span)
                    return;
                const TrackId group =
                    track("Communication", groups.intern(row.name(4)), "Group ", " Communication");
                const std::string_view type = nameIn(types, row.integer(7));
                const EventId id = addSlice(group, row.name(2), {}, *span,
                                            Members()
                                                .add("data_type", type)
                                                .add("count", row.integer(8))
                                                .add("alg_type", row.name(9))
                                                .add("group", row.name(4)));
                m_kernels.push_back({.start = span->begin,
                                     .duration = span->length(),
                                     .id = id,
                                     .spec = m_writer.kernelSpec(ascendKernelSpec(
                                         m_writer, row.name(2), row.name(3), "COMMUNICATION")),
                                     .track = group});
                m_timeline.hccl().addOperation(group, span->begin, row.integer(8), type, row.name(4));
                m_operationTracks[row.integer(6).value_or(-1)] = group;
                addLaunch(row.integer(5), {span->begin, group});
            });
    }

    HashMap<std::int64_t, Compute> readCompute()
    {
        HashMap<std::int64_t, Compute> all;
        m_database.forEach(
            "COMPUTE_TASK_INFO",
            {"globalTaskId", "name", "opType", "taskType", "blockDim|blockNum|block_dim", "inputShapes",
             "inputDataTypes", "inputFormats", "outputShapes", "outputDataTypes", "outputFormats"},
            [&](const DatabaseRow& row) {
                KernelSpec spec = ascendKernelSpec(m_writer, row.name(1), row.name(2), row.name(3));
                spec.blockCount = std::int32_t(row.integer(4).value_or(-1));
                setTensors(spec,
                           {row.name(5), row.name(6), row.name(7), row.name(8), row.name(9), row.name(10)},
                           m_writer);
                all[row.integer(0).value_or(-1)] = {row.name(1), spec};
            });
        m_database.forEach("TASK_PMU_INFO", {"globalTaskId", "name", "value"}, [&](const DatabaseRow& row) {
            const auto task = all.find(row.integer(0).value_or(-2));
            const std::string_view name = row.name(1);
            if (task == all.end() || !row.real(2))
                return;
            const std::string_view column = name == "aic_total_time"   ? "aicore_time"
                                            : name == "aiv_total_time" ? "aiv_time"
                                                                       : name;
            if (name.ends_with("_time"))
                task->second.counters.add(std::string(column) + "(us)", *row.real(2) / 1000);
            else
                task->second.counters.add(column, *row.real(2));
        });
        return all;
    }

    void readTasks()
    {
        const HashMap<std::int64_t, Compute> computes = readCompute();
        const Names links = m_database.names("ENUM_HCCL_LINK_TYPE");
        HashMap<std::int64_t, Piece> pieces;
        m_database.forEach(
            "COMMUNICATION_TASK_INFO",
            {"globalTaskId", "taskType", "opId", "planeId", "srcRank", "dstRank", "size", "linkType"},
            [&](const DatabaseRow& row) {
                pieces[row.integer(0).value_or(-1)] = {row.name(1),    row.integer(2), row.integer(3),
                                                       row.integer(4), row.integer(5), row.integer(6),
                                                       row.integer(7)};
            });
        m_database.forEach(
            "TASK",
            {"startNs", "endNs", "deviceId", "connectionId", "globalTaskId", "taskType", "streamId", "taskId",
             "modelId"},
            [&](const DatabaseRow& row) {
                const auto span = m_choice.admits(row.integer(2)) ? spanOf(row) : std::nullopt;
                if (!span)
                    return;
                if (row.integer(2) >= 0)
                    m_writer.summary().device = int(*row.integer(2));
                const std::int64_t streamId = row.integer(6).value_or(0);
                const TrackId stream = track("Ascend Hardware", streamId, "Stream ");
                const Argument type{"Task Type", row.name(5)};
                Members members;
                members.add(type.key, type.value)
                    .add("Task Id", row.integer(7))
                    .add("Model Id", row.integer(8))
                    .add("connection_id", row.integer(3));
                const auto compute = computes.find(row.integer(4).value_or(-2));
                if (const auto found = pieces.find(row.integer(4).value_or(-2)); found != pieces.end()) {
                    const Piece& piece = found->second;
                    members.add("plane", piece.plane)
                        .add("src rank", piece.source)
                        .add("dst rank", piece.destination)
                        .add("size(Byte)", piece.bytes)
                        .add("link type", nameIn(links, piece.link));
                    if (const auto owner = m_operationTracks.find(piece.operation.value_or(-2));
                        owner != m_operationTracks.end() && HcclLog::matters(piece.type))
                        m_timeline.hccl().addTask(
                            {span->begin, span->length(), piece.bytes.value_or(0), owner->second}, piece.type,
                            piece.source, piece.destination, nameIn(links, piece.link));
                } else {
                    addLaunch(row.integer(3), {span->begin, stream});
                }
                if (compute == computes.end()) {
                    addSlice(stream, type.value, {}, *span, members, {&type, 1});
                    return;
                }
                KernelSpec spec = compute->second.spec;
                spec.stream = m_writer.kernelText("stream " + std::to_string(streamId));
                m_kernels.push_back({.start = span->begin,
                                     .duration = span->length(),
                                     .id = addSlice(stream, compute->second.name, {}, *span,
                                                    members.add(compute->second.counters), {&type, 1}),
                                     .spec = m_writer.kernelSpec(spec),
                                     .track = stream});
            });
    }

    ExportDatabase& m_database;
    const DeviceChoice& m_choice;
    AscendTimeline& m_timeline;
    RankWriter& m_writer;
    EventId m_next;
    ArgumentBlock m_block;
    std::vector<bool> m_watched; ///< By label.
    HashMap<std::pair<std::string_view, std::int64_t>, TrackId> m_tracks;
    // By connection.
    HashMap<std::int64_t, std::vector<Point>> m_operatorCalls;
    HashMap<std::int64_t, std::vector<Point>> m_queueCalls;
    HashMap<std::int64_t, Point> m_runtimeCalls;
    HashMap<std::int64_t, TrackId> m_operationTracks;
    std::vector<Kernel> m_kernels;
};

} // namespace

std::vector<Kernel> readDatabaseEvents(ExportDatabase& database, const DeviceChoice& choice,
                                       AscendTimeline& timeline, RankWriter& writer)
{
    STEPSCOPE_TASK("read database");
    std::vector<Kernel> kernels = DatabaseEvents(database, choice, timeline, writer).read();
    if (writer.tracks().all.empty())
        throw Error(database.file(), QCoreApplication::translate(
                                         "Ascend", "The database has no table of events with any rows."));
    std::error_code ignored;
    writer.context().advance(std::filesystem::file_size(database.file(), ignored));
    return kernels;
}

} // namespace stepscope

#include "importers/ascend/database_events.h"

#include "importers/ascend/ascend_kernels.h"
#include "importers/ascend/ascend_timeline.h"
#include "importers/ascend/database_details.h"
#include "importers/ascend/task_details.h"
#include "model/core/error.h"
#include "model/store/arguments.h"

#include <stepscope/recorder.h>

#include <QCoreApplication>

#include <future>

namespace stepscope {
namespace {

constexpr std::size_t kEventsPerBlock = 4096;
constexpr NoteKind kBadRow{
    "bad-row", QT_TRANSLATE_NOOP("Notes", "Rows of the database have no valid time and were left out.")};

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
        const ImportContext& context = m_writer.context();
        auto details = std::async(context.threads > 1 ? std::launch::async : std::launch::deferred, [&] {
            ExportDatabase own(m_database.file(), context.stop);
            return TaskDetails(own);
        });
        try {
            readFrameworkCalls();
            readRuntimeCalls();
            readUserRanges();
            readCollections();
            readOperations();
            readTasks(details.get());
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
        return std::move(m_kernels);
    }

private:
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
                     std::optional<std::string_view> taskType = {})
    {
        const NewSlice slice{span.begin, span.length(), m_next++,
                             m_writer.label(name.empty() ? "(unnamed)" : name, category), on};
        m_timeline.addSlice(slice, m_writer.labels().at(slice.label), taskType);
        m_writer.addSlice(slice);
        m_block.add(m_members.take());
        if (m_block.sizes.size() == kEventsPerBlock)
            flush();
        return slice.id;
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
        RowsById<std::int64_t> connections;
        m_database.forEach("CONNECTION_IDS", {"id", "connectionId"}, [&](const DatabaseRow& row) {
            connections.add(row.integer(0), row.integer(1).value_or(-1));
        });
        StringPool frames;
        RowsById<std::uint32_t> chains;
        m_database.forEach("PYTORCH_CALLCHAINS", {"id", "stack"}, [&](const DatabaseRow& row) {
            chains.add(row.integer(0), frames.intern(row.name(1)));
        });
        RowsById<Point> queueCalls;
        std::string stack;
        m_database.forEach(
            "PYTORCH_API",
            {"startNs", "endNs", "globalTid", "name", "type", "connectionId", "inputShapes", "inputDtypes",
             "callchainId", "sequenceNumber"},
            [&](const DatabaseRow& row) {
                const auto span = spanOf(row);
                if (!span)
                    return;
                const std::string_view name = row.name(3);
                const bool isQueue = row.integer(4) == kQueue;
                const char* category = isQueue ? (name.starts_with("Enqueue") ? "enqueue" : "dequeue")
                                       : row.integer(4) == kPython ? "python_function"
                                                                   : "cpu_op";
                stack.clear();
                for (const auto& frame : chains.with(row.integer(8)))
                    stack.append(stack.empty() ? "" : ";\r\n").append(frames[frame.value]);
                m_members.add("Input Dims", row.name(6))
                    .add("Input type", row.name(7))
                    .add("Call stack", stack)
                    .add("Sequence number", row.integer(9));
                const TrackId thread = hostTrack("Python", row.integer(2));
                addSlice(thread, name, category, *span);
                for (const auto& connection : connections.with(row.integer(5)))
                    (isQueue ? queueCalls : m_operatorCalls).add(connection.value, {span->begin, thread});
            });
        connections = {};
        joinPairs(queueCalls, "async_task_queue");
        joinPairs(m_operatorCalls, "fwdbwd");
    }

    /// Two calls with one connection are the ends of the task queue, or forward and backward.
    void joinPairs(RowsById<Point>& calls, const char* category)
    {
        for (auto rest = calls.all(); !rest.empty();) {
            const auto ends = calls.with(rest.front().id);
            if (ends.size() == 2) {
                const auto [from, to] = std::ranges::minmax(ends[0].value, ends[1].value, {}, &Point::time);
                addArrow(from, to, category);
            }
            rest = rest.subspan(ends.size());
        }
    }

    void readRuntimeCalls()
    {
        const ExportDatabase::Names levels = m_database.names("ENUM_API_TYPE");
        std::string name;
        m_database.forEach("CANN_API", {"startNs", "endNs", "globalTid", "name", "type", "connectionId"},
                           [&](const DatabaseRow& row) {
                               const auto span = spanOf(row);
                               if (!span)
                                   return;
                               const std::string_view level = nameIn(levels, row.integer(4));
                               name = level == "acl" ? "AscendCL" : level;
                               if (!name.empty())
                                   name[0] = char(std::toupper(static_cast<unsigned char>(name[0])));
                               m_members.add("level", level).add("connection_id", row.integer(5));
                               const TrackId thread = hostTrack("CANN", row.integer(2));
                               addSlice(thread, name.append("@").append(row.name(3)), {}, *span);
                               m_runtimeCalls.add(row.integer(5), {span->begin, thread});
                           });
    }

    void readUserRanges()
    {
        m_database.forEach("MSTX_EVENTS", {"startNs", "endNs", "globalTid", "message"},
                           [&](const DatabaseRow& row) {
                               const Nanos start = row.integer(0).value_or(-1);
                               if (start >= 0)
                                   addSlice(hostTrack("MSTX", row.integer(2)), row.name(3), "mstx",
                                            {start, std::max(start, row.integer(1).value_or(start))});
                           });
    }

    void readCollections()
    {
        m_database.forEach("GC_RECORD", {"startNs", "endNs", "globalTid"}, [&](const DatabaseRow& row) {
            if (const auto span = spanOf(row))
                addSlice(hostTrack("Python GC", row.integer(2)), "GC", "GC", *span);
        });
    }

    void addLaunch(std::optional<std::int64_t> connection, Point work)
    {
        if (!connection || *connection < 0)
            return;
        if (const Point* call = m_runtimeCalls.find(connection))
            addArrow(*call, work, "HostToDevice");
        if (const auto calls = m_operatorCalls.with(connection); calls.size() == 1)
            addArrow(calls.front().value, work, "async_npu");
    }

    void readOperations()
    {
        const ExportDatabase::Names types = m_database.names("ENUM_HCCL_DATA_TYPE");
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
                m_members.add("data_type", type)
                    .add("count", row.integer(8))
                    .add("alg_type", row.name(9))
                    .add("group", row.name(4));
                const EventId id = addSlice(group, row.name(2), {}, *span);
                appendLarge(m_kernels, {.start = span->begin,
                                        .duration = span->length(),
                                        .id = id,
                                        .spec = m_writer.kernelSpec(ascendKernelSpec(
                                            m_writer, row.name(2), row.name(3), "COMMUNICATION")),
                                        .track = group});
                m_timeline.hccl().addOperation(group, span->begin, row.integer(8), type, row.name(4));
                m_operationTracks.add(row.integer(6), group);
                if (row.integer(5) >= 0)
                    m_operationNames[*row.integer(5)] = row.name(2);
                addLaunch(row.integer(5), {span->begin, group});
            });
    }

    void addPiece(const TaskDetails::Piece& piece, const StringPool& texts, TimeSpan span)
    {
        m_members.add("plane", piece.plane)
            .add("src rank", piece.source)
            .add("dst rank", piece.destination)
            .add("size(Byte)", piece.bytes)
            .add("link type", texts[piece.link]);
        if (const TrackId* owner = m_operationTracks.find(piece.operation);
            owner && HcclLog::matters(texts[piece.type]))
            m_timeline.hccl().addTask({span.begin, span.length(), piece.bytes.value_or(0), *owner},
                                      texts[piece.type], piece.source, piece.destination, texts[piece.link]);
    }

    std::uint32_t specOf(std::uint32_t compute, const TaskDetails& details, std::int64_t stream)
    {
        const auto [known, isNew] = m_specs.try_emplace({compute, stream});
        if (isNew) {
            KernelSpec spec = specOfCells(m_writer, details.specs[compute]);
            spec.stream = m_writer.kernelText("stream " + std::to_string(stream));
            known->second = m_writer.kernelSpec(spec);
        }
        return known->second;
    }

    void readTasks(TaskDetails details)
    {
        growLarge(m_kernels, details.computes.all().size());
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
                const std::string_view type = row.name(5);
                m_members.add("Task Type", type)
                    .add("Task Id", row.integer(7))
                    .add("Model Id", row.integer(8))
                    .add("connection_id", row.integer(3));
                if (const TaskDetails::Piece* piece = details.pieces.find(row.integer(4)))
                    addPiece(*piece, details.texts, *span);
                else
                    addLaunch(row.integer(3), {span->begin, stream});
                const std::uint32_t* compute = details.computes.find(row.integer(4));
                // The task that runs a communication operation is listed with a compute core's type.
                const auto operation = m_operationNames.find(row.integer(3).value_or(-1));
                if (!compute && operation != m_operationNames.end() && type.starts_with("AI_")) {
                    addSlice(stream, operation->second, {}, *span, "COMMUNICATION");
                    return;
                }
                if (!compute) {
                    addSlice(stream, type, {}, *span, type);
                    return;
                }
                details.addCounters(row.integer(4), m_members);
                const std::string_view cells = details.specs[*compute];
                const std::string_view name = cells.substr(0, cells.find(ArgumentBlock::kSeparator));
                appendLarge(m_kernels, {.start = span->begin,
                                        .duration = span->length(),
                                        .id = addSlice(stream, name, {}, *span, type),
                                        .spec = specOf(*compute, details, streamId),
                                        .track = stream});
            });
    }

    ExportDatabase& m_database;
    const DeviceChoice& m_choice;
    AscendTimeline& m_timeline;
    RankWriter& m_writer;
    EventId m_next;
    ArgumentBlock m_block;
    HashMap<std::pair<const char*, std::int64_t>, TrackId> m_tracks; ///< By the address of a literal.
    JsonMembers m_members;                                           ///< The arguments of the next slice.
    HashMap<std::pair<std::uint32_t, std::int64_t>, std::uint32_t> m_specs; ///< By compute and stream.
    RowsById<Point> m_operatorCalls; ///< By connection, as is the next.
    RowsById<Point> m_runtimeCalls;
    RowsById<TrackId> m_operationTracks;
    HashMap<std::int64_t, std::string> m_operationNames; ///< By connection.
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

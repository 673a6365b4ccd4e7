#include "importers/rocm/rocm_readers.h"
#include "importers/support/json_file.h"
#include "importers/support/rows_by_id.h"
#include "importers/typed/process_ranks.h"
#include "model/core/error.h"
#include "model/rank/memory/memory.h"

#include <QCoreApplication>

#include <nlohmann/json.hpp>
#include <ranges>
#include <simdjson.h>

namespace stepscope {
namespace {

constexpr NoteKind kKernelCounters{
    "kernel-counters",
    QT_TRANSLATE_NOOP(
        "Notes",
        "Hardware counters were collected, which runs kernels one at a time. The job is faster without them.")};
constexpr std::string_view kDispatches = "rocpd_kernel_dispatch";

/// Bounds the depth too.
Json smallJson(std::string_view text)
{
    constexpr std::size_t kLongest = 1 << 20;
    constexpr int kDeepest = 32;
    const auto isShallow = [](int depth, Json::parse_event_t, Json&) { return depth <= kDeepest; };
    return text.size() <= kLongest ? Json::parse(text, isShallow, false) : Json();
}

/// The tables of one process, whose names share an ending. Ids hold only among them.
class RocpdProcess {
public:
    RocpdProcess(DatabaseFile& database, std::string ending)
        : m_database(database), m_ending(std::move(ending))
    {
        database.forEach(table("info_process"), {"pid", "environment"}, [&](const DatabaseRow& row) {
            const Json environment = smallJson(row.text(1));
            m_pid = row.integer(0).value_or(0);
            m_rank =
                rankInEnvironment([&](const char* name) { return shownTextOf(member(environment, name)); });
        });
        database.forEach(table("info_agent"), {"id", "type", "type_index", "product_name", "extdata"},
                         [&](const DatabaseRow& row) {
                             if (row.text(1) == "GPU")
                                 m_gpus[row.integer(0).value_or(0)] = {
                                     row.integer(2).value_or(0),
                                     {toQString(row.text(3)).toStdString(),
                                      {},
                                      integerOf(member(smallJson(row.text(4)), "cu_count"))}};
                         });
    }

    /// Nothing if it has no kernels, as a launcher has none.
    std::optional<WorkingProcess> work()
    {
        std::vector<std::map<std::int64_t, Nanos>> busy(pipelineSlots(m_database.context().threads));
        const auto add = [&](std::size_t slot, const DatabaseRow& row) {
            addBusyTime(busy[slot][deviceOf(row.integer(2))], row.integer(0), row.integer(1));
        };
        m_database.forEachBatch(table("kernel_dispatch"), {"start", "end", "agent_id"},
                                {add, [](std::size_t) {}, [](std::size_t) {}});
        WorkingProcess process{m_rank};
        for (const auto& [device, time] : busy | std::views::join)
            addBusyTime(process.busy[device], 0, time);
        return process.busy.empty() ? std::nullopt : std::optional(process);
    }

    void read(const std::function<bool(std::int64_t device)>& takesWork, bool isOwn, DeviceTimeline& timeline)
    {
        readNames(isOwn, timeline);
        readEvents();
        readRegions(isOwn, timeline);
        readSamples(timeline);
        readKernels(takesWork, timeline);
        readCopies(takesWork, timeline);
        readAllocations(takesWork, timeline.writer());
    }

private:
    struct Gpu {
        std::int64_t number = 0;
        DeviceProperties properties;
    };
    struct Event {
        std::int64_t stack = 0; ///< The same for a call and its work, whose correlation_id is 0.
        std::int32_t category = 0;
        std::uint32_t message = 0;
    };

    std::string table(std::string_view name) const { return "rocpd_" + std::string(name) + m_ending; }

    std::int64_t deviceOf(std::optional<std::int64_t> agent) const
    {
        const auto found = m_gpus.find(agent.value_or(0));
        return found == m_gpus.end() ? agent.value_or(0) : found->second.number;
    }

    TypedPlace threadOf(std::optional<std::int64_t> id) const
    {
        const auto found = m_threads.find(id.value_or(0));
        return {m_pid, found == m_threads.end() ? id.value_or(0) : found->second};
    }

    Event eventOf(std::optional<std::int64_t> id) const
    {
        const Event* event = m_events.peek(id);
        return event ? *event : Event();
    }

    void readNames(bool isOwn, DeviceTimeline& timeline)
    {
        m_strings = m_database.names(table("string"), "string");
        m_database.forEach(table("info_thread"), {"id", "tid", "name"}, [&](const DatabaseRow& row) {
            m_threads[row.integer(0).value_or(0)] = row.integer(1).value_or(0);
            timeline.nameTrack(threadOf(row.integer(0)), row.text(2));
        });
        if (!isOwn)
            return;
        RankSummary& summary = timeline.writer().summary();
        summary.process = std::to_string(m_pid);
        m_database.forEach(table("info_node"), {"hostname"}, [&](const DatabaseRow& row) {
            summary.host = toQString(row.text(0)).toStdString();
        });
    }

    void readEvents()
    {
        struct Batch {
            std::vector<std::pair<std::optional<std::int64_t>, Event>> events;
            TextList messages;
            simdjson::dom::parser parser;
        };
        std::vector<Batch> batches(pipelineSlots(m_database.context().threads));
        const auto decode = [&](std::size_t slot, const DatabaseRow& row) {
            Batch& batch = batches[slot];
            const std::string_view json = row.text(3);
            std::string_view message;
            const bool hasMessage =
                json.contains("\"message\"") &&
                batch.parser.parse(json.data(), json.size())["message"].get(message) == simdjson::SUCCESS &&
                !message.empty();
            if (hasMessage)
                batch.messages.add(message);
            batch.events.push_back({row.integer(0),
                                    {row.integer(1).value_or(0), std::int32_t(row.integer(2).value_or(0)),
                                     hasMessage ? std::uint32_t(batch.messages.size()) : 0}});
        };
        m_messages.add({});
        m_database.forEachBatch(table("event"), {"id", "stack_id", "category_id", "extdata"},
                                {decode, [](std::size_t) {},
                                 [&](std::size_t slot) {
                                     for (auto [id, event] : batches[slot].events) {
                                         if (event.message != 0) {
                                             m_messages.add(batches[slot].messages[event.message - 1]);
                                             event.message = std::uint32_t(m_messages.size() - 1);
                                         }
                                         m_events.add(id, event);
                                     }
                                     batches[slot].events.clear();
                                     batches[slot].messages.clear();
                                 }});
        m_events.all();
    }

    void readRegions(bool isOwn, DeviceTimeline& timeline)
    {
        readTable(m_database, table("region"), {"start", "end", "tid", "name_id", "event_id"}, timeline,
                  [&](const DatabaseRow& row, TypedBatch& batch) {
                      const Event event = eventOf(row.integer(4));
                      if (const auto span = batch.spanOf(row.integer(0), row.integer(1)))
                          addRocmRegion(batch, nameIn(m_strings, event.category),
                                        event.message == 0 ? nameIn(m_strings, row.integer(3))
                                                           : m_messages[event.message],
                                        {*span, threadOf(row.integer(2)), isOwn ? event.stack : 0});
                  });
    }

    /// Marks, calls of no length, and counters.
    void readSamples(DeviceTimeline& timeline)
    {
        HashMap<std::int64_t, std::pair<TypedPlace, std::string_view>> tracks;
        m_database.forEach(table("track"), {"id", "tid", "name_id"}, [&](const DatabaseRow& row) {
            tracks[row.integer(0).value_or(0)] = {threadOf(row.integer(1)),
                                                  nameIn(m_strings, row.integer(2))};
        });
        const ExportDatabase::Names counters = m_database.names(table("info_pmc"), "name");
        m_database.forEach(table("pmc_event"), {"event_id", "pmc_id", "value"}, [&](const DatabaseRow& row) {
            m_counters[row.integer(0).value_or(0)][std::string(nameIn(counters, row.integer(1)))] +=
                row.real(2).value_or(0);
        });
        readTable(m_database, table("sample"), {"timestamp", "track_id", "event_id"}, timeline,
                  [&](const DatabaseRow& row, TypedBatch& batch) {
                      const auto span = batch.spanOf(row.integer(0), row.integer(0));
                      const auto track = tracks.find(row.integer(1).value_or(0));
                      if (!span || track == tracks.end())
                          return;
                      const auto& [thread, name] = track->second;
                      if (const auto values = m_counters.find(row.integer(2).value_or(0));
                          values != m_counters.end()) {
                          for (const auto& [counter, value] : values->second)
                              batch.add(
                                  {EventKind::Plain,
                                   {},
                                   name.empty() || values->second.size() > 1 ? counter : name},
                                  {.span = *span, .place = {m_pid, 0, TrackKind::Counter}, .value = value});
                          return;
                      }
                      const Event event = eventOf(row.integer(2));
                      batch.add({EventKind::Plain, nameIn(m_strings, event.category),
                                 event.message == 0 ? name : m_messages[event.message]},
                                {*span, {m_pid, thread.lane, TrackKind::Instants}});
                  });
    }

    void readKernels(const std::function<bool(std::int64_t)>& takesWork, DeviceTimeline& timeline)
    {
        const ExportDatabase::Names symbols =
            m_database.names(table("info_kernel_symbol"), "display_name|kernel_name");
        const auto decode = [&](const DatabaseRow& row, TypedBatch& batch) {
            const std::int64_t device = deviceOf(row.integer(2));
            const auto span = takesWork(device) ? batch.spanOf(row.integer(0), row.integer(1)) : std::nullopt;
            if (!span)
                return;
            batch.members.add("device", std::optional(device))
                .add("queue", row.integer(4))
                .add("stream", row.integer(3));
            addRocmGrid(batch.members, [&](int column) { return row.integer(7 + column); });
            if (const auto values = m_counters.find(row.integer(6).value_or(0)); values != m_counters.end()) {
                batch.note(kKernelCounters);
                for (const auto& [counter, value] : values->second) {
                    std::string key;
                    appendJsonString(key, counter);
                    batch.members.add(std::string_view(key).substr(1, key.size() - 2), value);
                }
            }
            batch.add({EventKind::Kernel, {}, nameIn(symbols, row.integer(5))},
                      {*span, TypedPlace::stream(device, row.integer(3).value_or(row.integer(4).value_or(0))),
                       eventOf(row.integer(6)).stack});
        };
        readTable(m_database, table("kernel_dispatch"),
                  {"start", "end", "agent_id", "stream_id", "queue_id", "kernel_id", "event_id",
                   "grid_size_x", "grid_size_y", "grid_size_z", "workgroup_size_x", "workgroup_size_y",
                   "workgroup_size_z"},
                  timeline, decode, [&](const TypedBatch& batch) {
                      for (const Gpu& gpu : m_gpus | std::views::values) {
                          if (!batch.events.empty() && gpu.number == batch.events.front().place.owner)
                              timeline.writer().summary().deviceProperties = gpu.properties;
                      }
                  });
    }

    void readCopies(const std::function<bool(std::int64_t)>& takesWork, DeviceTimeline& timeline)
    {
        readTable(
            m_database, table("memory_copy"),
            {"start", "end", "dst_agent_id", "src_agent_id", "stream_id", "name_id", "event_id", "size"},
            timeline, [&](const DatabaseRow& row, TypedBatch& batch) {
                const std::int64_t device =
                    deviceOf(row.integer(m_gpus.contains(row.integer(2).value_or(0)) ? 2 : 3));
                if (const auto span =
                        takesWork(device) ? batch.spanOf(row.integer(0), row.integer(1)) : std::nullopt) {
                    batch.members.add("device", std::optional(device)).add("bytes", row.integer(7));
                    batch.add({EventKind::Copy, {}, copyNameOf(nameIn(m_strings, row.integer(5)))},
                              {*span, TypedPlace::stream(device, row.integer(4).value_or(0)),
                               eventOf(row.integer(6)).stack});
                }
            });
    }

    void readAllocations(const std::function<bool(std::int64_t)>& takesWork, RankWriter& writer)
    {
        constexpr std::int64_t kLargestBlock = std::int64_t(1) << 42;
        std::vector<std::pair<MemoryEvent, std::int64_t>> all; // With the agent, which a release lacks.
        m_database.forEach(table("memory_allocate"), {"start", "type", "address", "size", "agent_id"},
                           [&](const DatabaseRow& row) {
                               const std::int64_t bytes = row.text(1) == "FREE" ? -1
                                                          : row.text(1) == "ALLOC"
                                                              ? row.integer(3).value_or(0)
                                                              : 0;
                               if (row.integer(0) >= 0 && bytes != 0 && bytes >= -1 && bytes < kLargestBlock)
                                   all.push_back({{*row.integer(0), row.integer(2).value_or(0), bytes},
                                                  row.integer(4).value_or(-1)});
                           });
        std::ranges::stable_sort(all, {}, [](const auto& each) { return each.first.time; });
        HashMap<std::int64_t, std::pair<std::int64_t, std::int64_t>> alive; // Agent and bytes, by address.
        std::map<std::int64_t, std::pair<std::vector<MemoryEvent>, std::vector<MemoryLevel>>> byAgent;
        for (auto [event, agent] : all) {
            if (event.bytes > 0) {
                alive[event.address] = {agent, event.bytes};
            } else if (const auto found = alive.find(event.address); found != alive.end()) {
                agent = found->second.first;
                event.bytes = -found->second.second;
                alive.erase(found);
            } else {
                continue;
            }
            auto& [events, levels] = byAgent[agent];
            events.push_back(event);
            levels.push_back({event.time, (levels.empty() ? 0 : levels.back().allocated) + event.bytes});
        }
        for (auto& [agent, own] : byAgent) {
            if (!m_gpus.contains(agent) || !takesWork(deviceOf(agent)))
                continue;
            MemoryDraft::Device& device =
                writer.shared<MemoryDraft>().device("HIP:" + std::to_string(deviceOf(agent)));
            device.addCapture(std::move(own.second));
            device.blocks.append_range(pairMemoryEvents(std::move(own.first)));
        }
    }

    DatabaseFile& m_database;
    std::string m_ending;
    std::int64_t m_pid = 0;
    std::optional<int> m_rank;
    std::map<std::int64_t, Gpu> m_gpus; ///< By agent. Processors are agents too.
    ExportDatabase::Names m_strings;
    HashMap<std::int64_t, std::int64_t> m_threads;
    RowsById<Event> m_events;
    TextList m_messages;
    HashMap<std::int64_t, std::map<std::string, double>> m_counters; ///< By event.
};

} // namespace

void readRocpd(DatabaseFile& database, const Source& source, RankWriter& writer,
               std::optional<DeviceTimeline>& timeline)
{
    std::vector<std::string> endings; // Their positions stand for the processes, whose pids may repeat.
    for (const std::string& table : database.tables()) {
        if (table.starts_with("rocpd_timestamp"))
            throw Error(
                source.location,
                QCoreApplication::translate(
                    "Formats",
                    "This rocpd database has schema 4, which is not read. Record with rocprofv3 --output-format csv instead."));
        if (table.starts_with(kDispatches))
            endings.push_back(table.substr(kDispatches.size()));
    }
    const auto part = partToRead(source, writer, [&] {
        WorkingProcesses processes;
        for (const auto& [position, ending] : std::views::enumerate(endings)) {
            if (const auto work = RocpdProcess(database, ending).work())
                processes[position] = *work;
        }
        return processes;
    });
    if (!part)
        return;
    timeline.emplace(writer, source.location, "rocm");
    for (const auto& [position, ending] : std::views::enumerate(endings)) {
        if (part->takesHost(position))
            RocpdProcess(database, ending)
                .read([&](std::int64_t device) { return part->takesWork(position, device); },
                      part->isOwn(position), *timeline);
    }
    timeline->endEvents();
}

} // namespace stepscope

#include "importers/nsight/nsight_events.h"
#include "importers/typed/timeline_reader.h"

#include <QtGlobal>

#include <ranges>

namespace stepscope {
namespace {

constexpr NoteKind kWholeGraphs{
    "whole-graphs",
    QT_TRANSLATE_NOOP(
        "Notes",
        "CUDA graphs were recorded as one kernel each. Profile with --cuda-graph-trace=node to see the kernels within.")};
constexpr std::int64_t kNoStream = 0xFFFFFFFF;

/// "cudaLaunchKernel" for "cudaLaunchKernel_v7000".
std::string_view withoutApiVersion(std::string_view name)
{
    const std::size_t last = name.find_last_not_of("0123456789");
    const bool hasVersion =
        last != std::string_view::npos && name.size() - last > 4 && name.substr(0, last + 1).ends_with("_v");
    return hasVersion ? name.substr(0, last - 1) : name;
}

/// As PyTorch names it.
std::string cudaCopyName(std::int64_t kind, std::optional<std::int64_t> from, std::optional<std::int64_t> to)
{
    constexpr std::array kDirections{"Unknown", "HtoD", "DtoH", "HtoA", "AtoH", "AtoA", "AtoD",
                                     "DtoA",    "DtoD", "HtoH", "PtoP", "HtoD", "DtoH", "DtoD"};
    constexpr std::array kMemories{"Pageable", "Pinned", "Device", "Array", "Managed"};
    const auto isKnown = [&](std::optional<std::int64_t> memory) {
        return memory >= 0 && memory < std::ssize(kMemories);
    };
    std::string name =
        std::string("Memcpy ") + kDirections.at(std::uint64_t(kind) < kDirections.size() ? kind : 0);
    if (isKnown(from) && isKnown(to))
        name.append(" (").append(kMemories.at(*from)).append(" -> ").append(kMemories.at(*to)).append(")");
    return name;
}

class CudaEvents {
public:
    CudaEvents(NsightExport& file, const ProcessPart& part, DeviceTimeline& timeline)
        : m_file(file), m_part(part), m_timeline(timeline)
    {
    }

    void read()
    {
        readCalls();
        readWork();
        readWaits();
    }

private:
    static constexpr int kOwnColumns = 6; ///< Where those of each table of device work start.
    using Decode = std::function<void(const DatabaseRow&, TypedBatch&, TypedEvent)>;

    void readDeviceTable(
        const char* table, const DatabaseFile::Columns& own, const Decode& decode,
        const std::function<void(const TypedBatch&)>& added = [](const TypedBatch&) {})
    {
        DatabaseFile::Columns columns{"start", "end", "globalPid", "deviceId", "streamId", "correlationId"};
        columns.append_range(own);
        readTable(
            m_file.database, table, columns, m_timeline,
            [&](const DatabaseRow& row, TypedBatch& batch) {
                const std::int64_t device = row.integer(3).value_or(0);
                if (!m_part.takesWork(NsightExport::processOf(row.integer(2)), device))
                    return;
                if (const auto span = batch.spanOf(row.integer(0), row.integer(1), m_file.zero)) {
                    const std::int64_t stream = row.integer(4).value_or(0);
                    batch.members.add("device", std::optional(device))
                        .add("stream", stream == kNoStream ? std::nullopt : row.integer(4))
                        .add("correlation", row.integer(5));
                    decode(row, batch,
                           {*span, TypedPlace::stream(device, stream), row.integer(5).value_or(0)});
                }
            },
            added);
    }

    void readCalls()
    {
        constexpr std::int64_t kBacktrace = 67; // It repeats a call.
        constexpr std::int64_t kDriver = 1;
        const auto decode = [&](const DatabaseRow& row, TypedBatch& batch) {
            const std::int64_t process = NsightExport::processOf(row.integer(2));
            if (row.integer(5) == kBacktrace || !m_part.takesHost(process))
                return;
            const auto span = batch.spanOf(row.integer(0), row.integer(1), m_file.zero);
            if (!span)
                return;
            batch.members.add("correlation", row.integer(3))
                .add("returned", row.integer(6) == 0 ? std::nullopt : row.integer(6));
            // A correlation holds within its process only.
            batch.add({EventKind::Call, row.integer(5) == kDriver ? "cuda_driver" : "",
                       withoutApiVersion(m_file.string(row.integer(4)))},
                      {*span,
                       {NsightExport::pidOf(process), NsightExport::tidOf(row.integer(2))},
                       m_part.isOwn(process) ? row.integer(3).value_or(0) : 0});
        };
        HashMap<LabelId, std::string_view> kinds;
        const auto rememberWaits = [&](const TypedBatch& batch) {
            for (const TypedEvent& event : batch.events) {
                const auto [kind, isNew] = kinds.try_emplace(event.label);
                if (isNew)
                    kind->second = waitNameOf(m_timeline.writer().labels().names[event.label]);
                if (!kind->second.empty())
                    m_waitNames[event.correlation] = kind->second;
            }
        };
        readTable(m_file.database, nsight_table::kCalls,
                  {"start", "end", "globalTid", "correlationId", "nameId", "eventClass", "returnValue"},
                  m_timeline, decode, rememberWaits);
    }

    /// The table's own type is wrong in several versions, so the call tells.
    static std::string_view waitNameOf(std::string_view call)
    {
        return call.contains("StreamWaitEvent")     ? "Stream Wait Event"
               : call.contains("StreamSynchronize") ? "Stream Sync"
               : call.contains("EventSynchronize")  ? "Event Sync"
               : call.contains("Synchronize")       ? "Context Sync"
                                                    : "";
    }

    void readWork()
    {
        constexpr int kAt = kOwnColumns;
        readDeviceTable(
            nsight_table::kKernels,
            {"demangledName", "shortName", "gridX", "gridY", "gridZ", "blockX", "blockY", "blockZ",
             "registersPerThread", "staticSharedMemory", "dynamicSharedMemory", "graphId"},
            [&](const DatabaseRow& row, TypedBatch& batch, TypedEvent event) {
                batch.members.add("grid", {row.integer(kAt + 2), row.integer(kAt + 3), row.integer(kAt + 4)})
                    .add("block", {row.integer(kAt + 5), row.integer(kAt + 6), row.integer(kAt + 7)})
                    .add("registers per thread", row.integer(kAt + 8))
                    .add("static shared memory", row.integer(kAt + 9))
                    .add("dynamic shared memory", row.integer(kAt + 10));
                event.graph = std::uint32_t(row.integer(kAt + 11).value_or(0));
                batch.add({EventKind::Kernel,
                           {},
                           m_file.string(row.integer(kAt) ? row.integer(kAt) : row.integer(kAt + 1))},
                          event);
            });
        readDeviceTable(nsight_table::kGraphs, {"graphId"},
                        [&](const DatabaseRow& row, TypedBatch& batch, TypedEvent event) {
                            event.graph = std::uint32_t(row.integer(kAt).value_or(0));
                            batch.note(kWholeGraphs);
                            batch.add({EventKind::Kernel, {}, "CUDA graph " + std::to_string(event.graph)},
                                      event);
                        });
        readDeviceTable(nsight_table::kCopies, {"bytes", "copyKind", "srcKind", "dstKind"},
                        [&](const DatabaseRow& row, TypedBatch& batch, TypedEvent event) {
                            batch.members.add("bytes", row.integer(kAt));
                            batch.add({EventKind::Copy,
                                       {},
                                       cudaCopyName(row.integer(kAt + 1).value_or(0), row.integer(kAt + 2),
                                                    row.integer(kAt + 3))},
                                      event);
                        });
        readDeviceTable(nsight_table::kFills, {"bytes"},
                        [&](const DatabaseRow& row, TypedBatch& batch, TypedEvent event) {
                            batch.members.add("bytes", row.integer(kAt));
                            batch.add({EventKind::Copy, "gpu_memset", "Memset (Device)"}, event);
                        });
    }

    void readWaits()
    {
        struct Record {
            std::int32_t device;
            std::int64_t stream;
        };
        std::map<std::pair<std::int64_t, std::int64_t>, Record> records; // By event and correlation.
        m_file.database.forEach(
            nsight_table::kRecords, {"globalPid", "eventId", "correlationId", "deviceId", "streamId"},
            [&](const DatabaseRow& row) {
                if (m_part.isOwn(NsightExport::processOf(row.integer(0))))
                    records[{row.integer(1).value_or(0), row.integer(2).value_or(0)}] = {
                        std::int32_t(row.integer(3).value_or(0)), row.integer(4).value_or(0)};
            });
        const auto decode = [&](const DatabaseRow& row, TypedBatch& batch, TypedEvent event) {
            const auto name = m_waitNames.find(event.correlation);
            event.sequence = row.integer(kOwnColumns).value_or(-1);
            batch.add({EventKind::DeviceWait, {}, name == m_waitNames.end() ? "Sync" : name->second}, event);
        };
        readDeviceTable(nsight_table::kWaits, {"eventId"}, decode, [&](const TypedBatch& batch) {
            for (const TypedEvent& event : batch.events) {
                const NewSlice slice = sliceOf(event);
                const std::string_view name = m_timeline.writer().labels().names[event.label];
                const auto after = records.lower_bound({event.sequence, event.correlation});
                if (event.place.lane == kNoStream)
                    m_timeline.nameTrack(event.place, "all streams");
                if (name == "Stream Sync" || name == "Context Sync") {
                    m_timeline.work().addWait(
                        {slice, std::int32_t(event.place.owner),
                         name == "Stream Sync" ? std::optional(event.place.lane) : std::nullopt,
                         event.correlation});
                } else if (name.contains("Event") && after != records.begin() &&
                           std::prev(after)->first.first == event.sequence) {
                    const auto& [key, record] = *std::prev(after);
                    m_timeline.work().addWait({slice, record.device, record.stream, key.second});
                }
            }
        });
    }

    NsightExport& m_file;
    const ProcessPart& m_part;
    DeviceTimeline& m_timeline;
    HashMap<std::int64_t, std::string_view> m_waitNames; ///< By correlation.
};

} // namespace

void readCudaEvents(NsightExport& file, const ProcessPart& part, DeviceTimeline& timeline)
{
    CudaEvents(file, part, timeline).read();
}

void readGpus(NsightExport& file, const ProcessPart& part, DeviceTimeline& timeline)
{
    std::map<std::int64_t, std::int64_t> devicesByGpu;
    for (const KernelSpec& spec : timeline.writer().kernelTable().specs) {
        const std::int64_t gpu = file.gpuOf(part.process.value_or(0), spec.device).value_or(spec.device);
        if (devicesByGpu.try_emplace(gpu, spec.device).second && file.gpus.contains(gpu))
            timeline.writer().summary().deviceProperties = file.gpus[gpu];
    }
    HashMap<std::pair<std::int64_t, std::int64_t>, std::string> names;
    file.database.forEach(nsight_table::kMetricNames, {"typeId", "metricId", "metricName"},
                          [&](const DatabaseRow& row) {
                              names[{row.integer(0).value_or(0), row.integer(1).value_or(0)}] = row.text(2);
                          });
    readTable(file.database, nsight_table::kMetrics, {"timestamp", "typeId", "metricId", "value"}, timeline,
              [&](const DatabaseRow& row, TypedBatch& batch) {
                  const std::int64_t gpu = row.integer(1).value_or(0) & 0xFF;
                  const auto device = devicesByGpu.find(gpu);
                  if (device == devicesByGpu.end() && !(devicesByGpu.empty() && part.isFirst()))
                      return;
                  const auto name = names.find({row.integer(1).value_or(0), row.integer(2).value_or(0)});
                  if (const auto span = batch.spanOf(row.integer(0), row.integer(0), file.zero))
                      batch.add({EventKind::Plain, {}, name == names.end() ? row.text(2) : name->second},
                                {.span = *span,
                                 .place = {device == devicesByGpu.end() ? gpu : device->second, 0,
                                           TrackKind::Counter, true},
                                 .value = row.real(3).value_or(std::nan(""))});
              });
}

} // namespace stepscope

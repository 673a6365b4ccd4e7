#include "importers/rocm/rocm_readers.h"
#include "importers/support/rows_by_id.h"
#include "importers/typed/process_ranks.h"
#include <format>

namespace stepscope {
namespace {

class RpdFile {
public:
    explicit RpdFile(DatabaseFile& database)
        : m_database(database), m_strings(database.names("rocpd_string", "string"))
    {
        database.forEach("rocpd_api", {"id", "pid"}, [&](const DatabaseRow& row) {
            m_processOfCall.add(row.integer(0), row.integer(1).value_or(0));
        });
        database.forEach("rocpd_api_ops", {"op_id", "api_id"}, [&](const DatabaseRow& row) {
            m_callOfWork.add(row.integer(0), row.integer(1).value_or(0));
        });
        m_processOfCall.all();
        m_callOfWork.all();
        // Work has no process but its call's, so work without one goes to a process that uses its device.
        database.forEach("rocpd_op", {"id", "gpuId", "start", "end"}, [&](const DatabaseRow& row) {
            const std::int64_t device = row.integer(1).value_or(0);
            if (const std::int64_t* process = m_processOfCall.peek(callOf(row.integer(0)))) {
                addBusyTime(processes[*process].busy[device], row.integer(2), row.integer(3));
                m_processOfDevice.try_emplace(device, *process);
            }
        });
    }

    void read(const ProcessPart& part, DeviceTimeline& timeline)
    {
        readCalls(part, timeline);
        readWork(part, timeline);
        if (!part.isFirst())
            return;
        // Monitors number the devices otherwise than work does, so they stay apart.
        constexpr std::int64_t kMonitors = -1;
        timeline.nameProcess(kMonitors, "Monitors");
        readTable(m_database, "rocpd_monitor", {"start", "deviceType", "deviceId", "monitorType", "value"},
                  timeline, [&](const DatabaseRow& row, TypedBatch& batch) {
                      if (const auto span = batch.spanOf(row.integer(0), row.integer(0)))
                          batch.add({EventKind::Plain,
                                     {},
                                     std::format("{} {} {}", row.text(1), row.text(2), row.text(3))},
                                    {.span = *span,
                                     .place = {kMonitors, 0, TrackKind::Counter},
                                     .value = row.real(4).value_or(std::nan(""))});
                  });
    }

    WorkingProcesses processes;

private:
    std::optional<std::int64_t> callOf(std::optional<std::int64_t> work) const
    {
        const std::int64_t* call = m_callOfWork.peek(work);
        return call ? std::optional(*call) : std::nullopt;
    }

    void readCalls(const ProcessPart& part, DeviceTimeline& timeline)
    {
        const ExportDatabase::Names ownTexts = m_database.names("rocpd_ustring", "string");
        const ExportDatabase::Names& texts =
            m_database.tables().contains("rocpd_ustring") ? ownTexts : m_strings;
        readTable(m_database, "rocpd_api", {"start", "end", "pid", "tid", "apiName_id", "args_id", "id"},
                  timeline, [&](const DatabaseRow& row, TypedBatch& batch) {
                      const std::int64_t process = row.integer(2).value_or(0);
                      const auto span = part.takesHost(process) ? batch.spanOf(row.integer(0), row.integer(1))
                                                                : std::nullopt;
                      if (!span)
                          return;
                      TypedEvent event{*span, {process, row.integer(3).value_or(0)}};
                      const std::string_view name = nameIn(m_strings, row.integer(4));
                      if (name == "UserMarker")
                          return addRange(batch, nameIn(texts, row.integer(5)), event);
                      event.correlation = part.isOwn(process) ? row.integer(6).value_or(0) : 0;
                      batch.members.add("arguments", nameIn(texts, row.integer(5)));
                      batch.add({EventKind::Call, "hip_runtime", name}, event);
                  });
    }

    void readWork(const ProcessPart& part, DeviceTimeline& timeline)
    {
        RowsById<std::int64_t> sizes;
        RowsById<std::array<std::int32_t, 6>> grids;
        m_database.forEach("rocpd_copyapi", {"api_ptr_id", "size"}, [&](const DatabaseRow& row) {
            sizes.add(row.integer(0), row.integer(1).value_or(0));
        });
        m_database.forEach(
            "rocpd_kernelapi",
            {"gridX", "gridY", "gridZ", "workgroupX", "workgroupY", "workgroupZ", "api_ptr_id"},
            [&](const DatabaseRow& row) {
                const auto at = [&](int column) { return std::int32_t(row.integer(column).value_or(0)); };
                grids.add(row.integer(6), {at(0), at(1), at(2), at(3), at(4), at(5)});
            });
        sizes.all();
        grids.all();
        readTable(m_database, "rocpd_op",
                  {"start", "end", "gpuId", "queueId", "opType_id", "description_id", "id"}, timeline,
                  [&](const DatabaseRow& row, TypedBatch& batch) {
                      const std::int64_t device = row.integer(2).value_or(0);
                      const auto call = callOf(row.integer(6));
                      const std::int64_t* process = m_processOfCall.peek(call);
                      if (const auto user = m_processOfDevice.find(device);
                          !process && user != m_processOfDevice.end())
                          process = &user->second;
                      const auto span = (process ? part.takesWork(*process, device) : part.isFirst())
                                            ? batch.spanOf(row.integer(0), row.integer(1))
                                            : std::nullopt;
                      if (!span)
                          return;
                      const TypedEvent event{*span, TypedPlace::stream(device, row.integer(3).value_or(0)),
                                             call.value_or(0)};
                      const std::string_view type = nameIn(m_strings, row.integer(4));
                      const std::string_view description = nameIn(m_strings, row.integer(5));
                      if (const auto* grid = grids.peek(call))
                          batch.members.add("grid", {(*grid)[0], (*grid)[1], (*grid)[2]})
                              .add("block", {(*grid)[3], (*grid)[4], (*grid)[5]});
                      if (const std::int64_t* size = sizes.peek(call))
                          batch.members.add("bytes", std::optional(*size));
                      if (type.starts_with("Copy") || type.starts_with("Fill"))
                          batch.add({EventKind::Copy, {}, copyNameOf(type)}, event);
                      else // Graphs launch their kernels as tasks.
                          batch.add({isOneOf(type, {"KernelExecution", "Task"}) ? EventKind::Kernel
                                                                                : EventKind::Plain,
                                     {},
                                     description.empty() ? type : description},
                                    event);
                  });
    }

    DatabaseFile& m_database;
    ExportDatabase::Names m_strings;
    RowsById<std::int64_t> m_processOfCall;
    RowsById<std::int64_t> m_callOfWork;
    HashMap<std::int64_t, std::int64_t> m_processOfDevice;
};

} // namespace

void readRpd(DatabaseFile& database, const Source& source, RankWriter& writer,
             std::optional<DeviceTimeline>& timeline)
{
    RpdFile file(database);
    const auto part = partToRead(source, writer, [&] { return file.processes; });
    if (!part)
        return;
    timeline.emplace(writer, source.location, "rocm");
    if (part->process)
        writer.summary().process = std::to_string(*part->process);
    file.read(*part, *timeline);
    timeline->endEvents();
}

} // namespace stepscope

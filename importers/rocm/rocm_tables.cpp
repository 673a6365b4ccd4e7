#include "importers/rocm/rocm_readers.h"
#include "importers/support/optional_file.h"
#include "importers/support/table_reader.h"
#include "importers/typed/process_ranks.h"
#include "model/core/decimal.h"

#include <ranges>

namespace stepscope {
namespace {

/// "4" in older files, and "Agent 4" in newer ones.
std::int64_t agentIn(std::string_view cell)
{
    return parseInteger(cell.substr(cell.find_last_not_of("0123456789") + 1)).value_or(0);
}

/// One file of any of the kinds.
class RocmTable {
public:
    RocmTable(const Path& file, RankWriter& writer)
        : m_table(file, writer, {.knownColumns = {"Start_Timestamp"}}), m_threads(writer.context().threads)
    {
    }

    void addWorkTo(WorkingProcesses& processes)
    {
        if (m_kernel)
            m_table.forEachRow([&](const TableRow& row) {
                addBusyTime(processes[0].busy[agentIn(row.text(m_agent))], row.integer(m_start),
                            row.integer(m_end));
            });
    }

    void read(const ProcessPart& part, DeviceTimeline& timeline)
    {
        std::vector<TypedBatch> batches(pipelineSlots(m_threads));
        m_table.forEachBatch(
            m_threads, {[&](std::size_t slot, const TableRow& row) { decode(row, part, batches[slot]); },
                        [&](std::size_t slot) { batches[slot].close(); },
                        [&](std::size_t slot) {
                            timeline.add(batches[slot]);
                            batches[slot].clear();
                        }});
    }

private:
    void decode(const TableRow& row, const ProcessPart& part, TypedBatch& batch) const
    {
        const auto span = batch.spanOf(row.integer(m_start), row.integer(m_end));
        if (!span)
            return;
        TypedEvent event{.span = *span, .correlation = row.integer(m_correlation).value_or(0)};
        if (m_function) {
            event.place = {row.integer(m_process).value_or(0), row.integer(m_thread).value_or(0)};
            return addRocmRegion(batch, row.text(m_domain), row.text(m_function), event);
        }
        const bool leavesDevice = row.text(m_direction).ends_with("TO_HOST");
        const std::int64_t device = agentIn(row.text(m_kernel ? m_agent : leavesDevice ? m_from : m_to));
        if (!part.takesWork(0, device))
            return;
        event.place = TypedPlace::stream(device, row.integer(m_stream).value_or(0));
        addRocmGrid(batch.members, [&](int column) { return row.integer(m_grid.at(column)); });
        batch.add(m_kernel ? TypedBatch::Name{EventKind::Kernel, {}, row.text(m_kernel)}
                           : TypedBatch::Name{EventKind::Copy, {}, copyNameOf(row.text(m_direction))},
                  event);
    }

    TableReader m_table;
    int m_threads;
    ColumnIndex m_start = m_table.requiredColumn({"Start_Timestamp"});
    ColumnIndex m_end = m_table.requiredColumn({"End_Timestamp"});
    ColumnIndex m_correlation = m_table.column({"Correlation_Id"});
    ColumnIndex m_domain = m_table.column({"Domain"});
    ColumnIndex m_function = m_table.column({"Function"});
    ColumnIndex m_process = m_table.column({"Process_Id"});
    ColumnIndex m_thread = m_table.column({"Thread_Id"});
    ColumnIndex m_kernel = m_table.column({"Kernel_Name"});
    ColumnIndex m_agent = m_table.column({"Agent_Id"});
    ColumnIndex m_stream = m_table.column({"Stream_Id", "Queue_Id"});
    ColumnIndex m_direction = m_table.column({"Direction"});
    ColumnIndex m_from = m_table.column({"Source_Agent_Id"});
    ColumnIndex m_to = m_table.column({"Destination_Agent_Id"});
    std::array<ColumnIndex, 6> m_grid{
        m_table.column({"Grid_Size_X"}),      m_table.column({"Grid_Size_Y"}),
        m_table.column({"Grid_Size_Z"}),      m_table.column({"Workgroup_Size_X"}),
        m_table.column({"Workgroup_Size_Y"}), m_table.column({"Workgroup_Size_Z"})};
};

} // namespace

void readRocmTables(const Source& source, RankWriter& writer, std::optional<DeviceTimeline>& timeline)
{
    const auto part = partToRead(source, writer, [&] {
        WorkingProcesses processes;
        const std::vector<Note> notes = writer.summary().notes; // The second reading makes them again.
        RocmTable(source.files.front(), writer).addWorkTo(processes);
        writer.summary().notes = notes;
        return processes;
    });
    if (!part)
        return;
    timeline.emplace(writer, source.location, "rocm");
    RocmTable(source.files.front(), writer).read(*part, *timeline);
    for (const Path& file : source.files | std::views::drop(1))
        readOptionalFile(file, &writer, [&] { RocmTable(file, writer).read(*part, *timeline); });
    timeline->endEvents();
}

void addRocmRegion(TypedBatch& batch, std::string_view domain, std::string_view name, TypedEvent event)
{
    if (domain.starts_with("HIP_") || domain.starts_with("HSA_") || domain.starts_with("RCCL_"))
        return batch.add({EventKind::Call, domain.starts_with("HSA_") ? "hsa_driver" : "hip_runtime", name},
                         event);
    event.correlation = 0;
    if (domain.starts_with("MARKER_"))
        addRange(batch, name, event);
    else
        batch.add({EventKind::Plain, domain, name}, event);
}

} // namespace stepscope

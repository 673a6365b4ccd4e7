#include "importers/ascend/database_details.h"

#include "importers/ascend/hccl.h"
#include "importers/support/export_database.h"
#include "importers/support/json_file.h"
#include "model/store/rank_writer.h"

namespace stepscope {
namespace {

struct CounterTable {
    const char* table;
    const char* process;
    std::string_view unit; ///< The columns that select a series, if any: a number and a name.
    std::string_view mode;
    std::vector<std::string_view> values;
};

std::string_view unitOf(std::string_view column)
{
    if (isOneOf(column, {"bandwidth", "throughput"}))
        return " (B/s)";
    if (isOneOf(column, {"hbm", "ddr"}))
        return " (B)";
    return column == "hitRate" ? " (%)" : "";
}

void readCounter(ExportDatabase& database, const CounterTable& counter, const DeviceChoice& choice,
                 RankWriter& writer)
{
    std::vector<std::string_view> columns{"timestampNs", "deviceId", counter.unit, counter.mode};
    const int firstValue = int(columns.size());
    columns.insert(columns.end(), counter.values.begin(), counter.values.end());
    database.forEach(counter.table, columns, [&](const DatabaseRow& row) {
        if (!row.integer(0) || !choice.admits(row.integer(1)))
            return;
        const std::uint32_t process = namedProcess(counter.process, writer);
        for (int column = firstValue; column < int(columns.size()); ++column) {
            std::string series(columns[column]);
            for (const std::string_view part : {row.name(3), row.text(2)})
                series.append(part.empty() ? "" : " ").append(part);
            series += unitOf(columns[column]);
            if (const auto value = row.real(column))
                writer.addSample(writer.track(process, {}, TrackKind::Counter, series),
                                 {*row.integer(0), *value});
        }
    });
}

} // namespace

std::uint32_t namedProcess(const char* name, RankWriter& writer)
{
    const std::uint32_t index = writer.process(name);
    writer.tracks().processes[index].name = name;
    return index;
}

void readDatabaseCounters(ExportDatabase& database, const DeviceChoice& choice, RankWriter& writer)
{
    static const CounterTable kTables[] = {
        {"AICORE_FREQ", "AI Core Freq", {}, {}, {"freq"}},
        {"HBM", "HBM", "hbmId", "type", {"bandwidth"}},
        {"LLC", "LLC", "llcId", "mode", {"hitRate", "throughput"}},
        {"NPU_MEM", "NPU MEM", {}, "type", {"hbm", "ddr"}},
        {"SOC_BANDWIDTH_LEVEL", "Stars Soc Info", {}, {}, {"l2BufferBwLevel", "mataBwLevel"}},
        {"ACC_PMU",
         "Acc PMU",
         "accId",
         {},
         {"readBwLevel", "writeBwLevel", "readOstLevel", "writeOstLevel"}}};
    for (const CounterTable& counter : kTables)
        readCounter(database, counter, choice, writer);
}

void readDatabaseIdentity(ExportDatabase& database, RankWriter& writer)
{
    database.forEach("HOST_INFO", {"hostName"},
                     [&](const DatabaseRow& row) { writer.summary().host = row.text(0); });
    Json metadata;
    database.forEach("META_DATA", {"name", "value"}, [&](const DatabaseRow& row) {
        Json value = Json::parse(row.text(1), nullptr, false);
        if (value.is_discarded())
            value = row.text(1);
        writer.information().values[std::string(row.text(0))] =
            value.dump(-1, ' ', false, Json::error_handler_t::replace);
        metadata[std::string(row.text(0))] = std::move(value);
    });
    readParallelMetadata(metadata, writer);
}

} // namespace stepscope

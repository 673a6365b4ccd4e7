#include "importers/ascend/ascend_memory.h"

#include "importers/support/export_database.h"
#include "importers/support/table_reader.h"
#include "model/core/decimal.h"
#include "model/rank/memory/components.h"
#include "model/store/rank_writer.h"

namespace stepscope {
namespace {

constexpr std::string_view kProcess = "APP";

/// torch_npu writes megabytes and msprof kilobytes, both binary.
class SizeColumn {
public:
    SizeColumn(const TableReader& table, const std::string& name)
        : m_column(table.column({name + "(MB)"})), m_unit(m_column ? 1 << 20 : 1 << 10)
    {
        if (!m_column)
            m_column = table.column({name + "(KB)"});
    }

    std::int64_t bytes(const TableRow& row) const
    {
        return bytesOf(row.real(m_column), m_unit).value_or(kNoLevel);
    }

private:
    ColumnIndex m_column;
    double m_unit;
};

/// From a column of ids, or of texts such as "NPU:4".
class DeviceColumn {
public:
    explicit DeviceColumn(const TableReader& table)
        : m_column(table.column({"Device_id", "Device Type", "Device"}))
    {
    }

    bool isHost(const TableRow& row) const { return row.text(m_column).starts_with("CPU"); }
    std::optional<std::int64_t> id(const TableRow& row) const
    {
        return parseInteger(row.text(m_column).substr(row.text(m_column).find(':') + 1));
    }

private:
    ColumnIndex m_column;
};

} // namespace

void AscendMemory::addLevel(std::string_view component, std::optional<std::int64_t> device,
                            const MemoryLevel& level)
{
    if (!m_choice.admits(device))
        return;
    if (!m_device && device >= 0)
        m_device = int(*device);
    auto found = m_components.find(component);
    if (found == m_components.end())
        found = m_components.emplace(component, std::vector<MemoryLevel>()).first;
    found->second.push_back(level);
}

void AscendMemory::addBlock(std::string_view maker, std::optional<std::int64_t> device, MemoryBlock block)
{
    if (!m_choice.admits(device))
        return;
    block.maker = m_makers.intern(maker);
    block.bytes = std::abs(block.bytes); // A block from before the capture is listed by its release.
    m_blocks.push_back(block);
}

void AscendMemory::readLevels(const Path& file, RankWriter& writer)
{
    TableReader table(file, writer, {.knownColumns = {"Component", "Timestamp(us)"}});
    if (table.header().empty())
        return;
    const std::size_t component = table.requiredColumn({"Component"});
    const std::size_t time = table.requiredColumn({"Timestamp(us)"});
    table.requiredColumn({"Total Reserved(MB)", "Total Reserved(KB)"});
    const SizeColumn allocated(table, "Total Allocated");
    const SizeColumn active(table, "Total Active");
    const SizeColumn reserved(table, "Total Reserved");
    const DeviceColumn device(table);
    AscendMemory own = *this; // After an Error it has added nothing.
    table.forEachRow([&](const TableRow& row) {
        const MemoryLevel level{row.timestamp(time).value_or(kNoTime), allocated.bytes(row),
                                active.bytes(row), reserved.bytes(row)};
        if (level.time == kNoTime || row.text(component).empty() ||
            std::max(level.allocated, level.reserved) == kNoLevel)
            row.reject();
        else if (!device.isHost(row))
            own.addLevel(row.text(component), device.id(row), level);
    });
    *this = std::move(own);
}

void AscendMemory::readBlocks(const Path& file, RankWriter& writer)
{
    TableReader table(file, writer, {.knownColumns = {"Size(KB)", "Allocation Time(us)"}});
    if (table.header().empty())
        return;
    const std::size_t name = table.requiredColumn({"Name"});
    const std::size_t allocation = table.requiredColumn({"Allocation Time(us)"});
    const ColumnIndex release = table.column({"Release Time(us)"});
    const ColumnIndex duration = table.column({"Duration(us)"});
    table.requiredColumn({"Size(KB)", "Size(MB)"});
    const SizeColumn size(table, "Size");
    const DeviceColumn device(table);
    AscendMemory own = *this;
    table.forEachRow([&](const TableRow& row) {
        MemoryBlock block{row.timestamp(allocation).value_or(kNoTime),
                          row.timestamp(release).value_or(kLatestTime), size.bytes(row)};
        if (const auto life = row.microseconds(duration); !release && life > 0 && block.allocated >= 0)
            block.released = saturatingSum(block.allocated, *life);
        if (block.bytes == kNoLevel || (block.allocated == kNoTime && block.released == kLatestTime))
            row.reject();
        else if (!device.isHost(row))
            own.addBlock(row.value(name), device.id(row), block);
    });
    *this = std::move(own);
}

void AscendMemory::readLibraries(const Path& file, RankWriter& writer)
{
    AscendMemory samples(m_choice); // The table has the columns of the framework's levels.
    samples.readLevels(file, writer);
    for (const auto& [name, levels] : samples.m_components)
        std::ranges::copy(levels, std::back_inserter(m_libraries[name]));
}

void AscendMemory::readDatabase(ExportDatabase& database)
{
    const auto level = [](const DatabaseRow& row, int column) {
        return row.integer(column).value_or(kNoLevel);
    };
    if (m_components.empty()) {
        database.forEach("MEMORY_RECORD",
                         {"component", "deviceId|device_id", "timestamp|time_stamp",
                          "totalAllocated|total_allocated", "totalActive|total_active",
                          "totalReserved|total_reserved"},
                         [&](const DatabaseRow& row) {
                             if (row.integer(2))
                                 addLevel(row.name(0), row.integer(1),
                                          {level(row, 2), level(row, 3), level(row, 4), level(row, 5)});
                         });
    }
    if (m_blocks.empty()) {
        database.forEach(
            "OP_MEMORY",
            {"name", "deviceId|device_id", "allocationTime|allocation_time", "releaseTime|release_time",
             "size"},
            [&](const DatabaseRow& row) {
                addBlock(row.name(0), row.integer(1),
                         {level(row, 2), row.integer(3).value_or(kLatestTime), row.integer(4).value_or(0)});
            });
    }
    if (m_components.empty() && m_blocks.empty()) { // Only the graph engine's events, as msprof has them.
        std::vector<MemoryEvent> events;
        database.forEach(
            "NPU_OP_MEM",
            {"operatorName", "deviceId", "timestampNs", "addr", "type", "size", "totalAllocate",
             "totalReserve"},
            [&](const DatabaseRow& row) {
                if (!row.integer(2) || !m_choice.admits(row.integer(1)))
                    return;
                const std::int64_t size = std::abs(row.integer(5).value_or(0));
                addLevel("GE", row.integer(1), {level(row, 2), level(row, 6), kNoLevel, level(row, 7)});
                events.push_back({level(row, 2), level(row, 3), row.name(4) == "release" ? -size : size,
                                  m_makers.intern(row.name(0))});
            });
        m_blocks = pairMemoryEvents(std::move(events));
    }
    if (m_libraries.empty()) {
        auto names = database.names("ENUM_MODULE");
        database.forEach(
            "NPU_MODULE_MEM", {"moduleId", "deviceId", "timestampNs", "totalReserved"},
            [&](const DatabaseRow& row) {
                const auto id = row.integer(0);
                if (id && row.integer(2) && m_choice.admits(row.integer(1)))
                    m_libraries[names.try_emplace(*id, std::to_string(*id)).first->second].push_back(
                        {.time = level(row, 2), .reserved = row.integer(3).value_or(0)});
            });
    }
    if (!m_components.contains(kProcess)) {
        database.forEach(
            "NPU_MEM", {"type", "deviceId", "timestampNs", "hbm", "ddr"}, [&](const DatabaseRow& row) {
                if (row.name(0) == "app" && row.integer(2))
                    addLevel(kProcess, row.integer(1),
                             {.time = level(row, 2),
                              .reserved = row.integer(3).value_or(0) + row.integer(4).value_or(0)});
            });
    }
}

void AscendMemory::readPlan(const Path& file, RankWriter& writer) const
{
    constexpr std::int64_t kForever = 4'294'967'295;
    TableReader table(file, writer, {.knownColumns = {"Node Index Start"}});
    if (table.header().empty())
        return;
    const std::size_t name = table.requiredColumn({"Op Name"});
    const std::size_t first = table.requiredColumn({"Node Index Start"});
    const std::size_t last = table.requiredColumn({"Node Index End"});
    const ColumnIndex graph = table.column({"Graph ID"});
    const SizeColumn size(table, "Size");
    const DeviceColumn device(table);
    table.forEachRow([&](const TableRow& row) {
        if (row.text(name) == "TOTAL" || !m_choice.admits(device.id(row)))
            return;
        if (!row.integer(first) || !row.integer(last) || size.bytes(row) == kNoLevel)
            return row.reject();
        MemoryDraft::Device& plan =
            writer.shared<MemoryDraft>().device("graph " + std::string(row.text(graph)));
        plan.summary.planned = true;
        plan.blocks.push_back({*row.integer(first),
                               row.integer(last) >= kForever ? kLatestTime : *row.integer(last) + 1,
                               size.bytes(row), plan.makers.intern(row.text(name))});
    });
}

void AscendMemory::finish(RankWriter& writer)
{
    auto& libraries = writer.shared<ComponentMemory>().all;
    for (const auto& [name, levels] : m_libraries) {
        auto known = std::ranges::find(libraries, name, &ComponentMemory::Component::name);
        if (known == libraries.end())
            known = libraries.insert(known, {name});
        std::ranges::copy(levels, std::back_inserter(known->levels));
    }
    if (m_components.empty() && m_blocks.empty())
        return;
    // Older exporters name device 0 in every rank's table of blocks, so that is never asked.
    std::optional<int>& number = writer.summary().device;
    number = number ? number : m_device;
    MemoryDraft::Device& device =
        writer.shared<MemoryDraft>().device(number ? "NPU:" + std::to_string(*number) : "NPU");
    // A combined component repeats the events of its parts.
    for (const std::string_view component : {"PTA+GE", "MindSpore+GE", "PTA", "MindSpore", "GE"}) {
        if (const auto found = m_components.find(component); found != m_components.end()) {
            device.addCapture(std::move(found->second));
            break;
        }
    }
    std::ranges::copy(m_components[std::string(kProcess)], std::back_inserter(device.curves.process));
    for (MemoryBlock& block : m_blocks) {
        block.maker = device.makers.intern(m_makers[block.maker]);
        device.blocks.push_back(block);
    }
}

} // namespace stepscope

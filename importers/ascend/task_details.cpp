#include "importers/ascend/task_details.h"

#include "model/store/arguments.h"

#include <stepscope/recorder.h>

namespace stepscope {
namespace {

std::string counterKey(std::string_view name)
{
    const std::string_view column = name == "aic_total_time"   ? "aicore_time"
                                    : name == "aiv_total_time" ? "aiv_time"
                                                               : name;
    std::string quoted;
    appendJsonString(quoted, std::string(column) + (name.ends_with("_time") ? "(us)" : ""));
    return quoted.substr(1, quoted.size() - 2);
}

} // namespace

TaskDetails::TaskDetails(ExportDatabase& database)
{
    STEPSCOPE_TASK("read task details");
    readComputes(database);
    readCounters(database);
    readPieces(database);
}

void TaskDetails::readComputes(ExportDatabase& database)
{
    constexpr int kBlocks = 4;
    constexpr int kTask = 11;
    std::string cells;
    database.forEach("COMPUTE_TASK_INFO",
                     {"name", "opType", "taskType", "", "blockDim|blockNum|block_dim", "inputShapes",
                      "inputDataTypes", "inputFormats", "outputShapes", "outputDataTypes", "outputFormats",
                      "globalTaskId"},
                     [&](const DatabaseRow& row) {
                         cells.clear();
                         for (int column = 0; column < kTask; ++column) {
                             cells += column == kBlocks ? row.text(column) : row.name(column);
                             cells += ArgumentBlock::kSeparator;
                         }
                         computes.add(row.integer(kTask), specs.intern(cells));
                     });
}

void TaskDetails::readCounters(ExportDatabase& database)
{
    StringPool names;
    std::optional<std::int64_t> task;
    std::size_t first = 0;
    const auto endRun = [&] {
        m_counterRuns.add(task, {first, m_counterValues.size()});
        first = m_counterValues.size();
    };
    database.forEach("TASK_PMU_INFO", {"globalTaskId", "name", "value"}, [&](const DatabaseRow& row) {
        const std::optional<double> value = row.real(2);
        if (!value)
            return;
        if (row.integer(0) != task)
            endRun();
        task = row.integer(0);
        const std::string_view name = row.name(1);
        if (appendLarge(m_counterKinds, names.intern(name)) == m_kinds.size())
            m_kinds.push_back({counterKey(name), name.ends_with("_time") ? 1000.0 : 1.0});
        appendLarge(m_counterValues, *value);
    });
    endRun();
}

void TaskDetails::readPieces(ExportDatabase& database)
{
    const ExportDatabase::Names links = database.names("ENUM_HCCL_LINK_TYPE");
    database.forEach(
        "COMMUNICATION_TASK_INFO",
        {"globalTaskId", "taskType", "linkType", "opId", "planeId", "srcRank", "dstRank", "size"},
        [&](const DatabaseRow& row) {
            pieces.add(row.integer(0),
                       {texts.intern(row.name(1)), texts.intern(nameIn(links, row.integer(2))),
                        row.integer(3), row.integer(4), row.integer(5), row.integer(6), row.integer(7)});
        });
}

void TaskDetails::addCounters(std::optional<std::int64_t> task, JsonMembers& members)
{
    for (const auto& [id, run] : m_counterRuns.with(task)) {
        for (std::size_t index = run.first; index < run.end; ++index) {
            const CounterKind& kind = m_kinds[m_counterKinds[index]];
            members.add(kind.key, m_counterValues[index] / kind.divisor);
        }
    }
}

} // namespace stepscope

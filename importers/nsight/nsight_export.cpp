#include "importers/nsight/nsight_export.h"

#include "model/core/decimal.h"
#include "model/core/parallel.h"
#include "model/rank/communication/communication.h"

#include <QtEndian>

#include <nlohmann/json.hpp>
#include <ranges>

namespace stepscope {

NvtxType nvtxTypeOf(std::optional<std::int64_t> number)
{
    // The second of each is for ranges that were imported from text.
    switch (number.value_or(0)) {
    case 59:
    case 70:
        return NvtxType::Nested;
    case 60:
    case 71:
        return NvtxType::Spanning;
    case 34:
    case 65:
        return NvtxType::Mark;
    case 39:
        return NvtxType::ThreadName;
    default:
        return NvtxType::Other;
    }
}

std::optional<int> rankInVariables(std::string_view environment)
{
    std::string items = ';' + std::string(environment);
    std::ranges::replace(items, '\0', ';');
    return rankInEnvironment([&](const char* name) {
        const std::string key = ';' + std::string(name) + '=';
        const std::size_t at = items.find(key);
        return at == std::string::npos
                   ? std::string()
                   : items.substr(at + key.size(), items.find(';', at + 1) - at - key.size());
    });
}

NsightExport::NsightExport(const Path& file, const ImportContext& context)
    : database(file, context), m_strings(database.names(nsight_table::kStrings, "value"))
{
    bool isUnixTime = false;
    for (const char* table : nsight_table::kMetadata) {
        database.forEach(table, {"name", "value"}, [&](const DatabaseRow& row) {
            isUnixTime =
                isUnixTime || (row.text(0) == "EXPORT_PARAM_TIME_NORMALIZE" && row.text(1) == "true");
            if (isOneOf(row.text(0), {"EXPORT_SCHEMA_VERSION", "EXPORT_PRODUCT_VERSION"}))
                versions[std::string(row.text(0))] = row.text(1);
        });
    }
    Nanos start = 0;
    database.forEach(nsight_table::kStart, {"utcEpochNs"}, [&](const DatabaseRow& row) {
        start = std::clamp<Nanos>(row.integer(0).value_or(0), 0, kLatestTime / 2);
    });
    zero = isUnixTime ? 0 : start;
    database.forEach(nsight_table::kDetails, {"duration"}, [&](const DatabaseRow& row) {
        if (row.integer(0) > 0)
            end = saturatingSum(*row.integer(0), start - zero);
    });
    database.forEach(nsight_table::kSystem, {"name", "value"}, [&](const DatabaseRow& row) {
        if (row.text(0) == "Hostname")
            host = toQString(row.text(1)).toStdString();
        else if (row.text(0) == "DeviceEnvironment")
            launchersRank = rankInVariables(row.text(1));
    });
    database.forEach(nsight_table::kPayloads, {"domainId", "schemaId", "name", "offset", "type"},
                     [&](const DatabaseRow& row) {
                         m_schemas[{row.integer(0).value_or(0), row.integer(1).value_or(0)}].push_back(
                             {toQString(row.text(2)).toStdString(), row.integer(3).value_or(0),
                              row.integer(4).value_or(0)});
                     });
    readDevices();
}

void NsightExport::readDevices()
{
    database.forEach(nsight_table::kGpus, {"id|deviceId", "cuDevice", "name", "totalMemory", "smCount"},
                     [&](const DatabaseRow& row) {
                         const std::int64_t id = row.integer(0).value_or(std::ssize(gpus));
                         gpus[id] = {toQString(row.text(2)).toStdString(), row.integer(3), row.integer(4)};
                         m_gpuIds[{-1, row.integer(1).value_or(id)}] = id;
                     });
    database.forEach(nsight_table::kDevices, {"pid", "cudaId", "gpuId"}, [&](const DatabaseRow& row) {
        if (row.integer(2))
            m_gpuIds[{row.integer(0).value_or(-1), row.integer(1).value_or(0)}] = *row.integer(2);
    });
}

std::optional<std::int64_t> NsightExport::gpuOf(std::int64_t process, std::int64_t device) const
{
    for (const std::int64_t pid : {pidOf(process), std::int64_t(-1)}) {
        if (const auto found = m_gpuIds.find({pid, device}); found != m_gpuIds.end())
            return found->second;
    }
    return std::nullopt;
}

std::string_view NsightExport::textOf(const DatabaseRow& row, int column) const
{
    const std::string_view own = row.text(column);
    return own.empty() ? string(row.integer(column + 1)) : own;
}

Json NsightExport::payloadOf(const DatabaseRow& row, int column) const
{
    constexpr std::size_t kLongestText = 4 << 10; // That also bounds its depth.
    constexpr std::size_t kHeaderBytes = 32;      // Its kind, schema, size and offset.
    constexpr std::int64_t kInt32 = 5;
    if (const std::string_view text = row.text(column); !text.empty() && text.size() <= kLongestText) {
        if (Json written = Json::parse(text, nullptr, false); written.is_object())
            return written;
    }
    const std::string_view bytes = row.text(column + 1);
    if (bytes.size() < kHeaderBytes)
        return {};
    const auto schema =
        m_schemas.find({row.integer(column + 2).value_or(0), qFromLittleEndian<qint64>(bytes.data() + 8)});
    const auto offset = qFromLittleEndian<quint64>(bytes.data() + 24);
    if (schema == m_schemas.end() || offset > bytes.size())
        return {};
    Json payload;
    for (const PayloadEntry& entry : schema->second) {
        const std::string_view rest =
            bytes.substr(offset).substr(std::min<std::uint64_t>(entry.offset, bytes.size() - offset));
        if (entry.type == kInt32 && rest.size() >= 4)
            payload[entry.name] = qFromLittleEndian<qint32>(rest.data());
        else if ((entry.type == 18 || entry.type == 22) && rest.size() >= 8) // uint64_t and size_t.
            payload[entry.name] = std::uint64_t(qFromLittleEndian<quint64>(rest.data()));
    }
    return payload;
}

void NsightExport::findDeviceWork(WorkingProcesses& processes)
{
    using namespace nsight_table;
    std::vector<HashMap<std::pair<std::int64_t, std::int64_t>, Nanos>> busy(
        pipelineSlots(database.context().threads));
    const auto add = [&](std::size_t slot, const DatabaseRow& row) {
        addBusyTime(busy[slot][{processOf(row.integer(2)), row.integer(3).value_or(0)}], row.integer(0),
                    row.integer(1));
    };
    for (const char* table : {kKernels, kGraphs, kCopies, kFills})
        database.forEachBatch(table, {"start", "end", "globalPid", "deviceId"},
                              {add, [](std::size_t) {}, [](std::size_t) {}});
    for (const auto& [place, time] : busy | std::views::join)
        addBusyTime(processes[place.first].busy[place.second], 0, time);
}

WorkingProcesses NsightExport::listRanks()
{
    struct Stated {
        std::int64_t weight = 0; ///< The size of the communicator. 1: MPI.
        std::optional<int> rank;
    };
    std::vector<std::map<std::int64_t, Stated>> stated(pipelineSlots(database.context().threads));
    const auto add = [&](std::size_t slot, const DatabaseRow& row) {
        constexpr std::string_view kMpiThread = "MPI Rank ";
        const NvtxType type = nvtxTypeOf(row.integer(0));
        const std::string_view text = textOf(row, 2);
        Stated found;
        if (type == NvtxType::ThreadName && text.starts_with(kMpiThread)) {
            found = {1, rankOrNone(parseInteger(text.substr(kMpiThread.size())))};
        } else if (type != NvtxType::Nested && type != NvtxType::Spanning) {
            return;
        } else if (text.starts_with("ncclCommInitRank")) {
            const Json payload = payloadOf(row, 4);
            found = {rankOrNone(integerOf(member(payload, "No. of ranks"))),
                     rankOrNone(integerOf(member(payload, "Rank")))};
        }
        if (Stated& known = stated[slot][processOf(row.integer(1))];
            found.weight > known.weight && found.rank >= 0 &&
            (found.weight > 1 || type == NvtxType::ThreadName))
            known = found;
    };
    database.forEachBatch(nsight_table::kRanges,
                          {"eventType", "globalTid", "text", "textId", "jsonText", "binaryData", "domainId"},
                          {add, [](std::size_t) {}, [](std::size_t) {}});

    WorkingProcesses processes;
    findDeviceWork(processes);
    const bool hasDeviceWork = !processes.empty();
    std::map<std::int64_t, std::int64_t> weights;
    for (const auto& [process, found] : stated | std::views::join) {
        if ((!hasDeviceWork || processes.contains(process)) && found.weight >= weights[process]) {
            weights[process] = found.weight;
            processes[process].rank = found.rank;
        }
    }
    // The environment is the launcher's, so it tells nothing of several ranks.
    if (processes.size() == 1 && !processes.begin()->second.rank)
        processes.begin()->second.rank = launchersRank;
    return processes;
}

} // namespace stepscope

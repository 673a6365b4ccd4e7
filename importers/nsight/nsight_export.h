#pragma once

#include "importers/support/database_file.h"
#include "importers/support/json_file.h"
#include "importers/typed/process_ranks.h"

namespace stepscope {

/// The tables that are read. Nothing else of an export is kept.
namespace nsight_table {
inline constexpr const char* kStrings = "StringIds";
inline constexpr const char* kKernels = "CUPTI_ACTIVITY_KIND_KERNEL";
inline constexpr const char* kGraphs = "CUPTI_ACTIVITY_KIND_GRAPH_TRACE";
inline constexpr const char* kCopies = "CUPTI_ACTIVITY_KIND_MEMCPY";
inline constexpr const char* kFills = "CUPTI_ACTIVITY_KIND_MEMSET";
inline constexpr const char* kWaits = "CUPTI_ACTIVITY_KIND_SYNCHRONIZATION";
inline constexpr const char* kRecords = "CUPTI_ACTIVITY_KIND_CUDA_EVENT";
inline constexpr const char* kCalls = "CUPTI_ACTIVITY_KIND_RUNTIME";
inline constexpr const char* kSystemCalls = "OSRT_API";
inline constexpr const char* kRanges = "NVTX_EVENTS";
inline constexpr const char* kPayloads = "NVTX_PAYLOAD_SCHEMA_ENTRIES";
inline constexpr const char* kMetrics = "GPU_METRICS";
inline constexpr const char* kMetricNames = "TARGET_INFO_GPU_METRICS";
inline constexpr const char* kGpus = "TARGET_INFO_GPU";
inline constexpr const char* kDevices = "TARGET_INFO_CUDA_DEVICE";
inline constexpr const char* kSystem = "TARGET_INFO_SYSTEM_ENV";
inline constexpr const char* kStart = "TARGET_INFO_SESSION_START_TIME";
inline constexpr const char* kDetails = "ANALYSIS_DETAILS";
inline constexpr const char* kProcesses = "PROCESSES";
inline constexpr const char* kThreads = "ThreadNames";
inline constexpr std::array kMetadata{"META_DATA_EXPORT", "EXPORT_META_DATA"};
inline constexpr std::array kAll{kStrings,     kKernels, kGraphs,      kCopies,     kFills,    kWaits,
                                 kRecords,     kCalls,   kSystemCalls, kRanges,     kPayloads, kMetrics,
                                 kMetricNames, kGpus,    kDevices,     kSystem,     kStart,    kDetails,
                                 kProcesses,   kThreads, kMetadata[0], kMetadata[1]};
} // namespace nsight_table

/// NVTX_EVENTS.eventType.
enum class NvtxType : std::uint8_t { Other, Nested, Spanning, Mark, ThreadName };
NvtxType nvtxTypeOf(std::optional<std::int64_t> number);

/// An SQLite export of Nsight Systems, with its small tables.
class NsightExport {
public:
    NsightExport(const Path& file, const ImportContext& context);

    /// A global id packs hardware, machine, process and thread.
    static std::int64_t processOf(std::optional<std::int64_t> global) { return global.value_or(0) >> 24; }
    static std::int64_t pidOf(std::int64_t process) { return process & 0xFFFFFF; }
    static std::int64_t tidOf(std::optional<std::int64_t> global) { return global.value_or(0) & 0xFFFFFF; }

    // Any thread may call these three.
    std::string_view string(std::optional<std::int64_t> id) const { return nameIn(m_strings, id); }
    /// Of an NVTX row whose `text` is in this column and whose `textId` is in the next.
    std::string_view textOf(const DatabaseRow& row, int column) const;
    /// Likewise for `jsonText`, `binaryData` and `domainId`. An object, or null.
    Json payloadOf(const DatabaseRow& row, int column) const;

    /// Scans the tables of device work and of ranges.
    WorkingProcesses listRanks();
    /// The GPU behind a process's own CUDA number.
    std::optional<std::int64_t> gpuOf(std::int64_t process, std::int64_t device) const;

    DatabaseFile database;
    std::map<std::string, std::string> versions;
    std::string host;
    std::optional<int> launchersRank;
    Nanos zero = 0;           ///< Add it to the file's times for Unix time.
    std::optional<Nanos> end; ///< Of the recording, in the file's time.
    std::map<std::int64_t, DeviceProperties> gpus;

private:
    struct PayloadEntry {
        std::string name;
        std::int64_t offset = 0;
        std::int64_t type = 0;
    };

    void readDevices();
    void findDeviceWork(WorkingProcesses& processes);

    ExportDatabase::Names m_strings;
    std::map<std::pair<std::int64_t, std::int64_t>, std::vector<PayloadEntry>>
        m_schemas; ///< By domain and id.
    std::map<std::pair<std::int64_t, std::int64_t>, std::int64_t>
        m_gpuIds; ///< By pid, or -1 for any, and device.
};

/// From NAME=value items apart by semicolons or NUL bytes.
std::optional<int> rankInVariables(std::string_view environment);

} // namespace stepscope

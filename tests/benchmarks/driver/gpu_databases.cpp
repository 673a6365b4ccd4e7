#include "tests/benchmarks/driver/generators.h"
#include "tests/support/wire.h"

#include <format>

namespace stepscope::bench {
namespace {

/// A row for each kernel, 2,000 to a step. Each has three operators around its launch, as under emit_nvtx.
std::string callsTable(std::int64_t kernels)
{
    return std::format(R"sql(
CREATE TEMP TABLE calls AS WITH RECURSIVE counted(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM counted LIMIT {})
SELECT n, n * 7 % 200 AS op, n * 2654435761 % 1000000007 AS noise, 7000000000 + n * 40000 AS host,
    7000030000 + n * 40000 + n * 7919 % 5000 AS device FROM counted;
CREATE TEMP TABLE ranges AS SELECT 4 * n + depth AS id, host + 900 * depth AS start, host + 20000 - 900 * depth - noise % 700 AS end,
    format('aten::operator_%d, seq = %d, op_id = %d, sizes = [[4, 512, %d], [%d]]', op + depth, n, 3 * n + depth, 64 * op, 64 * op) AS text
    FROM calls CROSS JOIN (SELECT 1 AS depth UNION SELECT 2 UNION SELECT 3);
INSERT INTO ranges SELECT 4 * n, host, host + 79990000, 'step ' || (n / 2000) FROM calls WHERE n % 2000 = 0;
CREATE TEMP TABLE names AS SELECT DISTINCT 1000 + op AS id,
    format('void at::native::vectorized_elementwise_kernel<4, at::native::Functor%d<float>, std::array<char*, 3>>(int)', op) AS text FROM calls;
)sql",
                       std::max<std::int64_t>(100, kernels));
}

} // namespace

void makeNsightExport(const std::filesystem::path& folder, std::int64_t bytes)
{
    constexpr std::int64_t kBytesPerKernel = 540;
    test::runSql(folder / "report.sqlite", callsTable(bytes / kBytesPerKernel) + R"sql(
CREATE TABLE StringIds(id INTEGER PRIMARY KEY, value TEXT);
INSERT INTO StringIds SELECT * FROM names UNION SELECT 1, 'cudaLaunchKernel_v7000' UNION SELECT 2, 'cuKernelGetName';
CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL AS SELECT device AS start, device + 2000 + noise % 30000 AS end, 0 AS deviceId, 1 AS contextId,
    7 AS streamId, 2 * n + 1 AS correlationId, 281477392629760 AS globalPid, 1000 + op AS demangledName, 1000 + op AS shortName,
    1000 + op AS mangledName, 18 + op AS registersPerThread, 936 * op AS gridX, 1 AS gridY, 1 AS gridZ, 128 AS blockX, 1 AS blockY,
    1 AS blockZ, 0 AS staticSharedMemory, 0 AS dynamicSharedMemory, 250871808 AS localMemoryTotal, n AS gridId, 32768 AS sharedMemoryExecuted FROM calls;
CREATE TABLE CUPTI_ACTIVITY_KIND_RUNTIME AS SELECT host + 4000 + 6000 * part AS start, host + 9000 + 6000 * part AS end, 0 AS eventClass,
    281477392629904 AS globalTid, 2 * n + 1 + part AS correlationId, 1 + part AS nameId, 0 AS returnValue
    FROM calls CROSS JOIN (SELECT 0 AS part UNION SELECT 1);
CREATE TABLE NVTX_EVENTS AS SELECT start, end, 59 AS eventType, text, 281477392629904 AS globalTid, 0 AS domainId FROM ranges;
)sql");
}

void makeRocpdDatabase(const std::filesystem::path& folder, std::int64_t bytes)
{
    constexpr std::int64_t kBytesPerKernel = 1090;
    test::runSql(folder / "1_results.db", callsTable(bytes / kBytesPerKernel) + R"sql(
CREATE TEMP TABLE own AS SELECT '00000096-88a3-7000-8000-0123456789ab' AS guid;
CREATE TABLE rocpd_string_1(id INTEGER PRIMARY KEY, string TEXT);
INSERT INTO rocpd_string_1 VALUES (1, 'HIP_RUNTIME_API_EXT'), (2, 'hipLaunchKernel'), (3, 'MARKER_CORE_RANGE_API'), (4, 'roctxThreadRangeA');
CREATE TABLE rocpd_info_process_1 AS SELECT 9 AS id, 9 AS pid, '{}' AS environment;
CREATE TABLE rocpd_info_agent_1 AS SELECT 4 AS id, 'GPU' AS type, 0 AS type_index, 'AMD Instinct MI300X' AS product_name;
CREATE TABLE rocpd_info_kernel_symbol_1 AS SELECT id, text AS display_name FROM names;
CREATE TABLE rocpd_event_1(id INTEGER PRIMARY KEY, guid, category_id, stack_id, extdata);
INSERT INTO rocpd_event_1 SELECT 2 * id, guid, 3, 2 * id, json_object('message', text) FROM ranges CROSS JOIN own;
INSERT INTO rocpd_event_1 SELECT 8 * n + part, guid, 1, 8 * n + 1, '{}' FROM calls CROSS JOIN own CROSS JOIN (SELECT 1 AS part UNION SELECT 3);
CREATE TABLE rocpd_region_1 AS SELECT guid, 9 AS tid, start, end, 4 AS name_id, 2 * id AS event_id, '{}' AS extdata FROM ranges CROSS JOIN own;
INSERT INTO rocpd_region_1 SELECT guid, 9, host + 4000, host + 9000, 2, 8 * n + 1, '{}' FROM calls CROSS JOIN own;
CREATE TABLE rocpd_kernel_dispatch_1 AS SELECT guid, 4 AS agent_id, 1000 + op AS kernel_id, n AS dispatch_id, 1 AS queue_id, 0 AS stream_id,
    device AS start, device + 2000 + noise % 30000 AS end, 256 AS workgroup_size_x, 1 AS workgroup_size_y, 1 AS workgroup_size_z,
    4096 * op AS grid_size_x, 1 AS grid_size_y, 1 AS grid_size_z, 8 * n + 3 AS event_id, '{}' AS extdata FROM calls CROSS JOIN own;
)sql");
}

} // namespace stepscope::bench

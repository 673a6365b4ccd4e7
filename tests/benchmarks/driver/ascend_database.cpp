#include "tests/benchmarks/driver/generators.h"
#include "tests/support/wire.h"

#include <algorithm>
#include <string>

namespace stepscope::bench {
namespace {

constexpr std::int64_t bytesPerKernel = 560;

// Each call is an operator that passes the task queue and launches a kernel with eight counters. One in a
// hundred is a collective instead. Ids below 1,000 in STRING_IDS are fixed texts.
constexpr const char* tables = R"sql(
CREATE TABLE STRING_IDS(id INTEGER PRIMARY KEY, value TEXT);
INSERT INTO STRING_IDS VALUES (1, 'AI_CORE'), (2, 'launch'), (3, 'Enqueue@task'), (4, 'Dequeue@task'), (5, 'ND'),
    (6, 'FLOAT16'), (7, 'hcom_allReduce_'), (8, 'world'), (9, 'PTA'), (10, 'aic_total_time'), (11, 'aic_mac_time'),
    (12, 'aic_mac_ratio'), (13, 'aic_scalar_time'), (14, 'aic_scalar_ratio'), (15, 'aic_mte2_time'),
    (16, 'aic_mte2_ratio'), (17, 'aic_icache_miss_rate');
INSERT INTO STRING_IDS SELECT DISTINCT 1000 + op, 'aten::operator_' || op FROM calls;
INSERT INTO STRING_IDS SELECT DISTINCT 2000 + op, 'Kernel' || op FROM calls;
INSERT INTO STRING_IDS SELECT DISTINCT 3000 + op, '"4096,' || (64 * op) || '"' FROM calls;
INSERT INTO STRING_IDS SELECT 4000 + n, 'hcom_allReduce__123_' || (n / 100) || '_1' FROM calls WHERE collective;
CREATE TABLE ENUM_API_TYPE AS SELECT 10000 AS id, 'node' AS name;
CREATE TABLE RANK_DEVICE_MAP AS SELECT 0 AS rankId, 0 AS deviceId;
CREATE TABLE STEP_TIME AS
    SELECT n / 5000 AS id, min(host) AS startNs, max(host) + 39000 AS endNs FROM calls GROUP BY 1;
CREATE TABLE PYTORCH_API(startNs TEXT, endNs TEXT, globalTid, connectionId, name, inputShapes, type);
INSERT INTO PYTORCH_API SELECT host + 2000, host + 4000, 11, 3 * n + 1, 3, NULL, 50002 FROM calls;
INSERT INTO PYTORCH_API SELECT host + 6000, host + 19000, 12, 3 * n + 2, 4, NULL, 50002 FROM calls;
INSERT INTO PYTORCH_API SELECT host, host + 9000 + noise % 20000, 11, 3 * n, 1000 + op, 3000 + op, 50001 FROM calls;
CREATE TABLE CONNECTION_IDS AS
    SELECT 3 * n + part AS id, iif(part = 0, n, 1000000000 + n) AS connectionId
    FROM calls CROSS JOIN (SELECT 0 AS part UNION SELECT 1 UNION SELECT 2);
CREATE TABLE CANN_API AS
    SELECT host + 8000 AS startNs, host + 15000 AS endNs, 10000 AS type, 12 AS globalTid, n AS connectionId, 2 AS name
    FROM calls;
CREATE TABLE TASK AS
    SELECT device AS startNs, device + 2000 + noise % 30000 AS endNs, 0 AS deviceId, n AS connectionId,
           n AS globalTaskId, 1 AS taskType, 2 AS streamId, n % 65536 AS taskId, 4294967295 AS modelId
    FROM calls WHERE NOT collective;
CREATE TABLE COMPUTE_TASK_INFO AS
    SELECT 2000 + op AS name, n AS globalTaskId, 24 AS blockDim, 1 AS taskType, 2000 + op AS opType,
           5 AS inputFormats, 6 AS inputDataTypes, 3000 + op AS inputShapes,
           5 AS outputFormats, 6 AS outputDataTypes, 3000 + op AS outputShapes
    FROM calls WHERE NOT collective;
CREATE TABLE TASK_PMU_INFO AS
    SELECT n AS globalTaskId, id AS name, (noise + id * 977) % 30000 / 7.0 AS value
    FROM calls CROSS JOIN STRING_IDS WHERE NOT collective AND id BETWEEN 10 AND 17;
CREATE TABLE COMMUNICATION_OP AS
    SELECT 4000 + n AS opName, device AS startNs, device + 35000 + noise % 90000 AS endNs, n AS connectionId,
           8 AS groupName, n AS opId, 7 AS opType, 1048576 AS count
    FROM calls WHERE collective;
CREATE TABLE MEMORY_RECORD AS
    SELECT 9 AS component, host + 1000 AS timestamp, 8000000000 + noise AS totalAllocated,
           16000000000 AS totalReserved, 8000000000 + noise AS totalActive, 0 AS deviceId
    FROM calls;
)sql";

} // namespace

void makeAscendDatabase(const std::filesystem::path& folder, std::int64_t bytes)
{
    const std::filesystem::path output = folder / "rank0_ascend_pt" / "ASCEND_PROFILER_OUTPUT";
    const std::string script =
        "CREATE TEMP TABLE calls AS "
        "WITH RECURSIVE counted(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM counted LIMIT " +
        std::to_string(std::max<std::int64_t>(100, bytes / bytesPerKernel)) +
        ") SELECT n, n * 7 % 200 AS op, n * 2654435761 % 1000000007 AS noise, n % 100 = 99 AS collective, "
        "1740830400000000000 + n * 40000 AS host, 1740830400000030000 + n * 40000 + n * 7919 % 5000 AS device "
        "FROM counted;" +
        tables;
    test::runSql(output / "ascend_pytorch_profiler_0.db", script);
}

} // namespace stepscope::bench

#include "resources/demo/ascend.h"

#include "resources/demo/text_file.h"

#include <algorithm>

namespace stepscope::demo {
namespace {

std::string groupKey(const Group& group)
{
    return "group_name_" + std::to_string(group.id);
}

} // namespace

std::string ascendGroupHash(const Group& group)
{
    std::uint32_t high = 0;
    std::uint32_t low = 0;
    for (const char character : groupKey(group)) {
        high = 29 * high + character;
        low = 131 * low + character;
    }
    return std::to_string(std::uint64_t{high} << 32 | low);
}

std::string ascendKernelName(const Capture& capture, const Call& call)
{
    const std::string type(call.op->ascendType);
    if (call.op->copies())
        return "MEMCPY_ASYNC";
    if (call.op->computes())
        return "aclnn" + type + "_" + type;
    const Exchange& exchange = capture.exchanges[call.exchange];
    const std::string hash = ascendGroupHash(exchange.group);
    return type + "_" + hash.substr(hash.size() - 3) + "_" + std::to_string(exchange.sequence) + "_1";
}

std::vector<std::span<const Call>> callsByStep(const Capture& capture)
{
    std::vector<std::span<const Call>> steps;
    for (auto first = capture.calls.begin(); first != capture.calls.end();) {
        const auto last = std::ranges::upper_bound(first, capture.calls.end(), first->step, {}, &Call::step);
        steps.emplace_back(first, last);
        first = last;
    }
    return steps;
}

void writeProfilerInfo(const Job& job, const Capture& capture, const std::filesystem::path& folder)
{
    TextFile info(folder / ("profiler_info_" + std::to_string(capture.rank) + ".json"));
    info << R"({"config":{"common_config":{"activities":["ProfilerActivity.CPU","ProfilerActivity.NPU"],)"
         << R"("schedule":{"wait":0,"warmup":1,"repeat":1,"active":)" << job.steps << R"(,"skip_first":)"
         << firstStepNumber - 1 << R"(},"record_shapes":true,"profile_memory":true,"with_stack":true},)"
         << R"("experimental_config":{"_profiler_level":"Level1",)"
         << R"("_aic_metrics":"ACL_AICORE_PIPE_UTILIZATION","_export_type":"text"}},)"
         << R"("end_info":{"collectionTimeEnd":)" << capture.span.end << R"(},"rank_id":)" << capture.rank
         << "}";
    info.close();

    TextFile metadata(folder / "profiler_metadata.json");
    metadata << R"({"distributed_args":{"tensor_model_parallel_size":)" << job.tensorParallel
             << R"(,"pipeline_model_parallel_size":)" << job.pipelineParallel << R"(,"data_parallel_size":)"
             << job.dataParallel << R"(,"context_parallel_size":1,"expert_model_parallel_size":1,"rank":)"
             << capture.rank << R"(,"world_size":)" << job.ranks() << R"(},"parallel_group_info":{)";
    Comma comma;
    for (const Axis axis : {Axis::Tensor, Axis::Data, Axis::Pipeline}) {
        const Group group = groupOf(job, capture.rank, axis);
        metadata << comma() << "\"" << groupKey(group) << R"(":{"group_name":")" << group.name()
                 << R"(","group_rank":)" << group.positionOf(capture.rank) << R"(,"global_ranks":)"
                 << group.members() << "}";
    }
    metadata << "}}";
    metadata.close();
}

} // namespace stepscope::demo

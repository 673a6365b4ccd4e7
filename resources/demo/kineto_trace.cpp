#include "resources/demo/trace_events.h"
#include "resources/demo/writers.h"

#include <algorithm>

namespace stepscope::demo {
namespace {

constexpr int computeStream = 7;
constexpr int sideStream = 13;

int streamOf(Axis axis)
{
    return 20 + 4 * int(axis);
}

class KinetoWriter {
public:
    KinetoWriter(const Job& job, const Capture& capture, const std::filesystem::path& path)
        : m_job(job), m_capture(capture), m_file(path),
          m_base(capture.span.start / baseTimeStep * baseTimeStep), m_events(m_file, {",\n", "", m_base})
    {
    }

    void write()
    {
        header();
        m_events.frameworkEvents(m_capture, "user_annotation");
        for (const Call& call : m_capture.calls)
            hostOperator(call);
        for (const MemoryEvent& event : m_capture.memory)
            memory(event);
        for (const Call& call : m_capture.calls)
            deviceWork(call);
        names();
        m_file << "\n],\n\"displayTimeUnit\":\"ms\",\"baseTimeNanoseconds\":" << m_base << "}\n";
        m_file.close();
    }

private:
    static constexpr Nanos baseTimeStep = 7'889'238'000'000'000;

    Track threadOf(const Call& call) const { return {m_capture.pid, m_capture.threadOf(call)}; }
    std::int64_t idOf(const Call& call) const { return &call - m_capture.calls.data() + 1; }

    void header()
    {
        m_file << R"({"schemaVersion":1,"host_name":")" << m_capture.host << R"(","deviceProperties":[{"id":)"
               << m_capture.device
               << R"(,"name":"NVIDIA A100-SXM4-80GB","totalGlobalMem":85174583296,"computeMajor":8,)"
               << R"("computeMinor":0,"numSms":108}],"record_shapes":1,"profile_memory":1,"with_stack":1,)"
               << R"("distributedInfo":{"backend":"nccl","rank":)" << m_capture.rank << R"(,"world_size":)"
               << m_job.ranks() << R"(,"pg_config":[)";
        Comma comma;
        for (const Axis axis : {Axis::Tensor, Axis::Data, Axis::Pipeline}) {
            const Group group = groupOf(m_job, m_capture.rank, axis);
            m_file << comma() << R"({"pg_name":")" << group.id << R"(","pg_desc":")" << group.name()
                   << R"(","pg_size":)" << group.size << R"(,"ranks":)" << group.members() << "}";
        }
        m_file << "]},\n\"traceEvents\":[\n";
    }

    void names()
    {
        m_events.nameProcess(m_capture.pid, "python", "CPU", 0);
        m_events.nameProcess(m_capture.device, "python", "GPU " + std::to_string(m_capture.device), 1);
        for (const bool backward : {false, true}) {
            const Track thread = threadOf({.onBackwardThread = backward});
            m_events.nameThread(thread, "thread " + std::to_string(thread.tid) +
                                            (backward ? " (pt_autograd_0)" : " (python)"));
        }
        for (const int stream :
             {computeStream, streamOf(Axis::Tensor), streamOf(Axis::Data), streamOf(Axis::Pipeline)})
            m_events.nameThread({m_capture.device, stream}, "stream " + std::to_string(stream) + " ");
    }

    void shapes(std::string_view inputs)
    {
        m_file << R"(,"Input Dims":[[)";
        int tensors = 1;
        for (std::size_t end = 0; (end = inputs.find(';')) != std::string_view::npos; ++tensors) {
            m_file << inputs.substr(0, end) << "],[";
            inputs.remove_prefix(end + 1);
        }
        m_file << inputs << R"(]],"Input type":[)";
        for (Comma comma; tensors > 0; --tensors)
            m_file << comma() << R"("c10::BFloat16")";
        m_file << "]";
    }

    void collectiveArguments(const Call& call)
    {
        constexpr int listedRanks = 30; // PyTorch abbreviates longer lists.
        const Exchange& exchange = m_capture.exchanges[call.exchange];
        const Group& group = exchange.group;
        const Role role = call.op->role;
        m_file << R"(,"Collective name":")"
               << (role == Role::AllReduce ? "allreduce" : (role == Role::Send ? "send" : "recv"))
               << R"(","dtype":"Float","In msg nelems":)" << exchange.bytes / 4 << R"(,"Out msg nelems":)"
               << exchange.bytes / 4 << R"(,"Group size":)" << group.size << R"(,"Process Group Name":")"
               << group.id << R"(","Process Group Description":")" << group.name()
               << R"(","Process Group Ranks":"[)";
        for (int position = 0; position + 1 < std::min(group.size, listedRanks); ++position)
            m_file << group.member(position) << ", ";
        m_file << (group.size > listedRanks ? "..., " : "") << group.member(group.size - 1) << R"(]")";
        if (role != Role::AllReduce) {
            m_file << (role == Role::Send ? R"(,"Dst Rank":)" : R"(,"Src Rank":)") << exchange.partner;
        }
    }

    void hostOperator(const Call& call)
    {
        const Operator& op = *call.op;
        m_events.slice("cpu_op", op.name, threadOf(call), call.host) << R"("External id":)" << idOf(call);
        if (call.forward >= 0 && !call.onBackwardThread)
            m_file << R"(,"Sequence number":)" << call.forward;
        if (!op.communicates()) {
            shapes(op.inputs);
            m_file << "}}";
            return;
        }
        m_file << "}}";
        const auto aroundLaunch = [&call](Nanos margin) {
            return Span{call.launch.start - margin, call.launch.end + margin};
        };
        m_events.slice("cpu_op", "record_param_comms", threadOf(call), aroundLaunch(4000))
            << R"("External id":)" << idOf(call);
        collectiveArguments(call);
        m_file << "}}";
        const char* name = op.role == Role::AllReduce ? "nccl:all_reduce"
                                                      : (op.role == Role::Send ? "nccl:send" : "nccl:recv");
        m_events.slice("user_annotation", name, threadOf(call), aroundLaunch(2000)) << "}}";
    }

    void memory(const MemoryEvent& event)
    {
        m_events.instant("cpu_instant_event", "[memory]", threadOf(m_capture.calls[event.call]), event.time)
            << R"("Total Reserved":)" << event.reserved << R"(,"Total Allocated":)" << event.allocated
            << R"(,"Bytes":)" << event.bytes << R"(,"Addr":)"
            << 0x7f0000000000 + m_capture.memory[event.allocation].allocated << R"(,"Device Id":)"
            << m_capture.device << R"(,"Device Type":1}})";
    }

    void deviceWork(const Call& call)
    {
        const Operator& op = *call.op;
        const std::int64_t correlation = 2 * idOf(call);
        const Track stream{m_capture.device, op.communicates()
                                                 ? streamOf(m_capture.exchanges[call.exchange].group.axis)
                                             : call.onSideStream ? sideStream
                                                                 : computeStream};
        const auto identify = [&](TextFile& file, std::int64_t id) -> TextFile& {
            return file << R"("External id":)" << idOf(call) << R"(,"correlation":)" << id;
        };
        if (call.followsEventWait)
            m_events.slice("cuda_runtime", "cudaStreamWaitEvent", threadOf(call),
                           {call.host.start - 1500, call.host.start - 500})
                << "}}";
        const char* api = op.copies() ? "cudaMemcpyAsync" : "cudaLaunchKernel";
        identify(m_events.slice("cuda_runtime", api, threadOf(call), call.launch), correlation) << "}}";
        identify(m_events.slice(op.copies() ? "gpu_memcpy" : "kernel", op.cudaKernel, stream, call.device),
                 correlation)
            << R"(,"device":)" << stream.pid << R"(,"context":1,"stream":)" << stream.tid;
        if (op.copies()) {
            m_file << R"(,"bytes":)" << op.bytes << R"json(,"memory bandwidth (GB/s)":)json"
                   << double(op.bytes) / double(call.device.duration());
        } else {
            m_file << R"(,"registers per thread":96,"shared memory":49152,"grid":[)" << 8 + op.duration / 5000
                   << R"(,1,1],"block":[256,1,1],"est. achieved occupancy %":50)";
        }
        if (op.communicates())
            collectiveArguments(call);
        m_file << "}}";
        m_events.flow("ac2g", "ac2g", correlation, threadOf(call), call.launch.start, stream,
                      call.device.start);
        if (op.role == Role::Readback) {
            identify(m_events.slice("cuda_runtime", "cudaStreamSynchronize", threadOf(call),
                                    call.synchronisation()),
                     correlation + 1)
                << "}}";
        }
    }

    const Job& m_job;
    const Capture& m_capture;
    TextFile m_file;
    Nanos m_base;
    TraceEvents m_events;
};

} // namespace

void writeKinetoTrace(const Job& job, const Capture& capture, const std::filesystem::path& file)
{
    KinetoWriter(job, capture, file).write();
}

} // namespace stepscope::demo

#include "resources/demo/ascend.h"
#include "resources/demo/mindspore.h"
#include "resources/demo/trace_events.h"
#include "resources/demo/writers.h"

#include <set>

namespace stepscope::demo {
namespace {

/// The exporter's processes, by their sort index.
enum Process { Cann = 7, Hardware = 13, Frequency = 14, Hccl = 15 };

class AscendTraceWriter {
public:
    AscendTraceWriter(const Capture& capture, const std::filesystem::path& path)
        : m_capture(capture), m_file(path), m_events(m_file, {",", "\""})
    {
    }

    void write(Format format)
    {
        m_file << "[";
        m_events.frameworkEvents(m_capture, "cpu_op");
        for (const Call& call : m_capture.calls)
            hostOperator(call);
        if (format == Format::MindSpore)
            writeDatasetEvents(m_capture, m_events);
        names();
        for (const Call& call : m_capture.calls)
            deviceWork(call);
        for (const auto step : callsByStep(m_capture))
            m_events.counter("AI Core Freq", {pidOf(Frequency)}, step.front().device.start)
                << R"("MHz":1800}})";
        m_file << "]";
        m_file.close();
    }

private:
    std::int64_t pidOf(Process process) const
    {
        return std::int64_t{m_capture.pid} << 10 | process << 5 | (m_capture.device & 31);
    }

    void names()
    {
        m_events.nameProcess(m_capture.pid, "Python", "CPU", 0);
        m_events.nameProcess(pidOf(Cann), "CANN", "CPU", Cann);
        m_events.nameProcess(pidOf(Hardware), "Ascend Hardware", "NPU", Hardware);
        m_events.nameProcess(pidOf(Frequency), "AI Core Freq", "NPU", Frequency);
        m_events.nameProcess(pidOf(Hccl), "HCCL", "NPU", Hccl);
        m_events.nameThread({pidOf(Hardware), ascendStream}, "Stream " + std::to_string(ascendStream));
        for (const bool backward : {false, true}) {
            const int tid = m_capture.threadOf({.onBackwardThread = backward});
            for (const std::int64_t pid : {std::int64_t{m_capture.pid}, pidOf(Cann)})
                m_events.nameThread({pid, tid}, "Thread " + std::to_string(tid));
        }
    }

    /// A group's own track, or for `plane` from 0 one of the tracks below it.
    Track hcclTrack(const Group& group, int plane = -1)
    {
        const Track track{pidOf(Hccl), 100 * int(group.axis) + plane + 1};
        if (m_namedTracks.insert(track.tid).second) {
            m_events.nameThread(track, plane < 0 ? "Group " + std::to_string(group.id) + " Communication"
                                                 : "Plane " + std::to_string(plane));
        }
        return track;
    }

    void hostOperator(const Call& call)
    {
        m_events.slice("cpu_op", call.op->name, {m_capture.pid, m_capture.threadOf(call)}, call.host)
            << R"("Sequence number":)" << (call.onBackwardThread ? -1 : call.forward) << R"(,"Input Dims":")";
        std::string_view inputs = call.op->inputs;
        for (std::size_t end = 0; (end = inputs.find(';')) != std::string_view::npos;) {
            m_file << inputs.substr(0, end) << R"(;\r\n)";
            inputs.remove_prefix(end + 1);
        }
        m_file << inputs << R"("}})";
    }

    void deviceWork(const Call& call)
    {
        const Operator& op = *call.op;
        const std::int64_t index = &call - m_capture.calls.data();
        const std::int64_t connection = 2 * index + 1;
        const Track runtime{pidOf(Cann), m_capture.threadOf(call)};
        const auto api = [&](std::string_view name, Span span, std::int64_t id) {
            m_events.slice({}, name, runtime, span) << R"("level":"acl","connection_id":)" << id << "}}";
        };
        api(op.copies() ? "AscendCL@aclrtMemcpyAsync" : "Node@launch", call.launch, connection);
        if (op.role == Role::Readback)
            api("AscendCL@aclrtSynchronizeStream", call.synchronisation(), connection + 1);

        const Track track = op.communicates() ? hcclTrack(m_capture.exchanges[call.exchange].group)
                                              : Track{pidOf(Hardware), ascendStream};
        m_events.slice({}, ascendKernelName(m_capture, call), track, call.device)
            << R"("connection_id":)" << connection;
        if (op.communicates()) {
            const Exchange& exchange = m_capture.exchanges[call.exchange];
            m_file << R"(,"data_type":"FP32","alg_type":"MESH-RING","count":)" << exchange.bytes / 4 << "}}";
            planes(call, exchange);
        } else {
            m_file << R"(,"Task Type":")" << (op.copies() ? "PCIE_DMA_SQE" : op.ascendCore)
                   << R"(","Task Id":)" << index % 65536 << "}}";
        }
        m_events.flow("HostToDevice", "HostToDevice" + std::to_string(connection), connection, runtime,
                      call.launch.start, track, call.device.start);
        m_events.flow("async_npu", "torch_to_npu", m_capture.span.start + index, {m_capture.pid, runtime.tid},
                      call.host.start, track, call.device.start);
    }

    /// Each link has a plane, on which the rank waits for that peer and then sends to it.
    void planes(const Call& call, const Exchange& exchange)
    {
        const Group& group = exchange.group;
        const auto task = [&](std::string_view name, int plane, Span span, int peer) -> TextFile& {
            return m_events.slice({}, name, hcclTrack(group, plane), span)
                   << R"("src rank":)" << group.positionOf(m_capture.rank) << R"(,"dst rank":)"
                   << group.positionOf(peer) << R"json(,"size(Byte)":)json";
        };
        const auto wait = [&](int plane, int peer, Nanos arrival) {
            task("Notify_Wait", plane, {call.device.start, std::max(call.device.start, arrival) + 20}, peer)
                << R"(0,"transport type":"LOCAL","link type":"INVALID_TYPE"}})";
        };
        if (call.op->role == Role::Receive)
            wait(0, exchange.partner, exchange.lastArrival);
        int plane = 0;
        for (const Transfer& transfer : exchange.transfers) {
            wait(plane, transfer.peer, transfer.peerArrival);
            task(call.op->role == Role::Send ? "Memcpy" : "Reduce_Inline", plane++, transfer.span,
                 transfer.peer)
                << transfer.bytes
                << (transfer.remote ? R"(,"transport type":"RDMA","link type":"ROCE"}})"
                                    : R"(,"transport type":"SDMA","link type":"HCCS"}})");
        }
    }

    const Capture& m_capture;
    TextFile m_file;
    TraceEvents m_events;
    std::set<std::int64_t> m_namedTracks;
};

} // namespace

void writeAscendTrace(const Capture& capture, Format format, const std::filesystem::path& file)
{
    AscendTraceWriter(capture, file).write(format);
}

} // namespace stepscope::demo

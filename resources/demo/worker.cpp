#include "resources/demo/worker.h"

#include "resources/demo/noise.h"

#include <algorithm>
#include <utility>

namespace stepscope::demo {
namespace {

constexpr Nanos betweenOperators = 12'000;
constexpr Nanos launchTime = 9000;
constexpr Nanos launchLatency = 6000;
constexpr Nanos betweenKernels = 1500;
constexpr Nanos returnTime = 7000;

} // namespace

Worker::Worker(const Job& job, int rank, const Script& script, Nanos start, Capture* capture)
    : m_job(job), m_rank(rank), m_script(script), m_capture(capture), m_host(start)
{
}

const Instruction* Worker::runToCommunication()
{
    for (; m_step < m_job.steps; ++m_step, m_next = 0) {
        while (m_next < m_script.size()) {
            const Instruction& instruction = m_script[m_next++];
            if (instruction.onlyInStep >= 0 && instruction.onlyInStep != m_step)
                continue;
            switch (instruction.action) {
            case Action::Enter:
                enter(instruction);
                break;
            case Action::Leave:
                leave(instruction);
                break;
            case Action::AwaitSideStream:
            case Action::AwaitGradients:
                m_computeFree =
                    std::max(m_computeFree,
                             instruction.action == Action::AwaitGradients ? m_gradientsFree : m_sideFree);
                m_waitsForEvent = true;
                break;
            case Action::Call:
                call(instruction);
                if (instruction.op->communicates())
                    return &instruction;
            }
        }
    }
    return nullptr;
}

void Worker::complete(Nanos end)
{
    // Only gradients are reduced in the background; the next kernel needs the result of any other.
    (m_script[m_next - 1].axis == Axis::Data ? m_gradientsFree : m_computeFree) = end;
    m_queued.back() = end;
    if (m_capture)
        m_capture->calls.back().device.end = end;
}

Nanos Worker::vary(Nanos duration, int stream) const
{
    return duration +
           Nanos(double(duration) * m_job.noise * wobble(m_job.seed, m_rank, m_step, m_next, stream));
}

void Worker::enter(const Instruction& instruction)
{
    if (m_capture) {
        std::vector<Range>& ranges = m_capture->ranges;
        Range range{instruction.range, instruction.name, {m_host, m_host}};
        if (range.kind == RangeKind::Step)
            range.name += std::to_string(firstStepNumber + m_step);
        for (const int open : m_openRanges) {
            if (ranges[open].kind == RangeKind::PythonFrame)
                range.parentFrame = open;
        }
        m_openRanges.push_back(int(ranges.size()));
        ranges.push_back(std::move(range));
    }
    if (instruction.range == RangeKind::Loader && m_job.loaderWorkers > 0)
        fetchBatch(vary(instruction.host, 0));
    else
        m_host += vary(instruction.host, 0);
}

/// The workers together make a batch in each `interval`, and each is two batches ahead at most.
void Worker::fetchBatch(Nanos interval)
{
    constexpr Nanos handOver = 80'000;
    const auto workers = std::size_t(m_job.loaderWorkers);
    for (Nanos ready = m_host; m_batches.size() < 2 * workers; ready += interval)
        m_batches.push_back(ready);
    m_host = std::max(m_host + handOver, m_batches.front());
    m_batches.push_back(std::max(m_host, m_batches[workers]) + m_job.loaderWorkers * interval);
    m_batches.pop_front();
}

Nanos Worker::deviceTime(const Instruction& instruction) const
{
    auto time = double(vary(instruction.device, 2));
    for (const Speedup& speedup : m_job.speedups)
        time *= speedup.name == instruction.op->name && (speedup.rank < 0 || speedup.rank == m_rank)
                    ? speedup.factor
                    : 1;
    return Nanos(time);
}

void Worker::leave(const Instruction& instruction)
{
    if (m_capture) {
        m_capture->ranges[m_openRanges.back()].span.end = m_host;
        m_openRanges.pop_back();
    }
    m_host += vary(instruction.host, 0);
}

void Worker::call(const Instruction& instruction)
{
    const Operator& op = *instruction.op;
    Call call{.op = &op, .step = m_step, .onBackwardThread = instruction.onBackwardThread};
    call.host.start = m_host + betweenOperators / 2;
    call.launch.start = call.host.start + vary(instruction.host, 0);
    call.launch.end = call.launch.start + vary(launchTime, 1);
    if (std::ssize(m_queued) == m_job.launchQueue) {
        call.launch.end = std::max(call.launch.end, m_queued.front() + returnTime / 2);
        m_queued.pop_front();
    }
    call.onSideStream = instruction.onSideStream;
    call.followsEventWait = std::exchange(m_waitsForEvent, false) || call.onSideStream;
    call.device.start = std::max(call.launch.end + launchLatency, m_computeFree + betweenKernels);
    if (op.communicates()) {
        if (instruction.axis == Axis::Data)
            call.device.start = std::max(call.device.start, m_gradientsFree + betweenKernels);
        m_arrival = call.device.start;
    } else {
        (call.onSideStream ? m_sideFree : m_computeFree) = call.device.end =
            call.device.start + deviceTime(instruction);
    }
    m_queued.push_back(call.device.end);
    call.host.end = (op.role == Role::Readback ? call.device.end : call.launch.end) + returnTime;
    m_host = call.host.end + betweenOperators / 2;
    if (m_capture)
        record(instruction, call);
}

void Worker::record(const Instruction& instruction, Call call)
{
    const std::vector<MemoryEvent>& memory = m_capture->memory;
    if (!call.op->autogradNode.empty()) {
        const int block = m_keptBlocks.back();
        m_keptBlocks.pop_back();
        call.forward = memory[block].call;
        changeMemory(call.host.end - returnTime / 2, -memory[block].bytes, block);
    } else if (call.op->computes() && instruction.bytes > 0) {
        const int block = int(memory.size());
        if (!instruction.leaks) {
            call.forward = int(m_capture->calls.size());
            m_keptBlocks.push_back(block);
        }
        changeMemory(call.host.start + returnTime, instruction.bytes, block);
    }
    m_capture->calls.push_back(call);
}

void Worker::changeMemory(Nanos time, std::int64_t bytes, int allocation)
{
    constexpr std::int64_t segment = 512 << 20;
    std::vector<MemoryEvent>& memory = m_capture->memory;
    const std::int64_t allocated = bytes + (memory.empty() ? residentBytes : memory.back().allocated);
    const std::int64_t reserved =
        std::max((allocated / segment + 1) * segment, memory.empty() ? 0 : memory.back().reserved);
    if (bytes < 0)
        memory[allocation].release = int(memory.size());
    memory.push_back({time, bytes, allocated, reserved, int(m_capture->calls.size()), allocation});
}

} // namespace stepscope::demo

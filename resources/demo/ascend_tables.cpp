#include "resources/demo/ascend.h"
#include "resources/demo/noise.h"
#include "resources/demo/text_file.h"
#include "resources/demo/writers.h"

#include <algorithm>
#include <cmath>

namespace stepscope::demo {
namespace {

constexpr double mebibyte = 1 << 20;

/// The rows of the kernel table: no copies, and sorted by start.
std::vector<const Call*> kernelsOf(std::span<const Call> calls)
{
    std::vector<const Call*> kernels;
    for (const Call& call : calls) {
        if (!call.op->copies())
            kernels.push_back(&call);
    }
    std::ranges::sort(kernels, {}, [](const Call* call) { return std::pair(call->device.start, call); });
    return kernels;
}

void writeTensors(TextFile& file, std::string_view shapes, std::string_view type)
{
    file << R"(,""")" << shapes << R"(""")";
    for (const std::string_view value : {type, std::string_view("ND")}) {
        file << "," << value;
        for (auto others = std::ranges::count(shapes, ';'); others > 0; --others)
            file << ";" << value;
    }
}

void writeHardwareCounters(TextFile& file, const Call& call)
{
    const std::string_view core = call.op->ascendCore;
    const bool cube = core == "AI_CORE" || core == "MIX_AIC";
    const bool vector = core == "AI_VECTOR_CORE" || core == "MIX_AIC";
    const auto ratio = [&call](bool used, double usual) {
        return used ? std::round(1000 * usual + 30 * wobble(call.device.start, 100 * usual)) / 1000 : 0.0;
    };
    constexpr Nanos cyclesPerMicrosecond = Nanos{24} * 1800; // Of all cube cores together.
    const Nanos busy = call.device.duration() * 97 / 100;
    file << "," << Micros{cube ? busy : 0} << "," << ratio(cube, 0.86) << "," << ratio(cube, 0.62) << ","
         << Micros{vector ? busy : 0} << "," << ratio(vector, 0.48) << "," << ratio(vector, 0.71) << ","
         << 100 * ratio(cube, 0.93) << "," << (cube ? busy * cyclesPerMicrosecond / 1000 : 0);
}

/// The length of the union of those `kernels`, sorted by start, that `counts` accepts.
template <typename Predicate>
Nanos busyTime(const std::vector<const Call*>& kernels, Predicate counts)
{
    Nanos busy = 0;
    Nanos reached = 0;
    for (const Call* call : kernels) {
        if (counts(*call->op) && call->device.end > reached) {
            busy += call->device.end - std::max(reached, call->device.start);
            reached = call->device.end;
        }
    }
    return busy;
}

void writeLevels(TextFile& file, const MemoryEvent& event)
{
    file << "," << double(event.allocated) / mebibyte << "," << double(event.reserved) / mebibyte << ","
         << double(event.allocated) / mebibyte;
}

} // namespace

void writeKernelDetails(const Capture& capture, const std::filesystem::path& file)
{
    TextFile table(file);
    table << "Step Id,Device_id,Task ID,Stream ID,Name,Type,Accelerator Core,Start Time(us),Duration(us),"
             "Wait Time(us),Block Dim,Input Shapes,Input Data Types,Input Formats,Output Shapes,"
             "Output Data Types,Output Formats,aicore_time(us),aic_mac_ratio,aic_mte2_ratio,aiv_time(us),"
             "aiv_vec_ratio,aiv_mte2_ratio,cube_utilization(%),aic_total_cycles\r\n";
    const Call* previous = nullptr;
    for (const Call* call : kernelsOf(capture.calls)) {
        const Operator& op = *call->op;
        table << firstStepNumber + call->step << "," << capture.device << ",";
        if (op.computes())
            table << (call - capture.calls.data()) % 65536 << "," << ascendStream << ",";
        else
            table << "N/A,N/A,";
        table << ascendKernelName(capture, *call) << "," << op.ascendType << ","
              << (op.computes() ? op.ascendCore : "HCCL") << "," << Micros{call->device.start} << "\t,"
              << Micros{call->device.duration()} << ","
              << Micros{previous ? std::max<Nanos>(0, call->device.start - previous->device.end) : 0};
        if (op.computes()) {
            const bool onCpu = op.ascendCore == "AI_CPU";
            table << (onCpu ? ",1" : (op.ascendCore == "AI_VECTOR_CORE" ? ",48" : ",24"));
            writeTensors(table, op.inputs, onCpu ? "INT64" : "DT_BF16");
            writeTensors(table, op.output, onCpu ? "INT64" : "DT_BF16");
            writeHardwareCounters(table, *call);
        } else {
            table << ",0,N/A,N/A,N/A,N/A,N/A,N/A,N/A,N/A,N/A,N/A,N/A,N/A,N/A,N/A";
        }
        table << "\r\n";
        previous = call;
    }
    table.close();
}

void writeStepTraceTime(const Capture& capture, const std::filesystem::path& file)
{
    TextFile table(file);
    table << "Step,Computing,Communication(Not Overlapped),Overlapped,Communication,Free,Stage,Bubble,"
             "Communication(Not Overlapped and Exclude Receive),Preparing\r\n";
    auto hostStep = capture.ranges.begin();
    for (const auto calls : callsByStep(capture)) {
        hostStep = std::ranges::find(hostStep, capture.ranges.end(), RangeKind::Step, &Range::kind);
        const std::vector<const Call*> kernels = kernelsOf(calls);
        const Nanos computing = busyTime(kernels, [](const Operator& op) { return op.computes(); });
        const Nanos communication = busyTime(kernels, [](const Operator& op) { return op.communicates(); });
        const Nanos bubble = busyTime(kernels, [](const Operator& op) { return op.role == Role::Receive; });
        const Nanos exposed = busyTime(kernels, [](const Operator&) { return true; }) - computing;
        const Nanos start = kernels.front()->device.start;
        const Nanos span = kernels.back()->device.end - start; // The optimizer waits for all else.
        table << firstStepNumber + calls.front().step;
        for (const Nanos time :
             {computing, exposed, communication - exposed, communication, span - computing - exposed,
              span - bubble, bubble, exposed - bubble, start - hostStep->span.start})
            table << "," << Micros{time};
        table << "\r\n";
        ++hostStep;
    }
    table.close();
}

void writeMemoryTables(const Capture& capture, const std::filesystem::path& folder)
{
    const std::string tail = ",897357296,NPU:" + std::to_string(capture.device) + "\r\n";
    TextFile levels(folder / "memory_record.csv");
    levels << "Component,Timestamp(us),Total Allocated(MB),Total Reserved(MB),Total Active(MB),Stream Ptr,"
              "Device Type\r\n";
    TextFile blocks(folder / "operator_memory.csv");
    blocks << "Name,Size(KB),Allocation Time(us),Release Time(us),Duration(us),"
              "Allocation Total Allocated(MB),Allocation Total Reserved(MB),Allocation Total Active(MB),"
              "Release Total Allocated(MB),Release Total Reserved(MB),Release Total Active(MB),Stream Ptr,"
              "Device Type\r\n";
    for (const MemoryEvent& event : capture.memory) {
        for (const char* component : {"PTA,", "PTA+GE,"}) {
            writeLevels(levels << component << Micros{event.time} << "\t", event);
            levels << tail;
        }
        if (event.bytes < 0)
            continue;
        blocks << capture.calls[event.call].op->name << "," << double(event.bytes) / 1024 << ","
               << Micros{event.time} << "\t,";
        if (event.release < 0) {
            writeLevels(blocks << ",", event);
            blocks << ",,,";
        } else {
            const MemoryEvent& release = capture.memory[event.release];
            writeLevels(blocks << Micros{release.time} << "\t," << Micros{release.time - event.time}, event);
            writeLevels(blocks, release);
        }
        blocks << tail;
    }
    levels.close();
    blocks.close();
}

} // namespace stepscope::demo

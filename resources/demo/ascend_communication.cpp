#include "resources/demo/ascend.h"
#include "resources/demo/text_file.h"

#include <algorithm>
#include <map>

namespace stepscope::demo {
namespace {

constexpr double million = 1e6;

struct Traffic {
    std::int64_t bytes = 0;
    Nanos time = 0;
    bool remote = false;

    void add(const Transfer& transfer)
    {
        bytes += transfer.bytes;
        time += transfer.span.duration();
        remote = transfer.remote;
    }
};

TextFile& operator<<(TextFile& file, const Traffic& traffic)
{
    return file << R"json("Transit Size(MB)":)json" << double(traffic.bytes) / million
                << R"json(,"Transit Time(ms)":)json" << double(traffic.time) / million
                << R"json(,"Bandwidth(GB/s)":)json"
                << (traffic.time > 0 ? double(traffic.bytes) / double(traffic.time) : 0.0);
}

void writeTimes(TextFile& file, const Call& call, const Exchange& exchange)
{
    const Nanos elapsed = call.device.duration();
    const Nanos wait = exchange.lastArrival - call.device.start;
    Nanos transit = 0;
    for (const Transfer& transfer : exchange.transfers)
        transit = std::max(transit, transfer.span.end - exchange.lastArrival);
    file << R"json("Communication Time Info":{"Start Timestamp(us)":)json" << Micros{call.device.start};
    for (const auto& [name, time] : {std::pair{"Elapse", elapsed},
                                     {"Transit", transit},
                                     {"Wait", wait},
                                     {"Synchronization", wait},
                                     {"Idle", elapsed - transit - wait}})
        file << ",\"" << name << " Time(ms)\":" << double(time) / million;
    const double ratio = wait > 0 ? double(wait) / double(wait + transit) : 0.0;
    file << R"(,"Wait Time Ratio":)" << ratio << R"(,"Synchronization Time Ratio":)" << ratio << "}";
}

void writeBandwidths(TextFile& file, const Exchange& exchange)
{
    file << R"("Communication Bandwidth Info":{)";
    Comma comma;
    for (const std::string_view type : {"RDMA", "HCCS", "SDMA"}) {
        Traffic traffic;
        int count = 0;
        for (const Transfer& transfer : exchange.transfers) {
            if (transfer.remote == (type == "RDMA")) {
                traffic.add(transfer);
                ++count;
            }
        }
        file << comma() << "\"" << type << "\":{" << traffic << R"(,"Size Distribution":{)";
        if (count > 0 && type != "SDMA") {
            file << "\"" << double(traffic.bytes) / count / million << "\":[" << count << ","
                 << double(traffic.time) / million << "]";
        }
        file << "}}";
    }
    file << "}";
}

void writeOperations(TextFile& file, const Capture& capture, const std::vector<const Call*>& calls)
{
    Comma comma;
    for (const Call* call : calls) {
        const Exchange& exchange = capture.exchanges[call->exchange];
        file << comma() << "\"" << ascendKernelName(capture, *call) << "@" << ascendGroupHash(exchange.group)
             << "\":{";
        writeTimes(file, *call, exchange);
        writeBandwidths(file << ",", exchange);
        file << "}";
    }
}

void writeMatrices(TextFile& file, const Capture& capture, const std::vector<const Call*>& calls)
{
    std::map<std::string, std::map<std::string, Traffic>> matrices;
    for (const Call* call : calls) {
        const Exchange& exchange = capture.exchanges[call->exchange];
        const Group& group = exchange.group;
        const std::string name =
            (call->op->role == Role::AllReduce ? "allreduce-total@" : "send-total@") + ascendGroupHash(group);
        const std::string source = std::to_string(group.positionOf(capture.rank)) + "-";
        for (const Transfer& transfer : exchange.transfers)
            matrices[name][source + std::to_string(group.positionOf(transfer.peer))].add(transfer);
    }
    Comma betweenMatrices;
    for (const auto& [name, cells] : matrices) {
        file << betweenMatrices() << "\"" << name << "\":{";
        Comma comma;
        for (const auto& [link, traffic] : cells) {
            file << comma() << "\"" << link << R"(":{"Transport Type":")"
                 << (traffic.remote ? "RDMA" : "HCCS") << "\"," << traffic << R"(,"Op Name":""})";
        }
        file << "}";
    }
}

/// Writes the two outer levels that both files have: steps, then point-to-point and collective.
void writeByStep(const Capture& capture, const std::filesystem::path& path,
                 void (*writeMembers)(TextFile&, const Capture&, const std::vector<const Call*>&))
{
    TextFile file(path);
    file << "{";
    Comma comma;
    for (const auto step : callsByStep(capture)) {
        std::vector<const Call*> pointToPoint;
        std::vector<const Call*> collectives;
        for (const Call& call : step) {
            if (call.op->communicates())
                (call.op->role == Role::AllReduce ? collectives : pointToPoint).push_back(&call);
        }
        file << comma() << R"("step)" << firstStepNumber + step.front().step << R"(":{"p2p":{)";
        writeMembers(file, capture, pointToPoint);
        writeMembers(file << R"(},"collective":{)", capture, collectives);
        file << "}}";
    }
    file << "}";
    file.close();
}

} // namespace

void writeCommunicationFiles(const Capture& capture, const std::filesystem::path& folder)
{
    writeByStep(capture, folder / "communication.json", writeOperations);
    writeByStep(capture, folder / "communication_matrix.json", writeMatrices);
}

} // namespace stepscope::demo

#include "resources/demo/cluster.h"

#include "resources/demo/noise.h"
#include "resources/demo/worker.h"

#include <algorithm>
#include <numeric>

namespace stepscope::demo {
namespace {

constexpr Nanos epoch = 1'740'830'400'000'000'000; // Noon UTC on 1 March 2025.
constexpr Nanos handshake = 12'000;

} // namespace

Cluster::Cluster(const Job& job, std::span<const double> strengths) : m_job(job), m_network(job)
{
    for (std::size_t index = 0; index < strengths.size(); ++index) {
        const Plant& plant = job.plants[index];
        if (plant.cause == Cause::SlowLink)
            m_network.slowDown(plant.rank, firstPeer(plant.rank), 1 + 32 * strengths[index]);
    }
    // The ranks of a stage share a script, unless a plant names them.
    std::map<int, std::size_t> known;
    for (int rank = 0; rank < job.ranks(); ++rank) {
        const bool named = std::ranges::find(job.plants, rank, &Plant::rank) != job.plants.end();
        const auto [entry, isNew] = known.try_emplace(named ? ~rank : job.stageOf(rank), m_scripts.size());
        if (isNew)
            m_scripts.push_back(writeScript(job, rank, strengths));
        m_scriptIndex.push_back(entry->second);
    }
    run();
}

int Cluster::firstPeer(int rank) const
{
    const std::vector<Link> links = m_network.allReduceLinks(rank, Axis::Data);
    return links.empty() ? -1 : links.front().peer;
}

Group Cluster::partnersOf(int rank, const Instruction& instruction) const
{
    const Group group = groupOf(m_job, rank, instruction.axis);
    if (instruction.axis != Axis::Pipeline)
        return group;
    const int first = std::min(rank, rank + instruction.partnerStage * group.stride);
    return {Axis::Pipeline, ~first, first, group.stride, 2};
}

std::vector<Link> Cluster::linksOf(int rank, const Instruction& instruction) const
{
    if (instruction.axis != Axis::Pipeline)
        return m_network.allReduceLinks(rank, instruction.axis);
    const Group pair = partnersOf(rank, instruction);
    return {m_network.link(rank, pair.member(1 - pair.positionOf(rank)))};
}

Cluster::Channel& Cluster::openChannel(int rank, const Instruction& instruction)
{
    const Group members = partnersOf(rank, instruction);
    const auto [entry, isNew] = m_channels.try_emplace(members.id, Channel{members});
    Channel& channel = entry->second;
    if (!isNew)
        return channel;
    // The two directions between stages are equally fast, so either one stands for both.
    for (const int member : instruction.axis == Axis::Pipeline ? std::vector{rank} : members.members()) {
        for (const Link& link : linksOf(member, instruction)) {
            double& slowest = link.remote ? channel.remoteNanosPerByte : channel.localNanosPerByte;
            slowest = std::max(slowest, link.load / link.bytesPerNano);
        }
    }
    return channel;
}

double Cluster::congestion(const Channel& channel, std::size_t operation) const
{
    return 1 + m_job.noise * wobble(m_job.seed, channel.members.id, operation);
}

void Cluster::run()
{
    std::vector<Worker> workers;
    workers.reserve(m_job.ranks());
    for (int rank = 0; rank < m_job.ranks(); ++rank)
        workers.emplace_back(m_job, rank, scriptOf(rank), 0, nullptr);
    std::vector<int> runnable(workers.size());
    std::iota(runnable.begin(), runnable.end(), 0);

    while (!runnable.empty()) {
        const int rank = runnable.back();
        runnable.pop_back();
        const Instruction* instruction = workers[rank].runToCommunication();
        if (!instruction) {
            m_end = std::max(m_end, workers[rank].now());
            continue;
        }
        Channel& channel = openChannel(rank, *instruction);
        if (++channel.waiting < channel.members.size)
            continue;
        channel.waiting = 0;
        const std::vector<int> members = channel.members.members();
        Nanos last = 0;
        for (const int member : members)
            last = std::max(last, channel.arrivals.emplace_back(workers[member].arrival()));
        const double transfer = double(instruction->bytes) * congestion(channel, channel.transfers.size()) *
                                (channel.localNanosPerByte + channel.remoteNanosPerByte);
        channel.transfers.push_back({last, last + 2 * handshake + Nanos(transfer)});
        for (const int member : members) {
            workers[member].complete(channel.transfers.back().end);
            runnable.push_back(member);
        }
    }
}

Exchange Cluster::exchange(int rank, const Instruction& instruction, const Channel& channel, int operation,
                           Nanos origin) const
{
    const Group& members = channel.members;
    Exchange exchange{.group = groupOf(m_job, rank, instruction.axis),
                      .sequence = operation,
                      .bytes = instruction.bytes,
                      .lastArrival = origin + channel.transfers[operation].start};
    if (instruction.axis == Axis::Pipeline) {
        exchange.partner = members.member(1 - members.positionOf(rank));
        exchange.sequence = operation * (exchange.group.size - 1) + exchange.group.positionOf(members.first);
    }
    if (instruction.op->role == Role::Receive)
        return exchange;
    const double load = double(instruction.bytes) * congestion(channel, operation);
    for (const Link& link : linksOf(rank, instruction)) {
        const Nanos start =
            exchange.lastArrival + handshake + (link.remote ? Nanos(load * channel.localNanosPerByte) : 0);
        exchange.transfers.push_back(
            {.peer = link.peer,
             .remote = link.remote,
             .bytes = std::int64_t(double(instruction.bytes) * link.load) / 512 * 512,
             .peerArrival =
                 origin + channel.arrivals[operation * members.size + members.positionOf(link.peer)],
             .span = {start, start + Nanos(load * link.load / link.bytesPerNano)}});
    }
    return exchange;
}

Capture Cluster::capture(int rank) const
{
    const auto host = std::size_t(m_job.hostOf(rank));
    const Nanos origin = epoch + (host < m_job.clockOffsets.size() ? m_job.clockOffsets[host] : 0);
    Capture capture{.rank = rank,
                    .device = rank % m_job.ranksPerHost,
                    .pid = 41'000 + 100 * (rank % m_job.ranksPerHost) + int(host),
                    .host = "node" + std::to_string(host)};
    Worker worker(m_job, rank, scriptOf(rank), origin, &capture);
    std::map<int, int> operationsDone;
    while (const Instruction* instruction = worker.runToCommunication()) {
        const Channel& channel = m_channels.at(partnersOf(rank, *instruction).id);
        const int operation = operationsDone[channel.members.id]++;
        worker.complete(origin + channel.transfers[operation].end);
        capture.calls.back().exchange = int(capture.exchanges.size());
        capture.exchanges.push_back(exchange(rank, *instruction, channel, operation, origin));
    }
    capture.span = {origin, worker.now()};
    return capture;
}

} // namespace stepscope::demo

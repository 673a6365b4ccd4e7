#include "resources/demo/network.h"

#include <algorithm>
#include <array>

namespace stepscope::demo {

std::vector<int> Group::members() const
{
    std::vector<int> ranks(size);
    for (int position = 0; position < size; ++position)
        ranks[position] = member(position);
    return ranks;
}

std::string_view Group::name() const
{
    return std::array{"tp", "dp", "pp"}[int(axis)];
}

Group groupOf(const Job& job, int rank, Axis axis)
{
    const int stride = std::array{1, job.tensorParallel, job.tensorParallel * job.dataParallel}[int(axis)];
    const int size = std::array{job.tensorParallel, job.dataParallel, job.pipelineParallel}[int(axis)];
    const int first = rank - rank / stride % size * stride;
    return {axis, 1 + 3 * first + int(axis), first, stride, size};
}

Network::Network(const Job& job) : m_job(job) {}

void Network::slowDown(int source, int peer, double factor)
{
    m_faults.push_back({source, peer, factor});
}

Link Network::link(int source, int peer) const
{
    const bool remote = m_job.hostOf(source) != m_job.hostOf(peer);
    Link link{.peer = peer, .remote = remote, .bytesPerNano = remote ? 22.0 : 19.0};
    for (const Fault& fault : m_faults) {
        if (fault.source == source && fault.peer == peer)
            link.bytesPerNano /= fault.factor;
    }
    return link;
}

std::vector<Link> Network::allReduceLinks(int rank, Axis axis) const
{
    const Group group = groupOf(m_job, rank, axis);
    const int position = group.positionOf(rank);
    std::vector<Link> links;
    const int last = std::min(group.size - 1, position + m_job.ranksPerHost);
    for (int other = std::max(0, position - m_job.ranksPerHost); other <= last; ++other) {
        if (other != position && m_job.hostOf(group.member(other)) == m_job.hostOf(rank))
            links.push_back(link(rank, group.member(other)));
    }
    const int neighbours = int(links.size()) + 1;
    for (Link& local : links)
        local.load = 2.0 / neighbours;
    const int successor = group.member((position + neighbours) % group.size);
    if (m_job.hostOf(successor) != m_job.hostOf(rank)) {
        links.push_back(link(rank, successor));
        links.back().load = 2.0 * (group.size - neighbours) / group.size / neighbours;
    }
    return links;
}

} // namespace stepscope::demo

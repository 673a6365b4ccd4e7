#pragma once

#include "resources/demo/job.h"

#include <string_view>
#include <vector>

namespace stepscope::demo {

enum class Axis { Tensor, Data, Pipeline };

/// The ranks that differ only in their place along one axis.
struct Group {
    Axis axis = Axis::Data;
    int id = 0; ///< Unique in the job; 0 is kept for the group of all ranks.
    int first = 0;
    int stride = 1;
    int size = 1;

    int member(int position) const { return first + position * stride; }
    int positionOf(int rank) const { return (rank - first) / stride; }
    std::vector<int> members() const;
    std::string_view name() const;
};

Group groupOf(const Job& job, int rank, Axis axis);

/// One direction of a connection, as an operation uses it.
struct Link {
    int peer = 0;
    bool remote = false; ///< Between hosts.
    double load = 1;     ///< Bytes that cross it for each byte of the message.
    double bytesPerNano = 1;
};

/// Who sends what to whom, and how fast. An all-reduce is a mesh within each host, then a ring across hosts.
class Network {
public:
    explicit Network(const Job& job);

    void slowDown(int source, int peer, double factor);
    Link link(int source, int peer) const;
    std::vector<Link> allReduceLinks(int rank, Axis axis) const;

private:
    struct Fault {
        int source;
        int peer;
        double factor;
    };
    Job m_job;
    std::vector<Fault> m_faults;
};

} // namespace stepscope::demo

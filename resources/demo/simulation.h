#pragma once

#include "resources/demo/cluster.h"

namespace stepscope::demo {

/// A job, run with each of its plants at the size asked for. Equal jobs give equal results.
class Simulation {
public:
    /// Throws std::invalid_argument for an impossible job, or a plant that can have no effect on it.
    explicit Simulation(Job job);

    /// With the strengths that another simulation has found, so that the plants stay the same in a changed
    /// job.
    Simulation(Job job, std::vector<double> strengths);

    const std::vector<double>& strengths() const { return m_strengths; }
    const Job& job() const { return m_job; }
    Nanos meanStep() const { return m_cluster.meanStep(); }
    /// What the plant at this index of Job::plants did. Runs the job once more.
    Truth truth(std::size_t plant = 0) const;

    std::vector<int> capturedRanks() const;
    Capture capture(int rank) const { return m_cluster.capture(rank); }

private:
    Job m_job;
    std::vector<double> m_strengths;
    Cluster m_cluster;
};

} // namespace stepscope::demo

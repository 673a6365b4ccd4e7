#include "resources/demo/simulation.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>

namespace stepscope::demo {
namespace {

Job checked(Job job)
{
    const auto exists = [&job](int rank) { return rank >= 0 && rank < job.ranks(); };
    if (std::min({job.tensorParallel, job.pipelineParallel, job.dataParallel, job.ranksPerHost, job.steps,
                  job.layers, job.launchQueue}) < 1)
        throw std::invalid_argument("Every size of a job must be at least 1.");
    if (job.noise < 0 || job.noise > 0.5)
        throw std::invalid_argument("The noise must be between 0 and 0.5.");
    if (!std::ranges::all_of(job.captured, exists) || !std::ranges::all_of(job.plants, exists, &Plant::rank))
        throw std::invalid_argument("The job does not have such a rank.");
    return job;
}

/// Slack absorbs part of any fault, so the strength that gives a plant its size is found by bisection.
double calibrate(const Job& job, std::size_t plant, Nanos healthyStep)
{
    constexpr double tolerance = 0.02;
    const double share = job.plants[plant].share;
    if (job.plants[plant].cause == Cause::MemoryGrowth || share <= 0)
        return std::max(share, 0.0);
    std::vector<double> strengths(job.plants.size());
    double& strength = strengths[plant];
    strength = share;
    double low = 0;
    double high = 0;
    for (int attempt = 0; attempt < 20; ++attempt) {
        const double reached = double(Cluster(job, strengths).meanStep()) / double(healthyStep) - 1;
        if (std::abs(reached - share) <= tolerance * share)
            return strength;
        (reached < share ? low : high) = strength;
        strength = high > 0 ? (low + high) / 2 : 2 * low;
    }
    if (high == 0)
        throw std::invalid_argument("A plant has no effect on this job.");
    return strength;
}

std::vector<double> calibrate(const Job& job)
{
    std::vector<double> strengths(job.plants.size());
    if (strengths.empty())
        return strengths;
    const Nanos healthyStep = Cluster(job, strengths).meanStep();
    for (std::size_t plant = 0; plant < strengths.size(); ++plant)
        strengths[plant] = calibrate(job, plant, healthyStep);
    return strengths;
}

} // namespace

Simulation::Simulation(Job job)
    : m_job(checked(std::move(job))), m_strengths(calibrate(m_job)), m_cluster(m_job, m_strengths)
{
}

Simulation::Simulation(Job job, std::vector<double> strengths)
    : m_job(checked(std::move(job))), m_strengths(std::move(strengths)), m_cluster(m_job, m_strengths)
{
}

Truth Simulation::truth(std::size_t plant) const
{
    const Plant& planted = m_job.plants.at(plant);
    if (planted.cause == Cause::MemoryGrowth)
        return {.bytesPerStep = leakedBytes(m_strengths[plant])};
    std::vector<double> without = m_strengths;
    without[plant] = 0;
    return {.costPerStep = meanStep() - Cluster(m_job, without).meanStep(),
            .peer = planted.cause == Cause::SlowLink ? m_cluster.firstPeer(planted.rank) : -1};
}

std::vector<int> Simulation::capturedRanks() const
{
    if (!m_job.captured.empty())
        return m_job.captured;
    std::vector<int> ranks(m_job.ranks());
    std::iota(ranks.begin(), ranks.end(), 0);
    return ranks;
}

} // namespace stepscope::demo

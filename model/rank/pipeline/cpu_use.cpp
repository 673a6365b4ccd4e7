#include "model/rank/pipeline/cpu_use.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace stepscope {

void addAligned(CpuSeries& sum, const CpuSeries& series)
{
    if (sum.size() < series.size())
        sum.insert(sum.begin(), series.size() - sum.size(), 0);
    std::transform(series.rbegin(), series.rend(), sum.rbegin(), sum.rbegin(), std::plus());
}

CpuSeries CpuUse::Split::sum() const
{
    CpuSeries both = user;
    addAligned(both, system);
    return both;
}

std::size_t CpuUse::sampleCount() const
{
    std::size_t count = times.size();
    for (const CpuSeries* series :
         {&host.user, &host.system, &io, &idle, &runnable, &contextSwitches, &process.user, &process.system})
        count = std::max(count, series->size());
    for (const auto& [id, split] : operators)
        count = std::max({count, split.user.size(), split.system.size()});
    return count;
}

std::optional<double> meanOf(std::span<const double> samples)
{
    if (samples.empty())
        return std::nullopt;
    return std::accumulate(samples.begin(), samples.end(), 0.0) / double(samples.size());
}

std::optional<HostLoad> hostLoadOf(const CpuUse& use)
{
    const auto idle = meanOf(use.idle);
    if (!idle)
        return std::nullopt;
    return HostLoad{100 - int(roundTo(std::clamp(*idle, 0.0, 100.0), 0))};
}

std::optional<SampleRange> samplesOfBatches(const CpuUse& use, std::span<const BatchValue> batches,
                                            std::size_t first, std::size_t last)
{
    if (use.times.empty() || batches.empty() || std::ranges::contains(batches, kNoTime, &BatchValue::time))
        return std::nullopt;
    const std::size_t untimed = use.sampleCount() - use.times.size();
    const auto firstSampleOf = [&](std::size_t batch) -> std::size_t {
        if (batch == 0)
            return 0;
        if (batch > batches.size())
            return use.sampleCount();
        const auto sample = std::ranges::lower_bound(use.times, batches[batch - 1].time);
        return untimed + std::size_t(sample - use.times.begin());
    };
    const std::size_t begin = firstSampleOf(first);
    return SampleRange{begin, std::max(begin, firstSampleOf(last + 1))};
}

} // namespace stepscope

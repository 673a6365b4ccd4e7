#include "model/rank/pipeline/queues.h"

#include <algorithm>
#include <array>

namespace stepscope {

std::optional<double> meanValue(std::span<const BatchValue> series)
{
    if (series.empty())
        return std::nullopt;
    double sum = 0;
    for (const BatchValue& entry : series)
        sum += double(entry.value);
    return sum / double(series.size());
}

QueueCounts countDepths(std::span<const BatchValue> depths)
{
    return {.empty = std::uint64_t(std::ranges::count(depths, 0, &BatchValue::value)),
            .total = depths.size(),
            .meanDepth = meanValue(depths)};
}

QueueWarning warningOf(const Queues& queues)
{
    if (queues.host && 10 * queues.host->empty > 3 * queues.host->total)
        return QueueWarning::DataProcessing;
    return queues.device && queues.device->empty > 0 ? QueueWarning::DataTransmission : QueueWarning::None;
}

const char* warningKey(QueueWarning warning)
{
    constexpr std::array keys{"", "data_processing", "data_transmission"};
    return keys[std::size_t(warning)];
}

} // namespace stepscope

#include "importers/ascend/hccl_losses.h"

#include "model/core/median.h"

#include <bit>

namespace stepscope {
namespace {

constexpr std::int64_t kAlignment = 512;

int sizeClassOf(const HcclLog::Task& task)
{
    return std::bit_width(std::uint64_t(task.bytes));
}

bool isTransfer(const HcclLog::Task& task)
{
    return !task.waits && !task.isRemote && task.bytes > kAlignment;
}

} // namespace

TransferNorms::TransferNorms(std::span<const HcclLog::Task> tasks)
{
    std::map<std::pair<std::uint16_t, int>, std::vector<double>> alike;
    for (const HcclLog::Task& task : tasks) {
        if (isTransfer(task) && task.bytes % kAlignment == 0)
            alike[{task.link, sizeClassOf(task)}].push_back(double(task.duration) / double(task.bytes));
    }
    for (auto& [key, times] : alike)
        m_timePerByte[key] = lowerMedian(times);
}

Nanos TransferNorms::unalignedLoss(const HcclLog::Task& task) const
{
    if (!isTransfer(task) || task.bytes % kAlignment == 0)
        return 0;
    // Smaller transfers are slower by the byte, so they never overstate the loss.
    auto norm = m_timePerByte.upper_bound({task.link, sizeClassOf(task)});
    if (norm != m_timePerByte.begin() && std::prev(norm)->first.first == task.link)
        --norm;
    else if (norm == m_timePerByte.end() || norm->first > std::pair(task.link, sizeClassOf(task) + 2))
        return 0;
    const auto usual = Nanos(norm->second * double(task.bytes));
    return task.duration - usual > usual / 2 ? task.duration - usual : 0;
}

} // namespace stepscope

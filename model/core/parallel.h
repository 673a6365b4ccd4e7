#pragma once

#include <cstddef>
#include <functional>

namespace stepscope {

/// The cores that this process may use.
int coreCount();

/// Calls work(index, worker) for each index below `count`, in rising order of start, on up to `threads`
/// threads numbered from 0. The first exception stops the rest and is rethrown. The caller works too, and
/// the others come from one pool as they are free, so loops may nest.
void parallelFor(std::size_t count, int threads,
                 const std::function<void(std::size_t index, int worker)>& work);

/// A stream of items that is fed and drained in order and processed in parallel. The caller owns
/// pipelineSlots(threads) items, which are named by slot and reused.
struct PipelineStages {
    std::function<bool(std::size_t slot)> produce;             ///< One at a time. False at the end.
    std::function<void(std::size_t slot, int worker)> process; ///< In parallel.
    std::function<void(std::size_t slot)> consume;             ///< One at a time, in the order produced.
};

constexpr std::size_t pipelineSlots(int threads)
{
    return threads == 1 ? 1 : std::size_t(threads) * 3;
}

void runPipeline(int threads, const PipelineStages& stages);

} // namespace stepscope

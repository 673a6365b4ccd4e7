#include "model/store/read_ahead.h"

#include <future>

namespace stepscope {
namespace {

thread_local BlobGathering* activeGathering = nullptr;

} // namespace

void expectNodes(const Rank& rank, std::span<const LaneNode> nodes, std::uint64_t layout)
{
    if (!rank.index().farSide())
        return;
    std::vector<BlobId> blobs;
    std::ranges::transform(nodes, std::back_inserter(blobs), &LaneNode::blob);
    rank.index().expect(blobs, layout);
}

BlobGathering::BlobGathering()
{
    activeGathering = this;
}

BlobGathering::~BlobGathering()
{
    activeGathering = nullptr;
}

BlobGathering* BlobGathering::current()
{
    return activeGathering;
}

void BlobGathering::fetch() const
{
    // They only wait, so they need no thread of the pool.
    std::vector<std::future<void>> fetches;
    fetches.reserve(m_blobs.size());
    for (const auto& each : m_blobs)
        fetches.push_back(std::async(std::launch::async, [&each] {
            each.first.first->index().expect(each.second, each.first.second);
        }));
    for (std::future<void>& one : fetches)
        one.get();
}

} // namespace stepscope

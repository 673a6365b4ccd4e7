#pragma once

#include "model/store/rank.h"

#include <map>

namespace stepscope {

/// Has the nodes' blobs fetched together, if the rank lies on another host.
void expectNodes(const Rank& rank, std::span<const LaneNode> nodes, std::uint64_t layout);

/// While it lives, visitSlices() and visitSamples() on this thread visit nothing, and only note the blobs
/// that they would read. A rehearsal so turns a round trip for each lane into a few for all.
class BlobGathering {
public:
    BlobGathering();
    ~BlobGathering();
    Q_DISABLE_COPY_MOVE(BlobGathering)

    static BlobGathering* current();
    void add(const Rank& rank, BlobId blob, std::uint64_t layout)
    {
        m_blobs[{&rank, layout}].push_back(blob);
    }
    void fetch() const;

private:
    std::map<std::pair<const Rank*, std::uint64_t>, std::vector<BlobId>> m_blobs;
};

} // namespace stepscope

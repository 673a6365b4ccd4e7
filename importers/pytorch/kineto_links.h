#pragma once

#include "model/store/rank_writer.h"

namespace stepscope {

/// Ties backward operators to their forward ones by sequence number, for traces that lack the arrows.
class SequenceLinks {
public:
    void add(std::int64_t sequence, const NewSlice& slice, bool isBackward);
    void addTo(RankWriter& writer);

private:
    struct Numbered {
        std::int64_t sequence = 0;
        Nanos start = 0;
        EventId id = kNoEvent;
        TrackId track = 0;
        bool isBackward = false;
    };

    std::vector<Numbered> m_operators;
};

/// Gives kernels whose launch call is not recorded the operator that has their `External id`.
void linkByExternalId(std::span<Kernel> kernels, RankWriter& writer);

} // namespace stepscope

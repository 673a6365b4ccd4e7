#pragma once

#include "model/store/rank_writer.h"
#include "model/store/spool.h"

namespace stepscope {

struct NewArrow {
    Arrow arrow;

    static std::uint32_t partition() { return 0; }
    bool operator<(const NewArrow& other) const
    {
        if (arrow.fromTime != other.arrow.fromTime)
            return arrow.fromTime < other.arrow.fromTime;
        return boost::pfr::structure_tie(arrow) < boost::pfr::structure_tie(other.arrow);
    }
};

/// In blocks, by the time of their tails, under an ArrowDirectory.
void storeArrows(RankWriter& writer, const Spool<NewArrow>& arrows);

} // namespace stepscope

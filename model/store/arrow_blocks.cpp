#include "model/store/arrow_blocks.h"

#include "model/store/scan.h"

namespace stepscope {

void storeArrows(RankWriter& writer, const Spool<NewArrow>& arrows)
{

    ArrowDirectory directory;
    std::vector<Arrow> block;
    const auto flush = [&] {
        const auto [firstHead, lastHead] = std::ranges::minmax(block, {}, &Arrow::toTime);
        directory.blocks.push_back({{block.front().fromTime, block.back().fromTime},
                                    {firstHead.toTime, lastHead.toTime},
                                    writer.storeBlob(block)});
        block.clear();
    };
    arrows.forEach(0, [&](const NewArrow& next) {
        block.push_back(next.arrow);
        if (block.size() == ArrowDirectory::kArrowsPerBlock)
            flush();
    });
    if (!block.empty())
        flush();
    writer.store(directory);
}

} // namespace stepscope

#include "model/store/far_side.h"

#include <algorithm>

namespace stepscope {

Far::Far(const Run& run)
{
    const auto loaded =
        std::ranges::find_if(run.ranks, [](const RankEntry& entry) { return bool(entry.rank); });
    side = loaded == run.ranks.end() ? nullptr : loaded->rank->index().farSide();
    if (!side)
        return;
    const auto memberOf = [](const RankEntry& entry) {
        return FarRanks::Member{entry.number, entry.rank ? entry.rank->index().id() : 0};
    };
    std::ranges::transform(run.ranks, std::back_inserter(about.ranks), memberOf);
    std::ranges::transform(run.companions, std::back_inserter(about.companions), memberOf);
    about.onlyStep = run.onlyStep;
}

Far::Far(std::span<const Rank* const> ranks, std::span<const int> numbers)
    : side(ranks.empty() ? nullptr : ranks.front()->index().farSide())
{
    for (std::size_t place = 0; side && place < ranks.size(); ++place)
        about.ranks.push_back({numbers.empty() ? int(place) : numbers[place], ranks[place]->index().id()});
}

Far::Far(const Rank& rank, int number) : Far(std::array{&rank}, {&number, 1}) {}

std::map<std::string, FarHandler>& farHandlers()
{
    static std::map<std::string, FarHandler> all;
    return all;
}

} // namespace stepscope

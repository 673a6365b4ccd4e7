#include "model/run/link_matrix.h"

#include <algorithm>

namespace stepscope {

std::vector<Link> linksIn(const Collectives& all, const Scope& scope)
{
    const auto isChosen = [&](int rank) {
        return scope.ranks.empty() || std::ranges::contains(scope.ranks, rank);
    };
    const std::string_view group = scope.option("group");
    std::map<std::tuple<int, int, std::string_view>, Link> sums;
    for (const Link& link : all.links) {
        if (!scope.hasStep(link.step) || !(isChosen(link.source) || isChosen(link.destination)) ||
            (!group.empty() && all.groups[link.group].name != group))
            continue;
        const auto [found, isNew] = sums.try_emplace({link.source, link.destination, link.type}, link);
        if (isNew)
            continue;
        Link& sum = found->second;
        if (link.example && (!sum.example || link.example->span.length() > sum.example->span.length()))
            sum.example = link.example;
        sum.bytes += link.bytes;
        sum.time += link.time;
    }
    std::vector<Link> links;
    links.reserve(sums.size());
    for (const auto& [key, link] : sums)
        links.push_back(link);
    return links;
}

LinkMatrix::LinkMatrix(std::vector<Link> all, const std::string& type) : links(std::move(all))
{
    std::set<int> from;
    std::set<int> to;
    for (std::size_t index = 0; index < links.size(); ++index) {
        const auto ends = endsOf(index);
        if (!ends)
            continue;
        const Link& link = links[index];
        types.emplace(link.type);
        from.insert(ends->first);
        to.insert(ends->second);
        if (!type.empty() && link.type != type)
            continue;
        Sum& sum = sums[*ends];
        sum = {sum.bytes + double(link.bytes), sum.time + double(link.time), index};
    }
    types.erase("");
    sources.assign(from.begin(), from.end());
    destinations.assign(to.begin(), to.end());
}

std::optional<std::pair<int, int>> LinkMatrix::endsOf(std::size_t link) const
{
    const std::pair ends(links[link].source, links[link].destination);
    return std::min(ends.first, ends.second) == kNoRank ? std::nullopt : std::optional(ends);
}

} // namespace stepscope

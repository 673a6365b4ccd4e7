#pragma once

#include "model/run/collectives.h"
#include "model/table/report.h"

#include <set>

namespace stepscope {

/// The traffic in scope, summed by source, destination and type, and in that order.
std::vector<Link> linksIn(const Collectives& all, const Scope& scope);

/// The links whose two ends are known, summed by pair of ranks.
struct LinkMatrix {
    struct Sum {
        double bytes = 0;
        double time = 0;
        std::size_t link = 0; ///< One of those that it sums.
    };

    /// An empty `type` takes all.
    LinkMatrix(std::vector<Link> all, const std::string& type);

    std::optional<std::pair<int, int>> endsOf(std::size_t link) const;

    std::vector<Link> links;
    std::set<std::string> types;
    std::vector<int> sources;
    std::vector<int> destinations;
    std::map<std::pair<int, int>, Sum> sums;
};

} // namespace stepscope

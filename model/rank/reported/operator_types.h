#pragma once

#include "model/core/kernels.h"
#include "model/rank/reported/reported_operators.h"

#include <optional>
#include <string>
#include <vector>

namespace stepscope {

class Rank;

/// Adds up time by type.
class TypeTally {
public:
    void add(std::string_view type, std::uint64_t count, Nanos time);
    /// Ties keep the order of their first appearance.
    std::vector<TypeTotal> longestFirst() const;

private:
    StringPool m_names;
    std::vector<TypeTotal> m_types;
};

struct UnitTypes {
    std::string unit;             ///< A unitKey(), or "device" or "host" where we totalled the events.
    bool wholeCapture = false;    ///< These totals know no steps.
    std::vector<TypeTotal> types; ///< Longest first.

    Nanos total() const;
};

/// Time by operator type: the profiler's own totals, else those of the compute kernels, else the self time
/// of the slices. The unit that says most about the run comes first.
std::vector<UnitTypes> operatorTypes(const Rank& rank, std::optional<StepNumber> step = {},
                                     bool countedOnly = false);

/// The first `count` types, and the rest as one with an empty name, if there are any.
std::vector<TypeTotal> topTypes(const std::vector<TypeTotal>& types, std::size_t count);

} // namespace stepscope

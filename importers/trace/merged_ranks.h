#pragma once

#include "importers/trace/dialect.h"
#include "model/store/rank_writer.h"

#include <set>

namespace stepscope {

/// The part of a trace that lacks these processes, which are numbers in `tracks`.
std::string partWithout(const Tracks& tracks, const std::set<std::uint32_t>& processes);
/// The ids of the processes that a part lacks.
std::set<std::string, std::less<>> processesMissingFrom(std::string_view part);

/// Finds the ranks of a trace that was merged from several. Tools put the rank in each event's arguments,
/// before each process id as in "[TP01] 4100", or before each process name as in "Rank 1: python".
class MergedRanks {
public:
    static constexpr std::string_view kKey = "rank";

    void observe(const TraceEvent& slice, std::uint32_t process);
    /// Empty unless there are several.
    std::vector<RankPart> parts(const Tracks& tracks) const;

private:
    struct Tally {
        std::uint64_t slices = 0;
        std::uint64_t agreeing = 0;
        std::optional<std::int64_t> rank;
    };

    std::vector<Tally> m_processes;
};

} // namespace stepscope

#pragma once

#include "model/run/layout.h"
#include "model/table/report.h"

#include <array>
#include <map>
#include <span>

namespace stepscope {

/// An exporter's own figure for the collectives that no computing hid, by step.
struct ReportedCollectives {
    static constexpr const char* kResultName = "reported-collectives";
    std::map<StepNumber, Nanos> exposed;
};

/// What ranks can be compared by.
enum class Measure : std::uint8_t {
    Span,
    Computing,
    NotOverlapped,
    Overlapped,
    Free,
    Preparing,
    StageTime,
    Bubble,
    PointToPoint,
    Collective,
    Wait,
    Caused,
    Interval,
    Body,
    Tail,
    PeakMemory,
    MemoryShare,
    Work,
    StepTime,
    Idle,
};
constexpr std::size_t kMeasureCount = std::size_t(Measure::Idle) + 1;

const Column& columnOf(Measure measure);

enum class RankGrouping : std::uint8_t { None, Host, Stage, Tensor, Pipeline, Data };

/// Every measure of every loaded rank and step. It reads no events.
class RankMeasures {
public:
    using Figures = std::array<std::optional<double>, kMeasureCount>;
    struct OfRank {
        const RankEntry* entry = nullptr;
        std::optional<int> stage;
        std::optional<int> hostLeader; ///< The lowest rank on its host.
        std::map<StepNumber, Figures> steps;
        Figures overall; ///< The mean of its counted steps; of memory, the peak.

        std::optional<double> value(Measure measure, std::optional<StepNumber> step = {}) const;
    };

    RankMeasures(const RunPtr& run, std::optional<ParallelSizes> typed, const std::stop_token& stop);

    const RunPtr& run() const { return m_run; }
    const Layout& layout() const { return m_layout; }
    /// By number. The indexes and vectors below follow this order.
    const std::vector<OfRank>& ranks() const { return m_ranks; }
    bool isRecorded(Measure measure) const;
    /// With `againstStage`, less the median of the rank's pipeline stage, as stages do different work.
    std::vector<std::optional<double>> values(Measure measure, std::optional<StepNumber> step,
                                              bool againstStage = false) const;
    /// The stage, or the lowest rank of the group.
    std::optional<int> groupOf(std::size_t index, RankGrouping grouping) const;
    /// Indexes, group after group. With `sortBy`, the highest come first, among groups and within them.
    std::vector<std::size_t> order(RankGrouping grouping,
                                   std::span<const std::optional<double>> sortBy = {}) const;
    /// The job's ranks that the run lacks.
    std::vector<int> missingRanks() const;

private:
    RunPtr m_run;
    Layout m_layout;
    std::vector<OfRank> m_ranks;
};

/// The table of the `balance` report.
TablePtr balanceTable(std::shared_ptr<const RankMeasures> measures, const Scope& scope);

} // namespace stepscope

#pragma once

#include "model/table/report.h"

#include <array>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace stepscope {

/// Work of different kinds overlaps in time, so shares are taken within one kind.
enum class WorkKind : std::uint8_t { Device, Host, Runtime, Python, Annotation, Other };

/// "device", "host", "runtime", "python", "annotation" or "other".
std::string_view kindKey(WorkKind kind);
WorkKind kindOf(Role role);

enum class Grouping : std::uint8_t { Name, Type, Shapes };

/// How much is worked out. Each includes the one before.
enum class OperatorDetail : std::uint8_t {
    Totals,  ///< For all steps, by name or type, this reads no events.
    Calls,   ///< Median, p99 and launched device time: a scan.
    Metrics, ///< What the kernels' arguments record beyond time.
};

/// What the calls of one row share.
struct OperatorKey {
    WorkKind kind = WorkKind::Other;
    std::string category;
    std::string name; ///< When grouped by type, the type.
    std::string type; ///< Empty where the profile records none, and when grouped by type.
    std::string shapes;
    std::optional<std::uint32_t> tree; ///< Rows of different reported trees overlap and are never added.
    bool parallel = false;             ///< Only its longest call is known.
    Role role = Role::Unknown;
    Phase phase = Phase::None;

    /// Equal for the same row of another rank or run.
    std::string identity() const;
};

/// The mean over the calls if it is a number, or else the text of the longest call. Ratios and rates are
/// weighted by the calls' durations.
struct OperatorMetric {
    double sum = 0;
    double weight = 0;
    std::string text;
    Nanos textDuration = -1;
};

struct Operator {
    OperatorKey key;
    std::optional<std::uint64_t> count;
    std::optional<Nanos> total; ///< Recursion counts once.
    std::optional<Nanos> sum;   ///< Every call counts.
    std::optional<Nanos> self;
    std::optional<Nanos> min;
    std::optional<Nanos> mean;
    std::optional<Nanos> max;
    std::optional<Nanos> median; ///< The lower one.
    std::optional<Nanos> p99;
    std::optional<Nanos> launched; ///< Device time that it and its callees launched.
    std::map<std::string, OperatorMetric> metrics;

    /// What it is ranked and compared by: self time, or else the nearest figure that is recorded.
    Nanos cost() const { return self.value_or(total.value_or(mean.value_or(0))); }
    /// Sets the median and p99, and reorders `durations`.
    void setPercentiles(std::vector<Nanos>& durations);
};

/// Totals that a profile states itself. They take the place of totals over its slices.
struct StatedOperators {
    static constexpr const char* kResultName = "stated-operators";
    std::vector<Operator> all;
};

struct OperatorQuery {
    std::optional<StepNumber> step; ///< Slices that start in it, and kernels that it launched.
    Grouping grouping = Grouping::Name;
    OperatorDetail detail = OperatorDetail::Totals;
    std::optional<WorkKind> kind;
    bool countedOnly = false; ///< Without a step: only the counted ones.
};

/// The operators of these ranks together, costliest first.
std::vector<Operator> operatorsOf(std::span<const Rank* const> ranks, const OperatorQuery& query,
                                  const std::stop_token& stop = {});

inline std::vector<Operator> operatorsOf(const Rank& rank, const OperatorQuery& query = {},
                                         const std::stop_token& stop = {})
{
    return operatorsOf(std::array{&rank}, query, stop);
}

} // namespace stepscope

#pragma once

#include "model/rank/operators/operators.h"
#include "model/rank/operators/selection.h"

#include <QString>

#include <optional>
#include <vector>

// What changed between two runs, two ranks or two steps. Every time is for one step of one rank.
namespace stepscope {

struct Difference {
    Nanos baseline = 0;
    Nanos current = 0;
    /// How large a difference the steps show among themselves. Nothing if they are too few to tell.
    std::optional<Nanos> noise;

    Nanos delta() const { return current - baseline; }
    bool isNoise() const { return delta() == 0 || (noise && std::abs(delta()) <= *noise); }
};

/// Of its own time, without that of its callees.
struct OperatorChange : Difference {
    OperatorKey key;
    bool inBaseline = false;
    bool inCurrent = false;
    double baselineCalls = 0;
    double currentCalls = 0;

    /// Whether its time may be only that of waiting for other work.
    bool waits() const;
};

struct StepPartChange : Difference {
    std::string_view key; ///< "computing", "communication" or "free".
    QString title;
};

struct Comparison {
    QString baselineName;
    std::optional<Difference> medianStep; ///< Nothing if either side has no step times, like the mean.
    std::optional<Difference> meanStep;
    std::vector<StepPartChange> parts;     ///< They add up to the mean. Empty if either side lacks them.
    std::vector<OperatorChange> operators; ///< Largest change first, like the next two.
    std::vector<OperatorChange> classes;   ///< Of device time.
    std::vector<OperatorChange> modules;   ///< Likewise, by name alone and of one rank on each side.
    QString memory; ///< How the peaks differ, where there are no step times to compare.
    std::string baselineDevice;
    std::string currentDevice;

    /// Whether the step times differ by no more than their noise.
    bool isNoise() const { return medianStep && medianStep->isNoise() && meanStep->isNoise(); }
    bool isFaster() const { return medianStep && !isNoise() && medianStep->delta() < 0; }
    QString headline() const;
    /// The operator that accounts for most of the change, and how many came and went.
    QString explanation() const;
    /// How much slower the median step is, in percent.
    std::optional<double> slowdown() const;
};

/// One rank or one step of a run, or both, to serve as a baseline. Throws UsageError if it has no such.
RunPtr partOf(const RunPtr& run, std::optional<int> rank, std::optional<StepNumber> step);

/// The scope's baseline, or `run` itself, narrowed by the options "baseline-rank" and "baseline-step". Null
/// if the scope names nothing to compare with.
RunPtr baselineOf(const RunPtr& run, const Scope& scope);

/// It reads the events of a few steps of one rank on each side, to learn their noise.
Comparison compare(const Run& run, const Scope& scope, const Run& baseline, const std::stop_token& stop = {});

/// Of work of every kind, largest slowdown first, without noise. For all steps it reads no events.
std::vector<OperatorChange> operatorChanges(const RankSelection& baseline, const RankSelection& current,
                                            const std::stop_token& stop = {});

void sortLargestFirst(std::vector<OperatorChange>& changes);
/// Its kind, where its name tells that.
std::string collectiveName(std::string_view name);

/// The standard deviation as the median deviation estimates it, so that outliers do not count.
Nanos spreadOf(std::vector<Nanos> values);

/// A name short enough for a sentence.
QString operatorTitle(std::string_view name);
/// "+12.3 ms".
QString formatDelta(Nanos delta);

/// A row for each operator, or with `byPart` for the step and each of its parts.
TablePtr comparisonTable(const Comparison& comparison, bool byPart = false);
/// The same for any choice of the report's option "by".
TablePtr comparisonTable(const Comparison& comparison, const Run& run, const Scope& scope,
                         const Run& baseline, const std::stop_token& stop = {});
Report compareReport();

} // namespace stepscope

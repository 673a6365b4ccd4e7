#pragma once

#include "model/run/replay/schedule.h"

#include <set>

namespace stepscope {

/// A few steps of a run, ready to be played again with a change. Any thread may use it.
class Replay {
public:
    /// From this share on, a replay of the unchanged run misses the recorded step.
    static constexpr double kTolerance = 0.05;

    /// Which steps a figure is the mean of: one, or the counted ones that are not `left`.
    struct Steps {
        std::optional<StepNumber> only;
        std::set<StepNumber> left;

        bool has(StepNumber number) const { return only ? *only == number : !left.contains(number); }
    };

    Replay(RunGraph graph, const std::stop_token& stop);
    ~Replay() = default;
    Q_DISABLE_COPY_MOVE(Replay)

    const RunGraph& graph() const { return m_graph; }
    const Schedule& unchanged() const { return m_unchanged; }
    bool hasAnyOf(const Steps& steps) const;

    /// Throws UsageError if a scale names nothing.
    Schedule play(const WhatIf& change, const std::stop_token& stop) const;
    /// The mean over the ranks. The replayed steps stand for all of `steps`, in proportion to their recorded
    /// time.
    Nanos stepTime(const Schedule& schedule, const Steps& steps) const;
    Nanos recordedStepTime(const Steps& steps) const;
    /// How much longer the unchanged replay is than the recorded steps, as a share of those.
    double error(const Steps& steps) const;

private:
    RunGraph m_graph;
    Schedule m_unchanged;
};

/// Null if the run, or that step of it, has no work on a time axis. It reads events only for a step that is
/// not among the stored ones.
std::shared_ptr<const Replay> replayOf(const RunPtr& run, std::optional<StepNumber> step = {},
                                       const std::stop_token& stop = {});

/// The same from the condensed graphs, which a run of many ranks uses.
std::shared_ptr<const Replay> condensedReplayOf(const RunPtr& run, const std::stop_token& stop = {});

struct Prediction {
    Nanos recorded = 0;
    Nanos replayed = 0;
    Nanos predicted = 0;

    Nanos gain() const { return replayed - predicted; }
    /// Translated, and empty unless the replay misses the recorded step.
    QString doubt() const;
};

Prediction predictionOf(const Replay& replay, const Schedule& schedule, const Replay::Steps& steps);

} // namespace stepscope

#include "model/run/replay/replay.h"

#include "model/core/quantities.h"
#include "model/rank/graph/build_graph.h"
#include "model/rank/steps/step_times.h"
#include "model/table/report.h"

#include <QCoreApplication>

#include <stepscope/recorder.h>

#include <algorithm>
#include <cmath>

namespace stepscope {
namespace {

/// The mean over the ranks of their mean over the replayed ones of `steps`. 0 if there are none.
template <typename Measure>
double meanOverRanks(const RunGraph& graph, const Replay::Steps& steps, const Measure& measure)
{
    double sum = 0;
    double ranks = 0;
    for (const RunGraph::Part& part : graph.parts) {
        double own = 0;
        double count = 0;
        for (const GraphStep& step : part.graph->steps) {
            if (steps.has(step.number)) {
                own += double(measure(part, step));
                ++count;
            }
        }
        sum += count > 0 ? own / count : 0;
        ranks += count > 0 ? 1 : 0;
    }
    return ranks > 0 ? sum / ranks : 0;
}

Nanos recordedStretch(const RunGraph::Part& part, const GraphStep& step)
{
    return part.graph->nodes[step.end].start - part.graph->nodes[step.begin].start;
}

std::shared_ptr<const Replay> makeReplay(const RunPtr& run, std::optional<StepNumber> step, bool condenses,
                                         const std::stop_token& stop)
{
    STEPSCOPE_TASK("join graphs");
    return std::make_shared<Replay>(joinGraphs(*run, *matchCollectives(run, stop), step, condenses, stop),
                                    stop);
}

std::shared_ptr<const Replay> keptWith(const RunPtr& run, const std::shared_ptr<const Replay>& replay)
{
    if (replay->graph().parts.empty())
        return nullptr;
    return {std::make_shared<std::pair<RunPtr, std::shared_ptr<const Replay>>>(run, replay), replay.get()};
}

bool needsCondensing(const Run& run)
{
    constexpr std::uint64_t kMostKernels = 300'000;
    std::uint64_t kernels = 0;
    const std::vector<const RankEntry*> entries = Scope().ranksOf(run);
    for (const RankEntry* entry : entries) {
        for (const Step& step : replayedSteps(entry->rank->summary()))
            kernels += step.kernels;
    }
    return entries.size() > 1 && kernels > kMostKernels;
}

} // namespace

Replay::Replay(RunGraph graph, const std::stop_token& stop)
    : m_graph(std::move(graph)), m_unchanged(m_graph, {}, nullptr, stop)
{
}

bool Replay::hasAnyOf(const Steps& steps) const
{
    return meanOverRanks(m_graph, steps, recordedStretch) > 0;
}

Schedule Replay::play(const WhatIf& change, const std::stop_token& stop) const
{
    STEPSCOPE_TASK("replay");
    return change.isEmpty() ? m_unchanged : Schedule(m_graph, change, &m_unchanged, stop);
}

Nanos Replay::recordedStepTime(const Steps& steps) const
{
    if (steps.only || steps.left.empty())
        return meanStepOf(m_graph.ranks, steps.only).time;
    Nanos sum = 0;
    Nanos ranks = 0;
    for (const Rank* rank : m_graph.ranks) {
        Nanos own = 0;
        Nanos count = 0;
        for (const Step* step : stepsOf(rank->summary())) {
            own = saturatingSum(own, steps.has(step->number) ? step->time : 0);
            count += steps.has(step->number) ? 1 : 0;
        }
        sum = saturatingSum(sum, count > 0 ? own / count : 0);
        ranks += count > 0 ? 1 : 0;
    }
    return sum / std::max<Nanos>(1, ranks);
}

Nanos Replay::stepTime(const Schedule& schedule, const Steps& steps) const
{
    const double replayed =
        meanOverRanks(m_graph, steps, [&](const RunGraph::Part& part, const GraphStep& step) {
            return schedule.stepTime(part, step);
        });
    return std::llround(replayed * double(recordedStepTime(steps)) /
                        std::max(1.0, meanOverRanks(m_graph, steps, recordedStretch)));
}

double Replay::error(const Steps& steps) const
{
    return double(stepTime(m_unchanged, steps)) / double(std::max<Nanos>(1, recordedStepTime(steps))) - 1;
}

std::shared_ptr<const Replay> replayOf(const RunPtr& run, std::optional<StepNumber> step,
                                       const std::stop_token& stop)
{
    struct Stored {
        std::shared_ptr<const Replay> replay;
    };
    const auto& stored = run->memo.get<Stored>(stop, [&] {
        return std::make_shared<Stored>(Stored{makeReplay(run, {}, needsCondensing(*run), stop)});
    });
    return keptWith(run, !step || stored.replay->hasAnyOf({step}) ? stored.replay
                                                                  : makeReplay(run, step, false, stop));
}

std::shared_ptr<const Replay> condensedReplayOf(const RunPtr& run, const std::stop_token& stop)
{
    return keptWith(run, makeReplay(run, {}, true, stop));
}

QString Prediction::doubt() const
{
    if (double(std::abs(replayed - recorded)) <= Replay::kTolerance * double(recorded))
        return {};
    return QCoreApplication::translate(
               "Replay",
               "The replay of the unchanged run takes %1 instead of the recorded %2, so its predictions are rough.")
        .arg(formatDuration(replayed), formatDuration(recorded));
}

Prediction predictionOf(const Replay& replay, const Schedule& schedule, const Replay::Steps& steps)
{
    return {replay.recordedStepTime(steps), replay.stepTime(replay.unchanged(), steps),
            replay.stepTime(schedule, steps)};
}

} // namespace stepscope

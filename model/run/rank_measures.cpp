#include "model/run/rank_measures.h"

#include "model/core/median.h"
#include "model/core/parallel.h"
#include "model/rank/memory/memory.h"
#include "model/rank/reported/reported_operators.h"
#include "model/rank/steps/step_times.h"
#include "model/rank/steps/step_trace.h"
#include "model/run/collectives.h"
#include "model/run/stages.h"

#include <stepscope/recorder.h>

#include <cmath>
#include <numeric>

namespace stepscope {
namespace {

using Figures = RankMeasures::Figures;

void set(Figures& figures, Measure measure, std::optional<Nanos> value)
{
    if (value && *value != kNoTime)
        figures[std::size_t(measure)] = double(*value);
}

void addBreakdown(Figures& figures, const Step& step)
{
    if (step.time > 0)
        set(figures, Measure::StepTime, step.time);
    set(figures, Measure::Idle, step.idle());
    if (!step.breakdown)
        return;
    set(figures, Measure::Span, step.breakdown->span);
    set(figures, Measure::Computing, step.breakdown->computing);
    set(figures, Measure::NotOverlapped, step.breakdown->notOverlapped);
    set(figures, Measure::Overlapped, step.breakdown->overlapped);
    set(figures, Measure::Free, step.breakdown->free);
    set(figures, Measure::Bubble, step.bubble);
    if (step.bubble)
        set(figures, Measure::StageTime, step.breakdown->span - *step.bubble);
    set(figures, Measure::Preparing, step.preparing);
}

void addWaiting(Figures& figures, const Waiting& waiting, bool knowsOverlap)
{
    if (knowsOverlap) {
        set(figures, Measure::PointToPoint, waiting.exposedPointToPoint);
        set(figures, Measure::Collective, waiting.exposedWait + waiting.exposedTransfer);
    }
    if (waiting.split > 0) {
        set(figures, Measure::Wait, waiting.wait);
        set(figures, Measure::Caused, waiting.caused);
    }
}

void addPhases(Figures& figures, const TracedStep& step)
{
    set(figures, Measure::Interval, step.interval);
    set(figures, Measure::Body, step.body);
    set(figures, Measure::Tail, step.tail);
}

void addMemory(Figures& figures, const DeviceMemory& device, const MemoryPeaks& peaks)
{
    if (peaks.allocated)
        set(figures, Measure::PeakMemory, peaks.allocated->bytes);
    figures[std::size_t(Measure::MemoryShare)] = percentOfCapacity(device, peaks);
}

void average(RankMeasures::OfRank& own)
{
    for (std::size_t measure = 0; measure < kMeasureCount; ++measure) {
        double sum = 0;
        int count = 0;
        for (const auto& [number, figures] : own.steps) {
            if (const Step* step = own.entry->rank->summary().findStep(number); step && !step->isCounted())
                continue;
            sum += figures[measure].value_or(0);
            count += figures[measure] ? 1 : 0;
        }
        if (count > 0)
            own.overall[measure] = sum / count;
    }
}

RankMeasures::OfRank measureRank(const RankEntry& entry, const Collectives& collectives)
{
    const Rank& rank = *entry.rank;
    RankMeasures::OfRank own{&entry};
    const auto waiting = collectives.waiting.find(entry.number);
    const auto reported = rank.result<ReportedCollectives>();
    for (const Step& step : rank.summary().steps) {
        Figures& figures = own.steps[step.number];
        addBreakdown(figures, step);
        // Without kernels, what computing hid is known only if it hid nothing.
        const bool knowsOverlap = rank.summary().basis != KernelBasis::None ||
                                  (step.breakdown && step.breakdown->overlapped == 0 && !reported);
        if (waiting != collectives.waiting.end() && waiting->second.contains(step.number))
            addWaiting(figures, waiting->second.at(step.number), knowsOverlap);
        if (reported && reported->exposed.contains(step.number))
            set(figures, Measure::Collective, reported->exposed.at(step.number));
    }
    if (const auto trace = rank.result<StepTrace>()) {
        for (const TracedStep& step : trace->steps)
            addPhases(own.steps[step.number], step);
    }
    const auto memory = rank.result<MemoryUse>();
    for (std::size_t index = 0; memory && index < memory->devices.front().steps.size(); ++index) {
        const StepMemory& step = memory->devices.front().steps[index];
        addMemory(own.steps[step.step], memory->devices.front(), step.peaks);
    }
    average(own);
    if (const MeanStep mean = meanStepOf(rank.summary()); mean.parts)
        set(own.overall, Measure::Idle, mean.idle());
    if (const auto mean = rank.result<AverageStep>())
        addPhases(own.overall, mean->figures.times);
    if (memory)
        addMemory(own.overall, memory->devices.front(), memory->devices.front().peaks);
    if (const auto flops = rank.result<FlopsSummary>())
        own.overall[std::size_t(Measure::Work)] = flops->total.megaFlop;
    return own;
}

} // namespace

const Column& columnOf(Measure measure)
{
    static const std::array<Column, kMeasureCount> kColumns{{
        {"span_us", QT_TRANSLATE_NOOP("Reports", "Span"),
         QT_TRANSLATE_NOOP("Reports", "The length of the step's window."), Unit::Microseconds},
        {"computing_us", QT_TRANSLATE_NOOP("Reports", "Computing"),
         QT_TRANSLATE_NOOP("Reports", "The time in which a compute kernel ran."), Unit::Microseconds},
        {"not_overlapped_us", QT_TRANSLATE_NOOP("Reports", "Communication, not overlapped"),
         QT_TRANSLATE_NOOP("Reports", "Communication with no computing beside it."), Unit::Microseconds},
        {"overlapped_us", QT_TRANSLATE_NOOP("Reports", "Communication, overlapped"),
         QT_TRANSLATE_NOOP("Reports", "Communication during computing."), Unit::Microseconds},
        {"free_us", QT_TRANSLATE_NOOP("Reports", "Free"),
         QT_TRANSLATE_NOOP("Reports", "The time with neither computing nor communication."),
         Unit::Microseconds},
        {"preparing_us", QT_TRANSLATE_NOOP("Reports", "Preparing"),
         QT_TRANSLATE_NOOP("Reports", "From the host's start of the step to its first kernel."),
         Unit::Microseconds},
        {"stage_us", QT_TRANSLATE_NOOP("Reports", "Stage time"),
         QT_TRANSLATE_NOOP("Reports", "The span less the bubble."), Unit::Microseconds},
        {"bubble_us", QT_TRANSLATE_NOOP("Reports", "Bubble"),
         QT_TRANSLATE_NOOP(
             "Reports",
             "The time in receive operations, as the exporter defines it; batched sends and receives are not in it."),
         Unit::Microseconds},
        {"point_to_point_us", QT_TRANSLATE_NOOP("Reports", "Exposed point-to-point"),
         QT_TRANSLATE_NOOP("Reports", "Sends and receives, batched ones too, with no computing beside them."),
         Unit::Microseconds},
        {"collective_us", QT_TRANSLATE_NOOP("Reports", "Exposed collectives"),
         QT_TRANSLATE_NOOP("Reports", "Collectives with no computing beside them."), Unit::Microseconds},
        {"wait_us", QT_TRANSLATE_NOOP("Reports", "Waiting for others"),
         QT_TRANSLATE_NOOP("Reports", "The part of its communication before the last member arrived."),
         Unit::Microseconds},
        {"caused_wait_us", QT_TRANSLATE_NOOP("Reports", "Waited for by others"),
         QT_TRANSLATE_NOOP("Reports", "How long each other member waited for it in collectives, on average."),
         Unit::Microseconds},
        {"interval_us", QT_TRANSLATE_NOOP("Reports", "Step interval"),
         QT_TRANSLATE_NOOP("Reports", "From the end of the step before until forward begins."),
         Unit::Microseconds},
        {"forward_backward_us", QT_TRANSLATE_NOOP("Reports", "Forward and backward"),
         QT_TRANSLATE_NOOP("Reports", "From the start of forward to the end of backward."),
         Unit::Microseconds},
        {"tail_us", QT_TRANSLATE_NOOP("Reports", "Step tail"),
         QT_TRANSLATE_NOOP("Reports", "From the end of backward to the end of the step."),
         Unit::Microseconds},
        {"peak_memory_bytes", QT_TRANSLATE_NOOP("Reports", "Peak memory"),
         QT_TRANSLATE_NOOP("Reports", "The most that tensors held on its fullest device."), Unit::Bytes},
        {"memory_percent", QT_TRANSLATE_NOOP("Reports", "Memory, of capacity"),
         QT_TRANSLATE_NOOP("Reports", "The peak reserved, or else allocated, as a share of the capacity."),
         Unit::Percent},
        {"flops_percent", QT_TRANSLATE_NOOP("Reports", "FLOPs, of the busiest rank"),
         QT_TRANSLATE_NOOP("Reports", "Its floating-point operations as a share of the most on any rank."),
         Unit::Percent},
        {"step_us", QT_TRANSLATE_NOOP("Reports", "Step time"),
         QT_TRANSLATE_NOOP("Reports", "Computing, communication that is not overlapped, and idle time."),
         Unit::Microseconds},
        {"idle_us", QT_TRANSLATE_NOOP("Reports", "Idle"),
         QT_TRANSLATE_NOOP("Reports", "The part of the step time with neither computing nor communication."),
         Unit::Microseconds},
    }};
    return kColumns[std::size_t(measure)];
}

std::optional<double> RankMeasures::OfRank::value(Measure measure, std::optional<StepNumber> step) const
{
    if (!step)
        return overall[std::size_t(measure)];
    const auto found = steps.find(*step);
    return found == steps.end() ? std::nullopt : found->second[std::size_t(measure)];
}

RankMeasures::RankMeasures(const RunPtr& run, std::optional<ParallelSizes> typed, const std::stop_token& stop)
    : m_run(run), m_layout(*run, typed)
{
    STEPSCOPE_TASK("measure ranks");
    const auto collectives = matchCollectives(run, stop);
    m_layout.assumeStages(stagesFromTransfers(*collectives));
    const std::vector<const RankEntry*> entries = Scope().ranksOf(*run);
    m_ranks.resize(entries.size());
    parallelFor(entries.size(), coreCount(), [&](std::size_t index, int) {
        throwIfStopped(stop);
        m_ranks[index] = measureRank(*entries[index], *collectives);
        m_ranks[index].stage = m_layout.stageOf(entries[index]->number);
    });
    double mostWork = 0;
    std::map<std::string_view, int> hostLeaders;
    for (OfRank& own : m_ranks) {
        mostWork = std::max(mostWork, own.value(Measure::Work).value_or(0));
        if (const std::string& host = own.entry->rank->summary().host; !host.empty())
            own.hostLeader = hostLeaders.try_emplace(host, own.entry->number).first->second;
    }
    for (OfRank& own : m_ranks) {
        std::optional<double>& work = own.overall[std::size_t(Measure::Work)];
        work = work && mostWork > 0 ? std::optional(100 * *work / mostWork) : std::nullopt;
    }
}

bool RankMeasures::isRecorded(Measure measure) const
{
    return std::ranges::any_of(m_ranks,
                               [measure](const OfRank& own) { return own.value(measure).has_value(); });
}

std::vector<std::optional<double>> RankMeasures::values(Measure measure, std::optional<StepNumber> step,
                                                        bool againstStage) const
{
    std::vector<std::optional<double>> all;
    std::map<std::optional<int>, std::vector<double>> byStage;
    for (const OfRank& own : m_ranks) {
        if (const auto value = all.emplace_back(own.value(measure, step)); value && againstStage)
            byStage[own.stage].push_back(*value);
    }
    std::map<std::optional<int>, double> medians;
    for (auto& [stage, figures] : byStage)
        medians[stage] = lowerMedian(figures);
    for (std::size_t index = 0; againstStage && index < all.size(); ++index) {
        if (all[index])
            *all[index] -= medians[m_ranks[index].stage];
    }
    return all;
}

std::optional<int> RankMeasures::groupOf(std::size_t index, RankGrouping grouping) const
{
    const int rank = m_ranks[index].entry->number;
    switch (grouping) {
    case RankGrouping::Stage:
        return m_ranks[index].stage;
    case RankGrouping::Tensor:
        return m_layout.leaderOf(rank, Axis::Tensor);
    case RankGrouping::Pipeline:
        return m_layout.leaderOf(rank, Axis::Pipeline);
    case RankGrouping::Data:
        return m_layout.leaderOf(rank, Axis::Data);
    case RankGrouping::Host:
        return m_ranks[index].hostLeader;
    default:
        return std::nullopt;
    }
}

std::vector<std::size_t> RankMeasures::order(RankGrouping grouping,
                                             std::span<const std::optional<double>> sortBy) const
{
    std::vector<std::optional<int>> groups;
    std::map<std::optional<int>, std::optional<double>> highest;
    for (std::size_t index = 0; index < m_ranks.size(); ++index) {
        std::optional<double>& most = highest[groups.emplace_back(groupOf(index, grouping))];
        most = sortBy.empty() ? most : std::max(most, sortBy[index]);
    }
    std::vector<std::size_t> indexes(m_ranks.size());
    std::iota(indexes.begin(), indexes.end(), 0);
    std::ranges::stable_sort(indexes, [&](std::size_t left, std::size_t right) {
        if (groups[left] != groups[right])
            return std::pair(highest[groups[right]], groups[left]) <
                   std::pair(highest[groups[left]], groups[right]);
        return !sortBy.empty() && sortBy[left] > sortBy[right];
    });
    return indexes;
}

std::vector<int> RankMeasures::missingRanks() const
{
    std::vector<int> missing;
    const int count =
        std::max(m_layout.worldSize().value_or(0), m_run->ranks.empty() ? 0 : m_run->ranks.back().number + 1);

    for (int rank = 0; rank < std::min(count, kRankLimit); ++rank) {
        if (!m_run->find(rank))
            missing.push_back(rank);
    }
    return missing;
}

} // namespace stepscope

#include "model/rank/steps/inferred_steps.h"

#include "model/core/median.h"

namespace stepscope {
namespace {

using Spans = std::vector<TimeSpan>;

/// Names that differ only in their numbers, or after a bracket, are one range.
std::string familyOf(std::string_view name)
{
    return std::string(name.substr(0, name.find_first_of("[(0123456789")));
}

/// The host's ranges of a phase that lie in no other. Of several families, the one with the most time.
Spans rangesOf(Phase phase, std::span<const Landmark> landmarks, const Labels& labels, const Tracks& tracks)
{
    std::map<std::string, std::pair<Nanos, Spans>> families;
    for (const Landmark& mark : landmarks) {
        if (mark.phase != phase || tracks.all[mark.track].isDevice)
            continue;
        const std::string_view name = labels.names[mark.label];
        auto& [time, spans] = families[phase == Phase::Iteration ? familyOf(name)
                                       : phase == Phase::Replay  ? std::string(name)
                                                                 : ""];
        if (spans.empty() || mark.span.begin >= spans.back().end) {
            time += mark.span.length();
            spans.push_back(mark.span);
        }
    }
    const auto most =
        std::ranges::max_element(families, {}, [](const auto& each) { return each.second.first; });
    return most == families.end() ? Spans() : most->second.second;
}

bool anyStartsIn(const Spans& spans, TimeSpan between)
{
    const auto next = std::ranges::lower_bound(spans, between.begin, {}, &TimeSpan::begin);
    return next != spans.end() && next->begin < between.end;
}

/// Calls with none of `work` between them serve one step, as several optimizers or loaders do.
Spans joinedUnless(const Spans& calls, const Spans& work)
{
    Spans joined;
    for (const TimeSpan call : calls) {
        if (!joined.empty() && !work.empty() && !anyStartsIn(work, {joined.back().end, call.end}))
            joined.back().end = call.end;
        else
            joined.push_back(call);
    }
    return joined;
}

TimeSpan captureAround(TimeSpan span, std::span<const TimeSpan> captures)
{
    const auto found = std::ranges::find_if(
        captures, [&](TimeSpan each) { return span.begin <= each.end && each.begin <= span.end; });
    return found == captures.end() ? span : *found;
}

/// Such ranges leave out the wait for data or for the scheduler, so each reaches back to the one before.
Spans reachingBack(const Spans& ranges, std::span<const TimeSpan> captures, const Spans& loads, bool mayPause)
{
    constexpr Nanos kPauseInSteps = 5;
    constexpr Nanos kShortestPause = 20'000'000;
    std::vector<Nanos> lengths;
    std::ranges::transform(ranges, std::back_inserter(lengths), &TimeSpan::length);
    const Nanos pause = std::max(kShortestPause, kPauseInSteps * lowerMedian(lengths));
    Spans steps;
    for (TimeSpan range : ranges) {
        const TimeSpan capture = captureAround(range, captures);
        const bool isFirst = steps.empty() || steps.back().end < capture.begin;
        const auto load =
            std::ranges::lower_bound(loads, isFirst ? capture.begin : steps.back().end, {}, &TimeSpan::begin);
        const bool hasLoad = load != loads.end() && load->begin < range.begin;
        if (isFirst)
            range.begin = hasLoad    ? load->begin
                          : mayPause ? range.begin
                                     : std::min(range.begin, capture.begin);
        else if (!mayPause || hasLoad || range.begin - steps.back().end < pause)
            range.begin = steps.back().end;
        steps.push_back(range);
    }
    return steps;
}

/// Each of these begins a step. The last one has no next to end it, and lasts as the others do at most.
Spans reachingOn(const Spans& starts, std::span<const TimeSpan> captures)
{
    Spans steps;
    std::vector<Nanos> lengths;
    for (std::size_t index = 0; index < starts.size(); ++index) {
        const TimeSpan capture = captureAround(starts[index], captures);
        const bool isLast = index + 1 == starts.size() || starts[index + 1].begin > capture.end;
        Nanos end = isLast ? capture.end : starts[index + 1].begin;
        if (!isLast)
            lengths.push_back(end - starts[index].begin);
        else if (!lengths.empty())
            end = std::min(end, std::max(starts[index].end, starts[index].begin + lowerMedian(lengths)));
        steps.push_back({starts[index].begin, end});
    }
    return steps;
}

} // namespace

InferredSteps inferSteps(std::span<const Landmark> landmarks, const Labels& labels, const Tracks& tracks,
                         std::span<const TimeSpan> captures, bool hasOwnSteps)
{
    constexpr std::size_t kFewestRepeats = 2;
    const auto of = [&](Phase phase) { return rangesOf(phase, landmarks, labels, tracks); };
    const Spans chosen = of(Phase::Chosen);
    if (chosen.empty() && hasOwnSteps)
        return {};
    const Spans loads = of(Phase::Input);
    const Spans backward = of(Phase::Backward);
    if (!chosen.empty())
        return {StepOrigin::Chosen, reachingBack(chosen, captures, loads, true)};
    const Spans updates = joinedUnless(of(Phase::Optimizer), backward);
    if (const Spans own = of(Phase::Iteration); !own.empty())
        return {StepOrigin::Framework, reachingBack(own, captures, loads, true)};
    if (updates.size() >= kFewestRepeats)
        return {StepOrigin::Optimizer, reachingBack(updates, captures, loads, false)};
    if (!updates.empty()) // One update, with the batches or graphs that it accumulates.
        return {};
    if (const Spans batches = joinedUnless(loads, backward); batches.size() >= kFewestRepeats)
        return {StepOrigin::Loader, reachingOn(batches, captures)};
    if (const Spans replays = of(Phase::Replay); replays.size() > kFewestRepeats)
        return {StepOrigin::Replay, reachingOn(replays, captures)};
    return {};
}

void setStepKinds(std::span<Step> steps, std::span<const Landmark> landmarks, const IterationNames& names)
{
    const auto startOf = [](const Landmark& mark) { return mark.span.begin; };
    std::vector<std::pair<Step*, bool>> training; // With whether it updates.
    for (Step& step : steps) {
        const TimeSpan range = step.host.value_or(TimeSpan());
        const std::span own(std::ranges::lower_bound(landmarks, range.begin, {}, startOf),
                            std::ranges::lower_bound(landmarks, range.end, {}, startOf));
        for (const Landmark& mark : own) {
            if (const auto facts = names.byLabel.find(mark.label);
                facts != names.byLabel.end() && step.kind == StepKind::Plain) {
                step.kind = facts->second.kind;
                step.batch = facts->second.batch;
            }
        }
        if (step.kind == StepKind::Plain && !own.empty())
            training.emplace_back(&step, std::ranges::contains(own, Phase::Optimizer, &Landmark::phase));
    }
    // A lone step without the optimizer, at either end, is only cut short.
    const auto updating = std::ranges::count(training, true, &std::pair<Step*, bool>::second);
    if (updating == 0 || std::ssize(training) - updating < std::max<std::ptrdiff_t>(2, updating))
        return;
    for (const auto& [step, updates] : training)
        step->kind = updates ? StepKind::Updating : StepKind::Accumulating;
}

} // namespace stepscope

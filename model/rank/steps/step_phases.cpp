#include "model/rank/steps/step_phases.h"

#include "model/core/hash_map.h"
#include "model/core/sorting.h"

#include <algorithm>

namespace stepscope {
namespace {

/// The hull of some spans.
struct Reach {
    Nanos begin = kLatestTime;
    Nanos end = kNoTime;

    void add(Nanos from, Nanos to)
    {
        begin = std::min(begin, from);
        end = std::max(end, to);
    }
    bool empty() const { return end == kNoTime; }
    bool holds(Nanos time) const { return begin <= time && time <= end; }
};

/// Where the host marked the phases of one step.
struct HostMarks {
    Nanos forwardBegin = kNoTime;
    Reach forward;
    Reach backward;
    Reach optimizer;
    bool endsWithForward =
        false; ///< The step is cut between the passes, so its forward is the next backward's.

    Nanos bodyEnd() const
    {
        return endsWithForward ? kLatestTime : backward.empty() ? optimizer.begin : backward.end;
    }
};

/// The work that each phase of one step launched.
struct PhaseWork {
    Reach all;
    Reach forward;
    Reach backward;
    Reach optimizer;
    Nanos copying = kNoTime;
};

/// Leaves out optimizer calls that only prepare the step, such as clearing the gradients.
Reach optimizerOf(std::span<const Landmark> landmarks, const Reach& backward)
{
    Reach optimizer;
    for (const Landmark& mark : landmarks) {
        if (mark.phase != Phase::Optimizer)
            continue;
        if (backward.empty())
            optimizer = {mark.span.begin, mark.span.end};
        else if (mark.span.end > backward.end) // It may enclose the passes, which it calls back.
            optimizer.add(std::max(mark.span.begin, backward.end), mark.span.end);
    }
    return optimizer;
}

HostMarks marksOf(TimeSpan step, std::span<const Landmark> all)
{
    const auto startOf = [](const Landmark& mark) { return mark.span.begin; };
    const std::span landmarks(std::ranges::lower_bound(all, step.begin, {}, startOf),
                              std::ranges::lower_bound(all, step.end, {}, startOf));
    HostMarks marks;
    for (const Landmark& mark : landmarks) {
        if (mark.phase == Phase::Forward)
            marks.forward.add(mark.span.begin, mark.span.end);
        else if (mark.phase == Phase::Backward)
            marks.backward.add(mark.span.begin, mark.span.end);
    }
    // Lightning runs both passes within the optimizer's range, and ends the profiler's step between them.
    const auto enclosing = std::ranges::find_if(landmarks, [&](const Landmark& mark) {
        return mark.phase == Phase::Optimizer && !marks.backward.empty() &&
               mark.span.begin > marks.backward.end && mark.span.end > step.end;
    });
    if (enclosing != landmarks.end()) {
        const auto loading = std::ranges::find_if(landmarks.begin(), enclosing, [&](const Landmark& mark) {
            return mark.phase == Phase::Input && mark.span.begin > marks.backward.end;
        });
        return {loading->span.begin == enclosing->span.begin ? enclosing->span.begin : loading->span.end,
                marks.forward,
                marks.backward,
                {marks.backward.end, loading->span.begin},
                true};
    }
    marks.optimizer = optimizerOf(landmarks, marks.backward);

    // A loader call after the work has begun fetches for a later micro-batch or step. With no mark of
    // that work, it has begun once a gap longer than what is left of the step has passed.
    const Nanos workBegin = std::min(marks.forward.begin, marks.backward.begin);
    Nanos loaded = step.begin;
    for (const Landmark& mark : landmarks) {
        if (mark.phase != Phase::Input)
            continue;
        const bool afterWork =
            workBegin != kLatestTime
                ? mark.span.end > workBegin
                : marks.forwardBegin != kNoTime || mark.span.begin - loaded > step.end - mark.span.end;
        if (afterWork)
            break;
        marks.forwardBegin = loaded = mark.span.end;
    }
    if (marks.forwardBegin == kNoTime && !marks.forward.empty())
        marks.forwardBegin = std::min(marks.forward.begin, marks.backward.begin);
    return marks;
}

class StepTracer {
public:
    StepTracer(const RankSummary& summary, std::span<const Landmark> landmarks, const KernelTable& table)
        : m_summary(summary), m_table(table), m_work(summary.steps.size())
    {
        for (const Step& step : summary.steps) {
            const auto range = hostRange(step);
            m_marks.push_back(range ? marksOf(*range, landmarks) : HostMarks());
        }
    }

    StepTrace trace()
    {
        attributeKernels();
        m_trace.body = bodyKind();
        std::vector<std::uint32_t> tracedIndex(m_work.size());
        for (std::size_t step = 0; step < m_work.size(); ++step) {
            tracedIndex[step] = std::uint32_t(m_trace.steps.size());
            if (m_summary.steps[step].stretch &&
                (!m_work[step].all.empty() || m_summary.steps[step].isCounted()))
                m_trace.steps.push_back(traceStep(step));
        }
        addBars(tracedIndex);
        return std::move(m_trace);
    }

private:
    struct Collective {
        std::size_t step;
        const Kernel* kernel;
    };

    bool onHost() const { return m_summary.basis == KernelBasis::Host; }

    std::optional<TimeSpan> hostRange(const Step& step) const
    {
        return step.number == kNoStep ? m_summary.extent : step.host;
    }

    void attributeKernels()
    {
        const Step* step = nullptr;
        for (const Kernel& kernel : m_table.kernels) {
            if (m_summary.isLostTime(kernel.start) || (m_table.specOf(kernel).traits & OnOtherDevice) != 0)
                continue;
            if (!step || step->number != kernel.step)
                step = m_summary.findStep(kernel.step);
            if (step)
                attribute(kernel, std::size_t(step - m_summary.steps.data()));
        }
    }

    void attribute(const Kernel& kernel, std::size_t step)
    {
        const KernelSpec& spec = m_table.specOf(kernel);
        PhaseWork& work = m_work[step];
        work.all.add(kernel.start, kernel.end());
        if (spec.kind == KernelClass::Communication) {
            m_collectives.push_back({step, &kernel});
        } else if (spec.kind == KernelClass::Copy || (spec.traits & HostToDevice) != 0) {
            if ((spec.traits & HostToDevice) != 0)
                work.copying = saturatingSum(std::max<Nanos>(work.copying, 0), kernel.duration);
        } else if (kernel.launchStart == kNoTime) {
            m_unlaunched.resize(m_work.size());
            m_unlaunched[step].add(kernel.start, kernel.end());
        } else {
            const HostMarks& marks = m_marks[step];
            if (marks.backward.holds(kernel.launchStart))
                work.backward.add(kernel.start, kernel.end());
            else if (marks.optimizer.holds(kernel.launchStart))
                work.optimizer.add(kernel.start, kernel.end());
            else if (kernel.launchStart >= marks.forwardBegin && kernel.launchStart < marks.bodyEnd())
                work.forward.add(kernel.start, kernel.end());
        }
    }

    StepBody bodyKind() const
    {
        bool forward = false;
        for (std::size_t step = 0; step < m_work.size(); ++step) {
            const HostMarks& marks = m_marks[step];
            if (onHost() ? !marks.backward.empty() : !m_work[step].backward.empty())
                return StepBody::ForwardAndBackward;
            forward = forward || (!marks.forward.empty() && (onHost() || !m_work[step].forward.empty()));
        }
        return forward ? StepBody::Forward : StepBody::Unmarked;
    }

    /// Host operators stand in for kernels, so the marks themselves are the boundaries.
    PhaseWork hostWork(std::size_t step) const
    {
        const HostMarks& marks = m_marks[step];
        const TimeSpan range = *m_summary.steps[step].stretch;
        const Nanos begin = std::max(range.begin, marks.forwardBegin);
        const Nanos end = marks.endsWithForward
                              ? range.end
                              : std::min({marks.backward.begin, marks.optimizer.begin, range.end});
        return {
            {range.begin, range.end}, {begin, end}, marks.backward, marks.optimizer, m_work[step].copying};
    }

    /// How far to move what begins at `time` so that the step is drawn in the usual order, from loading on.
    Nanos turnOf(std::size_t step, Nanos time) const
    {
        if (!m_marks[step].endsWithForward)
            return 0;
        const Reach& optimizer =
            onHost() || m_work[step].optimizer.empty() ? m_marks[step].optimizer : m_work[step].optimizer;
        const TimeSpan range = *m_summary.steps[step].stretch;
        const Nanos pivot = std::clamp(optimizer.end, range.begin, range.end);
        return (time < pivot ? range.end : range.begin) - pivot;
    }

    TracedStep traceStep(std::size_t step) const
    {
        PhaseWork work = onHost() ? hostWork(step) : m_work[step];
        for (Reach* phase : {&work.forward, &work.backward, &work.optimizer}) {
            if (const Nanos turn = turnOf(step, phase->begin); !phase->empty())
                *phase = {phase->begin + turn, phase->end + turn};
        }
        Reach body = work.forward;
        body.add(work.backward.begin, work.backward.end);
        if (body.empty())
            body = m_unlaunched.empty() || m_unlaunched[step].empty() ? work.all : m_unlaunched[step];

        // Streams run side by side, so each boundary is kept from falling before the previous one.
        const Nanos start = m_summary.steps[step].stretch->begin;
        const Nanos end = start + m_summary.steps[step].time;
        const Nanos forward = std::clamp(body.begin, start, end);
        const bool hasTail = m_trace.body == StepBody::ForwardAndBackward || !work.optimizer.empty();
        const Nanos bodyEnd = hasTail ? std::clamp(body.end, forward, end) : end;

        TracedStep traced{
            m_summary.steps[step].number,     start, end - start, forward - start, bodyEnd - forward,
            hasTail ? end - bodyEnd : kNoTime};
        if (!work.backward.empty())
            traced.backward = bodyEnd - std::clamp(work.backward.begin, forward, bodyEnd);
        if (!work.optimizer.empty()) {
            const Nanos begin = std::clamp(work.optimizer.begin, bodyEnd, end);
            traced.optimizerOffset = begin - start;
            traced.optimizer = std::clamp(work.optimizer.end, begin, end) - begin;
        }
        traced.loading = m_summary.steps[step].input.value_or(kNoTime);
        traced.copying = work.copying;
        return traced;
    }

    /// The n-th operation of a type on a stream is the same bar in every step.
    void addBars(const std::vector<std::uint32_t>& tracedIndex)
    {
        struct Series {
            std::vector<std::uint32_t> kinds;
            std::size_t step = 0;
            std::size_t seenInStep = 0;
        };
        HashMap<std::uint64_t, Series> allSeries;
        sortStablyBy(m_collectives, &Collective::step);
        for (const auto& [step, kernel] : m_collectives) {
            const KernelSpec& spec = m_table.specOf(*kernel);
            const TextId name = spec.type != 0 ? spec.type : spec.name;
            Series& series = allSeries[std::uint64_t(spec.stream) << 32U | name];
            if (series.step != step)
                series.seenInStep = 0;
            series.step = step;
            if (series.seenInStep == series.kinds.size()) {
                series.kinds.push_back(std::uint32_t(m_trace.barKinds.size()));
                m_trace.barKinds.push_back(
                    {std::string(m_table.texts[name]), std::string(m_table.texts[spec.stream])});
            }
            const std::uint32_t traced = tracedIndex[step];
            m_trace.bars.push_back({traced, series.kinds[series.seenInStep++],
                                    kernel->start + turnOf(step, kernel->start) - m_trace.steps[traced].start,
                                    kernel->duration});
        }
    }

    const RankSummary& m_summary;
    const KernelTable& m_table;
    std::vector<HostMarks> m_marks; ///< Like the next two, by index of the summary's steps.
    std::vector<PhaseWork> m_work;
    std::vector<Reach> m_unlaunched; ///< Computing with no known launch. Empty if there is none.
    std::vector<Collective> m_collectives;
    StepTrace m_trace;
};

} // namespace

StepTrace traceSteps(const RankSummary& summary, std::span<const Landmark> landmarks,
                     const KernelTable& kernels)
{
    return StepTracer(summary, landmarks, kernels).trace();
}

} // namespace stepscope

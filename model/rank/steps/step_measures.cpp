#include "model/rank/steps/step_measures.h"

#include <map>

namespace stepscope {
namespace {

/// The length of a union of spans that come in order of their begin.
class UnionLength {
public:
    /// Returns the part that is new, which may be empty.
    TimeSpan add(TimeSpan span)
    {
        span.begin = std::max(span.begin, m_end);
        m_end = span.end = std::max(span.end, span.begin);
        m_length += span.length();
        return span;
    }
    Nanos length() const { return m_length; }

private:
    Nanos m_end = kNoTime;
    Nanos m_length = 0;
};

/// The four unions that a breakdown is made of.
template <typename Union>
struct Coverage {
    Union computing;
    Union communication;
    Union working; ///< Either of them.
    Union busy;    ///< Or a copy.

    void add(TimeSpan span, KernelClass kind)
    {
        if (kind != KernelClass::Copy) {
            (kind == KernelClass::Compute ? computing : communication).add(span);
            working.add(span);
        }
        busy.add(span);
    }

    template <typename Measure>
    Breakdown breakdown(Nanos span, const Measure& length) const
    {
        const Nanos notOverlapped = length(working) - length(computing);
        return {span,
                length(computing),
                notOverlapped,
                length(communication) - notOverlapped,
                span - length(working),
                length(busy) - length(working)};
    }
};

struct CommunicationSum {
    CommunicationTotal total;
    UnionLength covered;

    void add(const Kernel& kernel, const IntervalSet& computing)
    {
        const TimeSpan span{kernel.start, kernel.end()};
        const TimeSpan fresh = covered.add(span);
        ++total.count;
        total.sum += kernel.duration;
        total.covered = covered.length();
        total.overlapped += fresh == span ? kernel.overlapped : computing.lengthWithin(fresh);
    }
};

/// What one step launched.
struct Launched {
    std::optional<TimeSpan> span;
    Coverage<UnionLength> coverage;
    std::uint64_t count = 0;
    Nanos bubble = 0;
    std::map<std::uint32_t, CoreTotal> cores;
    CommunicationSum communication;
};

class StepAnalysis {
public:
    StepAnalysis(const RankData& data, KernelTable& kernels, const StepTrace* reported)
        : m_data(data), m_summary(data.summary()), m_table(kernels), m_reported(reported)
    {
    }

    MeasuredSteps run()
    {
        for (const Landmark& mark : m_data.landmarks) {
            if (mark.phase == Phase::Input)
                m_input.add(mark.span);
        }
        coverKernels();
        sumKernels();
        m_result.steps = m_summary.steps;
        if (m_result.steps.empty() && m_summary.extent)
            m_result.steps.emplace_back();
        stretchSteps();
        for (Step& step : m_result.steps) {
            measure(step);
            setTime(step);
        }
        collectTotals();
        m_result.exposed = m_all.communication.without(m_all.computing);
        m_result.computing = std::move(m_all.computing);
        return std::move(m_result);
    }

private:
    static bool counts(const KernelSpec& spec) { return (spec.traits & CarriesCollective) == 0; }

    void coverKernels()
    {
        const Kernel* previous = nullptr;
        for (Kernel& kernel : m_table.kernels) {
            const KernelSpec& spec = m_table.specOf(kernel);
            if (m_summary.isLostTime(kernel.start))
                continue;
            if ((spec.traits & OnOtherDevice) == 0 && counts(spec))
                m_all.add({kernel.start, kernel.end()}, spec.kind);
            else if (counts(spec) && spec.kind == KernelClass::Compute)
                m_elsewhere[spec.device].add({kernel.start, kernel.end()});
            if (spec.kind == KernelClass::Copy || m_summary.basis != KernelBasis::Device)
                continue;
            if (kernel.wait == kNoTime)
                kernel.wait = previous ? std::max<Nanos>(0, kernel.start - previous->end()) : 0;
            previous = &kernel;
        }
        if (m_summary.basis != KernelBasis::Host)
            return;
        // While the data loader runs, no thread's operators count as computing.
        const Coverage<IntervalSet> all = std::exchange(m_all, {});
        const IntervalSet computing = all.computing.without(m_input);
        interleave(computing, all.communication.without(computing),
                   [this](TimeSpan span, KernelClass kind) { m_all.add(span, kind); });
        m_all.communication = all.communication;
    }

    void sumKernels()
    {
        std::vector<std::uint32_t> coreOfText(m_table.texts.size(), ~0U);
        auto current = m_launched.end();
        for (Kernel& kernel : m_table.kernels) {
            const KernelSpec& spec = m_table.specOf(kernel);
            if (current == m_launched.end() || current->first != kernel.step)
                current = m_launched.try_emplace(kernel.step).first;
            Launched& launched = current->second;
            const TimeSpan span{kernel.start, kernel.end()};
            ++launched.count;
            if (m_data.isTimed(kernel)) {
                launched.span = span.hull(launched.span.value_or(span));
                if (counts(spec))
                    launched.coverage.add(span, spec.kind);
            }
            if (spec.kind == KernelClass::Communication) {
                const bool isElsewhere = (spec.traits & OnOtherDevice) != 0;
                kernel.overlapped =
                    (isElsewhere ? m_elsewhere[spec.device] : m_all.computing).lengthWithin(span);
                if (isElsewhere)
                    continue;
                launched.communication.add(kernel, m_all.computing);
                m_communication.add(kernel, m_all.computing);
                launched.bubble += (spec.traits & Receives) != 0 ? kernel.duration : 0;
            } else if (spec.kind == KernelClass::Compute) {
                if (coreOfText[spec.core] == ~0U) {
                    coreOfText[spec.core] = std::uint32_t(m_result.totals.cores.size());
                    m_result.totals.cores.emplace_back(m_table.texts[spec.core]);
                }
                CoreTotal& total = launched.cores[coreOfText[spec.core]];
                ++total.count;
                total.duration += kernel.duration;
            }
        }
    }

    /// The host's range with all the work that the step launched.
    std::optional<TimeSpan> reachOf(const Step& step)
    {
        const std::optional<TimeSpan> work = m_launched[step.number].span;
        if (step.number == kNoStep)
            return m_summary.windowsSpanKernels && work ? work : m_summary.extent;
        if (step.host && work)
            return TimeSpan{std::min(step.host->begin, work->begin), std::max(step.host->end, work->end)};
        return step.host ? step.host : work;
    }

    /// A step starts once the one before has ended, and so has any work that belongs to no step.
    void stretchSteps()
    {
        std::vector<Step*> byTime;
        for (Step& step : m_result.steps) {
            step.stretch = reachOf(step);
            if (step.stretch)
                byTime.push_back(&step);
        }
        std::ranges::stable_sort(byTime, {}, [](const Step* step) { return step->stretch->begin; });
        const Step* before = nullptr;
        Nanos earlierWorkEnd = kNoTime;
        auto kernel = m_table.kernels.begin();
        for (Step* step : byTime) {
            TimeSpan& own = *step->stretch;
            const Nanos firstWork = m_launched[step->number].span.value_or(TimeSpan{own.begin}).begin;
            for (; step->host && kernel != m_table.kernels.end() && kernel->start < firstWork; ++kernel) {
                if (kernel->step == kNoStep && m_data.isTimed(*kernel))
                    earlierWorkEnd = std::max(earlierWorkEnd, kernel->end());
            }
            if (m_summary.basis == KernelBasis::Device)
                own.begin = std::max(own.begin, std::min(earlierWorkEnd, firstWork));
            if (before) {
                const bool follows = !step->host && before->number + 1 == step->number;
                own.begin = follows ? before->stretch->end : std::max(own.begin, before->stretch->end);
            }
            own.end = std::max(own.end, own.begin);
            before = step;
        }
    }

    void measure(Step& step)
    {
        const std::optional<TimeSpan> hostRange = step.number == kNoStep ? m_summary.extent : step.host;
        if (hostRange && m_input.length() > 0)
            step.input = m_input.lengthWithin(*hostRange);
        if (m_summary.basis == KernelBasis::None) {
            if (!step.window && !step.reported)
                step.window = step.stretch;
            return;
        }
        const Launched& launched = m_launched[step.number];
        step.reported = false;
        step.kernels = launched.count;
        step.bubble = launched.bubble;
        step.launched = launched.coverage.breakdown(launched.span.value_or(TimeSpan()).length(),
                                                    std::mem_fn(&UnionLength::length));
        if (step.host && launched.span && m_summary.basis == KernelBasis::Device)
            step.preparing = launched.span->begin - step.host->begin;
        step.window = m_summary.windowsSpanKernels || m_reported ? launched.span : step.stretch;
        if (m_reported && step.host && !m_summary.windowsSpanKernels)
            step.window = step.host;
        step.breakdown.reset();
        if (step.window)
            step.breakdown = m_all.breakdown(step.window->length(), [&](const IntervalSet& set) {
                return set.lengthWithin(*step.window);
            });
    }

    void setTime(Step& step) const
    {
        step.time = step.stretch.value_or(TimeSpan()).length();
        if (step.reported && step.breakdown)
            step.time = std::max(step.time, step.breakdown->span);
        if (const TracedStep* traced = m_reported ? m_reported->find(step.number) : nullptr)
            step.time = traced->total;
        // An exporter's figures may reach into the step before.
        if (step.breakdown)
            step.time = std::max(step.time, step.breakdown->computing + step.breakdown->notOverlapped);
    }

    void collectTotals()
    {
        for (auto& [step, launched] : m_launched) {
            for (const auto& [core, total] : launched.cores)
                m_result.totals.compute.push_back({step, core, total.count, total.duration});
            launched.communication.total.step = step;
            if (launched.communication.total.count > 0)
                m_result.totals.communication.push_back(launched.communication.total);
        }
        m_result.totals.allCommunication = m_communication.total;
    }

    const RankData& m_data;
    const RankSummary& m_summary;
    KernelTable& m_table;
    const StepTrace* m_reported;
    IntervalSet m_input;
    Coverage<IntervalSet> m_all;
    std::map<std::int32_t, IntervalSet> m_elsewhere; ///< The computing of the other devices.
    std::map<StepNumber, Launched> m_launched;
    CommunicationSum m_communication;
    MeasuredSteps m_result;
};

} // namespace

void interleave(const IntervalSet& computing, const IntervalSet& exposed,
                const std::function<void(TimeSpan, KernelClass)>& visit)
{
    auto other = exposed.spans().begin();
    for (const TimeSpan span : computing.spans()) {
        for (; other != exposed.spans().end() && other->begin < span.begin; ++other)
            visit(*other, KernelClass::Communication);
        visit(span, KernelClass::Compute);
    }
    for (; other != exposed.spans().end(); ++other)
        visit(*other, KernelClass::Communication);
}

MeasuredSteps measureSteps(const RankData& data, KernelTable& kernels, const StepTrace* reported)
{
    return StepAnalysis(data, kernels, reported).run();
}

} // namespace stepscope

#include "model/analysis/intervals.h"
#include "model/analysis/kernel_totals.h"
#include "model/analysis/summaries.h"
#include "model/store/rank_writer.h"

#include <functional>
#include <map>
#include <utility>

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

/// Visits two sets that do not overlap as one, in order.
template <typename Visit>
void interleave(const IntervalSet& computing, const IntervalSet& exposed, const Visit& visit)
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
    explicit StepAnalysis(RankWriter& writer)
        : m_writer(writer), m_summary(writer.summary()), m_table(writer.kernelTable())
    {
    }

    void run()
    {
        for (const Landmark& mark : m_writer.landmarks()) {
            if (mark.phase == Phase::Input)
                m_input.add(mark.span);
        }
        coverKernels();
        sumKernels();
        if (m_summary.steps.empty() && m_summary.extent)
            m_summary.steps.emplace_back();
        for (Step& step : m_summary.steps)
            complete(step);
        storeTotals();
        addSummaryTrack();
    }

private:
    static bool counts(const KernelSpec& spec) { return (spec.traits & CarriesCollective) == 0; }

    void coverKernels()
    {
        const Kernel* previous = nullptr;
        for (Kernel& kernel : m_table.kernels) {
            const KernelSpec& spec = m_table.specOf(kernel);
            if (m_writer.isLostTime(kernel.start))
                continue;
            if (counts(spec))
                m_all.add({kernel.start, kernel.end()}, spec.kind);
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
            if (!m_writer.isLostTime(kernel.start)) {
                launched.span = span.hull(launched.span.value_or(span));
                if (counts(spec))
                    launched.coverage.add(span, spec.kind);
            }
            if (spec.kind == KernelClass::Communication) {
                kernel.overlapped = m_all.computing.lengthWithin(span);
                launched.communication.add(kernel, m_all.computing);
                m_communication.add(kernel, m_all.computing);
                launched.bubble += (spec.traits & Receives) != 0 ? kernel.duration : 0;
            } else if (spec.kind == KernelClass::Compute) {
                if (coreOfText[spec.core] == ~0U) {
                    coreOfText[spec.core] = std::uint32_t(m_totals.cores.size());
                    m_totals.cores.emplace_back(m_table.texts[spec.core]);
                }
                CoreTotal& total = launched.cores[coreOfText[spec.core]];
                ++total.count;
                total.duration += kernel.duration;
            }
        }
    }

    void complete(Step& step)
    {
        const std::optional<TimeSpan> hostRange = step.number == kNoStep ? m_summary.extent : step.host;
        if (hostRange && m_input.length() > 0)
            step.input = m_input.lengthWithin(*hostRange);
        if (m_summary.basis == KernelBasis::None) {
            if (!step.window && !step.reported)
                step.window = hostRange;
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
        step.window = m_writer.stepWindow == StepWindow::HostRange && hostRange ? hostRange : launched.span;
        step.breakdown.reset();
        if (step.window)
            step.breakdown = m_all.breakdown(step.window->length(), [&](const IntervalSet& set) {
                return set.lengthWithin(*step.window);
            });
    }

    void storeTotals()
    {
        for (auto& [step, launched] : m_launched) {
            for (const auto& [core, total] : launched.cores)
                m_totals.compute.push_back({step, core, total.count, total.duration});
            launched.communication.total.step = step;
            if (launched.communication.total.count > 0)
                m_totals.communication.push_back(launched.communication.total);
        }
        m_totals.allCommunication = m_communication.total;
        m_writer.store(m_totals);
    }

    void addSummaryTrack()
    {
        if (m_summary.basis == KernelBasis::None)
            return;
        const auto labelFor = [this](const char* name, Role role) {
            const LabelId label = m_writer.label(name, "stepscope summary");
            m_writer.labels().traits[label].role = role;
            return label;
        };
        const LabelId computing = labelFor("Computing", Role::Compute);
        const LabelId exposed = labelFor("Communication, not overlapped", Role::Communication);
        m_writer.addSummaryTrack([&](const std::function<void(const Slice&)>& add) {
            interleave(m_all.computing, m_all.communication.without(m_all.computing),
                       [&](TimeSpan span, KernelClass kind) {
                           add({span.begin, span.length(), span.length(), kNoEvent,
                                kind == KernelClass::Compute ? computing : exposed});
                       });
        });
    }

    RankWriter& m_writer;
    RankSummary& m_summary;
    KernelTable& m_table;
    IntervalSet m_input;
    Coverage<IntervalSet> m_all;
    std::map<StepNumber, Launched> m_launched;
    CommunicationSum m_communication;
    KernelTotals m_totals;
};

} // namespace

void summariseSteps(RankWriter& writer)
{
    StepAnalysis(writer).run();
}

} // namespace stepscope

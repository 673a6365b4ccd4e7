#include "model/core/quantities.h"
#include "model/findings/rules.h"

#include <algorithm>

namespace stepscope {

std::optional<Severity> Inquiry::weigh(Nanos cost, Thresholds thresholds) const
{
    const double share = facts.meanStep.time > 0 ? double(cost) / double(facts.meanStep.time) : 0;
    if (share < thresholds.hint)
        return std::nullopt;
    return share < thresholds.problem ? Severity::Hint : Severity::Problem;
}

void Inquiry::add(Finding finding)
{
    Check& check = m_diagnosis.checks.back();
    check.found = true;
    check.obstacle.clear();
    finding.rule = check.rule;
    if (!finding.rank && facts.ranks.size() == 1)
        finding.rank = facts.ranks.front().number;
    m_diagnosis.findings.push_back(std::move(finding));
}

void Inquiry::cannotCheck(const QString& obstacle)
{
    m_diagnosis.checks.back().obstacle = obstacle;
}

const Finding* Inquiry::earlier(std::string_view rule) const
{
    const Finding* costliest = nullptr;
    for (const Finding& finding : m_diagnosis.findings) {
        if (finding.rule == rule && (!costliest || finding.cost > costliest->cost))
            costliest = &finding;
    }
    return costliest;
}

Nanos Inquiry::gainOf(const WhatIf& fix) const
{
    return predictionOf(*facts.replay, facts.replay->play(fix, facts.stop), facts.usual).gain();
}

std::optional<Verdict> Inquiry::judge(const WhatIf& fix, Nanos measured, Thresholds thresholds) const
{
    const Nanos cost = facts.replay ? gainOf(fix) : measured;
    std::optional<Severity> severity = weigh(cost, thresholds);
    if (!severity)
        return std::nullopt;
    if (!facts.replay)
        return Verdict{*severity, cost};
    if (!m_earlierFixes.isEmpty()) {
        if (!m_earlierGain)
            m_earlierGain = gainOf(m_earlierFixes);
        const Nanos further = std::min(cost, gainOf(m_earlierFixes + fix) - *m_earlierGain);
        severity = weigh(further, thresholds);
        if (!severity || further < cost / 3)
            return std::nullopt;
    }
    return Verdict{*severity, cost, fix};
}

std::optional<Verdict> Inquiry::judgeOnDevice(const WhatIf& fix, Nanos measured, Thresholds thresholds) const
{
    std::optional<Verdict> own = judge(fix, measured, thresholds);
    const Nanos alone = own ? own->cost : 0;
    if (!facts.replay || alone > measured / 2 || !weigh(measured, thresholds) || earlier("host-bound") ||
        earlier("input-bound"))
        return own;
    const WhatIf host = WhatIf::without(StepCause::Host);
    std::optional<Verdict> both =
        weigh(gainOf(host), kTolerant) ? std::nullopt : judge(fix + host, measured, thresholds);
    if (!both || both->cost < 2 * alone)
        return own;
    both->alone = gainOf(fix);
    return both;
}

void Inquiry::add(Finding finding, Verdict verdict)
{
    if (verdict.alone)
        finding.detail = joined(
            finding.detail,
            Findings::tr(
                "Fixing only this wins %1, as the host then sets the pace. The rest takes a faster host too.")
                .arg(formatDuration(std::max<Nanos>(0, *verdict.alone))));
    finding.severity = verdict.severity;
    finding.cost = verdict.cost;
    finding.fix = std::move(verdict.fix);
    if (finding.fix) {
        m_earlierFixes += *finding.fix;
        m_earlierGain.reset();
        if (const QString doubt = predictionOf(*facts.replay, facts.replay->unchanged(), facts.usual).doubt();
            !doubt.isEmpty()) {
            finding.severity = Severity::Hint;
            finding.detail = joined(finding.detail, doubt);
        }
    }
    add(std::move(finding));
}

std::vector<PlannedFix> planOf(const Inquiry& inquiry, std::span<const Finding> findings)
{
    constexpr std::size_t kLongestPlan = 4;
    std::vector<PlannedFix> plan;
    WhatIf done;
    Nanos won = 0;
    while (plan.size() < kLongestPlan) {
        PlannedFix best;
        for (std::size_t index = 0; index < findings.size(); ++index) {
            const Finding& finding = findings[index];
            if (!finding.fix || std::ranges::contains(plan, index, &PlannedFix::finding))
                continue;
            const Nanos gain = plan.empty() ? *finding.cost : inquiry.gainOf(done + *finding.fix) - won;
            if (gain > best.gain)
                best = {index, gain, inquiry.facts.meanStep.time - won - gain};
        }
        if (best.gain <= inquiry.facts.meanStep.time / 100)
            break;
        plan.push_back(best);
        done += *findings[best.finding].fix;
        won += best.gain;
    }
    return plan;
}

} // namespace stepscope

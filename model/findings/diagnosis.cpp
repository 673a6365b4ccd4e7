#include "model/findings/rules.h"
#include "model/rank/efficiency/efficiency.h"
#include "model/rank/steps/counted_steps.h"
#include "model/store/far_side.h"

#include <array>

namespace stepscope {
namespace {

struct Rule {
    std::string_view name;
    const char* title;
    void (*check)(Inquiry&);
    enum Needs : std::uint8_t {
        Times,
        Communication,
        Memory,
        Snapshot,
        Collections,
        Clock,
        Tasks
    } needs = Times;
};

/// A cause comes before the rules that would otherwise report its symptoms.
constexpr std::array kRules = {
    Rule{"out-of-memory", QT_TRANSLATE_NOOP("Findings", "Out of memory"), checkOutOfMemory, Rule::Snapshot},
    Rule{"garbage-collection", QT_TRANSLATE_NOOP("Findings", "Garbage collection"), checkGarbageCollection,
         Rule::Collections},
    Rule{"throttling", QT_TRANSLATE_NOOP("Findings", "Lowered frequency"), checkThrottling, Rule::Clock},
    Rule{"retransmission", QT_TRANSLATE_NOOP("Findings", "Lost packets"), checkRetransmission, Rule::Tasks},
    Rule{"slow-rank", QT_TRANSLATE_NOOP("Findings", "Slow rank"), checkSlowRank, Rule::Communication},
    Rule{"input-bound", QT_TRANSLATE_NOOP("Findings", "Waiting for data"), checkInputBound},
    Rule{"compiling", QT_TRANSLATE_NOOP("Findings", "Compiling"), checkCompiling},
    Rule{"allocator", QT_TRANSLATE_NOOP("Findings", "Driver allocations"), checkAllocator},
    Rule{"blocking-sync", QT_TRANSLATE_NOOP("Findings", "Blocking synchronisation"), checkBlockingSync},
    Rule{"host-bound", QT_TRANSLATE_NOOP("Findings", "Waiting for the host"), checkHostBound},
    Rule{"unaligned-transfers", QT_TRANSLATE_NOOP("Findings", "Unaligned transfers"), checkUnalignedTransfers,
         Rule::Tasks},
    Rule{"slow-link", QT_TRANSLATE_NOOP("Findings", "Slow link"), checkSlowLink, Rule::Communication},
    Rule{"pipeline-bubble", QT_TRANSLATE_NOOP("Findings", "Pipeline bubble"), checkPipelineBubble,
         Rule::Communication},
    Rule{"exposed-communication", QT_TRANSLATE_NOOP("Findings", "Exposed communication"),
         checkExposedCommunication, Rule::Communication},
    Rule{"slow-step", QT_TRANSLATE_NOOP("Findings", "Slow step"), checkSlowStep},
    Rule{"memory-growth", QT_TRANSLATE_NOOP("Findings", "Memory growth"), checkMemoryGrowth, Rule::Memory},
    Rule{"fragmentation", QT_TRANSLATE_NOOP("Findings", "Fragmentation"), checkFragmentation, Rule::Snapshot},
    Rule{"memory-peak", QT_TRANSLATE_NOOP("Findings", "Peak of memory"), checkMemoryPeak, Rule::Snapshot},
    Rule{"exposed-copies", QT_TRANSLATE_NOOP("Findings", "Exposed copies"), checkExposedCopies},
    Rule{"slow-unit", QT_TRANSLATE_NOOP("Findings", "AI CPU and conversions"), checkSlowUnit},
    Rule{"precision", QT_TRANSLATE_NOOP("Findings", "Tensor cores"), checkPrecision},
    Rule{"misaligned", QT_TRANSLATE_NOOP("Findings", "Misaligned products"), checkMisaligned},
    Rule{"unfused", QT_TRANSLATE_NOOP("Findings", "Unfused work"), checkUnfused},
};

QString stepRemarkOf(const RankSummary& summary)
{
    if (summary.findStep(kNoStep))
        return Findings::tr("The capture marks no steps, so all of it counts as one.");
    const std::map<StepOrigin, QString> origins{
        {StepOrigin::Framework, Findings::tr("The steps are the framework's own iterations.")},
        {StepOrigin::Optimizer, Findings::tr("No steps are marked, so each call of the optimizer ends one.")},
        {StepOrigin::Loader,
         Findings::tr("No steps are marked, so each call of the data loader starts one.")},
        {StepOrigin::Replay,
         Findings::tr("No steps are marked, so each run of a graph or compiled program is one.")}};
    const auto origin = origins.find(summary.stepOrigin);
    return joined(origin == origins.end() ? QString() : origin->second, uncountedText(summary.steps));
}

/// Where a busy device's time goes, and how much room its peaks leave.
QString deviceVerdictOf(const Facts& facts)
{
    const Facts::Ranks ranks = facts.deviceRanks();
    if (ranks.empty())
        return {};
    const RankFacts& rank =
        *std::ranges::max(ranks, {}, [](const RankFacts* each) { return each->mean.computing; });
    const Efficiency all = efficiencyOf(*rank.rank, facts.step, true);
    const auto largest = std::ranges::find_if(all.classes, [](const ClassTotal& each) {
        return each.kind != WorkClass::Communication && each.kind != WorkClass::Copy;
    });
    if (largest == all.classes.end() || largest->kind == WorkClass::Other)
        return {};
    QString share = Findings::tr("%2 of its computing goes to %1.")
                        .arg(classTitle(largest->kind).toLower(),
                             formatShare(double(largest->time), double(all.computing)));
    if (all.rated < all.computing / 2 || all.toWin == 0 || all.stepTime == 0)
        return share;
    return joined(share,
                  Findings::tr("At the device's peaks, the step would be %1 shorter at most.")
                      .arg(formatShare(double(std::min(all.toWin, all.stepTime)), double(all.stepTime))));
}

/// A rule for data that only some profilers write is not listed without it.
bool applies(const Rule& rule, const Facts& facts)
{
    if (rule.needs == Rule::Tasks)
        return std::ranges::any_of(facts.collectives->ranks,
                                   [](const Collectives::RankPart& part) { return part.data->hasTasks; });
    return std::ranges::any_of(facts.ranks, [&](const RankFacts& rank) {
        switch (rule.needs) {
        case Rule::Memory:
            return true;
        case Rule::Snapshot:
            return rank.memory && std::ranges::any_of(rank.memory->devices, [](const DeviceMemory& each) {
                       return each.allocator.has_value();
                   });
        case Rule::Collections:
            return rank.slowdowns && !rank.slowdowns->collections.empty();
        case Rule::Clock:
            return rank.slowdowns && !rank.slowdowns->clock.empty();
        default:
            return rank.rank->summary().hasTimes();
        }
    });
}

bool communicates(const Facts& facts)
{
    return !facts.collectives->all.empty() || std::ranges::any_of(facts.ranks, [](const RankFacts& rank) {
        return rank.mean.communication > 0;
    });
}

const FarWork<std::optional<StepNumber>, Diagnosis>
    kFarDiagnosis("diagnosis", [](const RunPtr& run, const std::optional<StepNumber>& step,
                                  const std::stop_token& stop) { return diagnose(run, step, stop); });

} // namespace

Diagnosis diagnose(const RunPtr& run, std::optional<StepNumber> step, const std::stop_token& stop)
{
    if (const Far far{*run})
        return kFarDiagnosis.ask(far, step, stop);
    Diagnosis diagnosis;
    if (Scope().ranksOf(*run).empty())
        return diagnosis;
    const Facts facts(run, step, stop);
    diagnosis.isReplayed = bool(facts.replay);
    if (facts.meanStep.time > 0)
        diagnosis.stepTime = facts.meanStep.time;
    if (const auto& parts = facts.meanStep.parts; parts && parts->computing < facts.meanStep.time / 4 * 3)
        diagnosis.notComputing = facts.meanStep.time - parts->computing;
    if (!step)
        diagnosis.stepRemark =
            stepRemarkOf(std::ranges::max_element(facts.ranks, {}, [](const RankFacts& each) {
                             return each.usualSteps > 0;
                         })->rank->summary());
    Inquiry inquiry(facts, diagnosis);
    for (const Rule& rule : kRules) {
        throwIfStopped(stop);
        if (!applies(rule, facts))
            continue;
        diagnosis.checks.push_back({std::string(rule.name)});
        if (rule.needs != Rule::Communication || communicates(facts)) {
            rule.check(inquiry);
            diagnosis.isInformed = diagnosis.isInformed || diagnosis.checks.back().obstacle.isEmpty();
        } else if (facts.ranks.size() > 1 || facts.ranks.front().rank->summary().kernels == 0) {
            inquiry.cannotCheck(Findings::tr("No communication was recorded."));
        }
    }
    if (facts.ranks.size() > 1 && diagnosis.stepTime && !diagnosis.findings.empty())
        diagnosis.stepRemark =
            joined(diagnosis.stepRemark, Findings::tr("Shares are of the mean step of all ranks, %1.")
                                             .arg(formatDuration(*diagnosis.stepTime)));
    std::ranges::stable_sort(diagnosis.findings, std::greater(), [](const Finding& each) {
        return std::tuple(each.severity, each.rule == "out-of-memory", each.cost);
    });
    diagnosis.plan = planOf(inquiry, diagnosis.findings);
    if (!diagnosis.notComputing &&
        !std::ranges::contains(diagnosis.findings, Severity::Problem, &Finding::severity))
        diagnosis.deviceVerdict = deviceVerdictOf(facts);
    return diagnosis;
}

bool Diagnosis::isSound() const
{
    return std::ranges::all_of(plan,
                               [this](const PlannedFix& fix) { return fix.finding < findings.size(); }) &&
           std::ranges::all_of(checks, [](const Check& check) {
               return std::ranges::contains(kRules, check.rule, &Rule::name);
           });
}

bool Diagnosis::leadsWithFinding() const
{
    return !findings.empty() && (deviceVerdict.isEmpty() || !findings.front().cost ||
                                 findings.front().cost > stepTime.value_or(0) / 20);
}

QString Diagnosis::headline() const
{
    if (leadsWithFinding())
        return findings.front().message;
    if (!deviceVerdict.isEmpty())
        return joined(Findings::tr("Nothing stalls the device."), deviceVerdict);
    if (!isInformed)
        return Findings::tr("The profile holds too little to say what slows a step.");
    if (notComputing)
        return Findings::tr("Nothing computes for an unexplained %1 a step (%2).")
            .arg(formatDuration(*notComputing), formatShare(double(*notComputing), double(*stepTime)));
    return Findings::tr("Nothing stands out.");
}

QString Diagnosis::explanation() const
{

    if (leadsWithFinding())
        return joined(findings.front().detail, stepRemark);
    if (!findings.empty())
        return stepRemark;
    const auto checked = std::ranges::count(checks, QString(), &Check::obstacle);
    if (!isInformed)
        return Findings::tr(
            "It lacks what the rules need. The operators and the timeline show where its time goes.");
    if (checked == std::ssize(checks))
        return joined(Findings::tr("No rule found a cost worth mentioning."), stepRemark);
    return joined(Findings::tr("The profile lacks what %1 of the %2 rules need; the others found nothing.")
                      .arg(std::ssize(checks) - checked)
                      .arg(checks.size()),
                  stepRemark);
}

QString Diagnosis::costText(const Finding& finding) const
{
    if (!finding.cost || !stepTime)
        return finding.bytes ? formatBytes(*finding.bytes) : QString();
    return QStringLiteral("%1 · %2").arg(formatDuration(*finding.cost),
                                         formatShare(double(*finding.cost), double(*stepTime)));
}

QStringList Diagnosis::obstacles() const
{
    QStringList reasons;
    QList<QStringList> rules;
    for (const Check& check : checks) {
        if (check.obstacle.isEmpty())
            continue;
        if (!reasons.contains(check.obstacle)) {
            reasons << check.obstacle;
            rules.emplace_back();
        }
        rules[reasons.indexOf(check.obstacle)]
            << Findings::tr(std::ranges::find(kRules, check.rule, &Rule::name)->title);
    }
    for (qsizetype index = 0; index < reasons.size(); ++index)
        reasons[index] = Findings::tr("%1: %2").arg(rules[index].join(Findings::tr(", ")), reasons[index]);
    return reasons;
}

std::string_view severityKey(Severity severity)
{
    return severity == Severity::Problem ? "problem" : "hint";
}

QString severityTitle(Severity severity)
{
    return severity == Severity::Problem ? Findings::tr("Problem") : Findings::tr("Hint");
}

QString joined(const QString& first, const QString& second)
{
    return first.isEmpty() || second.isEmpty() ? first + second : first + u' ' + second;
}

} // namespace stepscope

#include "model/core/median.h"
#include "model/findings/rules.h"
#include "model/rank/steps/step_picture.h"
#include "model/run/comparison.h"

namespace stepscope {
namespace {

constexpr std::size_t kFewestSteps = 4;

std::map<StepNumber, StepCosts> ofKind(std::map<StepNumber, StepCosts> steps, StepKind kind)
{
    std::erase_if(steps,
                  [kind](const auto& each) { return each.second.kind != kind || each.first == kNoStep; });
    return steps;
}

StepCosts medianStep(const std::map<StepNumber, StepCosts>& steps)
{
    std::vector<std::pair<Nanos, StepNumber>> durations;
    durations.reserve(steps.size());
    for (const auto& [number, step] : steps)
        durations.emplace_back(step.duration, number);
    return steps.at(lowerMedian(durations).second);
}

/// The operator or range whose own time accounts for much of the excess, if one does.
std::optional<OperatorChange> culpritIn(const RankFacts& rank, StepNumber slow, StepNumber usual,
                                        Nanos excess, const std::stop_token& stop)
{
    constexpr std::uint64_t kMostSlices = 500'000; // In a step: the findings are not worth waiting for.
    if (rank.rank->summary().slices / rank.steps.size() > kMostSlices)
        return std::nullopt;
    for (OperatorChange& change :
         operatorChanges({{rank.rank}, {rank.number}, usual}, {{rank.rank}, {rank.number}, slow}, stop)) {
        if (!change.waits() && change.key.phase != Phase::Step && change.key.kind != WorkKind::Other &&
            change.delta() > excess / 3)
            return std::move(change);
    }
    return std::nullopt;
}

/// For a rank that has a step trace and no kernels.
QString slowerPhase(const Rank& rank, StepNumber slow, StepNumber usual, Nanos excess)
{
    const auto trace = rank.result<StepTrace>();
    const auto now = trace ? trace->figuresOf(slow) : std::nullopt;
    const auto before = trace ? trace->figuresOf(usual) : std::nullopt;
    for (const StepPart part : now&& before ? partsOf(*now) : std::vector<StepPart>()) {
        const Nanos usualTime = timeOf(before->times, part);
        if (usualTime != kNoTime && timeOf(now->times, part) > usualTime + excess / 2)
            return Findings::tr("Most of the extra time is in one phase: %1.").arg(partTitle(part));
    }
    return {};
}

/// Names a cause that the profiler recorded as such, if one accounts for most of the excess.
bool explainByRecordedCause(const Facts& facts, StepNumber slow, Nanos excess, Finding& finding)
{
    for (const RankFacts& rank : facts.ranks) {
        const Step* step = rank.slowdowns ? rank.rank->summary().findStep(slow) : nullptr;
        const Nanos time = step && step->hostRange() ? rank.slowdowns->collecting(*step->hostRange()) : 0;
        if (time <= excess / 2)
            continue;
        finding.detail = joined(finding.detail, Findings::tr("Rank %1 collects garbage for %2 in it.")
                                                    .arg(QString::number(rank.number), formatDuration(time)));
        finding.advice = rank.advice(Topic::FixGarbage);
        finding.evidence.place = {rank.number, *step->hostRange()};
        return true;
    }
    const Collectives& all = *facts.collectives;
    for (const Collective& collective : all.all) {
        if (collective.step != slow || collective.transfer <= excess / 2 || !wasResent(all, collective))
            continue;
        const Participant& member = all.shortestOf(collective);
        finding.detail =
            joined(finding.detail, Findings::tr("An RDMA transfer of %1 timed out and was sent again.")
                                       .arg(toQString(printable(all.nameOf(member)))));
        finding.advice = adviceOn(Topic::FixResending);
        finding.evidence.place = placeOf(member);
        return true;
    }
    return false;
}

void explain(const Facts& facts, StepNumber slow, StepNumber usual, Nanos excess, Finding& finding)
{
    const auto moreOf = [&](const RankFacts& rank, const auto& part) {
        const StepCosts* now = rank.find(slow);
        const StepCosts* before = rank.find(usual);
        return now && before ? std::invoke(part, *now) - std::invoke(part, *before) : 0;
    };
    const auto ownExcess = [&](const RankFacts& rank) { return moreOf(rank, &StepCosts::own); };
    const RankFacts& rank = *std::ranges::max_element(facts.ranks, {}, ownExcess);
    const Step* step = rank.rank->summary().findStep(slow);
    finding.evidence = {.page = "overview", .rank = rank.number, .step = slow};
    if (const auto span = !step ? std::nullopt : step->host ? step->host : step->window)
        finding.evidence.place = {rank.number, *span};
    if (explainByRecordedCause(facts, slow, excess, finding))
        return;
    finding.advice = Findings::tr(
        "Look for work that only some steps do: garbage collection, compilation for new shapes, logging or checkpoints.");
    const auto hasWork = [&](StepNumber number) {
        return rank.find(number) && rank.find(number)->computing > 0;
    };
    if (!hasWork(slow) || !hasWork(usual)) {
        finding.detail = joined(finding.detail, slowerPhase(*rank.rank, slow, usual, excess));
        finding.evidence.place.reset();
        return;
    }
    if (ownExcess(rank) < excess / 2) {
        finding.detail = joined(finding.detail, Findings::tr("The extra time is in communication."));
        finding.advice = Findings::tr("Look for a stall of the network, or of a rank that was not captured.");
        return;
    }
    const bool isAlone =
        facts.ranks.size() > 1 && std::ranges::count_if(facts.ranks, [&](const RankFacts& each) {
                                      return ownExcess(each) > excess / 2;
                                  }) == 1;
    if (isAlone) {
        finding.rank = rank.number;
        finding.detail =
            joined(finding.detail, Findings::tr("The others wait for rank %1 in it.").arg(rank.number));
    }
    QString where;
    if (moreOf(rank, &StepCosts::input) > excess / 2) {
        where = Findings::tr("The extra time is spent waiting for data.");
        finding.advice = rank.advice(Topic::FixInput);
    } else if (moreOf(rank, &StepCosts::computing) > excess / 2) {
        where = Findings::tr("The extra time is in computing.");
    } else {
        where = Findings::tr("Nothing computes in the extra time.");
    }
    finding.detail = joined(finding.detail, where);
    if (const auto culprit = culpritIn(rank, slow, usual, excess, facts.stop)) {
        finding.detail =
            joined(finding.detail, Findings::tr("%1 takes %2 more than in step %3.")
                                       .arg(operatorTitle(culprit->key.name),
                                            formatDuration(culprit->delta()), QString::number(usual)));
    }
}

std::set<StepNumber> outliersAmongLike(const std::map<StepNumber, StepCosts>& steps)
{
    if (steps.size() < kFewestSteps)
        return {};
    const StepCosts median = medianStep(steps);
    std::vector<Nanos> durations;
    durations.reserve(steps.size());
    for (const auto& [number, step] : steps)
        durations.push_back(step.duration);
    const double limit = std::max(0.3 * double(median.duration), 5 * double(spreadOf(durations)));
    std::set<StepNumber> outliers;
    std::size_t starved = 0;
    for (const auto& [number, step] : steps) {
        if (const Nanos excess = step.duration - median.duration; double(excess) > limit) {
            outliers.insert(number);
            starved += step.input - median.input > excess / 2 ? 1 : 0;
        }
    }
    // A loader with N workers that cannot keep up stalls every Nth step, which is for `input-bound` to say.
    return starved > 1 && starved == outliers.size() ? std::set<StepNumber>() : outliers;
}

} // namespace

std::set<StepNumber> outlyingSteps(const std::map<StepNumber, StepCosts>& steps)
{
    // A step with prefill in it is as long as its prompts are.
    std::set<StepNumber> outliers;
    for (const StepKind kind :
         {StepKind::Plain, StepKind::Accumulating, StepKind::Updating, StepKind::Decode})
        outliers.merge(outliersAmongLike(ofKind(steps, kind)));
    return outliers;
}

void checkSlowStep(Inquiry& inquiry)
{
    const Facts& facts = inquiry.facts;
    if (facts.medianSteps.size() < kFewestSteps)
        return inquiry.cannotCheck(facts.ranks.front().advice(Topic::RecordSteps));
    std::map<StepKind, StepCosts> usualByKind;
    const StepCosts* worst = nullptr;
    Nanos excess = 0;
    for (const StepNumber number : facts.outliers) {
        if (facts.step.value_or(number) != number)
            continue;
        const StepCosts& step = facts.medianSteps.at(number);
        if (!usualByKind.contains(step.kind))
            usualByKind[step.kind] = medianStep(ofKind(facts.medianSteps, step.kind));
        excess += step.duration - usualByKind[step.kind].duration;
        worst = !worst || step.duration > worst->duration ? &step : worst;
    }
    const Nanos cost = facts.step ? excess : excess / std::ssize(facts.medianSteps);
    const auto severity = inquiry.weigh(cost, {.hint = 0.01});
    if (!worst || !severity)
        return;
    const StepCosts& usual = usualByKind[worst->kind];
    const QString number = QString::number(worst->number);
    Finding finding{.severity = *severity,
                    .subject = "step " + std::to_string(worst->number),
                    .cost = cost,
                    .title = Findings::tr("Step %1 is far slower than the others").arg(number),
                    .message =
                        Findings::tr("Step %1 takes %2, and the median step %3.")
                            .arg(number, formatDuration(worst->duration), formatDuration(usual.duration))};
    if (!facts.step) {
        finding.detail = Findings::tr("Slow steps (%1 of %2) add %3 to the mean step.")
                             .arg(facts.outliers.size())
                             .arg(facts.medianSteps.size())
                             .arg(formatDuration(cost));
    }
    explain(facts, worst->number, usual.number, worst->duration - usual.duration, finding);
    if (worst->number == facts.collectives->run->stepNumbers().front())
        finding.advice = joined(Findings::tr("It is the first step recorded, so it may only be warming up."),
                                finding.advice);
    inquiry.add(finding);
}

} // namespace stepscope

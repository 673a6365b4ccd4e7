#include "model/findings/rules.h"
#include "model/rank/pipeline/input_flow.h"
#include "model/rank/pipeline/rules.h"

namespace stepscope {

void blameInput(const RankFacts& rank, Finding& finding)
{
    finding.subject = "data loader";
    finding.advice = rank.advice(Topic::FixInput);
    finding.evidence = {.page = "pipeline", .rank = rank.number};
    if (!rank.queues)
        return;
    const QString wait = finding.detail;
    const QueueWarning warning = warningOf(*rank.queues);
    for (const InputAdvice& each : inputAdvice(*rank.rank)) {
        if (each.rule == warningKey(warning)) {
            finding.detail = joined(finding.detail, each.evidence);
            if (warning == QueueWarning::DataTransmission)
                finding.advice = each.advice;
        }
    }
    const auto pipeline = rank.rank->result<Pipeline>();
    if (!pipeline || (warning == QueueWarning::DataTransmission && rank.queues->host))
        return;
    if (const auto culprit = suspectOf(*pipeline)) {
        finding.subject = finding.evidence.subject = pipeline->find(culprit->op)->title();
        finding.detail = joined(wait, culprit->evidence);
        finding.advice = culprit->advice;
    }
}

namespace {

/// What the data pipeline's own rules blame is a finding too, though the steps show no cost.
std::optional<Finding> suspectWithoutCost(const RankFacts& rank)
{
    Finding finding{.title = Findings::tr("The input may be a bottleneck"),
                    .evidence = {.page = "pipeline", .rank = rank.number}};
    const auto pipeline = rank.rank->result<Pipeline>();
    if (const auto culprit = pipeline ? suspectOf(*pipeline) : std::nullopt) {
        finding.subject = finding.evidence.subject = pipeline->find(culprit->op)->title();
        finding.message =
            Findings::tr("%1 is the data pipeline's bottleneck.").arg(toQString(printable(finding.subject)));
        finding.detail =
            joined(culprit->evidence, Findings::tr("The profile does not show that steps wait for it."));
        finding.advice = culprit->advice;
        return finding;
    }
    // With device work, the rule for exposed copies tells what they cost.
    for (const FlowStage& stage :
         rank.rank->summary().basis == KernelBasis::Host ? inputFlow(*rank.rank) : std::vector<FlowStage>()) {
        if (stage.atFault && stage.stage == InputStage::Transfer) {
            finding.message = Findings::tr("Copies to the device take much of the step.");
            finding.detail = stage.evidence;
            finding.advice = stage.advice;
            return finding;
        }
    }
    return std::nullopt;
}

} // namespace

void checkInputBound(Inquiry& inquiry)
{
    const Facts& facts = inquiry.facts;
    const RankFacts& rank = facts.typical(&StepCosts::input);
    const QString wait = formatDuration(rank.mean.input);
    const RankGraph* graph = facts.graphOf(rank.number);
    std::optional<Verdict> verdict;
    if (graph && !rank.inputIsGuessed &&
        std::ranges::contains(graph->nodes, PathKind::Loader, &GraphNode::kind) &&
        std::ranges::any_of(rank.rank->summary().steps,
                            [](const Step& step) { return step.input.has_value(); }))
        verdict = inquiry.judge(WhatIf::without(StepCause::Loader), rank.mean.input);
    else if (const auto severity =
                 inquiry.weigh(rank.mean.input, rank.inputIsGuessed ? kOnlyHint : Thresholds()))
        verdict = {*severity, rank.mean.input}; // The device waits for its queue before each step.
    Finding finding{.title = Findings::tr("Steps wait for data")};
    if (verdict && rank.inputIsGuessed) {
        finding.title = Findings::tr("The step interval is long");
        finding.message = Findings::tr("The interval before each step lasts %1.").arg(wait);
        finding.detail = Findings::tr(
            "That is when a step gets its data, but the profile does not show that the data was late.");
        finding.advice = Findings::tr(
            "Look at the time of the get-next operator, and at what the host does between steps, such as callbacks.");
        finding.evidence = {.page = "pipeline", .rank = rank.number};
        return inquiry.add(finding, *verdict);
    }
    const RankFacts& worst =
        *std::ranges::max_element(facts.ranks, {}, [](const RankFacts& each) { return each.mean.input; });
    // Ranks that wait for a starved one in a collective find their own batch ready.
    const RankFacts& shown = verdict && rank.mean.input < verdict->cost / 2 ? worst : rank;
    if (verdict) {
        finding.message =
            Findings::tr("Waiting for data costs %1 a step.").arg(formatDuration(verdict->cost));
        finding.detail =
            Findings::tr("On rank %1 nothing computes for %2 a step, until the next batch has arrived.")
                .arg(QString::number(shown.number), formatDuration(shown.mean.input));
    } else if (rank.queues && rank.steps.empty() && warningOf(*rank.queues) != QueueWarning::None) {
        finding.message = Findings::tr("The data queues run empty.");
        finding.detail = Findings::tr("Without step times the profile cannot tell what that costs.");
    } else {
        if (const auto suspect = suspectWithoutCost(rank))
            return inquiry.add(*suspect);
        if (std::ranges::none_of(facts.ranks, &RankFacts::knowsInput))
            inquiry.cannotCheck(rank.advice(Topic::RecordInput));
        return;
    }
    blameInput(shown, finding);
    if (verdict)
        return inquiry.add(finding, *verdict);
    inquiry.add(finding);
}

} // namespace stepscope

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

void checkInputBound(Inquiry& inquiry)
{
    const Facts& facts = inquiry.facts;
    const RankFacts& rank = facts.typical(&StepCosts::input);
    const QString wait = formatDuration(rank.mean.input);
    const auto severity = inquiry.weigh(rank.mean.input, rank.inputIsGuessed ? kOnlyHint : Thresholds());
    Finding finding{.title = Findings::tr("Steps wait for data")};
    if (severity) {
        finding.severity = *severity;
        finding.cost = rank.mean.input;
    }
    if (severity && rank.inputIsGuessed) {
        finding.title = Findings::tr("The step interval is long");
        finding.message = Findings::tr("The interval before each step lasts %1.").arg(wait);
        finding.detail = Findings::tr(
            "That is when a step gets its data, but the profile does not show that the data was late.");
        finding.advice = Findings::tr(
            "Look at the time of the get-next operator, and at what the host does between steps, such as callbacks.");
        finding.evidence = {.page = "pipeline", .rank = rank.number};
        return inquiry.add(finding);
    }
    if (severity) {
        finding.message = Findings::tr("The step waits %1 for data.").arg(wait);
        finding.detail =
            Findings::tr("Nothing computes for %1 of a step of %2, until the next batch has arrived.")
                .arg(wait, formatDuration(rank.mean.duration));
    } else if (rank.queues && rank.steps.empty() && warningOf(*rank.queues) != QueueWarning::None) {
        finding.message = Findings::tr("The data queues run empty.");
        finding.detail = Findings::tr("Without step times the profile cannot tell what that costs.");
    } else {
        if (std::ranges::none_of(facts.ranks, &RankFacts::knowsInput))
            inquiry.cannotCheck(rank.advice(Topic::RecordInput));
        return;
    }
    blameInput(rank, finding);
    inquiry.add(finding);
}

} // namespace stepscope

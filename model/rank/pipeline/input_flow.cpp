#include "model/rank/pipeline/input_flow.h"

#include "model/core/quantities.h"
#include "model/rank/pipeline/cpu_use.h"
#include "model/rank/pipeline/rules.h"
#include "model/rank/steps/step_trace.h"
#include "model/store/rank.h"

#include <QCoreApplication>

#include <cmath>

namespace stepscope {
namespace {

constexpr Nanos kLongInterval = 500'000;

struct Text {
    Q_DECLARE_TR_FUNCTIONS(InputFlow)
};

std::optional<InputAdvice> queueAdvice(const Queues& queues)
{
    const QueueWarning warning = warningOf(queues);
    if (warning == QueueWarning::DataProcessing) {
        const QueueCounts& host = *queues.host;
        const std::uint64_t percent = (100 * host.empty + host.total - 1) / host.total;
        return InputAdvice{
            warningKey(warning),
            {},
            Text::tr("The host queue was empty for %1 of %2 batches (%3%), which is over 30%.")
                .arg(formatCount(host.empty), formatCount(host.total), formatCount(percent)),
            Text::tr("Data processing is too slow. Start with the pipeline's marked operators.")};
    }
    if (warning == QueueWarning::None)
        return std::nullopt;
    return InputAdvice{
        warningKey(warning),
        {},
        Text::tr("The device queue was empty for %1 of %2 batches.")
            .arg(formatCount(queues.device->empty), formatCount(queues.device->total)),
        queues.host
            ? Text::tr(
                  "The host had batches ready, so suspect the transfer: send smaller batches or narrower data types.")
            : Text::tr("Suspect the transfer, or data processing: the host queue was not recorded.")};
}

/// The loader counts only as far as the device waited for it.
std::optional<InputAdvice> loaderAdvice(const TracedStep& step)
{
    if (step.loading == kNoTime || std::min(step.loading, step.interval) <= step.total / 20)
        return std::nullopt;
    return InputAdvice{
        "data_loader",
        {},
        Text::tr(
            "The data loader takes %1 a step, and the step waits %2 before it computes. That is %3 of it, which is over 5%.")
            .arg(formatDuration(step.loading), formatDuration(step.interval),
                 formatShare(double(step.interval), double(step.total))),
        Text::tr("Load with more worker processes (num_workers), or do less work per sample.")};
}

std::optional<InputAdvice> copyAdvice(const TracedStep& step)
{
    if (step.copying == kNoTime || step.copying <= step.total / 10)
        return std::nullopt;
    return InputAdvice{
        "host_to_device",
        {},
        Text::tr("Copies to the device take %1 a step. That is %2 of it, which is over 10%.")
            .arg(formatDuration(step.copying), formatShare(double(step.copying), double(step.total))),
        Text::tr("Pin the host memory and copy without blocking, or send less data.")};
}

void blame(FlowStage& stage, const std::optional<InputAdvice>& advice)
{
    if (!advice)
        return;
    stage.atFault = true;
    stage.evidence = advice->evidence;
    stage.advice = advice->advice;
}

FlowStage timedStage(InputStage stage, QString title, std::optional<double> mean, QString explanation)
{
    FlowStage timed{.stage = stage, .title = std::move(title), .evidence = std::move(explanation)};
    if (mean)
        timed.figures << Text::tr("%1 a batch").arg(formatDuration(std::llround(*mean)));
    return timed;
}

FlowStage queueStage(InputStage stage, QString title, const std::optional<QueueCounts>& counts)
{
    FlowStage queue{stage, std::move(title)};
    if (!counts || counts->total == 0) {
        queue.figures << QStringLiteral("–");
        queue.evidence = Text::tr("This queue was not recorded.");
        return queue;
    }
    const QString total = formatCount(counts->total);
    queue.fill = 1 - double(counts->empty) / double(counts->total);
    queue.figures << Text::tr("empty %1 of %2").arg(formatCount(counts->empty), total);
    if (counts->full)
        queue.figures << Text::tr("full %1 of %2").arg(formatCount(*counts->full), total);
    queue.evidence = Text::tr("%1 of %2 batches found this queue stocked, as the squares show.")
                         .arg(formatCount(counts->total - counts->empty), total);
    return queue;
}

void nameSlowOperator(FlowStage& processing, const Pipeline& pipeline)
{
    const auto suspect = suspectOf(pipeline);
    if (!suspect)
        return;
    if (suspect->verdict)
        processing.figures.prepend(
            Text::tr("%1 is the bottleneck").arg(toQString(pipeline.find(suspect->op)->type)));
    processing.evidence += u'\n' + suspect->evidence;
    processing.advice = suspect->advice;
}

std::vector<FlowStage> queueFlow(const Queues& queues, const Pipeline* pipeline)
{
    const bool feeds = queues.mode == FeedMode::Feed;
    std::vector<FlowStage> stages{
        timedStage(InputStage::Processing, Text::tr("Data processing"), queues.meanGet,
                   Text::tr("The pipeline reads and transforms the data on the host.")),
        queueStage(InputStage::HostQueue, Text::tr("Host queue"), queues.host),
        feeds ? timedStage(InputStage::Training, Text::tr("Training step"), {},
                           Text::tr("The training loop pulls each batch itself."))
              : timedStage(InputStage::Transfer, Text::tr("Transfer to device"), queues.meanPush,
                           Text::tr("Each batch is pushed from the host to the device."))};
    if (queues.device) {
        stages.push_back(queueStage(InputStage::DeviceQueue, Text::tr("Device queue"), queues.device));
        stages.push_back(timedStage(InputStage::GetNext, Text::tr("Get next"), queues.meanGetNext,
                                    Text::tr("The network waits here for its next batch.")));
    }
    const bool slowProcessing = warningOf(queues) == QueueWarning::DataProcessing;
    blame(stages[slowProcessing ? 0 : 2], queueAdvice(queues));
    if (slowProcessing && pipeline)
        nameSlowOperator(stages[0], *pipeline);
    return stages;
}

std::vector<FlowStage> loaderFlow(const TracedStep& step)
{
    std::vector<FlowStage> stages;
    const auto add = [&](InputStage stage, const QString& title, Nanos time, const QString& explanation) {
        const QStringList figures{
            Text::tr("%1 a step").arg(formatDuration(time)),
            Text::tr("%1 of the step").arg(formatShare(double(time), double(step.total)))};
        stages.push_back({.stage = stage, .title = title, .figures = figures, .evidence = explanation});
    };
    if (step.loading != kNoTime) {
        add(InputStage::Processing, Text::tr("Data loader"), step.loading,
            Text::tr("The time that the training loop spends getting batches from the data loader."));
        blame(stages.back(), loaderAdvice(step));
    }
    if (step.copying != kNoTime) {
        add(InputStage::Transfer, Text::tr("Transfer to device"), step.copying,
            Text::tr("All host-to-device copies that a step launches, of input or of anything else."));
        if (!stages.front().atFault)
            blame(stages.back(), copyAdvice(step));
    }
    if (!stages.empty())
        add(InputStage::Training, Text::tr("The step's work"), step.total - step.interval,
            Text::tr("The step without its interval."));
    return stages;
}

} // namespace

std::vector<FlowStage> inputFlow(const Rank& rank)
{
    if (const auto queues = rank.result<Queues>())
        return queueFlow(*queues, rank.result<Pipeline>().get());
    if (const auto average = rank.result<AverageStep>())
        return loaderFlow(average->figures.times);
    return {};
}

std::vector<InputAdvice> inputAdvice(const Rank& rank)
{
    std::vector<InputAdvice> all;
    const auto add = [&all](const std::optional<InputAdvice>& advice) {
        if (advice)
            all.push_back(*advice);
    };
    const auto queues = rank.result<Queues>();
    if (const auto average = rank.result<AverageStep>()) {
        const TracedStep& step = average->figures.times;
        // The limit suits a device that feeds itself from a queue; a loop on the host always exceeds it.
        if (step.interval > kLongInterval && (queues || average->reported))
            all.push_back(
                {"long_interval",
                 {},
                 Text::tr("The average step interval is %1, which is over 0.5 ms.")
                     .arg(formatDuration(step.interval)),
                 Text::tr("In graph and sink mode this suggests that data supply holds the device back.")});
        if (!queues) {
            add(loaderAdvice(step));
            add(copyAdvice(step));
        }
    }
    if (queues)
        add(queueAdvice(*queues));
    if (const auto load = rank.result<HostLoad>(); load && load->tooBusy())
        all.push_back({"host_cpu",
                       {},
                       Text::tr("The host's CPUs are %1% busy, which is over 80%.").arg(load->busyPercent),
                       Text::tr("The machine's load may be slowing the pipeline.")});
    if (const auto pipeline = rank.result<Pipeline>()) {
        for (const Bottleneck& low : queueUsageAdvice(*pipeline))
            all.push_back({ruleKey(low.rule), pipeline->find(low.op)->title(), low.evidence, low.advice});
    }
    return all;
}

} // namespace stepscope

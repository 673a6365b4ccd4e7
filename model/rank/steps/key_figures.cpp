#include "model/rank/steps/key_figures.h"

#include "model/core/quantities.h"
#include "model/rank/steps/step_picture.h"
#include "model/rank/steps/step_times.h"

#include <QCoreApplication>

namespace stepscope {
namespace {

struct Text {
    Q_DECLARE_TR_FUNCTIONS(KeyFigures)
};

} // namespace

std::vector<KeyFigure> keyFiguresOf(const Rank& rank, std::optional<StepNumber> step)
{
    const MeanStep mean = meanStepOf(rank.summary(), step);
    if (mean.time <= 0)
        return {};
    const auto share = [&](Nanos time) { return formatShare(double(time), double(mean.time)); };
    std::vector<KeyFigure> figures{
        {formatDuration(mean.time),
         rank.summary().findStep(kNoStep) ? Text::tr("capture") : Text::tr("step time"),
         Text::tr(
             "A step ends when its host range and all the work that it launched have ended. Of several steps, this is the mean of those that count.")}};
    // The exporter's step trace covers every step, and the timeline beside it may hold only some.
    const auto average = rank.result<AverageStep>();
    if (mean.parts && !(average && average->reported)) {
        QString idle = Text::tr("The share of the time with neither computing nor communication.");
        if (mean.aroundKernels() > mean.time / 1000)
            idle +=
                u' ' +
                Text::tr(
                    "Of it, %1 is free time between kernels, and %2 lies before the first kernel or after the last.")
                    .arg(formatDuration(mean.parts->free), formatDuration(mean.aroundKernels()));
        figures.insert(figures.end(),
                       {{share(mean.parts->computing), Text::tr("computing"),
                         Text::tr("The share of the time in which something computes.")},
                        {share(mean.parts->notOverlapped), Text::tr("communication, not overlapped"),
                         Text::tr("The share of the time with communication and no computing beside it.")},
                        {share(mean.idle()), Text::tr("idle"), idle}});
    } else if (const auto traced = !average ? std::nullopt
                                   : step   ? rank.result<StepTrace>()->figuresOf(*step)
                                            : average->figures) {
        for (const StepPart part : partsOf(*traced))
            figures.push_back({share(timeOf(traced->times, part)), partTitle(part).toLower(),
                               Text::tr("Its share of the step, as the step trace shows it.")});
    }
    return figures;
}

} // namespace stepscope

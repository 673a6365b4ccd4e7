#include "views/overview/key_figures.h"

#include "model/analysis/step_picture.h"
#include "model/reports/quantities.h"
#include "views/common/widgets.h"

#include <QGridLayout>
#include <QLabel>

#include <algorithm>

namespace stepscope {
namespace {

/// Otherwise the findings, which count from the host's start of a step, quote a longer step time.
bool windowsAreWholeSteps(const RankSummary& summary)
{
    Nanos windows = 0;
    Nanos marked = 0;
    for (const Step& step : summary.steps) {
        if (step.window && step.host) {
            windows += step.window->length();
            marked += step.host->length();
        }
    }
    return windows >= marked - marked / 50;
}

} // namespace

KeyFigures::KeyFigures(Workbench& bench) : m_bench(bench), m_grid(new QGridLayout(this))
{
    setObjectName(QStringLiteral("key-figures"));
    m_grid->setContentsMargins(0, 0, 0, 0);
    m_grid->setHorizontalSpacing(32);
    m_grid->setVerticalSpacing(2);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
}

void KeyFigures::refresh()
{
    const RankEntry* entry = m_bench.rankEntry();
    m_jobs.run([rank = entry ? entry->rank : nullptr, step = m_bench.step()](
                   const std::stop_token&) { return rank ? figuresOf(*rank, step) : std::vector<Figure>(); },
               [this](const std::vector<Figure>& figures) { showFigures(figures); });
}

std::vector<KeyFigures::Figure> KeyFigures::figuresOf(const Rank& rank, std::optional<StepNumber> step)
{
    const RankSummary& summary = rank.summary();
    const auto breakdown = summary.breakdown(step);
    const auto average = rank.result<AverageStep>();
    // The exporter's step trace covers every step, and the timeline beside it may hold only some.
    if (!breakdown || breakdown->span <= 0 || (average && average->reported))
        return phaseFiguresOf(rank, step);

    const auto steps = step ? 1 : std::ranges::count_if(summary.steps, [](const Step& each) {
        return each.breakdown.has_value();
    });
    const auto share = [&](Nanos time) { return formatShare(double(time), double(breakdown->span)); };
    const bool marksSteps = summary.steps.back().number != kNoStep;
    const QString caption = !marksSteps                     ? tr("capture")
                            : windowsAreWholeSteps(summary) ? tr("step time")
                                                            : tr("first to last kernel");
    return {
        {formatDuration(breakdown->span / steps), caption,
         tr("The mean length of the steps' windows, which the shares beside it divide. The step trace counts from the end of one step's work to the end of the next one's, and may differ.")},
        {share(breakdown->computing), tr("computing"),
         tr("The share of the time in which something computes.")},
        {share(breakdown->notOverlapped), tr("communication, not overlapped"),
         tr("The share of the time with communication and no computing beside it.")},
        {share(breakdown->free), tr("free"),
         tr("The share of the time with neither computing nor communication.")}};
}

std::vector<KeyFigures::Figure> KeyFigures::phaseFiguresOf(const Rank& rank, std::optional<StepNumber> step)
{
    const auto average = rank.result<AverageStep>();
    if (!average)
        return {};
    const auto figures = step ? rank.result<StepTrace>()->figuresOf(*step) : average->figures;
    if (!figures)
        return {};
    const TracedStep& times = figures->times;
    std::vector<Figure> shown{{formatDuration(times.total), tr("step time"),
                               tr("From the end of the previous step to the end of this one.")}};
    for (const StepPart part : partsOf(*figures))
        shown.push_back({formatShare(double(timeOf(times, part)), double(times.total)),
                         partTitle(part).toLower(),
                         tr("Its share of the step, as the step trace shows it.")});
    return shown;
}

void KeyFigures::showFigures(const std::vector<Figure>& figures)
{
    qDeleteAll(findChildren<QLabel*>());
    for (int column = 0; const Figure& figure : figures) {
        for (int row = 0; QLabel * label : {makeLabel(figure.value, TextStyle::Headline),
                                            makeLabel(figure.caption, TextStyle::Small)}) {
            label->setToolTip(plainToolTip(figure.definition));
            m_grid->addWidget(label, row++, column);
        }
        ++column;
    }
}

} // namespace stepscope

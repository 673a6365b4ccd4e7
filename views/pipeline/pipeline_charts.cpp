#include "views/pipeline/pipeline_charts.h"

#include "model/core/quantities.h"
#include "model/rank/pipeline/cpu_use.h"
#include "model/rank/steps/step_trace.h"
#include "model/store/rank.h"

#include <QCoreApplication>
#include <QLocale>

#include <cmath>
#include <ranges>

namespace stepscope {
namespace {

constexpr int kBuckets = 250;
/// Filling under a longer, jagged line, or dashing it, stalls the window.
constexpr std::size_t kSparse = 150;

struct Text {
    Q_DECLARE_TR_FUNCTIONS(PipelineCharts)
};

QString joined(const QStringList& parts)
{
    return parts.join(QStringLiteral(" · "));
}

LineSeries seriesOf(const QString& name, const QColor& color, const std::vector<BatchValue>& values)
{
    std::vector<QPointF> points;
    points.reserve(values.size());
    for (const BatchValue& entry : values)
        points.emplace_back(double(entry.batch), double(entry.value));
    return {name, color, thinPoints(std::move(points), kBuckets)};
}

QString depthText(std::optional<double> mean, std::optional<std::int64_t> capacity)
{
    const QString depth = mean ? QLocale().toString(*mean, 'f', 1) : QStringLiteral("–");
    return capacity ? Text::tr("mean depth %1 of %2").arg(depth).arg(*capacity)
                    : Text::tr("mean depth %1").arg(depth);
}

Lines depthLines(LineSeries series, std::optional<std::int64_t> capacity, Quantity xQuantity,
                 const QString& xName)
{
    series.filled = series.points.size() <= kSparse;
    return {{std::move(series)}, xQuantity, Quantity::Integer, {}, double(capacity.value_or(1)), xName};
}

void addDepthChart(std::vector<TitledLines>& charts, InputStage stage, const QString& title,
                   const std::optional<QueueCounts>& counts, const std::vector<BatchValue>& depths,
                   const Theme& theme)
{
    if (counts && !depths.empty())
        charts.push_back({chartNameOf(stage), title, depthText(counts->meanDepth, counts->capacity),
                          depthLines(seriesOf(Text::tr("Depth"), theme.fill(Meaning::Input), depths),
                                     counts->capacity, Quantity::Integer, Text::tr("Batch"))});
}

struct TimeSeries {
    QString name;
    Meaning meaning;
    const std::vector<BatchValue>& values;
};

void addTimeChart(std::vector<TitledLines>& charts, InputStage stage, const QString& title,
                  const QString& xName, const std::vector<TimeSeries>& all, const Theme& theme)
{
    TitledLines chart{chartNameOf(stage), title, {}, {.xName = xName}};
    QStringList means;
    for (const TimeSeries& series : all) {
        if (const auto mean = meanValue(series.values)) {
            chart.lines.series.push_back(seriesOf(series.name, theme.fill(series.meaning), series.values));
            chart.lines.series.back().dashed =
                series.meaning == Meaning::Host &&
                series.values.size() <= kSparse; // A sum would hide its larger part.
            means << Text::tr("%1: mean %2").arg(series.name, formatDuration(std::llround(*mean)));
        }
    }
    chart.subtitle = joined(means);
    if (!means.isEmpty())
        charts.push_back(std::move(chart));
}

std::vector<BatchValue> stepValues(const StepTrace& trace, Nanos TracedStep::* time)
{
    std::vector<BatchValue> values;
    for (const TracedStep& step : trace.steps) {
        if (step.*time != kNoTime)
            values.push_back({step.number, step.*time});
    }
    return values;
}

/// Charts the samples in a range of those that all series share.
class CpuPlotter {
public:
    CpuPlotter(const CpuUse& use, SampleRange range, const Theme& theme)
        : m_count(use.sampleCount()), m_range(range), m_interval(use.samplingInterval), m_theme(theme)
    {
    }

    std::span<const double> inRange(const CpuSeries& series) const
    {
        const std::size_t missing = m_count - series.size();
        const std::size_t begin = std::max(m_range.begin, missing) - missing;
        return std::span(series).subspan(begin, std::max(m_range.end, missing) - missing - begin);
    }

    QString meanText(const CpuSeries& series) const
    {
        const auto mean = meanOf(inRange(series));
        return mean ? QLocale().toString(roundTo(*mean, 0), 'f', 0) : QStringLiteral("–");
    }

    TitledLines chart(const QString& name, const QString& title, const CpuUse::Split& split) const
    {
        TitledLines chart{name,
                          title,
                          {},
                          {.xQuantity = m_interval ? Quantity::Nanoseconds : Quantity::Integer,
                           .yQuantity = Quantity::Percent,
                           .yMaximum = 100,
                           .xName = m_interval ? Text::tr("Time") : Text::tr("Sample")}};
        add(chart, Text::tr("User"), split.user);
        add(chart, Text::tr("System"), split.system);
        return chart;
    }

    void add(TitledLines& chart, const QString& name, const CpuSeries& series) const
    {
        const std::span<const double> values = inRange(series);
        if (values.empty())
            return;
        std::vector<QPointF> points;
        for (std::size_t sample = m_range.end - values.size(); const double value : values)
            points.emplace_back(double(sample++) * (m_interval ? *m_interval * 1e6 : 1), value);
        chart.lines.series.push_back(
            {name, m_theme.series(int(chart.lines.series.size())), thinPoints(std::move(points), kBuckets)});
        const QString mean = Text::tr("%1 %2%").arg(name, meanText(series));
        chart.subtitle = chart.subtitle.isEmpty() ? mean : joined({chart.subtitle, mean});
    }

private:
    std::size_t m_count;
    SampleRange m_range;
    std::optional<double> m_interval;
    const Theme& m_theme;
};

} // namespace

QString chartNameOf(InputStage stage)
{
    switch (stage) {
    case InputStage::HostQueue:
        return QStringLiteral("host-queue-chart");
    case InputStage::DeviceQueue:
        return QStringLiteral("device-queue-chart");
    case InputStage::GetNext:
    case InputStage::Training:
        return QStringLiteral("wait-chart");
    default:
        return QStringLiteral("batch-time-chart");
    }
}

std::vector<TitledLines> batchCharts(const Rank& rank, const Theme& theme)
{
    std::vector<TitledLines> charts;
    const auto queues = rank.result<Queues>();
    const auto series = rank.result<QueueSeries>();
    if (queues && series) {
        addDepthChart(charts, InputStage::HostQueue, Text::tr("Host queue by batch"), queues->host,
                      series->hostDepth, theme);
        addDepthChart(charts, InputStage::DeviceQueue, Text::tr("Device queue by batch"), queues->device,
                      series->deviceDepth, theme);
        addTimeChart(charts, InputStage::Processing, Text::tr("Batch times"), Text::tr("Batch"),
                     {{Text::tr("Get"), Meaning::Input, series->get},
                      {Text::tr("Push"), Meaning::Copy, series->push},
                      {Text::tr("Both"), Meaning::Host, series->batch}},
                     theme);
        addTimeChart(charts, InputStage::GetNext, Text::tr("Get next by batch"), Text::tr("Batch"),
                     {{Text::tr("Wait"), Meaning::Input, series->getNext}}, theme);
    } else if (const auto trace = rank.result<StepTrace>();
               trace && !trace->reported && trace->steps.size() > 1) {
        addTimeChart(charts, InputStage::Processing, Text::tr("Input by step"), Text::tr("Step"),
                     {{Text::tr("Data loader"), Meaning::Input, stepValues(*trace, &TracedStep::loading)},
                      {Text::tr("Copies"), Meaning::Copy, stepValues(*trace, &TracedStep::copying)}},
                     theme);
        if (!charts.empty())
            addTimeChart(charts, InputStage::Training, Text::tr("Step interval by step"), Text::tr("Step"),
                         {{Text::tr("Wait"), Meaning::Input, stepValues(*trace, &TracedStep::interval)}},
                         theme);
    }
    return charts;
}

TitledLines queueChart(const Rank& rank, const Pipeline& pipeline, const PipelineOperator& op,
                       const Theme& theme)
{
    const auto named = [](const PipelineOperator& each) {
        return Text::tr("%1, %Ln workers", nullptr, int(each.workers)).arg(toQString(each.title()));
    };
    TitledLines chart{{}, Text::tr("Output queue of %1").arg(toQString(op.title()))};
    const auto depths = rank.result<PipelineDepths>();
    if (!depths || !depths->byOperator.contains(op.id)) {
        chart.subtitle = op.hasQueue ? Text::tr("Its samples were not recorded.")
                                     : Text::tr("This operator has no queue of its own.");
        return chart;
    }
    const PipelineOperator* consumer = op.parent ? pipeline.find(*op.parent) : nullptr;
    while (consumer && !consumer->hasQueue && consumer->parent)
        consumer = pipeline.find(*consumer->parent);
    chart.subtitle = joined({depthText(op.meanDepth, op.capacity),
                             consumer ? named(op) + QStringLiteral(" → ") + named(*consumer) : named(op)});
    const std::optional<double> interval = pipeline.samplingInterval;
    std::vector<QPointF> points;
    for (const std::int64_t depth : depths->byOperator.at(op.id))
        points.emplace_back(double(points.size()) * (interval ? *interval * 1e6 : 1), double(depth));
    chart.lines =
        depthLines({Text::tr("Depth"), theme.fill(Meaning::Input), thinPoints(std::move(points), kBuckets)},
                   op.capacity, interval ? Quantity::Nanoseconds : Quantity::Integer,
                   interval ? Text::tr("Time") : Text::tr("Sample"));
    return chart;
}

Bars usageBars(const Pipeline& pipeline, const Theme& theme)
{
    Bars bars{.series = {{Text::tr("In use"), theme.fill(Meaning::Input)},
                         {Text::tr("Free"), theme.fill(Meaning::Idle)}},
              .quantity = Quantity::Percent};
    for (const PipelineOperator& op : std::views::reverse(pipeline.operators)) {
        if (op.usagePercent) {
            bars.categories << toQString(op.title());
            bars.series[0].values.push_back(*op.usagePercent);
            bars.series[1].values.push_back(std::max(0.0, 100 - *op.usagePercent));
        }
    }
    return bars;
}

CpuCharts cpuCharts(const Rank& rank, const PipelineOperator* op, std::optional<BatchRange> range,
                    const Theme& theme)
{
    const auto use = rank.result<CpuUse>();
    if (!use)
        return {};
    CpuCharts result;
    SampleRange samples{0, use->sampleCount()};
    if (const auto series = rank.result<QueueSeries>()) {
        const BatchRange batches = range.value_or(BatchRange{0, series->hostDepth.size()});
        if (const auto within = samplesOfBatches(*use, series->hostDepth, batches.first, batches.last)) {
            samples = *within;
            result.batches = series->hostDepth.size();
        }
    }
    const CpuPlotter plotter(*use, samples, theme);
    result.summary = Text::tr("Cores: %1 · runnable processes: %2 · context switches: %3 · samples: %4")
                         .arg(use->cores ? QString::number(*use->cores) : QStringLiteral("–"),
                              plotter.meanText(use->runnable), plotter.meanText(use->contextSwitches),
                              formatCount(samples.end - samples.begin));
    auto& charts = result.charts;
    charts.push_back(plotter.chart(QStringLiteral("host-cpu-chart"), Text::tr("Host"), use->host));
    plotter.add(charts.back(), Text::tr("I/O"), use->io);
    plotter.add(charts.back(), Text::tr("Idle"), use->idle);
    charts.push_back(plotter.chart(QStringLiteral("process-cpu-chart"), Text::tr("Process"), use->process));
    CpuUse::Split all;
    for (const auto& [id, split] : use->operators) {
        addAligned(all.user, split.user);
        addAligned(all.system, split.system);
    }
    charts.push_back(plotter.chart(QStringLiteral("operators-cpu-chart"), Text::tr("All operators"), all));
    if (op && use->operators.contains(op->id))
        charts.push_back(
            plotter.chart(QStringLiteral("operator-cpu-chart"),
                          Text::tr("%1, %Ln workers", nullptr, int(op->workers)).arg(toQString(op->title())),
                          use->operators.at(op->id)));
    std::erase_if(charts, [](const TitledLines& chart) { return chart.lines.series.empty(); });
    return result;
}

} // namespace stepscope

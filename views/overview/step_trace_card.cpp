#include "model/core/quantities.h"
#include "views/charts/chart_grid.h"
#include "views/look/state_panel.h"
#include "views/look/widgets.h"
#include "views/overview/card.h"
#include "views/overview/step_diagram.h"
#include "views/shell/image_export.h"
#include "views/tables/report_table.h"

#include <QAbstractButton>
#include <QBoxLayout>
#include <QLabel>
#include <QPainter>

#include <cmath>

namespace stepscope {
namespace {

class StepTraceCard final : public Card {
    Q_DECLARE_TR_FUNCTIONS(StepTraceCard)

public:
    StepTraceCard(Workbench& bench, Page& page, QWidget* content)
        : Card(bench, tr("Step trace"), content,
               {ProfilePart::StepTrace, tr("No step trace was recorded."), Topic::RecordOperators}),
          m_column(new QVBoxLayout(content)), m_diagram(new StepDiagram)
    {
        setObjectName(QStringLiteral("step-trace-card"));
        m_column->setContentsMargins(0, 0, 0, 0);
        m_column->setSpacing(16);
        m_column->addWidget(m_diagram);
        m_averageLink = addLink(tr("Show average"), [&bench] { bench.setStep({}); });
        addDataLink(tr("Export image"), [this] { exportPicture(); });
        m_detailsLink = addDataLink(tr("Details"), [this] { toggleDetails(); });
        addDataExport(page, tr("Step trace as SVG or PNG…"), [this] { exportPicture(); });
    }

private:
    struct Shown {
        StepPicture picture; ///< Empty if the step is not in the trace.
        QString subtitle;
        QString figures;
        QString boundaries;
        std::vector<TitledLines> charts;
    };

    static QString explanation()
    {
        return tr(
            "A step runs from the end of the previous one and has three parts.\n"
            "The interval is spent waiting for input. If it is long, look at the data pipeline.\n"
            "Forward and backward are the network's computation. If they are long, look at the operators or the timeline.\n"
            "The tail is gradient aggregation and the parameter update. If it is long, look at all-reduce.");
    }

    static QString figuresText(const AverageStep& average)
    {
        const TracedStep& times = average.figures.times;
        QStringList lines{tr("Average step time: %1").arg(formatDuration(times.total)),
                          tr("Steps: %1").arg(formatCount(average.steps))};
        for (const StepPart part : partsOf(average.figures))
            lines << tr("%1: %2").arg(partTitle(part),
                                      formatShare(double(timeOf(times, part)), double(times.total)));
        return lines.join(u'\n');
    }

    static QString subtitleOf(const AverageStep& average, std::optional<StepNumber> step, Nanos total)
    {
        if (step)
            return tr("step %1 · %2").arg(*step).arg(formatDuration(total));
        if (average.steps == 1)
            return tr("the only step · %1").arg(formatDuration(total));
        return tr("average of %Ln counted steps · %1", nullptr, int(average.averaged))
            .arg(formatDuration(total));
    }

    static QString boundariesText(const BoundaryOperators& boundaries)
    {
        QStringList lines;
        if (!boundaries.forwardStart.empty())
            lines << tr("Forward starts at %1").arg(toQString(boundaries.forwardStart));
        if (!boundaries.backwardEnd.empty())
            lines << tr("Backward ends at %1").arg(toQString(boundaries.backwardEnd));
        return lines.join(u'\n');
    }

    static TitledLines chartOf(StepPart part, const StepTrace& trace, const AverageStep& average,
                               const Theme& theme)
    {
        std::vector<QPointF> points;
        for (const TracedStep& step : trace.steps) {
            if (const Nanos time = timeOf(step, part); time != kNoTime)
                points.emplace_back(double(step.number), double(time));
        }
        const TracedStep& times = average.figures.times;
        const Nanos mean = timeOf(times, part);
        return {QStringLiteral("phase-chart"),
                partTitle(part),
                tr("mean %1 · %2 · %Ln steps", nullptr, int(average.steps))
                    .arg(formatDuration(mean), formatShare(double(mean), double(times.total))),
                {.series = {{partTitle(part), colorOf(part, theme), thinPoints(std::move(points), 300)}},
                 .xName = tr("Step")}};
    }

    static Shown read(const Rank& rank, const AverageStep& average, std::optional<StepNumber> step,
                      bool withCharts, const Theme& theme)
    {
        const auto trace = step || withCharts ? rank.result<StepTrace>() : nullptr;
        const std::optional<StepFigures> figures = step ? trace->figuresOf(*step) : average.figures;
        Shown shown{.figures = figuresText(average)};
        if (!figures) {
            shown.subtitle = tr("Its steps run from %1 to %2. A step that launched no work is left out.")
                                 .arg(trace->steps.front().number)
                                 .arg(trace->steps.back().number);
            return shown;
        }
        shown.picture = pictureOf(*figures);
        shown.subtitle = subtitleOf(average, step, figures->times.total);
        shown.boundaries = boundariesText(figures->boundaries);
        if (!withCharts || average.steps == 1)
            return shown;
        for (const StepPart part : partsOf(average.figures)) {
            shown.charts.push_back(chartOf(part, *trace, average, theme));
            if (step)
                shown.charts.back().lines.markers.push_back({double(*step), tr("Step %1").arg(*step)});
        }
        return shown;
    }

    Read reader() override
    {
        return [this, step = bench().step(), withCharts = m_detailsOpen,
                theme = &Theme::current()](const Rank& rank, const std::stop_token&) -> Show {
            const auto average = rank.result<AverageStep>();
            if (!average || average->figures.times.total <= 0)
                return {};
            return [this, shown = read(rank, *average, step, withCharts, *theme)]() mutable {
                show(std::move(shown));
            };
        };
    }

    void show(Shown shown)
    {
        m_averageLink->setVisible(bench().step().has_value());
        setExplanation(explanation() + QStringLiteral("\n\n") + shown.figures);
        if (shown.picture.total <= 0) {
            setSubtitle({});
            m_diagram->setPicture({});
            return panel()->showNotRecorded(tr("This step is not in the step trace."), shown.subtitle);
        }
        m_caption = tr("Step trace of rank %1: %2").arg(bench().rank()).arg(shown.subtitle);
        setSubtitle(shown.subtitle);
        m_diagram->setPicture(std::move(shown.picture));
        if (!m_detailsOpen)
            return;
        m_boundaries->setText(shown.boundaries);
        m_boundaries->setVisible(!shown.boundaries.isEmpty());
        m_charts->setCharts(std::move(shown.charts));
        m_table->loadReport("step-trace", {.ranks = {bench().rank()}});
    }

    void clear() override
    {
        setSubtitle({});
        setExplanation(explanation());
        m_averageLink->hide();
    }

    void toggleDetails()
    {
        if (!m_details)
            makeDetails();
        m_detailsOpen = !m_detailsOpen;
        m_details->setVisible(m_detailsOpen);
        m_detailsLink->setText(m_detailsOpen ? tr("Hide details") : tr("Details"));
        reload();
    }

    void makeDetails()
    {
        m_details = new QWidget;
        m_boundaries = makeLabel({}, TextStyle::Muted);
        m_boundaries->setWordWrap(true);
        m_charts = new ChartGrid(3);
        m_charts->clickedAt = [this](double x) {
            const RankEntry* entry = bench().rankEntry();
            if (entry && entry->rank && entry->rank->summary().findStep(std::llround(x)))
                bench().setStep(std::llround(x));
        };
        m_table = new ReportTable(bench(), {.name = QStringLiteral("step-trace"),
                                            .title = tr("Step trace"),
                                            .hidden = {"rank"},
                                            .barKey = "total_us",
                                            .fitRows = 8});
        auto* column = new QVBoxLayout(m_details);
        column->setContentsMargins(0, 0, 0, 0);
        column->setSpacing(16);
        column->addWidget(m_boundaries);
        column->addWidget(m_charts);
        column->addWidget(m_table);
        m_column->addWidget(m_details);
    }

    void exportPicture()
    {
        constexpr int margin = 16;
        const int captionHeight = Theme::rowHeight() + 8;
        exportImage(
            bench(), QStringLiteral("step-trace.svg"),
            m_diagram->size() + QSize(2 * margin, 2 * margin + captionHeight), [&](QPainter& painter) {
                painter.translate(margin, margin);
                painter.setFont(Theme::font(TextStyle::Strong));
                painter.setPen(Theme::current().text);
                painter.drawText(QRect(0, 0, m_diagram->width(), captionHeight), Qt::AlignTop, m_caption);
                painter.translate(0, captionHeight);
                m_diagram->paintPicture(painter);
            });
    }

    QVBoxLayout* m_column;
    StepDiagram* m_diagram;
    QAbstractButton* m_averageLink;
    QAbstractButton* m_detailsLink;
    QString m_caption;
    bool m_detailsOpen = false;
    QWidget* m_details = nullptr; ///< Made when first opened, like the three below.
    QLabel* m_boundaries = nullptr;
    ChartGrid* m_charts = nullptr;
    ReportTable* m_table = nullptr;
};

} // namespace

Card* makeStepTraceCard(Workbench& bench, Page& page)
{
    return new StepTraceCard(bench, page, new QWidget);
}

} // namespace stepscope

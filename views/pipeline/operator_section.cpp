#include "views/pipeline/operator_section.h"

#include "views/pipeline/pipeline_charts.h"
#include "views/pipeline/tree_diagram.h"

#include <QBoxLayout>
#include <QGuiApplication>

#include <algorithm>

namespace stepscope {

OperatorSection::OperatorSection()
    : Section(tr("Operators")), m_tree(new TreeDiagram), m_depth(new Chart(tr("Queue depth over time"))),
      m_depthSection(new Section({}, m_depth)), m_usage(new Chart(tr("Queue use")))
{
    setSubtitle(tr("with the use of each output queue"));
    setExplanation(tr(
        "Data flows from the sources to the consumer. A full queue before an operator and an empty one after it mark that operator as slow. Point at a marked operator for its numbers, and click a queue for its depth over time."));
    m_depth->setObjectName(QStringLiteral("queue-depth-chart"));
    m_usage->setObjectName(QStringLiteral("queue-usage-chart"));
    auto* usageSection = new Section(tr("Queue use"), m_usage);
    usageSection->setRemark(tr("mean depth as a share of the capacity, from the source on"));

    auto* charts = new QWidget;
    auto* row = new QHBoxLayout(charts);
    row->setContentsMargins(0, 12, 0, 0);
    row->setSpacing(32);
    for (const auto& [section, chart] :
         {std::pair(m_depthSection, m_depth), std::pair(usageSection, m_usage)}) {
        chart->setFixedHeight(7 * Theme::rowHeight());
        section->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        row->addWidget(section, 1, Qt::AlignTop);
    }
    addBody(m_tree->frame(), 0);
    addBody(charts, 0);

    m_tree->chosen = [this](std::size_t hotspot) {
        const PipelineOperator& op = *m_pipeline->find(m_tree->operatorAt(hotspot));
        m_choice = toQString(op.title());
        showOperator(op);
        // Under a tall tree the chart may be out of sight.
        if (QGuiApplication::mouseButtons() != Qt::NoButton && m_tree->isQueue(hotspot))
            scrollIntoView(*m_depthSection);
    };
    connect(m_usage, &Chart::clicked, this, [this](int bar) { choose(m_usageTitles.value(bar)); });
}

void OperatorSection::setPipeline(std::shared_ptr<const Rank> rank, std::shared_ptr<const Pipeline> pipeline,
                                  const std::vector<Bottleneck>& bottlenecks)
{
    m_rank = std::move(rank);
    m_pipeline = std::move(pipeline);
    m_tree->setPipeline(m_pipeline, bottlenecks);
    setVisible(m_pipeline != nullptr);
    if (!m_pipeline) {
        m_jobs.cancel();
        return chosen({});
    }
    Bars bars = usageBars(*m_pipeline, Theme::current());
    m_usageTitles = bars.categories;
    m_usage->setBars(std::move(bars));

    const PipelineOperator* op = find(m_choice);
    if (const auto verdict = std::ranges::find(bottlenecks, true, &Bottleneck::verdict);
        !op && verdict != bottlenecks.end())
        op = m_pipeline->find(verdict->op);
    if (!op)
        op = m_usageTitles.isEmpty() ? m_pipeline->find(0) : find(m_usageTitles.back());
    m_tree->selectOperator(op->id);
    showOperator(*op);
}

const PipelineOperator* OperatorSection::find(const QString& title) const
{
    if (!m_pipeline)
        return nullptr;
    const auto found =
        std::ranges::find(m_pipeline->operators, title.toStdString(), &PipelineOperator::title);
    return found == m_pipeline->operators.end() ? nullptr : &*found;
}

void OperatorSection::choose(const QString& title)
{
    m_choice = title;
    if (const PipelineOperator* op = find(title)) {
        m_tree->selectOperator(op->id);
        showOperator(*op);
    }
}

void OperatorSection::showOperator(const PipelineOperator& op)
{
    const auto bar = int(m_usageTitles.indexOf(toQString(op.title())));
    m_usage->setSelected(bar < 0 ? std::nullopt : std::optional(bar));
    m_jobs.run([rank = m_rank, pipeline = m_pipeline, op, theme = &Theme::current()](
                   const std::stop_token&) { return queueChart(*rank, *pipeline, op, *theme); },
               [this](TitledLines chart) {
                   m_depthSection->setTitle(chart.title);
                   m_depthSection->setRemark(chart.subtitle);
                   m_depth->setVisible(!chart.lines.series.empty());
                   m_depth->setLines(std::move(chart.lines));
               });
    chosen(op);
}

} // namespace stepscope

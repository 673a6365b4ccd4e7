#include "views/pipeline/cpu_section.h"

#include "views/look/widgets.h"
#include "views/pipeline/pipeline_charts.h"

#include <QBoxLayout>
#include <QLabel>
#include <QSpinBox>

namespace stepscope {

CpuSection::CpuSection()
    : Section(tr("CPU use")), m_charts(new ChartGrid(2)), m_filter(new QWidget), m_first(new QSpinBox),
      m_last(new QSpinBox)
{
    setExplanation(tr(
        "For the host, 100% is the whole machine. For operators it is one core, summed over their workers. Click an operator in the tree to chart it."));
    auto* row = new QHBoxLayout(m_filter);
    row->setContentsMargins(0, 0, 0, 0);
    m_first->setObjectName(QStringLiteral("first-batch"));
    m_last->setObjectName(QStringLiteral("last-batch"));
    for (const auto& [title, box] :
         {std::pair(tr("First batch"), m_first), std::pair(tr("Last batch"), m_last)}) {
        row->addWidget(makeLabel(title, TextStyle::Muted));
        row->addWidget(box);
        box->setAccessibleName(title);
        box->setKeyboardTracking(false);
        connect(box, &QSpinBox::valueChanged, this, [this] {
            m_isFiltered = true;
            m_last->setMinimum(m_first->value());
            load();
        });
    }
    addControl(m_filter);
    addBody(m_charts);
    hide();
}

void CpuSection::setSubject(std::shared_ptr<const Rank> rank, std::optional<PipelineOperator> op)
{
    m_isFiltered = m_isFiltered && rank == m_rank;
    m_rank = std::move(rank);
    m_op = std::move(op);
    load();
}

void CpuSection::setBatches(int batches)
{
    const QSignalBlocker first(m_first);
    const QSignalBlocker last(m_last);
    m_first->setRange(0, batches);
    m_last->setRange(0, batches);
    m_first->setValue(0);
    m_last->setValue(batches);
    m_filter->setEnabled(batches > 0);
    m_filter->setToolTip(plainToolTip(batches > 0
                                          ? tr("Batches count from 1. Batch 0 is the time before the first.")
                                          : tr("The queue file has no timestamps to filter by.")));
}

void CpuSection::load()
{
    const auto range =
        m_isFiltered ? std::optional(BatchRange{std::size_t(m_first->value()), std::size_t(m_last->value())})
                     : std::nullopt;
    m_jobs.run([rank = m_rank, op = m_op, range, theme = &Theme::current()](
                   const std::stop_token&) { return cpuCharts(*rank, op ? &*op : nullptr, range, *theme); },
               [this](CpuCharts result) {
                   setVisible(!result.summary.isEmpty());
                   setRemark(result.summary);
                   m_charts->setCharts(std::move(result.charts));
                   if (!m_isFiltered)
                       setBatches(int(result.batches));
               });
}

} // namespace stepscope

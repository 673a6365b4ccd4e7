#include "views/operators/calls_panel.h"

#include "model/rank/operators/operator_calls.h"
#include "views/charts/chart.h"
#include "views/look/theme.h"
#include "views/shell/job_runner.h"
#include "views/shell/scope_watch.h"
#include "views/tables/report_table.h"

#include <QBoxLayout>
#include <QCoreApplication>

namespace stepscope {
namespace {

constexpr int kRowsShown = 9;

class CallsPanel final : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(CallsPanel)

public:
    CallsPanel(Workbench& bench, Grouping grouping, OperatorKey key)
        : m_bench(bench), m_grouping(grouping), m_key(std::move(key)),
          m_chart(new Chart(tr("Calls by duration"))),
          m_table(new ReportTable(bench, {.name = QStringLiteral("calls"),
                                          .title = tr("Calls"),
                                          .barKey = "duration_us",
                                          .nested = true,
                                          .emptyText = tr("The profile has no single calls of this row.")}))
    {
        m_chart->setObjectName(QStringLiteral("histogram"));
        auto* line = new QHBoxLayout(this);
        line->setContentsMargins({});
        line->setSpacing(16);
        line->addWidget(m_table, 2);
        line->addWidget(m_chart, 1);
        setFixedHeight(kRowsShown * Theme::rowHeight());
        connect(&bench, &Workbench::changed, this, [this] { load(); });
        load();
    }

    QSize sizeHint() const override { return {0, kRowsShown * Theme::rowHeight()}; }

private:
    void load()
    {
        const RankEntry* entry = m_bench.rankEntry();
        if (!m_scope.hasChanged(m_bench) || !entry || !entry->rank)
            return;
        m_jobs.run([entry = *entry, query = OperatorQuery{m_bench.step(), m_grouping},
                    key = m_key](const std::stop_token& stop) { return callsOf(entry, query, key, stop); },
                   [this](OperatorCalls calls) {
                       m_table->setTable(std::move(calls.table));
                       m_bins = std::move(calls.bins);
                       showHistogram();
                   });
    }

    void showHistogram()
    {
        m_chart->setVisible(!m_bins.counts.empty());
        const Meaning meaning = Theme::meaningOf(m_key.role, m_key.phase).value_or(Meaning::Host);
        if (!m_bins.counts.empty())
            m_chart->setHistogram({m_bins.edges, m_bins.counts, Theme::current().fill(meaning)});
    }

    void changeEvent(QEvent* event) override
    {
        if (event->type() == QEvent::PaletteChange && !m_bins.counts.empty())
            showHistogram();
    }

    Workbench& m_bench;
    Grouping m_grouping;
    OperatorKey m_key;
    Chart* m_chart;
    ReportTable* m_table;
    DurationBins m_bins;
    ScopeWatch m_scope;
    JobRunner m_jobs{this};
};

} // namespace

QWidget* makeCallsPanel(Workbench& bench, Grouping grouping, const OperatorKey& key)
{
    return new CallsPanel(bench, grouping, key);
}

} // namespace stepscope

#include "views/memory/rank_peaks.h"

#include "model/rank/memory/memory.h"
#include "views/charts/chart.h"
#include "views/look/theme.h"
#include "views/shell/workbench.h"
#include "views/tables/report_table.h"

#include <algorithm>

namespace stepscope {
namespace {

constexpr std::size_t kMostBars = 64;

} // namespace

RankPeaks::RankPeaks(Workbench& bench)
    : Section(tr("Peak per rank")), m_bench(bench), m_chart(new Chart(tr("Peak per rank"))),
      m_legend(m_chart->makeLegend()), m_table(new ReportTable(bench, {.name = QStringLiteral("memory"),
                                                                       .title = tr("Peak per rank"),
                                                                       .hidden = {"allocations", "releases"},
                                                                       .sortKey = "peak_allocated_bytes",
                                                                       .fitRows = 8}))
{
    m_chart->setObjectName(QStringLiteral("memory-peaks"));
    m_chart->setFixedHeight(Theme::rowHeight() * 7);
    addControl(m_legend);
    addBody(m_chart);
    addBody(m_table);
    hide();
    connect(m_table, &ReportTable::loaded, this, [this] { drawBars(); });
    connect(m_chart, &Chart::clicked, this, [this](int index) { m_bench.setRank(m_ranks[index]); });
}

void RankPeaks::load()
{
    m_table->loadReport("memory", {.step = m_bench.step()});
}

void RankPeaks::markRank()
{
    const auto bar = std::ranges::find(m_ranks, m_bench.rank());
    m_chart->setSelected(bar == m_ranks.end() ? std::nullopt : std::optional(int(bar - m_ranks.begin())));
}

void RankPeaks::drawBars()
{
    std::vector<RankPeak> peaks =
        m_table->table() ? peaksByRank(*m_bench.run(), m_bench.step()) : std::vector<RankPeak>();
    setVisible(!peaks.empty());
    m_chart->setVisible(peaks.size() > 1);
    m_legend->setVisible(peaks.size() > 1);
    setSubtitle(tr("%Ln ranks", nullptr, int(peaks.size())));
    if (peaks.size() > kMostBars) {
        setSubtitle(tr("the %1 fullest of %Ln ranks", nullptr, int(peaks.size())).arg(kMostBars));
        std::ranges::stable_sort(peaks, std::greater(), &RankPeak::allocated);
        peaks.resize(kMostBars);
    }
    const Theme& theme = Theme::current();
    Bars bars{.series = {{tr("Allocated"), theme.fill(Meaning::Compute)},
                         {tr("Reserved beyond that"), theme.fill(Meaning::Copy)}},
              .quantity = Quantity::Bytes};
    m_ranks.clear();
    for (const RankPeak& peak : peaks) {
        m_ranks.push_back(peak.rank);
        bars.categories.append(QString::number(peak.rank));
        bars.series[0].values.push_back(double(peak.allocated));
        bars.series[1].values.push_back(double(std::max<std::int64_t>(0, peak.reserved - peak.allocated)));
    }
    if (std::ranges::all_of(peaks, [](const RankPeak& peak) { return peak.reserved == 0; }))
        bars.series.pop_back();
    bars.heading = [labels = bars.categories](int index) { return tr("Rank %1").arg(labels[index]); };
    m_chart->setBars(std::move(bars));
    markRank();
}

} // namespace stepscope

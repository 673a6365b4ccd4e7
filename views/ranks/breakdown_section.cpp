#include "views/ranks/breakdown_section.h"

#include "model/reports/quantities.h"
#include "views/common/chart.h"
#include "views/common/state_panel.h"
#include "views/common/theme.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace stepscope {
namespace {

constexpr std::size_t kMostBars = 64;

/// The sum over the steps in scope that have a breakdown.
struct StepTotals {
    Breakdown sum;
    int steps = 0;
    bool reported = false;
    Nanos launchedComputing = 0;
    Nanos shifted = 0; ///< How far each step's launched computing is from that in its window.

    double mean(Nanos total) const { return steps == 0 ? 0 : double(total) / steps; }
};

StepTotals totalsOf(const RankEntry& entry, const Scope& scope)
{
    StepTotals totals;
    if (!entry.rank)
        return totals;
    for (const Step& step : entry.rank->summary().steps) {
        if (!step.breakdown || !scope.hasStep(step.number))
            continue;
        totals.sum += *step.breakdown;
        ++totals.steps;
        totals.reported |= step.reported;
        const Nanos launched = step.launched ? step.launched->computing : 0;
        totals.launchedComputing += launched;
        totals.shifted += std::abs(launched - step.breakdown->computing);
    }
    return totals;
}

/// In that order, and of many the page of bars that holds `selected`.
std::vector<const RankEntry*> entriesToDraw(const Run& run, const std::vector<int>& order, int selected)
{
    std::map<int, std::size_t> positions;
    for (const int rank : order)
        positions.emplace(rank, positions.size());
    std::vector<const RankEntry*> entries;
    entries.reserve(run.ranks.size());
    for (const RankEntry& entry : run.ranks) {
        positions.emplace(entry.number, positions.size());
        entries.push_back(&entry);
    }
    std::ranges::sort(entries, {}, [&](const RankEntry* entry) { return positions[entry->number]; });
    const auto position =
        std::size_t(std::ranges::find(entries, selected, &RankEntry::number) - entries.begin());
    const std::size_t count = std::min(kMostBars, entries.size());
    const std::size_t first = std::min(position / kMostBars * kMostBars, entries.size() - count);
    return {entries.begin() + first, entries.begin() + first + count};
}

} // namespace

BreakdownSection::BreakdownSection(Workbench& bench)
    : Section(tr("Where the step goes")), m_bench(bench), m_chart(new Chart(tr("Step time of each rank"))),
      m_states(new StatePanel(m_chart))
{
    setExplanation(
        tr("Computing, communication with no computing beside it, and free time add up to the step. "
           "Click a bar to see its rank below."));
    m_chart->setObjectName("breakdown");
    m_chart->setFixedHeight(8 * Theme::rowHeight() + 12);
    addBody(m_states);
    addControl(m_chart->makeLegend());
    connect(m_chart, &Chart::clicked, this, [this](int bar) { m_bench.setRank(m_ranks[std::size_t(bar)]); });
}

void BreakdownSection::refresh(Changes changes)
{
    showSelection();
    if (changes.testAnyFlags(Change::Run | Change::Step | Change::Theme) ||
        std::ranges::count(m_ranks, m_bench.rank()) == 0)
        draw();
}

void BreakdownSection::setOrder(std::vector<int> ranks)
{
    if (std::exchange(m_order, std::move(ranks)) != m_order)
        draw();
}

void BreakdownSection::draw()
{
    const RunPtr run = m_bench.run();
    const Scope scope = m_bench.scope();
    const std::vector<const RankEntry*> entries = entriesToDraw(*run, m_order, m_bench.rank());
    m_jobs.run(
        [run, entries, scope](const std::stop_token&) {
            std::vector<StepTotals> all;
            all.reserve(entries.size());
            for (const RankEntry* entry : entries)
                all.push_back(totalsOf(*entry, scope));
            return all;
        },
        [this, run, entries, scope](const std::vector<StepTotals>& all) {
            const Theme& theme = Theme::current();
            Bars bars{.series = {{tr("Computing"), theme.fill(Meaning::Compute)},
                                 {tr("Communication, not overlapped"), theme.fill(Meaning::Communication)},
                                 {tr("Free"), Theme::mix(theme.fill(Meaning::Idle), theme.muted, 0.08)}}};
            m_ranks.clear();
            for (std::size_t i = 0; i < all.size(); ++i) {
                m_ranks.push_back(entries[i]->number);
                bars.categories << QString::number(m_ranks.back());
                bars.series[0].values.push_back(all[i].mean(all[i].sum.computing));
                bars.series[1].values.push_back(all[i].mean(all[i].sum.notOverlapped));
                bars.series[2].values.push_back(all[i].mean(all[i].sum.free));
            }
            bars.heading = [ranks = m_ranks, all](int bar) {
                return (all[std::size_t(bar)].steps > 0 ? tr("Rank %1")
                                                        : tr("Rank %1 has no figures for this"))
                    .arg(ranks[std::size_t(bar)]);
            };
            const int steps = std::ranges::max(all, {}, &StepTotals::steps).steps;
            m_chart->setBars(steps > 0 ? std::move(bars) : Bars());
            showSelection();

            const int count = int(all.size());
            if (all.size() < run->ranks.size())
                setSubtitle(
                    tr("%1 of %Ln ranks, in the order of the map below", nullptr, int(run->ranks.size()))
                        .arg(count));
            else if (scope.step)
                setSubtitle(tr("%Ln ranks, step %1", nullptr, count).arg(*scope.step));
            else
                setSubtitle(steps > 1 ? tr("%Ln ranks, average per step", nullptr, count)
                                      : tr("%Ln ranks", nullptr, count));
            if (steps > 0)
                m_states->showContent();
            else if (std::ranges::any_of(run->ranks, &RankEntry::isPending))
                m_states->showLoading(tr("Each rank appears here as soon as it is imported."));
            else if (std::ranges::none_of(run->ranks,
                                          [](const RankEntry& entry) { return entry.rank != nullptr; }))
                m_states->showIfUnavailable(m_bench.rankEntry());
            else
                m_states->showNotRecorded(
                    tr("There are no kernels or operators to split the time by."),
                    tr("Record the device too: ProfilerActivity.CUDA or NPU in PyTorch, "
                       "ProfilerActivity.NPU in MindSpore."));
        });
}

void BreakdownSection::showSelection()
{
    const auto bar = std::ranges::find(m_ranks, m_bench.rank());
    m_chart->setSelected(bar == m_ranks.end() ? std::nullopt : std::optional(int(bar - m_ranks.begin())));
    setRemark(caveat());
}

QString BreakdownSection::caveat() const
{
    const RankEntry& entry = *m_bench.rankEntry();
    const StepTotals totals = totalsOf(entry, m_bench.scope());
    if (totals.steps == 0)
        return {};
    if (totals.reported)
        return tr("Rank %1 has no kernels, so its figures are those that the profiler reported.")
            .arg(entry.number);
    if (entry.rank->summary().basis == KernelBasis::Host)
        return tr("Rank %1 has no device work, so its host operators stand in as kernels.").arg(entry.number);
    constexpr Nanos kNoticeable = 50; // One part in this many.
    if (totals.shifted <= std::max(totals.sum.computing, totals.launchedComputing) / kNoticeable)
        return {};
    const auto perStep = [&](Nanos total) { return formatDuration(std::llround(totals.mean(total))); };
    return tr("On rank %1 the device lags the host. The bar shows the %2 of computing that ran during a step; "
              "the tables below list the kernels that it launched, which computed for %3.")
        .arg(QString::number(entry.number), perStep(totals.sum.computing), perStep(totals.launchedComputing));
}

} // namespace stepscope

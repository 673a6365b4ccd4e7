#include "views/ranks/breakdown_section.h"

#include "model/core/quantities.h"
#include "model/rank/steps/step_times.h"
#include "views/charts/chart.h"
#include "views/look/state_panel.h"
#include "views/look/theme.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace stepscope {
namespace {

constexpr std::size_t kMostBars = 64;

MeanStep meanOf(const RankEntry& entry, const Scope& scope)
{
    const MeanStep mean = entry.rank ? meanStepOf(entry.rank->summary(), scope.step) : MeanStep();
    return mean.parts ? mean : MeanStep{.parts = Breakdown()};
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
        tr("Computing, communication with no computing beside it, and idle time add up to the step. "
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
        !std::ranges::contains(m_ranks, m_bench.rank()))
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
            std::vector<MeanStep> all;
            all.reserve(entries.size());
            for (const RankEntry* entry : entries)
                all.push_back(meanOf(*entry, scope));
            return all;
        },
        [this, run, entries, scope](const std::vector<MeanStep>& all) {
            const Theme& theme = Theme::current();
            Bars bars{.series = {{tr("Computing"), theme.fill(Meaning::Compute)},
                                 {tr("Communication, not overlapped"), theme.fill(Meaning::Communication)},
                                 {tr("Idle"), Theme::mix(theme.fill(Meaning::Idle), theme.muted, 0.08)}}};
            m_ranks.clear();
            for (std::size_t i = 0; i < all.size(); ++i) {
                m_ranks.push_back(entries[i]->number);
                bars.categories << QString::number(m_ranks.back());
                bars.series[0].values.push_back(double(all[i].parts->computing));
                bars.series[1].values.push_back(double(all[i].parts->notOverlapped));
                bars.series[2].values.push_back(double(all[i].idle()));
            }
            bars.heading = [ranks = m_ranks, all](int bar) {
                return (all[std::size_t(bar)].steps > 0 ? tr("Rank %1")
                                                        : tr("Rank %1 has no figures for this"))
                    .arg(ranks[std::size_t(bar)]);
            };
            const Nanos steps = std::ranges::max(all, {}, &MeanStep::steps).steps;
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
                m_states->showNotRecorded(tr("There are no kernels or operators to split the time by."),
                                          m_bench.advice(Topic::RecordDevice));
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
    const MeanStep mean = meanOf(entry, m_bench.scope());
    if (mean.steps == 0)
        return {};
    if (entry.rank->summary().basis == KernelBasis::None)
        return tr("Rank %1 has no kernels, so its figures are those that the profiler reported.")
            .arg(entry.number);
    if (entry.rank->summary().basis == KernelBasis::Host)
        return tr("Rank %1 has no device work, so its host operators stand in as kernels.").arg(entry.number);
    if (const auto launched = laggingComputing(entry.rank->summary(), m_bench.step()))
        return tr("On rank %1 the device lags the host. The bar shows the %2 of computing that ran during a step; "
                  "the tables below list the kernels that it launched, which computed for %3.")
            .arg(QString::number(entry.number), formatDuration(mean.parts->computing),
                 formatDuration(*launched));
    if (mean.aroundKernels() <= mean.time / 1000)
        return {};
    return tr("Rank %1 is idle for %2: %3 is free time between kernels, and %4 lies before the first kernel or after the last.")
        .arg(QString::number(entry.number), formatDuration(mean.idle()), formatDuration(mean.parts->free),
             formatDuration(mean.aroundKernels()));
}

} // namespace stepscope

#include "views/memory/memory_page.h"

#include "model/core/quantities.h"
#include "model/rank/memory/memory.h"
#include "views/charts/chart.h"
#include "views/look/section.h"
#include "views/look/state_panel.h"
#include "views/look/theme.h"
#include "views/memory/allocator_map.h"
#include "views/memory/block_chart.h"
#include "views/memory/holder_section.h"
#include "views/memory/memory_lines.h"
#include "views/memory/rank_peaks.h"
#include "views/shell/job_runner.h"
#include "views/shell/page.h"
#include "views/tables/report_table.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QVBoxLayout>

#include <cmath>

namespace stepscope {
namespace {

class MemoryPage : public Page {
    Q_DECLARE_TR_FUNCTIONS(MemoryPage)
public:
    explicit MemoryPage(Workbench& bench) : Page(bench)
    {
        auto* content = new QWidget;
        auto* column = new QVBoxLayout(content);
        QVBoxLayout* outer = makeScrollingColumn();
        column->setContentsMargins({});
        column->setSpacing(outer->spacing());
        column->addWidget(makeCurves());
        column->addWidget(makeHolders());
        column->addWidget(makeAllocator());
        column->addWidget(makeAllocations());
        m_steps = new ReportTable(bench, {.name = QStringLiteral("memory-steps"),
                                          .title = tr("At the end of each step"),
                                          .hidden = {"rank", "device"},
                                          .fitRows = 8});
        m_stepSection = new Section(tr("At the end of each step"), m_steps);
        m_stepSection->setCollapsible();
        column->addWidget(m_stepSection);
        column->addWidget(makeComponents());
        column->addStretch();
        m_state = new StatePanel(content);
        m_peaks = new RankPeaks(bench);
        outer->addWidget(m_state);
        outer->addWidget(m_peaks);
        outer->addStretch();
    }

    /// A device's name, and on a second line perhaps a moment.
    void select(const QString& subject) override
    {
        if (subject.isEmpty())
            return;
        m_wantedDevice = subject.section(u'\n', 0, 0).toStdString();
        if (subject.contains(u'\n'))
            m_moment = subject.section(u'\n', 1).toLongLong();
        load();
    }

protected:
    void refresh(Changes changes) override
    {
        if (changes.testAnyFlags(Change::Run | Change::Step | Change::Theme))
            m_peaks->load();
        m_peaks->markRank();
        const RankEntry* entry = bench().rankEntry();
        const bool isOtherRank = !entry || !entry->rank || entry->rank != m_shown.rank;
        if (isOtherRank || changes.testAnyFlags(Change::Step))
            resetView();
        if (isOtherRank || changes.testAnyFlags(Change::Step | Change::Theme | Change::Baseline))
            load();
    }

private:
    Section* makeCurves()
    {
        m_chart = new Chart(tr("Memory over time"));
        m_chart->setObjectName(QStringLiteral("memory-curves"));
        m_chart->setFixedHeight(Theme::rowHeight() * 11);
        m_chart->setRangeDraggable(true);
        m_blockChart = new BlockChart;
        m_blockChart->setFixedHeight(m_chart->height());
        m_device = new QComboBox;
        m_device->setAccessibleName(tr("Device"));
        m_device->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        m_style = new QComboBox;
        m_style->setObjectName(QStringLiteral("memory-style"));
        m_style->setAccessibleName(tr("What the chart shows"));
        m_style->addItems({tr("Blocks"), tr("Levels")});
        m_curves = new Section(tr("Memory over time"), m_chart);
        m_curves->addBody(m_blockChart);
        m_curves->setExplanation(
            tr("Click a moment to list what holds it. Drag to zoom, or double-click a block."));
        m_levelLegend = m_chart->makeLegend();
        m_curves->addControl(m_levelLegend);
        m_curves->addControl(m_blockChart->legend());
        m_curves->addControl(m_style);
        m_curves->addControl(m_device);
        m_showAll = m_curves->addLink(tr("Show all"), [this] {
            m_blockChart->resetBytes();
            zoomTo({});
        });
        connect(m_style, &QComboBox::currentIndexChanged, this, &MemoryPage::load);
        connect(m_device, &QComboBox::activated, this, [this] {
            resetView();
            select(m_device->currentText());
        });
        connect(m_blockChart, &BlockChart::momentChosen, this, &MemoryPage::goTo);
        connect(m_blockChart, &BlockChart::zoomed, this,
                [this](Nanos begin, Nanos end) { zoomTo({{begin, end}}); });
        connect(m_chart, &Chart::clickedAt, this,
                [this](double x) { goTo(m_shown.origin + std::llround(x)); });
        connect(m_chart, &Chart::rangeDragged, this, [this](double from, double to) {
            const Nanos begin = m_shown.origin + std::llround(std::min(from, to));
            zoomTo({{begin, begin + std::max<Nanos>(1, std::llround(std::abs(to - from)))}});
        });
        return m_curves;
    }

    Section* makeHolders()
    {
        m_holders = new HolderSection(bench());
        m_showPeak = m_holders->addLink(tr("Go to the peak"), [this] { goTo({}); });
        m_showPlace = m_holders->addLink(tr("Show on the timeline"), [this] {
            if (const auto time = moment())
                bench().showPlace({bench().rank(), {*time, *time}});
        });
        return m_holders;
    }

    Section* makeAllocator()
    {
        m_map = new AllocatorMap;
        m_segments = new ReportTable(bench(), {.name = QStringLiteral("memory-segments"),
                                               .title = tr("Segments"),
                                               .hidden = {"rank", "device"},
                                               .sortKey = "largest_free_bytes",
                                               .fitRows = 5});
        m_allocator = new Section(tr("The allocator"), m_map);
        m_allocator->addBody(m_segments, 0);
        m_allocator->setExplanation(
            tr("Segments in order of address. Pale stretches are free, and the largest is outlined."));
        m_allocator->setCollapsible();
        return m_allocator;
    }

    Section* makeAllocations()
    {
        m_allocations =
            new ReportTable(bench(), {.name = QStringLiteral("memory-allocations"),
                                      .title = tr("Allocations"),
                                      .hidden = {"rank", "device"},
                                      .sortKey = "bytes",
                                      .fitRows = 8,
                                      .followsFind = true,
                                      .emptyText = tr("No block of that size is alive in this range.")});
        m_smallest = new QComboBox;
        m_smallest->setObjectName(QStringLiteral("memory-smallest"));
        m_smallest->setAccessibleName(tr("Smallest size"));
        m_smallest->addItem(tr("Any size"), 0);
        for (const qlonglong bytes : {64 << 10, 1 << 20, 16 << 20, 128 << 20, 1 << 30})
            m_smallest->addItem(tr("%1 or more").arg(formatBytes(bytes)), bytes);
        connect(m_smallest, &QComboBox::currentIndexChanged, this, &MemoryPage::loadAllocations);
        m_allocationSection = new Section(tr("Allocations"), m_allocations);
        m_allocationSection->addControl(m_smallest);
        m_allocationSection->setCollapsible();
        return m_allocationSection;
    }

    /// Shown only where the profile has any.
    Section* makeComponents()
    {
        m_components = new ReportTable(bench(), {.name = QStringLiteral("memory-components"),
                                                 .title = tr("Reserved by each library"),
                                                 .hidden = {"rank"},
                                                 .barKey = "peak_reserved_bytes",
                                                 .fitRows = 8});
        auto* section = new Section(tr("Reserved by each library"), m_components);
        section->hide();
        connect(m_components, &ReportTable::loaded, section,
                [this, section] { section->setVisible(m_components->table()->rowCount() > 0); });
        return section;
    }

    void resetView()
    {
        m_zoom.reset();
        m_moment.reset();
        m_blockChart->resetBytes();
        m_holders->forgetEarlierMoment();
    }

    void zoomTo(std::optional<TimeSpan> span)
    {
        m_zoom = span;
        load();
    }

    void goTo(std::optional<Nanos> time)
    {
        m_moment = time;
        showMoment();
    }

    void load()
    {
        const RankEntry* entry = bench().rankEntry();
        if (m_state->showIfUnavailable(entry)) {
            m_jobs.cancel();
            m_shown = {};
            return;
        }
        m_jobs.run([rank = entry->rank, device = m_wantedDevice, step = bench().step(), zoom = m_zoom,
                    theme = &Theme::current()](
                       const std::stop_token&) { return pictureOf(rank, device, step, zoom, *theme); },
                   [this](MemoryPicture picture) {
                       m_shown = std::move(picture);
                       showPicture();
                   },
                   [this](const QString& message) { m_state->showFailed(message); });
    }

    Scope scope() const { return {.ranks = {bench().rank()}, .options = {{"device", m_shown.device->name}}}; }

    void showPicture()
    {
        if (!m_shown.device) {
            m_state->showNotRecorded(tr("Rank %1 recorded no memory.").arg(bench().rank()),
                                     bench().advice(Topic::RecordMemory));
            return;
        }
        const DeviceMemory& device = *m_shown.device;
        m_state->showContent();
        m_device->clear();
        for (const DeviceMemory& each : m_shown.use->devices)
            m_device->addItem(toQString(each.name));
        m_device->setCurrentText(toQString(device.name));
        m_device->setVisible(m_device->count() > 1);
        m_showAll->setVisible(m_zoom.has_value());
        m_curves->setTitle(device.planned     ? tr("Memory in order of execution")
                           : device.isUntimed ? tr("Memory in order of events")
                                              : tr("Memory over time"));
        m_curves->setSubtitle(m_device->count() > 1
                                  ? bench().scopeText()
                                  : tr("%1, %2").arg(bench().scopeText(), toQString(device.name)));
        m_curves->setRemark(peaksText(device, bench().step()));
        showChart();
        loadAllocations();
        m_stepSection->setVisible(!device.steps.empty());
        m_stepSection->setSubtitle(changeText(device));
        m_steps->loadReport("memory-steps", scope());
        m_components->loadReport("memory-components", {.ranks = {bench().rank()}, .step = bench().step()});
        showMoment();
    }

    void showChart()
    {
        const bool hasBlocks = !m_shown.blocks->all.empty() && !m_shown.curves->levels.empty();
        const bool showsBlocks = hasBlocks && m_style->currentIndex() == 0;
        m_style->setVisible(hasBlocks);
        m_blockChart->setVisible(showsBlocks);
        m_blockChart->legend()->setVisible(showsBlocks);
        m_blockChart->setPicture(showsBlocks ? m_shown : MemoryPicture());
        m_chart->setVisible(!showsBlocks && !m_shown.lines.series.empty());
        m_levelLegend->setVisible(!showsBlocks);
        m_chart->setLines(showsBlocks ? Lines() : m_shown.lines);
    }

    void loadAllocations()
    {
        m_allocationSection->setVisible(!m_shown.blocks->all.empty());
        m_allocationSection->setSubtitle(m_shown.span == m_shown.whole
                                             ? QString()
                                             : tr("alive between %1 and %2")
                                                   .arg(positionText(m_shown, m_shown.span.begin),
                                                        positionText(m_shown, m_shown.span.end)));
        Scope own = scope();
        own.options["from"] = optionText(m_shown, m_shown.span.begin);
        own.options["to"] = optionText(m_shown, m_shown.span.end);
        own.options["min-bytes"] = m_smallest->currentData().toString().toStdString();
        m_allocations->loadReport("memory-allocations", own);
    }

    std::optional<Nanos> moment() const
    {
        const MemoryPeaks* peaks = m_shown.device ? m_shown.device->peaksIn(bench().step()) : nullptr;
        if (m_moment || !peaks || !peaks->allocated || peaks->allocated->time == kNoTime)
            return m_moment;
        return peaks->allocated->time;
    }

    void showMoment()
    {
        const std::optional<Nanos> time = m_shown.device ? moment() : std::nullopt;
        m_holders->setVisible(time.has_value());
        m_allocator->setVisible(time && !m_shown.blocks->segments.empty());
        m_chart->setCursorX(time ? std::optional(double(*time - m_shown.origin)) : std::nullopt);
        m_blockChart->setMoment(time);
        if (!time)
            return;
        m_showPeak->setVisible(m_moment.has_value());
        m_showPlace->setVisible(m_shown.device->hasTimes());
        Scope own = scope();
        own.options["at"] = optionText(m_shown, *time);
        m_holders->setTitle(m_moment ? tr("What holds the memory") : tr("What holds the peak"));
        m_holders->setMoment(m_shown, *time, own);
        m_allocator->setSubtitle(tr("at %1").arg(positionText(m_shown, *time)));
        m_segments->loadReport("memory-segments", own);
        m_mapJobs.run(
            [blocks = m_shown.blocks, time](const std::stop_token&) { return segmentsAt(*blocks, *time); },
            [this, picture = m_shown](std::vector<SegmentState> segments) {
                m_map->setSegments(picture, std::move(segments));
            });
    }

    JobRunner m_mapJobs{this};
    JobRunner m_jobs{this};
    MemoryPicture m_shown;
    std::string m_wantedDevice;
    std::optional<TimeSpan> m_zoom;
    std::optional<Nanos> m_moment; ///< Nothing: the peak.
    StatePanel* m_state = nullptr;
    Section* m_curves = nullptr;
    Chart* m_chart = nullptr;
    QComboBox* m_device = nullptr;
    QAbstractButton* m_showAll = nullptr;
    QWidget* m_levelLegend = nullptr;
    BlockChart* m_blockChart = nullptr;
    QComboBox* m_style = nullptr;
    HolderSection* m_holders = nullptr;
    Section* m_allocator = nullptr;
    AllocatorMap* m_map = nullptr;
    ReportTable* m_segments = nullptr;
    Section* m_allocationSection = nullptr;
    ReportTable* m_allocations = nullptr;
    QComboBox* m_smallest = nullptr;
    QAbstractButton* m_showPeak = nullptr;
    QAbstractButton* m_showPlace = nullptr;
    Section* m_stepSection = nullptr;
    ReportTable* m_steps = nullptr;
    ReportTable* m_components = nullptr;
    RankPeaks* m_peaks = nullptr;
};

} // namespace

Page* makeMemoryPage(Workbench& bench)
{
    return new MemoryPage(bench);
}

} // namespace stepscope

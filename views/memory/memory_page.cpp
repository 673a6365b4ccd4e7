#include "views/memory/memory_page.h"

#include "model/core/decimal.h"
#include "model/core/quantities.h"
#include "model/rank/memory/memory.h"
#include "views/charts/chart.h"
#include "views/look/section.h"
#include "views/look/state_panel.h"
#include "views/look/theme.h"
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
        column->addWidget(makeBlocks());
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

    /// A device's name.
    void select(const QString& subject) override
    {
        if (subject.isEmpty())
            return;
        m_wantedDevice = subject.toStdString();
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
        if (isOtherRank || changes.testAnyFlags(Change::Step)) {
            m_zoom.reset();
            m_moment.reset();
        }
        if (isOtherRank || changes.testAnyFlags(Change::Step | Change::Theme))
            load();
    }

private:
    Section* makeCurves()
    {
        m_chart = new Chart(tr("Memory over time"));
        m_chart->setObjectName(QStringLiteral("memory-curves"));
        m_chart->setFixedHeight(Theme::rowHeight() * 11);
        m_chart->setRangeDraggable(true);
        m_device = new QComboBox;
        m_device->setAccessibleName(tr("Device"));
        m_device->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        m_curves = new Section(tr("Memory over time"), m_chart);
        m_curves->setExplanation(tr("Click a moment to list the blocks then alive. Drag to zoom."));
        m_curves->addControl(m_chart->makeLegend());
        m_curves->addControl(m_device);
        m_showAll = m_curves->addLink(tr("Show all"), [this] {
            m_zoom.reset();
            load();
        });
        connect(m_device, &QComboBox::activated, this, [this] {
            m_zoom.reset();
            m_moment.reset();
            select(m_device->currentText());
        });
        connect(m_chart, &Chart::clickedAt, this, [this](double x) {
            m_moment = m_shown.origin + std::llround(x);
            showMoment();
        });
        connect(m_chart, &Chart::rangeDragged, this, [this](double from, double to) {
            const Nanos begin = m_shown.origin + std::llround(std::min(from, to));
            m_zoom = {begin, begin + std::max<Nanos>(1, std::llround(std::abs(to - from)))};
            load();
        });
        return m_curves;
    }

    Section* makeBlocks()
    {
        m_blocks = new ReportTable(bench(), {.name = QStringLiteral("memory-operators"),
                                             .title = tr("Blocks alive"),
                                             .hidden = {"rank", "device"},
                                             .sortKey = "bytes",
                                             .barKey = "bytes",
                                             .fitRows = 8,
                                             .followsFind = true,
                                             .emptyText = tr("No recorded block was alive then.")});
        m_blocks->setExpander({"operator"}, [this](const Table& table, std::size_t row) {
            auto* blocks = new ReportTable(bench(), {.name = QStringLiteral("memory-blocks"),
                                                     .title = tr("Blocks of one operator"),
                                                     .hidden = {"rank", "device", "operator"},
                                                     .sortKey = "bytes",
                                                     .fitRows = 6,
                                                     .nested = true});
            Scope own = m_blockScope;
            own.options["operator"] = plainText(table.cell(row, *table.findColumn("operator")), Unit::Text);
            blocks->loadReport("memory-blocks", own);
            return blocks;
        });
        m_blockSection = new Section(tr("Blocks alive"), m_blocks);
        m_showPeak = m_blockSection->addLink(tr("Go to the peak"), [this] {
            m_moment.reset();
            showMoment();
        });
        m_showPlace = m_blockSection->addLink(tr("Show on the timeline"), [this] {
            if (const auto time = moment())
                bench().showPlace({bench().rank(), {*time, *time}});
        });
        return m_blockSection;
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
        m_curves->setTitle(device.planned ? tr("Memory in order of execution") : tr("Memory over time"));
        m_curves->setSubtitle(tr("%1, %2").arg(bench().scopeText(), toQString(device.name)));
        m_curves->setRemark(peaksText(device, bench().step()));
        m_chart->setVisible(!m_shown.lines.series.empty());
        m_chart->setLines(m_shown.lines);
        m_stepSection->setVisible(!device.steps.empty());
        m_stepSection->setSubtitle(changeText(device));
        m_steps->loadReport("memory-steps", scope());
        m_components->loadReport("memory-components", {.ranks = {bench().rank()}, .step = bench().step()});
        showMoment();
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
        m_blockSection->setVisible(time.has_value());
        m_chart->setCursorX(time ? std::optional(double(*time - m_shown.origin)) : std::nullopt);
        if (!time)
            return;
        const bool planned = m_shown.device->planned;
        m_showPeak->setVisible(m_moment.has_value());
        m_showPlace->setVisible(!planned);
        m_blockSection->setTitle(m_moment ? tr("Blocks alive") : tr("Blocks alive at the peak"));
        m_blockSection->setSubtitle(momentText(m_shown, *time));
        const bool hasBlocks = m_shown.device->allocations.has_value();
        m_blocks->setVisible(hasBlocks);
        m_blockSection->setRemark(
            hasBlocks ? QString()
                      : tr("This profile records how much memory is in use, but not who allocated it."));
        m_blockScope = scope();
        appendScaled(m_blockScope.options["at"], *time - m_shown.origin, planned ? 0 : 6);
        m_blocks->loadReport("memory-operators", m_blockScope);
    }

    JobRunner m_jobs{this};
    MemoryPicture m_shown;
    std::string m_wantedDevice;
    Scope m_blockScope;
    std::optional<TimeSpan> m_zoom;
    std::optional<Nanos> m_moment; ///< Nothing: the peak.
    StatePanel* m_state = nullptr;
    Section* m_curves = nullptr;
    Chart* m_chart = nullptr;
    QComboBox* m_device = nullptr;
    QAbstractButton* m_showAll = nullptr;
    Section* m_blockSection = nullptr;
    ReportTable* m_blocks = nullptr;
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

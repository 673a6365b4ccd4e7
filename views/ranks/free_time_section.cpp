#include "views/ranks/free_time_section.h"

#include "model/core/quantities.h"
#include "model/rank/device/idle_time.h"
#include "views/look/widgets.h"
#include "views/shell/workbench.h"
#include "views/tables/report_table.h"

#include <QLabel>

namespace stepscope {

FreeTimeSection::FreeTimeSection(Workbench& bench)
    : Section(tr("Free time")), m_bench(bench),
      m_causes(new ReportTable(bench, {.name = QStringLiteral("idle"),
                                       .title = tr("Free time by stream and cause"),
                                       .hidden = {"rank"},
                                       .barKey = "duration_us",
                                       .fitRows = 8,
                                       .footer = false,
                                       .emptyText = tr("The device had no gap between two kernels.")})),
      m_gaps(new ReportTable(bench, {.name = QStringLiteral("gaps"),
                                     .title = tr("Longest gaps"),
                                     .hidden = {"rank", "stream"},
                                     .sortKey = "duration_us",
                                     .barKey = "duration_us",
                                     .fitRows = 6})),
      m_streams(new ReportTable(bench, {.name = QStringLiteral("streams"),
                                        .title = tr("Launch queues, whole capture"),
                                        .hidden = {"rank"},
                                        .fitRows = 6,
                                        .footer = false}))
{
    setObjectName(QStringLiteral("free-time-section"));
    setExplanation(tr("Each gap between two kernels is charged to what the second one was waiting for."));
    setCollapsible();
    addLink(tr("Export CSV"), [this] { m_causes->exportCsv(); });
    addBody(m_causes, 0);
    addBody(makeLabel(tr("Longest gaps"), TextStyle::Strong), 0);
    addBody(m_gaps, 0);
    addBody(makeLabel(tr("Launch queues, whole capture"), TextStyle::Strong), 0);
    addBody(m_streams, 0);
    connect(m_causes, &ReportTable::loaded, this, [this] { sumUp(); });
}

void FreeTimeSection::refresh()
{
    const RankEntry& entry = *m_bench.rankEntry();
    const bool hasDevice = entry.rank && entry.rank->summary().basis == KernelBasis::Device;
    setVisible(hasDevice);
    if (!hasDevice)
        return;
    setSubtitle(m_bench.scopeText());
    m_causes->loadReport("idle", m_bench.scope());
    m_gaps->loadReport("gaps", m_bench.scope());
    m_streams->loadReport("streams", m_bench.scope());
}

void FreeTimeSection::sumUp()
{
    const RankEntry& entry = *m_bench.rankEntry();
    const auto [idle, host, isKnown] = entry.rank ? deviceIdleOf(*entry.rank, m_bench.step()) : DeviceIdle();
    if (idle == 0)
        setRemark({});
    else if (isKnown)
        setRemark(
            tr("No stream ran anything for %1; for %2 of that the device waited for the host to launch.")
                .arg(formatDuration(idle), formatShare(double(host), double(idle))));
    else
        setRemark(
            tr("No stream ran anything for %1. Telling why takes the launches, which are in the trace and not in the kernel table.")
                .arg(formatDuration(idle)));
}

} // namespace stepscope

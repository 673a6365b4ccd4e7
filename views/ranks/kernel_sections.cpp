#include "views/ranks/kernel_sections.h"

#include "model/core/quantities.h"
#include "model/rank/communication/communication_time.h"
#include "model/reports/catalog.h"
#include "views/look/state_panel.h"
#include "views/shell/report_export.h"

#include <QAbstractButton>
#include <QMenu>

namespace stepscope {
namespace {

constexpr int kDetailRows = 8;

} // namespace

KernelSection* KernelSection::computing(Workbench& bench)
{
    return new KernelSection(bench,
                             {.name = QStringLiteral("compute"),
                              .title = tr("Computing"),
                              .columns = {"core", "count", "duration_us"},
                              .sortKey = "duration_us",
                              .barKey = "duration_us",
                              .fitRows = 12,
                              .footer = false,
                              .emptyText = tr("No compute kernels are recorded for this rank and step.")},
                             {.name = QStringLiteral("compute-detail"),
                              .title = tr("Kernels"),
                              .hidden = {"rank", "step", "core", "start_ns"},
                              .sortKey = "duration_us"});
}

KernelSection* KernelSection::communication(Workbench& bench)
{
    auto* section = new KernelSection(
        bench,
        {.name = QStringLiteral("communication"),
         .title = tr("Communication"),
         .columns = {"rank", "count", "not_overlapped_us", "overlapped_us"},
         .fitRows = 1,
         .footer = false,
         .emptyText = tr("No communication is recorded for this rank and step."),
         .rowTitle = tr("Communication")},
        {.name = QStringLiteral("communication-detail"),
         .title = tr("Communication operations"),
         .columns = {"name", "type", "start_ms", "duration_us", "wait_us", "not_overlapped_us",
                     "overlapped_us"},
         .sortKey = "duration_us",
         .emptyText = tr("The profile lists no communication operations for this rank and step.")});
    connect(section->m_summary, &ReportTable::loaded, section, &KernelSection::explainConcurrency);
    return section;
}

KernelSection::KernelSection(Workbench& bench, const TableSetup& summary, TableSetup detail)
    : Section(summary.title), m_bench(bench), m_detail(std::move(detail)),
      m_summary(new ReportTable(bench, summary)), m_states(new StatePanel(m_summary))
{
    setObjectName(summary.name + "-section");
    setCollapsible();
    addBody(m_states);
    addLink(tr("Export CSV"), [this] { offerExports(); })->setObjectName("export");
    m_detail.fitRows = kDetailRows;
    m_detail.followsFind = true;
    m_detail.nested = true;
    m_summary->setExpander({"core"}, [this](const Table& table, std::size_t row) {
        Scope scope = m_scope;
        if (const auto core = table.findColumn("core"))
            scope.options["core"] = plainText(table.cell(row, *core), Unit::Text);
        auto* details = new ReportTable(m_bench, m_detail);
        details->loadReport(m_detail.name.toStdString(), scope);
        return details;
    });
}

void KernelSection::refresh()
{
    setSubtitle(m_bench.scopeText());
    if (m_states->showIfUnavailable(m_bench.rankEntry())) {
        setRemark({});
        return m_summary->setTable(nullptr);
    }
    m_states->showContent();
    m_scope = m_bench.scope();
    m_summary->loadReport(m_summary->objectName().toStdString(), m_scope);
}

void KernelSection::offerExports()
{
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("The summary…"), m_summary, &ReportTable::exportCsv);
    menu->addAction(tr("Every detail row…"), this, [this] {
        exportWholeTable(m_bench, m_detail.name,
                         [report = m_detail.name.toStdString(), run = m_bench.run(),
                          scope = m_scope](const std::stop_token& stop) {
                             return reportNamed(report).rows(run, scope, stop);
                         });
    });
    for (QAction* action : menu->actions())
        action->setEnabled(bool(m_summary->table()));
    menu->popup(mapToGlobal(QPoint(width() - menu->sizeHint().width(), fontMetrics().height() + 8)));
}

void KernelSection::explainConcurrency()
{
    const RankEntry& entry = *m_bench.rankEntry();
    const auto time = entry.rank ? communicationTimeOf(*entry.rank, m_scope.step) : std::nullopt;
    const Nanos excess = time ? time->concurrent() : 0;
    setRemark(excess <= 0 ? QString()
                          : tr("Some operations run concurrently. The summary counts that time once, so the "
                               "details add up to %1 more.")
                                .arg(formatDuration(excess)));
}

} // namespace stepscope

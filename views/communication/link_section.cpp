#include "views/communication/link_section.h"

#include "model/core/quantities.h"
#include "model/run/link_matrix.h"
#include "views/charts/heat_map.h"
#include "views/shell/workbench.h"
#include "views/tables/report_table.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLocale>
#include <QScrollArea>
#include <QTimer>

#include <map>
#include <set>
#include <utility>

namespace stepscope {
namespace {

/// Less than this over a link measures its latency and not its bandwidth.
constexpr double kLeastBytes = 1 << 20;

enum LinkMeasure { Bandwidth, Bytes, Time };

int indexIn(const std::vector<int>& ranks, int rank)
{
    return int(std::ranges::lower_bound(ranks, rank) - ranks.begin());
}

QStringList labelsOf(const std::vector<int>& ranks)
{
    QStringList labels;
    for (const int rank : ranks)
        labels.append(QString::number(rank));
    return labels;
}

QString formatMeasure(double value, LinkMeasure measure)
{
    if (measure == Bandwidth)
        return QLocale().toString(value, 'f', value < 1 ? 3 : value < 100 ? 1 : 0);
    return measure == Bytes ? formatBytes(std::int64_t(value)) : formatDuration(Nanos(value));
}

} // namespace

/// Its links are the rows of `table`.
struct LinkSection::Matrix : LinkMatrix {
    Matrix(LinkMatrix summed, TablePtr rows, LinkMeasure shown)
        : LinkMatrix(std::move(summed)), table(std::move(rows)), measure(shown)
    {
        for (const auto& [ends, sum] : sums) {
            if (measure != Bandwidth || sum.time > 0)
                cells.push_back(
                    {indexIn(sources, ends.first), indexIn(destinations, ends.second),
                     measure == Bandwidth ? sum.bytes / sum.time
                     : measure == Bytes   ? sum.bytes
                                          : sum.time,
                     ends.first == ends.second || (measure == Bandwidth && sum.bytes < kLeastBytes)});
        }
    }

    std::size_t rowOf(const HeatCell& cell) const
    {
        return sums.at({sources[cell.row], destinations[cell.column]}).link;
    }

    TablePtr table;
    LinkMeasure measure;
    std::vector<HeatCell> cells;
};

LinkSection::LinkSection(Workbench& bench)
    : Section(tr("Links")), m_bench(bench), m_measure(new QComboBox), m_type(new QComboBox),
      m_matrix(new HeatMap(tr("Links between ranks"))),
      m_table(new ReportTable(bench, {.name = QStringLiteral("links"),
                                      .title = tr("Links"),
                                      .hidden = {"link"},
                                      .sortKey = "time_us",
                                      .barKey = "time_us",
                                      .fitRows = 14,
                                      .emptyText = tr("No traffic between pairs of ranks was recorded.")}))
{
    setExplanation(tr(
        "A row sends to a column. Slower links are drawn stronger; copies within a device, and links that carried less than 1 MiB, are grey. Drag to zoom."));
    m_measure->setObjectName(QStringLiteral("link-measure"));
    m_measure->setAccessibleName(tr("Measure"));
    m_measure->addItems({tr("Bandwidth"), tr("Bytes"), tr("Time")});
    m_type->setObjectName(QStringLiteral("link-type"));
    m_type->setAccessibleName(tr("Link type"));
    m_type->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_matrix->setObjectName(QStringLiteral("link-matrix"));
    for (QComboBox* box : {m_measure, m_type}) {
        addControl(box);
        connect(box, &QComboBox::activated, this, [this] { arrange(); });
    }
    auto* body = new QWidget;
    auto* layout = new QHBoxLayout(body);
    layout->setContentsMargins({});
    layout->setSpacing(24);
    layout->addWidget(m_matrix, 0, Qt::AlignTop);
    layout->addWidget(m_table, 1, Qt::AlignTop);
    addBody(body);

    m_matrix->hide();
    connect(m_table, &ReportTable::loaded, this, [this] { arrange(); });
    connect(m_table, &ReportTable::currentRowChanged, this, [this](std::size_t row) {
        if (const auto ends =
                m_shown && m_shown->table == m_table->table() ? m_shown->endsOf(row) : std::nullopt)
            m_matrix->setSelected(
                QPoint(indexIn(m_shown->destinations, ends->second), indexIn(m_shown->sources, ends->first)));
    });
    m_matrix->clicked = [this](const HeatCell& cell) {
        m_table->selectWhere("link", std::to_string(m_shown->sources[cell.row]) + '-' +
                                         std::to_string(m_shown->destinations[cell.column]));
    };
    m_matrix->activated = [this](const HeatCell& cell) {
        if (const auto place = m_shown->table->place(m_shown->rowOf(cell)))
            m_bench.showPlace(*place);
    };
}

void LinkSection::load(const Scope& scope)
{
    m_scope = scope;
    m_table->loadReport("links", scope);
}

void LinkSection::reveal(const std::string& link)
{
    m_wanted = link;
}

void LinkSection::arrange()
{
    if (!m_table->table())
        return;
    m_jobs.run(
        [table = m_table->table(), run = m_bench.run(), scope = m_scope,
         type = m_type->currentData().toString().toStdString(),
         measure = LinkMeasure(m_measure->currentIndex())](const std::stop_token& stop) {
            return std::make_shared<const Matrix>(
                LinkMatrix(linksIn(*matchCollectives(run, stop), scope), type), table, measure);
        },
        [this](std::shared_ptr<const Matrix> matrix) { showMatrix(std::move(matrix)); });
}

void LinkSection::showMatrix(std::shared_ptr<const Matrix> matrix)
{
    m_shown = std::move(matrix);
    const QString chosen = m_type->currentData().toString();
    m_type->clear();
    m_type->addItem(tr("All link types"), QString());
    for (const std::string& type : m_shown->types)
        m_type->addItem(toQString(type), toQString(type));
    m_type->setCurrentIndex(std::max(0, m_type->findData(chosen)));
    if (m_type->currentData().toString() != chosen)
        arrange();
    const bool hasLinks = !m_shown->sources.empty();
    m_type->setVisible(m_shown->types.size() > 1);
    m_measure->setVisible(hasLinks);
    m_matrix->setVisible(hasLinks);

    const LinkMeasure measure = m_shown->measure;
    setSubtitle(!hasLinks              ? QString()
                : measure == Bandwidth ? tr("GB/s from row to column; slower is stronger")
                                       : tr("from row to column"));
    m_matrix->setData({.rows = labelsOf(m_shown->sources),
                       .columns = labelsOf(m_shown->destinations),
                       .rowTitle = tr("From"),
                       .columnTitle = tr("To"),
                       .cells = m_shown->cells,
                       .format = [measure](double value) { return formatMeasure(value, measure); },
                       .describe =
                           [shown = m_shown](const HeatCell& cell) {
                               return (shown->measure == Bandwidth ? tr("From rank %1 to rank %2, in GB/s")
                                                                   : tr("From rank %1 to rank %2"))
                                   .arg(shown->sources[cell.row])
                                   .arg(shown->destinations[cell.column]);
                           },
                       .meaning = Meaning::Communication,
                       .lowStandsOut = measure == Bandwidth,
                       .square = true});
    if (m_wanted.empty() || JobRunner::anyBusy(*m_table))
        return;
    m_table->selectWhere("link", std::exchange(m_wanted, {}));
    // The sections above take their heights first.
    QTimer::singleShot(0, this, [this] {
        for (QWidget* above = this; above; above = above->parentWidget()) {
            if (auto* area = qobject_cast<QScrollArea*>(above))
                area->ensureWidgetVisible(this);
        }
    });
}

} // namespace stepscope

#include "views/communication/link_section.h"

#include "model/reports/quantities.h"
#include "views/common/heat_map.h"
#include "views/common/report_table.h"
#include "views/common/workbench.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLocale>

#include <map>
#include <set>

namespace stepscope {
namespace {

enum Measure { Bandwidth, Bytes, Time };

struct LinkFigures {
    std::size_t row = 0;
    int source = 0;
    int destination = 0;
    QString type;
    std::int64_t bytes = 0;
    Nanos time = 0;
};

/// The rows whose two ends are known, and that are of `type` unless that is empty.
std::vector<LinkFigures> linksOf(const TablePtr& table, const QString& type = {})
{
    std::vector<LinkFigures> links;
    for (std::size_t row = 0; table && row < table->rowCount(); ++row) {
        const auto cell = [&](const char* key) { return table->cell(row, *table->findColumn(key)); };
        const auto number = [&](const char* key) { return std::get<std::int64_t>(cell(key)); };
        const QString own = toQString(plainText(cell("type"), Unit::Text));
        if (cell("source") != Cell() && cell("destination") != Cell() && (type.isEmpty() || own == type))
            links.push_back({row, int(number("source")), int(number("destination")), own, number("bytes"),
                             number("time_us")});
    }
    return links;
}

} // namespace

LinkSection::LinkSection(Workbench& bench)
    : Section(tr("Links")), m_bench(bench), m_measure(new QComboBox), m_type(new QComboBox),
      m_matrix(new HeatMap(tr("Links between ranks"))),
      m_table(new ReportTable(
          bench,
          {.name = QStringLiteral("links"),
           .title = tr("Links"),
           .hidden = {"link"},
           .sortKey = "time_us",
           .barKey = "time_us",
           .fitRows = 14,
           .emptyText =
               tr("No traffic between pairs of ranks was recorded. Ascend records it from profiler level 1; "
                  "NCCL shows it only for a send whose receive was captured too.")}))
{
    setExplanation(tr(
        "A row sends to a column. Slower links are drawn stronger; copies within a device are grey. Drag to zoom."));
    m_measure->setObjectName(QStringLiteral("link-measure"));
    m_measure->setAccessibleName(tr("Measure"));
    m_measure->addItems({tr("Bandwidth"), tr("Bytes"), tr("Time")});
    m_type->setObjectName(QStringLiteral("link-type"));
    m_type->setAccessibleName(tr("Link type"));
    m_type->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_matrix->setObjectName(QStringLiteral("link-matrix"));
    for (QComboBox* box : {m_measure, m_type}) {
        addControl(box);
        connect(box, &QComboBox::activated, this, [this] { drawMatrix(); });
    }
    auto* body = new QWidget;
    auto* layout = new QHBoxLayout(body);
    layout->setContentsMargins({});
    layout->setSpacing(24);
    layout->addWidget(m_matrix, 0, Qt::AlignTop);
    layout->addWidget(m_table, 1, Qt::AlignTop);
    addBody(body);

    connect(m_table, &ReportTable::loaded, this, [this] {
        offerTypes();
        drawMatrix();
    });
    connect(m_table, &ReportTable::currentRowChanged, this, [this](std::size_t row) {
        for (const LinkFigures& link : linksOf(m_table->table())) {
            const auto indexOf = [this](int rank) {
                return int(std::ranges::lower_bound(m_ranks, rank) - m_ranks.begin());
            };
            if (link.row == row)
                m_matrix->setSelected(QPoint(indexOf(link.destination), indexOf(link.source)));
        }
    });
    m_matrix->clicked = [this](const HeatCell& cell) {
        if (const auto row = rowOf(cell.row, cell.column))
            m_table->selectWhere(
                "link",
                plainText(m_table->table()->cell(*row, *m_table->table()->findColumn("link")), Unit::Text));
    };
    m_matrix->activated = [this](const HeatCell& cell) {
        const auto row = rowOf(cell.row, cell.column);
        if (const auto place = row ? m_table->table()->place(*row) : std::nullopt)
            m_bench.showPlace(*place);
    };
}

void LinkSection::load(const Scope& scope)
{
    m_table->loadReport("links", scope);
}

std::optional<std::size_t> LinkSection::rowOf(int row, int column) const
{
    std::optional<LinkFigures> busiest;
    for (const LinkFigures& link : linksOf(m_table->table(), m_type->currentData().toString())) {
        if (link.source == m_ranks[row] && link.destination == m_ranks[column] &&
            (!busiest || link.time > busiest->time))
            busiest = link;
    }
    return busiest ? std::optional(busiest->row) : std::nullopt;
}

void LinkSection::offerTypes()
{
    std::set<QString> types;
    std::set<int> ranks;
    for (const LinkFigures& link : linksOf(m_table->table())) {
        types.insert(link.type);
        ranks.insert({link.source, link.destination});
    }
    types.erase(QString());
    m_ranks.assign(ranks.begin(), ranks.end());
    const QVariant chosen = m_type->currentData();
    m_type->clear();
    m_type->addItem(tr("All link types"), QString());
    for (const QString& type : types)
        m_type->addItem(type, type);
    m_type->setCurrentIndex(std::max(0, m_type->findData(chosen)));
    m_type->setVisible(types.size() > 1);
    m_measure->setVisible(!ranks.empty());
    m_matrix->setVisible(!ranks.empty());
}

void LinkSection::drawMatrix()
{
    const auto measure = Measure(m_measure->currentIndex());
    std::map<std::pair<int, int>, std::pair<double, double>> sums;
    for (const LinkFigures& link : linksOf(m_table->table(), m_type->currentData().toString())) {
        auto& [bytes, time] = sums[{link.source, link.destination}];
        bytes += double(link.bytes);
        time += double(link.time);
    }
    HeatData data{.rowTitle = tr("From"),
                  .columnTitle = tr("To"),
                  .meaning = Meaning::Communication,
                  .lowStandsOut = measure == Bandwidth,
                  .square = true};
    for (const int rank : m_ranks)
        data.rows.append(QString::number(rank));
    data.columns = data.rows;
    const auto indexOf = [this](int rank) {
        return int(std::ranges::lower_bound(m_ranks, rank) - m_ranks.begin());
    };
    for (const auto& [ends, sum] : sums) {
        const auto [bytes, time] = sum;
        if (measure != Bandwidth || time > 0)
            data.cells.push_back({indexOf(ends.first), indexOf(ends.second),
                                  measure == Bandwidth ? bytes / time
                                  : measure == Bytes   ? bytes
                                                       : time,
                                  ends.first == ends.second});
    }
    data.format = [measure](double value) {
        return measure == Bandwidth ? QLocale().toString(value, 'f',
                                                         value < 1     ? 3
                                                         : value < 100 ? 1
                                                                       : 0)
               : measure == Bytes   ? formatBytes(std::int64_t(value))
                                    : formatDuration(Nanos(value));
    };
    data.describe = [labels = data.rows, measure](const HeatCell& cell) {
        return (measure == Bandwidth ? tr("From rank %1 to rank %2, in GB/s") : tr("From rank %1 to rank %2"))
            .arg(labels[cell.row], labels[cell.column]);
    };
    setSubtitle(m_ranks.empty()        ? QString()
                : measure == Bandwidth ? tr("GB/s from row to column; slower is stronger")
                                       : tr("from row to column"));
    m_matrix->setData(std::move(data));
}

} // namespace stepscope

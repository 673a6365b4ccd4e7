#include "views/common/table_columns.h"

#include "views/common/settings.h"
#include "views/common/table_painting.h"
#include "views/common/table_view.h"
#include "views/common/theme.h"

#include <QHeaderView>
#include <QMenu>
#include <QScopedValueRollback>

#include <algorithm>

namespace stepscope {
namespace {

constexpr int kWidestText = 460;
constexpr int kNarrowestText = 110;
constexpr int kNarrowestName = 280;

/// The width of the longest among the first rows and an even sample of the rest.
int contentWidth(const TableView& view, int column)
{
    constexpr int kSample = 100;
    const TableModel& model = view.rows();
    const auto size = [](const Cell& cell) {
        const auto* text = std::get_if<std::string_view>(&cell);
        return text ? double(text->size()) : magnitudeOf(cell);
    };
    Cell longest;
    const int stride = std::max(1, model.rowCount() / kSample);
    for (int row = 0; row < model.rowCount(); row += row < kSample ? 1 : stride) {
        if (const Cell cell = model.cell(row, column); size(cell) >= size(longest) && cell.index() != 0)
            longest = cell;
    }
    const QString text = cellText(longest, model.column(column)).left(kWidestText / 4);
    if (isNumeric(model.column(column)))
        return numberWidth(text, view.fontMetrics()) + 4;
    // The longest text need not be the widest.
    return std::min(kWidestText, view.fontMetrics().horizontalAdvance(text) * 108 / 100 + 4);
}

} // namespace

TableColumns::TableColumns(TableView& view, TableSetup setup) : m_view(view), m_setup(std::move(setup))
{
    const Settings settings;
    m_chosenVisibility = settings.value("tables/" + m_setup.name + "/shown").toMap();
    m_chosenWidths = settings.value("tables/" + m_setup.name + "/widths").toMap();

    // Saving waits for the disk, so not at every pixel of a drag.
    m_saveTimer.setSingleShot(true);
    m_saveTimer.setInterval(400);
    connect(&m_saveTimer, &QTimer::timeout, this, &TableColumns::save);
    connect(&view, &TableView::widthChanged, this, &TableColumns::fit);
    QHeaderView* header = view.horizontalHeader();
    connect(header, &QHeaderView::sectionResized, this, [this](int column, int before, int width) {
        if (m_isArranging || before == 0 || width == 0)
            return;
        m_chosenWidths[keyOf(column)] = width;
        m_saveTimer.start();
    });
    connect(header, &QHeaderView::sectionHandleDoubleClicked, this,
            [this](int column) { m_view.setColumnWidth(column, m_naturalWidths[std::size_t(column)]); });
}

TableColumns::~TableColumns()
{
    if (m_saveTimer.isActive())
        save();
}

void TableColumns::arrange(std::vector<bool> recorded)
{
    m_recorded = std::move(recorded);
    m_naturalWidths.assign(m_recorded.size(), 0);
    if (m_recorded.empty())
        return;
    {
        const QScopedValueRollback arranging(m_isArranging, true);
        QHeaderView* header = m_view.horizontalHeader();
        int place = 0;
        for (const std::string& key : m_setup.columns) {
            if (const auto column = m_view.rows().table()->findColumn(key))
                header->moveSection(header->visualIndex(int(*column)), place++);
        }
        for (int column = 0; column < int(m_recorded.size()); ++column)
            m_view.setColumnHidden(column, !m_recorded[std::size_t(column)] ||
                                               !isWanted(m_view.rows().column(column).key));
        if (shown().empty())
            m_view.setColumnHidden(0, false);
    }
    measure();
}

void TableColumns::measure()
{
    const QFontMetrics headings(Theme::font(TextStyle::Small));
    for (const std::size_t each : shown()) {
        const int column = int(each);
        const int heading = headings.horizontalAdvance(
            m_view.rows().headerData(column, Qt::Horizontal, Qt::DisplayRole).toString());
        m_naturalWidths[each] = std::max(m_naturalWidths[each],
                                         std::max(heading + kSortArrowWidth, contentWidth(m_view, column)) +
                                             m_view.leftPadding(column) + kCellPadding);
    }
    fit();
}

std::vector<std::size_t> TableColumns::shown() const
{
    std::vector<std::size_t> columns;
    const QHeaderView* header = m_view.horizontalHeader();
    for (int place = 0; place < header->count(); ++place) {
        if (const int column = header->logicalIndex(place); !header->isSectionHidden(column))
            columns.push_back(std::size_t(column));
    }
    return columns;
}

void TableColumns::fillMenu(QMenu& menu)
{
    for (int column = 0; column < int(m_recorded.size()); ++column) {
        QString title = m_view.rows().column(column).heading().replace(u'&', QStringLiteral("&&"));
        const bool recorded = m_recorded[std::size_t(column)];
        QAction* action = menu.addAction(recorded ? title : ReportTable::tr("%1 (not recorded)").arg(title));
        action->setCheckable(true);
        action->setChecked(!m_view.isColumnHidden(column));
        action->setEnabled(recorded && (!action->isChecked() || shown().size() > 1));
        connect(action, &QAction::toggled, this, [this, key = keyOf(column)](bool checked) {
            m_chosenVisibility[key] = checked;
            save();
            arrange(m_recorded);
        });
    }
    menu.addSeparator();
    menu.addAction(ReportTable::tr("Reset the columns"), this, [this] {
        m_chosenVisibility.clear();
        m_chosenWidths.clear();
        save();
        arrange(m_recorded);
    });
}

bool TableColumns::isWanted(const std::string& key) const
{
    const auto lists = [&key](const std::vector<std::string>& keys) {
        return std::ranges::count(keys, key) > 0;
    };
    const bool atFirst = (m_setup.columns.empty() || lists(m_setup.columns)) && !lists(m_setup.hidden);
    return m_chosenVisibility.value(toQString(key), atFirst).toBool();
}

QString TableColumns::keyOf(int column) const
{
    return toQString(m_view.rows().column(column).key);
}

/// Numbers keep their width. Text gives way when room is short, and any room to spare is shared.
void TableColumns::fit()
{
    if (m_isArranging || int(m_naturalWidths.size()) != m_view.rows().columnCount())
        return;
    struct Share {
        int column;
        int width;
        int weight;
    };
    std::vector<Share> shares;
    int spare = m_view.viewport()->width();
    for (const std::size_t each : shown()) {
        const int column = int(each);
        shares.push_back({column, m_chosenWidths.value(keyOf(column), m_naturalWidths[each]).toInt(), 0});
        spare -= shares.back().width;
    }
    int weights = 0;
    bool isFirstText = true;
    for (Share& share : shares) {
        const Column& column = m_view.rows().column(share.column);
        const bool isName = !isNumeric(column) && std::exchange(isFirstText, false);
        if (m_chosenWidths.contains(keyOf(share.column)))
            continue;
        if (spare >= 0)
            share.weight = isName || column.key == m_setup.barKey ? 4 : 1;
        else if (!isNumeric(column))
            share.weight = std::max(0, share.width - (isName ? kNarrowestName : kNarrowestText));
        weights += share.weight;
    }
    // If it has to scroll anyway, cutting the texts to the bone wins nothing.
    if (spare < -weights)
        spare = -weights * 3 / 4;

    const QScopedValueRollback arranging(m_isArranging, true);
    for (const Share& share : shares) {
        const int part = share.weight == 0 ? 0 : spare * share.weight / weights;
        spare -= part;
        weights -= share.weight;
        m_view.setColumnWidth(share.column, share.width + part);
    }
}

void TableColumns::save() const
{
    if (m_setup.name.isEmpty())
        return;
    Settings settings;
    settings.setValue("tables/" + m_setup.name + "/shown", m_chosenVisibility);
    settings.setValue("tables/" + m_setup.name + "/widths", m_chosenWidths);
}

} // namespace stepscope

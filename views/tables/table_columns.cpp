#include "views/tables/table_columns.h"

#include "views/look/theme.h"
#include "views/tables/table_painting.h"
#include "views/tables/table_view.h"

#include <QHeaderView>
#include <QMenu>
#include <QScopedValueRollback>

#include <algorithm>
#include <numeric>

namespace stepscope {
namespace {

constexpr int kWidestText = 900;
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
    const QString text = model.text(longest, column).left(kWidestText / 4);
    // The largest of scaled numbers need not have the most digits.
    if (isNumeric(model.column(column)))
        return std::max(numberWidth(text, view.fontMetrics()),
                        text.contains(u' ') ? numberWidth(QStringLiteral("00.0 MiB"), view.fontMetrics())
                                            : 0) +
               4;
    // The longest text need not be the widest.
    return std::min(kWidestText, view.fontMetrics().horizontalAdvance(text) * 108 / 100 + 4);
}

} // namespace

TableColumns::TableColumns(TableView& view, TableSetup setup)
    : m_view(view), m_setup(std::move(setup)), m_chosen(TablePreferences::load(m_setup.name))
{
    // Saving waits for the disk, so not at every pixel of a drag.
    m_saveTimer.setSingleShot(true);
    m_saveTimer.setInterval(400);
    connect(&m_saveTimer, &QTimer::timeout, this, &TableColumns::save);
    connect(&view, &TableView::widthChanged, this, &TableColumns::fit);
    QHeaderView* header = view.horizontalHeader();
    connect(header, &QHeaderView::sectionResized, this, [this](int column, int before, int width) {
        if (m_isArranging || before == 0 || width == 0)
            return;
        m_chosen.widths[keyOf(column)] = width;
        m_saveTimer.start();
    });
    header->setSectionsMovable(true);
    connect(header, &QHeaderView::sectionMoved, this, [this, header] {
        if (m_isArranging)
            return;
        m_chosen.order.clear();
        for (int place = 0; place < header->count(); ++place)
            m_chosen.order << keyOf(header->logicalIndex(place));
        m_saveTimer.start();
        measure();
    });
    connect(header, &QHeaderView::sectionClicked, this, &TableColumns::sortBy);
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
        putInOrder();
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
        QString title = columnHeading(m_view.rows().column(column)).replace(u'&', QStringLiteral("&&"));
        const bool recorded = m_recorded[std::size_t(column)];
        QAction* action = menu.addAction(recorded ? title : ReportTable::tr("%1 (not recorded)").arg(title));
        action->setCheckable(true);
        action->setChecked(!m_view.isColumnHidden(column));
        action->setEnabled(recorded && (!action->isChecked() || shown().size() > 1));
        connect(action, &QAction::toggled, this, [this, key = keyOf(column)](bool checked) {
            m_chosen.shown[key] = checked;
            save();
            arrange(m_recorded);
        });
    }
    menu.addSeparator();
    menu.addAction(ReportTable::tr("Reset the columns"), this, &TableColumns::reset);
}

void TableColumns::move(int column, int direction)
{
    const std::vector<std::size_t> columns = shown();
    const auto place = std::ranges::find(columns, std::size_t(column)) - columns.begin() + direction;
    QHeaderView* header = m_view.horizontalHeader();
    if (place >= 0 && place < std::ssize(columns))
        header->moveSection(header->visualIndex(column),
                            header->visualIndex(int(columns[std::size_t(place)])));
}

void TableColumns::reset()
{
    m_chosen = {};
    m_saveTimer.start();
    arrange(m_recorded);
    emit sortChanged();
}

std::vector<SortOrder> TableColumns::sortOrders() const
{
    return {{m_chosen.sortKey.toStdString(), m_chosen.descending}, {m_setup.sortKey, m_setup.descending}};
}

void TableColumns::sortBy(int column)
{
    const Column& chosen = m_view.rows().column(column);
    const SortOrder before = firstThatApplies(sortOrders(), *m_view.rows().table());
    const bool isAmount = isNumeric(chosen) && chosen.unit != Unit::Id && !chosen.key.starts_with("start");
    m_chosen.descending = chosen.key == before.key ? !before.descending : isAmount;
    m_chosen.sortKey = keyOf(column);
    m_saveTimer.start();
    emit sortChanged();
}

void TableColumns::setOwnSort(const SortOrder& sort)
{
    m_setup.sortKey = sort.key;
    m_setup.descending = sort.descending;
    emit sortChanged();
}

/// The user's order comes first, then the setup's, then the table's.
void TableColumns::putInOrder()
{
    const Table& table = *m_view.rows().table();
    std::vector<int> columns(m_recorded.size());
    std::iota(columns.begin(), columns.end(), 0);
    std::ranges::stable_sort(columns, {}, [&](int column) {
        const std::string& key = table.columns()[std::size_t(column)].key;
        return std::pair(std::size_t(m_chosen.order.indexOf(toQString(key))),
                         std::ranges::find(m_setup.columns, key));
    });
    QHeaderView* header = m_view.horizontalHeader();
    for (int place = 0; const int column : columns)
        header->moveSection(header->visualIndex(column), place++);
}

bool TableColumns::isWanted(const std::string& key) const
{
    const auto lists = [&key](const std::vector<std::string>& keys) {
        return std::ranges::contains(keys, key);
    };
    const bool atFirst = (m_setup.columns.empty() || lists(m_setup.columns)) && !lists(m_setup.hidden);
    return m_chosen.shown.value(toQString(key), atFirst).toBool();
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
        shares.push_back({column, m_chosen.widths.value(keyOf(column), m_naturalWidths[each]).toInt(), 0});
        spare -= shares.back().width;
    }
    int weights = 0;
    bool isFirstText = true;
    for (Share& share : shares) {
        const Column& column = m_view.rows().column(share.column);
        const bool isName = !isNumeric(column) && std::exchange(isFirstText, false);
        if (m_chosen.widths.contains(keyOf(share.column)))
            continue;
        if (spare >= 0)
            share.weight = isName || column.key == m_setup.barKey ? 4 : 1;
        else if (!isNumeric(column))
            share.weight = std::max(0, share.width - (isName ? kNarrowestName : kNarrowestText));
        weights += share.weight;
    }
    // If it has to scroll anyway, cutting the texts to the bone wins nothing.
    if (spare < -weights)
        spare = -std::max(weights * 3 / 4, weights - kNarrowestName);

    const QScopedValueRollback arranging(m_isArranging, true);
    for (const Share& share : shares) {
        const int part = share.weight == 0 ? 0 : spare * share.weight / weights;
        spare -= part;
        weights -= share.weight;
        m_view.setColumnWidth(share.column, share.width + part);
    }
}

void TableColumns::save()
{
    m_saveTimer.stop();
    m_chosen.save(m_setup.name);
}

} // namespace stepscope

#include "tests/views/support/table_driver.h"

#include <QHeaderView>
#include <QTableView>
#include <QTest>

namespace stepscope::test {
namespace {

int columnOf(const ReportTable& table, std::string_view key)
{
    return int(table.table()->findColumn(key).value());
}

QPoint pointIn(const ReportTable& table, int x, int shownRow)
{
    return {x + 10, table.view()->rowViewportPosition(shownRow) + 10};
}

} // namespace

void clickHeading(const ReportTable& table, std::string_view key)
{
    const QHeaderView* header = table.view()->horizontalHeader();
    QTest::mouseClick(header->viewport(), Qt::LeftButton, {},
                      QPoint(header->sectionViewportPosition(columnOf(table, key)) + 15, 10));
}

void clickToOpen(const ReportTable& table, int shownRow)
{
    QTest::mouseClick(table.view()->viewport(), Qt::LeftButton, {}, pointIn(table, 0, shownRow));
}

void clickCell(const ReportTable& table, int shownRow, std::string_view key, Qt::KeyboardModifiers modifiers)
{
    QTest::mouseClick(
        table.view()->viewport(), Qt::LeftButton, modifiers,
        pointIn(table, table.view()->columnViewportPosition(columnOf(table, key)) + 20, shownRow));
}

QStringList shownTexts(const ReportTable& table, std::string_view key)
{
    const QAbstractItemModel& model = *table.view()->model();
    QStringList texts;
    for (int row = 0; row < model.rowCount(); ++row)
        texts << model.index(row, columnOf(table, key)).data().toString();
    return texts;
}

bool showsColumn(const ReportTable& table, std::string_view key)
{
    return !table.view()->isColumnHidden(columnOf(table, key));
}

} // namespace stepscope::test

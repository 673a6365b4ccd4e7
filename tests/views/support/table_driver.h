#pragma once

#include "views/tables/report_table.h"

#include <QStringList>

// Uses a ReportTable as a user does: with the mouse, and by what is on screen.
namespace stepscope::test {

void clickHeading(const ReportTable& table, std::string_view key);
/// On the arrow at the start of a row.
void clickToOpen(const ReportTable& table, int shownRow);
void clickCell(const ReportTable& table, int shownRow, std::string_view key,
               Qt::KeyboardModifiers modifiers = {});

/// From top to bottom.
QStringList shownTexts(const ReportTable& table, std::string_view key);
bool showsColumn(const ReportTable& table, std::string_view key);

} // namespace stepscope::test

#pragma once

#include "views/shell/workbench.h"

// Each asks for a file, and writes it on another thread.
namespace stepscope {

/// The findings and any comparison, as one web page.
void exportReport(Workbench& bench);
/// Without ranks, all.
void exportPack(Workbench& bench, const std::vector<int>& ranks);

/// A CSV file from `write`. `name` has no extension.
void exportCsvFile(Workbench& bench, const QString& name, Workbench::Writer write);

/// Likewise, with every row of the table that `source` makes.
void exportWholeTable(Workbench& bench, const QString& name,
                      std::function<TablePtr(const std::stop_token&)> source);

} // namespace stepscope

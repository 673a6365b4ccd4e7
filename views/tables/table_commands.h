#pragma once

namespace stepscope {

class TableColumns;
class TableView;

/// Gives `view` its context menus, and the keys to copy rows and to sort, move and choose columns. The window
/// lists the view's actions in its Table menu.
void addTableCommands(TableView& view, TableColumns& columns);

} // namespace stepscope

#pragma once

namespace stepscope {

class MainWindow;

/// Fills the menu bar, and keeps it in step with the run, the page and the table that has the focus.
void addMenus(MainWindow& window);

} // namespace stepscope

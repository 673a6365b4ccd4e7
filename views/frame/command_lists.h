#pragma once

class QMenuBar;
class QWidget;

// Both list what the menus hold now.
namespace stepscope {

void showShortcuts(QWidget* parent, const QMenuBar& menus);
void showCommandSearch(QWidget* parent, const QMenuBar& menus);

} // namespace stepscope

#pragma once

class QWidget;

namespace stepscope {

class Workbench;

/// The size of the index folder, with a button that clears it of all but what `bench` has open.
void showCache(QWidget* parent, Workbench& bench);

} // namespace stepscope

#pragma once

class QWidget;

namespace stepscope {

/// The control that Tab, or Shift+Tab, reaches from the focus of `window`, in the order of the layouts. Qt's
/// own order is that in which the controls were made, and rows and links come and go with the data.
QWidget* nextTabStop(QWidget& window, bool forwards);

} // namespace stepscope

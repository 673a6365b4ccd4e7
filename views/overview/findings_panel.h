#pragma once

#include "views/shell/workbench.h"

class QWidget;

namespace stepscope {

/// The top of the overview: a headline with `keyFigures` at its right, the findings of the whole run, and the
/// comparison while there is a baseline. It follows the workbench by itself.
QWidget* makeFindingsPanel(Workbench& bench, QWidget* keyFigures);

} // namespace stepscope

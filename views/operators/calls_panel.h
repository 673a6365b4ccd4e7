#pragma once

#include "model/rank/operators/operators.h"

class QWidget;

namespace stepscope {

class Workbench;

/// What an open row of operators shows: its calls beside a histogram of their durations. It follows the
/// bench's rank and step.
QWidget* makeCallsPanel(Workbench& bench, Grouping grouping, const OperatorKey& key);

} // namespace stepscope

#pragma once

#include "model/table/table.h"

namespace stepscope {

/// A cell for people: rounded, in the user's locale, and a dash if it is not recorded.
QString readableText(const Cell& cell, const Column& column);
/// With the unit, unless each cell has its own.
QString columnHeading(const Column& column);

} // namespace stepscope

#pragma once

#include "importers/trace/dialect.h"

#include <memory>

namespace stepscope {

/// Makes steps of slices in the category "frame", which Stepscope's recorder writes.
std::unique_ptr<TraceDialect> frameDialect();

} // namespace stepscope

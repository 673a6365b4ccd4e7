#pragma once

#include "importers/trace/dialect.h"

#include <memory>

namespace stepscope {

std::unique_ptr<TraceDialect> kinetoDialect(RankWriter& writer);

} // namespace stepscope

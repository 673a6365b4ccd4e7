#pragma once

#include "importers/support/format.h"
#include "importers/trace/dialect.h"

namespace stepscope {

/// Trace-event files that stand alone: each is a capture of one rank.
Format traceFormat();

/// Fresh dialects for one trace, in the order in which they may claim it.
std::vector<std::unique_ptr<TraceDialect>> allDialects(RankWriter& writer);

} // namespace stepscope

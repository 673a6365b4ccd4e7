#pragma once

#include "importers/ascend/ascend_files.h"
#include "model/core/kernels.h"

namespace stepscope {

class AscendTimeline;
class ExportDatabase;

/// Adds the events of a SQLite export under the names that a text export gives them, and tells
/// `timeline` of them. Returns the rows of the kernel table, not yet linked.
std::vector<Kernel> readDatabaseEvents(ExportDatabase& database, const DeviceChoice& choice,
                                       AscendTimeline& timeline, RankWriter& writer);

} // namespace stepscope

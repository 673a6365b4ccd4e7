#pragma once

#include "importers/ascend/ascend_files.h"

// The tables of a SQLite export that hold no slices.
namespace stepscope {

class ExportDatabase;

/// A database has no process ids, so the name serves as one.
std::uint32_t namedProcess(const char* name, RankWriter& writer);

void readDatabaseCounters(ExportDatabase& database, const DeviceChoice& choice, RankWriter& writer);
/// Takes the host and the metadata.
void readDatabaseIdentity(ExportDatabase& database, RankWriter& writer);

} // namespace stepscope

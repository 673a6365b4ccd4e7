#pragma once

#include "importers/snapshot/snapshot.h"
#include "model/store/import_context.h"

namespace stepscope {

/// Reads data only, and never runs or imports anything. Throws Error for any other opcode, and for damage. A
/// file that is cut short gives the records that are whole.
SnapshotData readSnapshot(const Path& file, const ImportContext& context);

/// Whether bytes start a pickled dictionary with a snapshot's keys.
bool startsSnapshot(std::string_view head);

} // namespace stepscope

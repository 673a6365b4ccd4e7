#pragma once

#include "model/store/index_folder.h"

#include <stop_token>

namespace stepscope {

/// Whether inflated bytes start as a zip or tar file does.
bool startsArchive(std::string_view head);
bool hasArchiveEnding(const Path& file);
/// "run" of run.tar.gz.
Path withoutArchiveEnding(const Path& file);

/// Whether a member suggests a profile. With `atAGlance`, only the first few are looked at.
bool seemsToHoldProfile(const Path& archive, bool atAGlance, const std::stop_token& stop);

/// Unpacks the archive's plain files into the index folder, unless they are there already, and returns their
/// folder. Links and names that lead outside are left out. Throws Error if it is cut short or damaged.
Path unpack(const Path& archive, const IndexFolder& folder, bool again, const std::stop_token& stop);

} // namespace stepscope

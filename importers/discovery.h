#pragma once

#include "importers/support/format.h"
#include "model/store/index_folder.h"

namespace stepscope {

struct Discovery {
    std::vector<Source> sources; ///< In order of their names.
    std::vector<Path> searched;  ///< The paths, with archives unpacked.
    QStringList remarks;         ///< On what was passed over.
};

/// The sources in or below `paths`. Archives are unpacked into the index folder; with `afresh`, also those
/// that are there already. Throws Error if a path holds no source.
Discovery findSources(const std::vector<Path>& paths, const IndexFolder& folder, bool afresh,
                      const std::stop_token& stop);

/// The source that a file is by its content, if any.
std::optional<Source> recogniseFile(const Path& file, std::string_view head, Sighting::Effort effort);

/// As an Error words it.
QString messageAbout(const Path& path, const QString& reason);

} // namespace stepscope

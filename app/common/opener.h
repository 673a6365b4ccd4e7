#pragma once

#include "importers/open_run.h"

namespace stepscope {

/// What only runs on other hosts need.
struct FarOptions {
    Path askingProgram;                                         ///< See remote::Route.
    std::function<Path(const std::string& host)> indexFolderOn; ///< Null, or an empty path: its user's cache.
};

/// Opens profiles with these options, here or at HOST:PATH, and the demo when there are no paths. An index
/// folder of the form HOST:DIR applies to that host alone.
RunOpener makeOpener(OpenOptions options, FarOptions farOptions = {});

} // namespace stepscope

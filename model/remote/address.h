#pragma once

#include "model/core/text.h"

#include <optional>
#include <vector>

namespace stepscope {

/// HOST:PATH, as scp has it. The host may be USER@HOST, an alias of ssh's configuration, or [IPV6].
struct Address {
    std::string host;
    Path path;

    /// Nothing for any other text, and for the name of a local file.
    static std::optional<Address> of(const Path& text);
    Path text() const { return host + ':' + path.native(); }
};

/// The host of all the paths. Nothing if they are local. Throws UsageError for a mixture.
std::optional<std::string> hostOf(const std::vector<Path>& paths);

} // namespace stepscope

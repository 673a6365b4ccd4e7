#pragma once

#include "model/core/error.h"

#include <functional>
#include <optional>

namespace stepscope {

class RankWriter;

/// Calls `read` for a file that the rank can do without. Its Error, if any, is returned and becomes a note.
std::optional<Error> readOptionalFile(const Path& file, RankWriter* writer,
                                      const std::function<void()>& read);

} // namespace stepscope

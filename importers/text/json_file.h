#pragma once

#include "model/core/text.h"

#include <nlohmann/json.hpp>

#include <optional>

namespace stepscope {

class RankWriter;

using Json = nlohmann::json;

/// A small JSON file. Throws Error with the byte offset.
Json readJson(const Path& file);

/// For a file that the rank can do without: a failure becomes a note, if there is a writer, and gives null.
Json readOptionalJson(const Path& file, RankWriter* writer);

/// Null if `value` is no object or lacks the key, so that calls chain.
const Json& member(const Json& value, std::string_view key);

// From a number or a string that holds one.
std::optional<std::int64_t> integerOf(const Json& value);
std::optional<double> realOf(const Json& value);
/// Empty unless it is a string.
std::string textOf(const Json& value);

} // namespace stepscope

#pragma once

#include "model/core/text.h"

#include <nlohmann/json.hpp>

#include <optional>

namespace stepscope {

class RankWriter;

using Json = nlohmann::json;

/// A small JSON file. Comments and stray commas are passed over, and what a trace's values would have
/// repaired, such as NaN, is repaired and noted if there is a writer. Throws Error with the byte offset.
Json readJson(const Path& file, RankWriter* writer);

/// For a file that the rank can do without: a failure becomes a note, if there is a writer, and gives null.
Json readOptionalJson(const Path& file, RankWriter* writer);

/// Null if `value` is no object or lacks the key, so that calls chain.
const Json& member(const Json& value, std::string_view key);

// From a number or a string that holds one.
std::optional<std::int64_t> integerOf(const Json& value);
/// The number times 10^decimals, from the digits of its shortest form, which are those that were written.
std::optional<std::int64_t> scaledOf(const Json& value, int decimals);
std::optional<double> realOf(const Json& value);

/// Without surrounding space. Empty unless it is a string.
std::string textOf(const Json& value);
/// A string's text, or any other value as JSON.
std::string shownTextOf(const Json& value);

} // namespace stepscope

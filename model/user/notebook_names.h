#pragma once

#include "model/store/run.h"

#include <set>

// Users' marks are found by these names, so none of them may ever change.
namespace stepscope {

/// The name for a capture's notebook: HASH-LENGTH.json, of the first LENGTH inflated bytes of its file. Where
/// the file holds several ranks, -rankN comes before the ending.
std::string notebookNameFor(const Path& file, std::optional<int> rank);

/// Those of `names` that were given to one of the rank's files, also when that was shorter.
std::vector<std::string> notebookNamesOf(const RankEntry& entry, const std::set<std::string>& names);

bool isVersion1Name(std::string_view name);
/// Those of `names` that version 1 gave to the rank, or to some of its captures.
std::vector<std::string> version1NamesOf(const RankEntry& entry, const std::set<std::string>& names);

} // namespace stepscope

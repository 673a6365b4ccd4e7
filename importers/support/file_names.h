#pragma once

#include "importers/support/format.h"

namespace stepscope {

/// In lower case, and without an ending such as .gz.
std::string plainName(const Path& file);

/// As in trace-rank-10.json, rank3/trace.json, SGLang's ID-TP-3.trace.json and MindSpore's timelines.
/// A local, node or LoRA rank is another thing.
std::optional<int> rankInName(const Path& file);

/// A file that is a capture by itself, with the rank that its name states.
Source loneSource(const Path& file);

/// For Source::capture: the path without the first of the endings that it has.
Path captureNamedBy(const Path& file, std::initializer_list<std::string_view> endings);

} // namespace stepscope

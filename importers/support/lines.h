#pragma once

#include "importers/support/text_stream.h"

#include <functional>

namespace stepscope {

constexpr std::uint64_t kWholeText = ~std::uint64_t(0);

/// Passes trimmed lines that are not empty, with their offsets, until `visit` returns false or `limit` bytes
/// are read. A carriage return ends a line too, as progress bars share a log.
void forEachLine(TextStream& stream, std::uint64_t limit,
                 const std::function<bool(std::string_view, std::uint64_t)>& visit);

} // namespace stepscope

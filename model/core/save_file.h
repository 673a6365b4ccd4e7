#pragma once

#include "model/core/file.h"

namespace stepscope {

/// Replaces `file` only once `write` has returned and all is written, so a failure leaves it as it was.
/// A name that ends in .gz, .zst, .xz or .bz2 is compressed so. A pipe, a device and a name such as
/// /dev/stdout are appended to.
void saveFile(const Path& file, const std::function<void(const TextSink&)>& write);
/// Likewise, but whatever the name, the bytes stay as they are.
void saveBytes(const Path& file, const std::function<void(const TextSink&)>& write);

} // namespace stepscope

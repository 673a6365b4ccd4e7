#pragma once

#include "importers/support/format.h"

namespace stepscope {

/// The XSpace files of JAX's and TensorFlow's profiler. Each device with work is a rank.
Format xplaneFormat();

} // namespace stepscope

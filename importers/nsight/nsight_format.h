#pragma once

#include "importers/support/format.h"

namespace stepscope {

/// Reports of Nsight Systems, and their SQLite exports.
Format nsightFormat();

} // namespace stepscope

#pragma once

#include "model/store/run.h"

namespace stepscope {

/// For a run of local files. Copies without their environments are made in the index folder.
Packer sourcePacker(const Path& indexFolder);

} // namespace stepscope

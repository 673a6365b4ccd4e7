#pragma once

#include "model/table/table.h"

namespace stepscope {

/// The `mark` column of a slice with these SliceFlags.
inline Cell sliceMark(std::uint16_t flags)
{
    if ((flags & Unfinished) != 0)
        return textCell("unfinished");
    return textCell((flags & BadDuration) != 0 ? "bad duration" : "");
}

} // namespace stepscope

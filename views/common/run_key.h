#pragma once

#include "model/core/text.h"

#include <QStringList>

#include <vector>

namespace stepscope {

/// What the settings know a run by: its paths, the same however they were typed.
inline QStringList runKey(const std::vector<Path>& paths)
{
    QStringList key;
    for (const Path& path : paths) {
        std::error_code ignored;
        key << pathText(std::filesystem::weakly_canonical(path, ignored));
    }
    return key;
}

} // namespace stepscope

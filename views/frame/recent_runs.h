#pragma once

#include "model/core/text.h"

#include <vector>

namespace stepscope {

struct RecentRun {
    QString name;
    std::vector<Path> paths;
};

/// The latest first.
std::vector<RecentRun> recentRuns();
void rememberRun(const RecentRun& run);
void forgetRecentRuns();

} // namespace stepscope

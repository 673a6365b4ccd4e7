#pragma once

#include "model/table/report.h"

namespace stepscope {

/// One page with the findings, the step trace, the ranks and the top operators, and the comparison if the
/// scope has a baseline. It has no script and loads nothing. Throws Error if it cannot be written.
void saveHtmlPage(const RunPtr& run, const Scope& scope, const Path& file, const std::stop_token& stop = {});

} // namespace stepscope

#pragma once

#include "model/export/html.h"
#include "model/findings/finding.h"

namespace stepscope::html {

/// A still of the timeline around a finding's evidence: the summary, the busiest streams and the thread
/// concerned. Empty if the rank has no events there.
Html evidencePicture(const RankEntry& entry, const Finding& finding);

} // namespace stepscope::html

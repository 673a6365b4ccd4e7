#pragma once

#include "model/store/run.h"

// What the frame says about a run. Each is empty if there is nothing to say.
namespace stepscope {

/// "16 ranks · 41,200,000 events".
QString sizeText(const Run& run);
/// "2 notes on the input".
QString noteCountText(const Run& run);
/// A line for each of the first few kinds of note, with its count and first offset.
QString notesText(const Run& run);
/// How many ranks could not be read, and why the first could not.
QString failedRanksText(const Run& run);

} // namespace stepscope

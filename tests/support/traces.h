#pragma once

#include "tests/support/workspace.h"

namespace stepscope::test {

/// [name, start_ns, duration_ns] of every slice, by start, duration and name.
Json slicesOf(const RunPtr& run);

/// The kinds of the first rank's notes, in alphabetical order.
std::vector<std::string> noteKinds(const RunPtr& run);

/// Everything that the index holds of the run's events, arguments included, to compare imports by.
Json everythingIn(const RunPtr& run);

/// One step of one rank of `worldSize`, with this many operators.
std::string rankTrace(int rank, int step = 1, int operators = 1, int worldSize = 4);
/// The numbers of the ranks that have loaded, and of those that have failed.
Json loadedAndFailed(const RunPtr& run);

std::string gzipped(std::string_view text);

/// Opens seeded cuts and corruptions of a file, each of which must give a run that can be judged or an Error.
/// Returns how many gave a run.
int openDamagedCopies(const std::string& bytes, int copies);

/// The message of the Error that opening throws, or that its first failed rank has. Empty if there is none.
std::string failureOf(const Workspace& workspace, const Path& path);

} // namespace stepscope::test

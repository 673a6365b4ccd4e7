#pragma once

#include <cstdint>
#include <filesystem>

// Each generator fills a folder with a profile of about the given number of bytes, the same every time.
namespace stepscope::bench {

using Generator = void(const std::filesystem::path& folder, std::int64_t bytes);

// Simulated training jobs.
Generator makePytorchTrace, makeAscendTrace, makeKernelTable, makeAscendRun, makeDamagedTrace,
    makeMemorySnapshot;
/// Up to 1,024 PyTorch ranks, one of them slow: a megabyte each, or ten.
Generator makeSmallRanks, makeLargeRanks;

// Traces of shapes that simulated jobs lack.
Generator makeDistinctTrace, makeShuffledTrace, makeManyTracks, makeDeepStacks, makeOneTrack;

// Other formats.
Generator makeAscendDatabase, makeNsightExport, makeRocpdDatabase, makeXplane, makePerfettoTrace;
Generator makeMxnetTrace, makeOnedalLog;
/// A classic `profiler` folder with a step for every 10 kB asked for; its files are far smaller.
Generator makeMindsporeSteps;

} // namespace stepscope::bench

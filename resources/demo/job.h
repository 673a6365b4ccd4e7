#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace stepscope::demo {

using Nanos = std::int64_t;

/// A fault that can be planted in a job. `Plant::rank` matters only where it is mentioned.
enum class Cause {
    SlowRankInput,        ///< The rank waits for its data loader.
    SlowRankHost,         ///< The rank's host is slow in every operator.
    SlowRankOperator,     ///< The rank's forward attention kernel is slow.
    InputBound,           ///< Every rank waits for its data loader.
    HostBound,            ///< Every host is slow in every operator.
    ExposedCommunication, ///< The last gradient bucket is large. Needs data parallelism.
    SlowLink,             ///< The link from the rank to `Truth::peer` is slow. Needs data parallelism.
    PipelineBubble,       ///< The rank's stage has taken work from the others. Needs a pipeline.
    SlowStep,             ///< Every rank collects garbage in `Plant::step`.
    MemoryGrowth,         ///< The rank keeps the result of one `aten::clone` in each step.
    BlockingSync,         ///< `aten::item` follows each operator, so the host cannot run ahead.
    SlowUnit,             ///< IndexPut runs on AI CPU, which only Ascend's files show.
    SlowConversion,       ///< A Cast takes long.
};

struct Plant {
    Cause cause = Cause::InputBound;
    /// What it adds to the mean step, as a share of the healthy step; met to about 2% of itself.
    /// For MemoryGrowth: the rise per step as a share of `residentBytes`.
    double share = 0.25;
    int rank = 0;
    int step = 1; ///< Counted from 0. The files number it `firstStepNumber + step`.
};

/// What a plant really did.
struct Truth {
    Nanos costPerStep = 0; ///< How much shorter the mean step is with this plant alone taken away.
    std::int64_t bytesPerStep = 0;
    int peer = -1;
};

/// Makes an operator's kernels take `factor` times as long.
struct Speedup {
    std::string name;
    double factor = 1;
    int rank = -1; ///< -1: all.
};

/// A transformer training job. Ranks are placed as Megatron does: tensor fastest, then data, then pipeline.
struct Job {
    std::uint64_t seed = 1;
    int tensorParallel = 1;
    int pipelineParallel = 1;
    int dataParallel = 1;
    int ranksPerHost = 8;
    std::vector<int> captured; ///< The ranks that get files; empty for all.
    int steps = 6;
    int layers = 2;       ///< On each pipeline stage.
    int microBatches = 0; ///< 0 for enough to keep a pipeline's own bubble near a tenth of the step.
    double noise = 0.02;  ///< The most by which a duration deviates, as a share of it.
    std::vector<Nanos> clockOffsets; ///< By host; hosts past the end keep true time.
    std::vector<Plant> plants;
    int launchQueue = 1024; ///< A launch blocks while this many kernels are not done.
    int loaderWorkers = 0;  ///< Without any, batches are made within the step.
    bool readsLoss = true;  ///< Without that, the host may run steps ahead.
    /// Attention runs on a stream of its own, beside the rest of its layer. Only Kineto's files show that.
    bool hasSideStream = false;
    std::vector<Speedup> speedups;

    int ranks() const { return tensorParallel * pipelineParallel * dataParallel; }
    int stageOf(int rank) const { return rank / (tensorParallel * dataParallel); }
    int hostOf(int rank) const { return rank / ranksPerHost; }
};

constexpr int firstStepNumber = 10;
constexpr std::int64_t residentBytes = std::int64_t{8} << 30; ///< Weights and optimizer state.

} // namespace stepscope::demo

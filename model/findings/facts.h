#pragma once

#include "model/rank/device/idle_time.h"
#include "model/rank/device/slowdowns.h"
#include "model/rank/memory/memory.h"
#include "model/rank/pipeline/queues.h"
#include "model/rank/steps/step_times.h"
#include "model/run/collectives.h"
#include "model/run/replay/replay.h"

#include <functional>
#include <map>
#include <set>

namespace stepscope {

/// Where the time of one step of one rank went, as measured. What a fix would win is the replay's to say.
struct StepCosts {
    StepNumber number = kNoStep;
    Nanos duration = 0;
    Nanos computing = 0;
    Nanos communication = 0; ///< Not overlapped, waiting included.
    Nanos input = 0;         ///< Idle for want of data.
    Nanos host = 0;          ///< Otherwise idle for want of a launch.
    Nanos unexplained = 0;   ///< Long gaps on a rank that recorded no launches.

    Nanos copying = 0; ///< Copies with nothing beside them.
    StepKind kind = StepKind::Plain;

    /// What the rank took by itself, whatever the others did.
    Nanos own() const { return duration - communication; }
};

struct RankFacts {
    int number = 0;
    const Rank* rank = nullptr;
    int stage = 0;
    std::vector<StepCosts> steps; ///< Those that count, by number.
    StepCosts mean;               ///< Of the usual steps.
    Nanos usualSteps = 0;
    bool knowsInput = false;
    bool inputIsGuessed = false; ///< It is a long step interval, and the queues do not confirm the cause.
    bool knowsLaunches = false;
    // Null if not recorded.
    std::shared_ptr<const IdleTime> idle;
    std::shared_ptr<const Slowdowns> slowdowns;
    std::shared_ptr<const MemoryUse> memory;
    std::shared_ptr<const Queues> queues;

    const StepCosts* find(StepNumber step) const;
    QString advice(Topic topic) const { return rank->advice(topic); }
};

/// What the rules share about a run, read once.
class Facts {
public:
    using Ranks = std::vector<const RankFacts*>;
    using Measure = std::function<Nanos(const RankFacts&)>;

    /// The run must have a loaded rank.
    Facts(const RunPtr& run, std::optional<StepNumber> onlyStep, const std::stop_token& token);
    Q_DISABLE_COPY_MOVE(Facts)

    std::optional<StepNumber> step; ///< The only one to judge.
    std::stop_token stop;
    std::vector<RankFacts> ranks;
    std::map<int, Ranks> stages; ///< Ranks that do the same work. A job without a pipeline has one.
    std::shared_ptr<const Collectives> collectives;
    std::map<StepNumber, StepCosts> medianSteps; ///< Each figure's median over the ranks.
    std::set<StepNumber> outliers;
    bool hasAllRanks = false;             ///< As far as the files tell the size of the job.
    MeanStep meanStep;                    ///< Of the steps to judge.
    std::shared_ptr<const Replay> replay; ///< Null if none of the usual steps can be replayed.
    Replay::Steps usual;

    /// Whether the step counts towards means. An outlier never does: it has a rule of its own.
    bool isUsual(StepNumber number) const { return usual.has(number); }
    /// Null if the rank is not in the replay.
    const RankGraph* graphOf(int rank) const;
    const RankFacts* find(int number) const;
    /// The mean for a usual step. Also of a rank that was not captured.
    Nanos waiting(int rank, Nanos Waiting::* part) const;
    /// Visits the rank's collectives in the usual steps, with how much of their transfer is exposed on it.
    void forEachTransfer(const RankFacts& rank,
                         const std::function<void(const Collective&, Nanos)>& visit) const;

    /// One rank with device work from each stage, as the ranks of a stage run the same kernels.
    Ranks deviceRanks() const;
    /// The median rank, of the stage where that is largest: what it has, most of its peers have too.
    const RankFacts& typical(const Measure& measure) const;
    const RankFacts& typical(Nanos StepCosts::* part) const;

private:
    void findMedianSteps();
    void averageUsualSteps();
};

/// The lower median by `measure`. There must be a rank.
[[gnu::no_dangling]] const RankFacts& medianRank(const Facts::Ranks& ranks, const Facts::Measure& measure);

} // namespace stepscope

#include "model/rank/operators/counter_totals.h"

#include "model/rank/operators/selection.h"
#include "model/store/scan.h"

#include <cmath>

namespace stepscope {

std::vector<CounterTotal> counterTotals(const Rank& rank, std::optional<StepNumber> step,
                                        const std::stop_token& stop)
{
    std::vector<CounterTotal> totals;
    const TimeSpan span = StepFilter(rank, step, false).span();
    const auto tracks = rank.tracks();
    std::vector<Sample> samples;
    for (TrackId id = 0; id < tracks->all.size(); ++id) {
        const Track& track = tracks->all[id];
        if (track.kind != TrackKind::Counter || track.lanes.empty())
            continue;
        CounterTotal total{tracks->processes[track.process].title(), track.title()};
        for (const LaneNode& block : blocksIn(track.lanes.front(), span)) {
            throwIfStopped(stop);
            rank.readBlob(block.blob, samples);
            for (const Sample& sample : samples) {
                if (!span.contains(sample.start) || std::isnan(sample.value))
                    continue;
                const bool isFirst = total.samples++ == 0;
                if (isFirst || sample.value > total.max) {
                    total.max = sample.value;
                    total.peak = {0, {sample.start, sample.start}, id};
                }
                total.min = isFirst ? sample.value : std::min(total.min, sample.value);
                total.last = sample.value;
            }
        }
        if (total.samples > 0)
            totals.push_back(std::move(total));
    }
    return totals;
}

} // namespace stepscope

#include "model/rank/reported/timeline_figures.h"

#include "model/store/label_totals.h"
#include "model/store/rank.h"

#include <algorithm>
#include <set>

namespace stepscope {

TimelineFigures figuresOfKernels(const KernelTable& table)
{
    // A table of kernels may name no stream, and a trace may give them none but their track.
    std::vector<char> usedSpecs(table.specs.size());
    std::vector<char> usedTracks;
    Nanos total = 0;
    for (const Kernel& kernel : table.kernels) {
        usedSpecs[kernel.spec] = 1;
        total = saturatingSum(total, kernel.duration);
        if (kernel.track != kNoTrack) {
            usedTracks.resize(std::max<std::size_t>(usedTracks.size(), kernel.track + 1));
            usedTracks[kernel.track] = 1;
        }
    }
    std::vector<char> names(table.texts.size());
    std::set<TextId> streams;
    for (std::size_t index = 0; index < usedSpecs.size(); ++index) {
        const KernelSpec& spec = table.specs[index];
        if (usedSpecs[index] == 0)
            continue;
        // Communication operations are numbered, so their names would count executions.
        names[spec.kind == KernelClass::Communication && spec.type != 0 ? spec.type : spec.name] = 1;
        if (spec.stream != 0)
            streams.insert(spec.stream);
    }
    const std::int64_t streamCount = std::max(std::ranges::count(usedTracks, 1), std::ssize(streams));
    return {{},
            total,
            streamCount > 0 ? std::optional(streamCount) : std::nullopt,
            std::ranges::count(names, 1),
            std::ssize(table.kernels)};
}

std::optional<TimelineFigures> timelineFigures(const Rank& rank)
{
    if (const auto stored = rank.result<TimelineSummary>())
        return stored->all.front();
    const auto totals = rank.result<LabelTotals>();
    if (!totals || rank.summary().slices == 0)
        return std::nullopt;

    TimelineFigures figures{{}, 0, 0, 0, 0};
    for (const SliceTotal& total : totals->byLabel) {
        figures.total = saturatingSum(*figures.total, total.self);
        *figures.operators += total.count > 0 ? 1 : 0;
        *figures.executions += std::int64_t(total.count);
    }
    figures.streams = std::ranges::count_if(rank.tracks()->all, [](const Track& track) {
        return track.hasSlices() && !track.derived && track.events > 0;
    });
    return figures;
}

} // namespace stepscope

#include "model/rank/device/slowdowns.h"

#include "model/store/scan.h"

#include <algorithm>

namespace stepscope {
namespace {

bool isCollection(const Label& label)
{
    return label.name == "Python GC" || (label.name == "GC" && label.category == "GC");
}

std::vector<TimeSpan> collectionsOf(const RankData& data)
{
    const auto labels = data.rank.labels();
    std::vector<LabelId> wanted;
    for (LabelId id = 0; id < labels->size(); ++id) {
        if (isCollection(labels->at(id)))
            wanted.push_back(id);
    }
    std::vector<TimeSpan> spans;
    const auto tracks = data.rank.tracks();
    for (const Track& track : tracks->all) {
        if (wanted.empty() || !track.hasSlices() || track.isDevice)
            continue;
        scanBlocks(data.rank, track, kAllTime, data.stop, [&](std::span<const Slice> slices) {
            for (const Slice& slice : slices) {
                if (std::ranges::contains(wanted, slice.label))
                    spans.push_back({slice.start, slice.end()});
            }
        });
    }
    std::ranges::sort(spans, {}, &TimeSpan::begin);
    return spans;
}

std::vector<Sample> clockOf(const Rank& rank)
{
    const auto tracks = rank.tracks();
    const auto counter = std::ranges::find_if(tracks->all, [&](const Track& track) {
        return track.kind == TrackKind::Counter && !track.lanes.empty() &&
               tracks->processes[track.process].name == "AI Core Freq";
    });
    std::vector<Sample> changes;
    if (counter == tracks->all.end())
        return changes;
    for (const LaneNode& block : blocksIn(counter->lanes.front(), kAllTime)) {
        for (const Sample& sample : *rank.cachedBlob<std::vector<Sample>>(block.blob)) {
            if (sample.value > 0 && (changes.empty() || sample.value != changes.back().value))
                changes.push_back(sample);
        }
    }
    return changes;
}

} // namespace

Nanos Slowdowns::collecting(TimeSpan span) const
{
    Nanos time = 0;
    for (auto each = std::ranges::upper_bound(collections, span.begin, {}, &TimeSpan::end);
         each != collections.end() && each->begin < span.end; ++each)
        time += std::max<Nanos>(0, std::min(each->end, span.end) - std::max(each->begin, span.begin));
    return std::min(time, span.length());
}

double Slowdowns::frequency(TimeSpan span) const
{
    auto next = std::ranges::upper_bound(clock.begin() + 1, clock.end(), span.begin, {}, &Sample::start);
    double mean = next[-1].value;
    for (; next != clock.end() && next->start < span.end; ++next)
        mean += (next->value - next[-1].value) * double(span.end - next->start) / double(span.length());
    return mean;
}

Slowdowns slowdownsOf(const RankData& data)
{
    return {collectionsOf(data), clockOf(data.rank)};
}

} // namespace stepscope

#include "model/rank/device/host_activity.h"

#include "model/core/hash_map.h"
#include "model/store/rank.h"
#include "model/store/scan.h"

#include <algorithm>

namespace stepscope {

std::vector<HostActivity> sumByName(std::vector<HostActivity> all)
{
    std::ranges::sort(all, {}, &HostActivity::name);
    std::vector<HostActivity> sums;
    for (HostActivity& each : all) {
        if (!sums.empty() && sums.back().name == each.name)
            sums.back().duration += each.duration;
        else if (each.duration > 0)
            sums.push_back(std::move(each));
    }
    std::ranges::stable_sort(sums, std::greater(), &HostActivity::duration);
    return sums;
}

std::vector<HostActivity> hostActivityDuring(const Rank& rank, TrackId thread, const IntervalSet& gaps,
                                             TimeSpan span, const std::stop_token& stop)
{
    const auto tracks = rank.tracks();
    const auto labels = rank.labels();
    const Track& track = tracks->all[thread];
    HashMap<LabelId, Nanos> byLabel;
    Nanos covered = span.begin;
    scanNested(rank, track, span, stop, [&](const Slice& slice) {
        if (slice.end() <= covered)
            return;
        const Label label = labels->at(slice.label);
        const Role role = roleOf(track, label);
        if (label.phase != Phase::Input && role != Role::HostOperator && role != Role::RuntimeCall &&
            role != Role::HostWait)
            return;
        const TimeSpan fresh{std::max(covered, slice.start), std::min(span.end, slice.end())};
        byLabel[slice.label] += gaps.lengthWithin(fresh);
        covered = fresh.end;
    });
    std::vector<HostActivity> all{{.duration = gaps.lengthWithin(span)}};
    for (const auto& [id, duration] : byLabel) {
        const Label label = labels->at(id);
        all.push_back({std::string(label.group), duration, label.phase == Phase::Input});
        all.front().duration -= duration;
    }
    return sumByName(std::move(all));
}

std::string enclosingName(const Rank& rank, TrackId thread, TimeSpan span, const std::stop_token& stop)
{
    const auto tracks = rank.tracks();
    const Nanos middle = span.begin + span.length() / 2;
    std::optional<LabelId> innermost;
    scanNested(rank, tracks->all[thread], {middle, middle}, stop, [&](const Slice& slice) {
        if (std::min(slice.end(), span.end) - std::max(slice.start, span.begin) > span.length() / 2)
            innermost = slice.label;
    });
    return std::string(innermost ? rank.label(*innermost).name : "");
}

} // namespace stepscope

#include "model/rank/links/call_contexts.h"

#include "model/core/error.h"
#include "model/core/hash_map.h"
#include "model/core/sorting.h"
#include "model/store/scan.h"

namespace stepscope {
namespace {

struct Probe {
    Nanos time = 0;
    std::uint32_t index = 0;
};

/// Calls visit(track, slice, index) for each moment and each slice that holds it, ends included, outer slices
/// first. Lanes are joined with the moments one by one, which is far quicker than merging them.
template <typename Visit>
void joinWithSlices(const Rank& rank, std::span<const Moment> moments, const std::stop_token& stop,
                    const Visit& visit)
{
    const auto tracks = rank.tracks();
    HashMap<TrackId, std::vector<Probe>> byTrack;
    for (std::uint32_t index = 0; index < moments.size(); ++index) {
        if (moments[index].track != kNoTrack && moments[index].time != kNoTime)
            byTrack[moments[index].track].push_back({moments[index].time, index});
    }
    std::vector<Slice> slices;
    for (auto& [id, probes] : byTrack) {
        const Track& track = tracks->all[id];
        if (track.kind == TrackKind::Counter)
            continue;
        sortNearlySorted(std::span(probes),
                         [](const Probe& left, const Probe& right) { return left.time < right.time; });
        for (const Lane& lane : track.lanes) {
            for (const LaneNode& block : blocksIn(lane, {probes.front().time, probes.back().time})) {
                auto first = std::ranges::lower_bound(probes, block.span.begin, {}, &Probe::time);
                if (first->time > block.span.end)
                    continue;
                throwIfStopped(stop);
                rank.readBlob(block.blob, slices);
                for (const Slice& slice : slices) {
                    while (first != probes.end() && first->time < slice.start)
                        ++first;
                    for (auto probe = first; probe != probes.end() && probe->time <= slice.end(); ++probe)
                        visit(track, slice, probe->index);
                }
            }
        }
    }
}

/// Paths of modules, each made once from its parent and its last frame.
class ModulePaths {
public:
    ModulePaths(const Labels& labels, StringPool& paths) : m_labels(labels), m_paths(paths)
    {
        paths.intern({});
    }

    std::uint32_t below(std::uint32_t parent, LabelId frame)
    {
        const auto [known, isNew] = m_known.try_emplace(std::uint64_t(parent) << 32 | frame);
        if (isNew) {
            const std::string_view name = m_labels.names[frame];
            known->second = m_paths.intern(std::string(m_paths[parent]) + (parent == 0 ? "" : "/") +
                                           std::string(m_labels.traits[frame].frame == Frame::Module
                                                           ? name.substr(name.find(": ") + 2)
                                                           : name));
        }
        return known->second;
    }

private:
    const Labels& m_labels;
    StringPool& m_paths;
    HashMap<std::uint64_t, std::uint32_t> m_known;
};

} // namespace

std::vector<CallContext> contextsAt(const Rank& rank, std::span<const Moment> moments, StringPool& modules,
                                    const std::stop_token& stop)
{
    const auto labels = rank.labels();
    ModulePaths paths(*labels, modules);
    const bool hasModules = std::ranges::contains(labels->traits, Frame::Module, &Labels::Traits::frame);
    std::vector<CallContext> contexts(moments.size());
    joinWithSlices(rank, moments, stop, [&](const Track& track, const Slice& slice, std::uint32_t index) {
        if (moments[index].time == slice.end() && slice.duration > 0)
            return;
        CallContext& context = contexts[index];
        const Labels::Traits& label = labels->traits[slice.label];
        context.innermost = slice.id;
        if (label.phase >= Phase::Input && label.phase <= Phase::Optimizer &&
            context.phase != Phase::Backward)
            context.phase = label.phase;
        if (label.phase == Phase::Backward && context.backward == kNoEvent)
            context.backward = slice.id;
        if ((label.role == Role::Unknown ? track.role : label.role) == Role::HostOperator) {
            context.innerOperator = slice.id;
            context.operatorLabel = slice.label;
            if (context.outerOperator == kNoLabel && label.phase == Phase::None)
                context.outerOperator = slice.label;
        } else if (label.frame == Frame::Module) {
            context.module = paths.below(context.module, slice.label);
            context.isInModule = true;
        } else if (!hasModules && label.role == Role::Annotation && label.phase < Phase::Iteration &&
                   label.phase != Phase::Step) {
            context.module = paths.below(context.module, slice.label);
        } else if (label.frame == Frame::User || (label.frame == Frame::Library && !context.isUsersSource)) {
            context.source = slice.label;
            context.isUsersSource = label.frame == Frame::User;
        }
    });
    return contexts;
}

std::vector<EventId> slicesAt(const Rank& rank, std::span<const Moment> moments, const std::stop_token& stop)
{
    std::vector<EventId> ids(moments.size(), kNoEvent);
    std::vector<Nanos> starts(moments.size(), kNoTime);
    joinWithSlices(rank, moments, stop, [&](const Track& /*track*/, const Slice& slice, std::uint32_t index) {
        if (slice.start >= starts[index]) {
            starts[index] = slice.start;
            ids[index] = slice.id;
        }
    });
    return ids;
}

EventId sliceFrom(const Rank& rank, Moment moment)
{
    const auto tracks = rank.tracks();
    std::optional<Slice> first;
    for (const Lane& lane : tracks->all[moment.track].lanes) {
        for (const LaneNode& block : blocksIn(lane, {moment.time, first ? first->start : kLatestTime})) {
            const auto slices = rank.cachedBlob<std::vector<Slice>>(block.blob);
            const auto next = std::ranges::lower_bound(*slices, moment.time, {}, &Slice::start);
            if (next == slices->end())
                continue;
            if (!first || next->start < first->start)
                first = *next;
            break;
        }
    }
    return first ? first->id : kNoEvent;
}

} // namespace stepscope

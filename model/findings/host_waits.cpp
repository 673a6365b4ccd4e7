#include "model/findings/host_waits.h"

#include "model/analysis/intervals.h"
#include "model/store/rank_writer.h"

#include <set>

namespace stepscope {
namespace {

struct Wait {
    TimeSpan span;
    TrackId track = kNoTrack;
    std::string_view name;
    Nanos idle = 0;
};

/// By end. A thread that launches nothing holds nothing up, however long it waits.
std::vector<Wait> waitsOf(RankWriter& writer)
{
    const KernelTable& table = writer.kernelTable();
    const std::vector<Track>& tracks = writer.tracks().all;
    std::vector<Wait> waits;
    std::vector<bool> launches(tracks.size());
    for (const Kernel& kernel : table.kernels) {
        if (kernel.launchTrack == kNoTrack)
            continue;
        launches[kernel.launchTrack] = true;
        const KernelSpec& spec = table.specOf(kernel);
        if ((spec.traits & (HostToDevice | DeviceToHost)) != 0 && kernel.launchEnd >= kernel.end())
            waits.push_back(
                {{kernel.launchStart, kernel.launchEnd}, kernel.launchTrack, table.texts[spec.name]});
    }
    // One thread may have a track for the framework and another for the runtime.
    std::set<std::string_view> threads;
    for (TrackId track = 0; track < tracks.size(); ++track) {
        if (launches[track])
            threads.insert(tracks[track].thread);
    }
    for (const Landmark& mark : writer.landmarks()) {
        if (mark.role == Role::HostWait && threads.contains(tracks[mark.track].thread))
            waits.push_back({mark.span, mark.track, writer.labels()[mark.label].name});
    }
    const auto endOf = [](const Wait& wait) { return wait.span.end; };
    std::ranges::stable_sort(waits, {}, endOf);
    const auto repeated = std::ranges::unique(waits, {}, &Wait::span); // A blocking copy that is also a mark.
    waits.erase(repeated.begin(), repeated.end());
    return waits;
}

} // namespace

void summariseHostWaits(RankWriter& writer)
{
    std::vector<Wait> waits =
        writer.summary().basis == KernelBasis::Device ? waitsOf(writer) : std::vector<Wait>();
    if (waits.empty())
        return;
    HostWaits result;
    IntervalSet busy;
    auto next = waits.begin();
    Nanos lead = 0;
    Nanos covered = kNoTime; // Several threads may wait at once.
    for (const Kernel& kernel : writer.kernelTable().kernels) {
        if (writer.isLostTime(kernel.start))
            continue;
        for (; next != waits.end() && next->span.end <= kernel.start; ++next) {
            if (result.steps.empty())
                continue;
            const Nanos blocked = busy.lengthWithin({std::max(covered, next->span.begin), next->span.end});
            covered = next->span.end;
            lead += blocked;
            ++result.steps.back().count;
            result.steps.back().blocked += blocked;
        }
        // One wait at the end of a step is how nearly every loop reads its loss.
        if (result.steps.empty() || kernel.step > result.steps.back().step) {
            result.steps.push_back({kernel.step});
            lead = 0;
        }
        // A launch without an end is an operator's start, and the kernel may have left it much later.
        if (lead > 0 && kernel.launchStart != kNoTime &&
            (kernel.launchEnd == kNoTime || kernel.launchStart > busy.spans().back().end)) {
            const Nanos idle = std::clamp<Nanos>(kernel.start - busy.spans().back().end, 0, lead);
            lead -= idle;
            result.steps.back().idle += idle;
            std::prev(next)->idle += idle;
        }
        busy.add({kernel.start, kernel.end()});
    }
    const Wait& costliest = *std::ranges::max_element(waits, {}, &Wait::idle);
    if (costliest.idle == 0)
        return;
    result.costliest = {costliest.span, costliest.track, std::string(costliest.name)};
    writer.store(result);
}

} // namespace stepscope

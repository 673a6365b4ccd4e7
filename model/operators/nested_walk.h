#pragma once

#include "model/core/hash_map.h"
#include "model/store/rank.h"
#include "model/store/scan.h"

#include <optional>
#include <span>
#include <vector>

namespace stepscope {

/// A rank's device work by the track that launched it.
class Launches {
public:
    Launches() = default;
    Launches(const Rank& rank, std::optional<StepNumber> step);

    /// In the order of their launching slices. kNoTrack gives those whose launch is not recorded.
    std::span<const Kernel* const> from(TrackId track) const;
    const KernelTable& table() const { return *m_table; }

private:
    std::shared_ptr<const KernelTable> m_table;
    HashMap<TrackId, std::vector<const Kernel*>> m_byTrack;
};

/// A slice that a walk is inside of.
struct OpenSlice {
    Slice slice;
    std::uint32_t tag = 0; ///< The visitor's.
    Nanos launched = 0;    ///< By it and its callees; complete when it is left.
};

/// Walks a track's slices depth first, and hands each kernel to the innermost slice that holds its launch:
///     std::uint32_t enter(const Slice&, const OpenSlice* parent)    returns the tag
///     void launch(const Kernel&, const OpenSlice* caller)
///     void leave(const OpenSlice&)
template <typename Visitor>
void walkNested(const Rank& rank, const Track& track, TimeSpan span, std::span<const Kernel* const> launches,
                const std::stop_token& stop, Visitor& visitor)
{
    std::vector<OpenSlice> open;
    const auto launchNext = [&] {
        const Kernel& kernel = *launches.front();
        launches = launches.subspan(1);
        const auto caller = std::find_if(open.rbegin(), open.rend(), [&](const OpenSlice& each) {
            return each.slice.end() >= std::max(kernel.launchStart, kernel.launchEnd);
        });
        if (caller != open.rend())
            caller->launched = saturatingSum(caller->launched, kernel.duration);
        visitor.launch(kernel, caller == open.rend() ? nullptr : &*caller);
    };
    const auto leaveTo = [&](std::size_t depth) {
        while (open.size() > depth) {
            visitor.leave(open.back());
            const Nanos launched = open.back().launched;
            open.pop_back();
            if (!open.empty())
                open.back().launched = saturatingSum(open.back().launched, launched);
        }
    };
    scanNested(rank, track, span, stop, [&](const Slice& slice) {
        while (!launches.empty() &&
               (launches.front()->launchStart < slice.start ||
                (launches.front()->launchStart == slice.start && launches.front()->launchEnd > slice.end())))
            launchNext();
        leaveTo(slice.depth);
        const std::uint32_t tag = visitor.enter(slice, open.empty() ? nullptr : &open.back());
        open.push_back({slice, tag});
    });
    while (!launches.empty())
        launchNext();
    leaveTo(0);
}

} // namespace stepscope

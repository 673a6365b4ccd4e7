#pragma once

#include "model/core/hash_map.h"
#include "model/store/rank.h"
#include "model/store/scan.h"

#include <optional>
#include <span>
#include <vector>

namespace stepscope {

/// A rank's device work by the slice that launched it.
class Launches {
public:
    Launches() = default;
    Launches(const Rank& rank, std::optional<StepNumber> step);
    ~Launches() = default;
    Q_DISABLE_COPY_MOVE(Launches)

    /// kNoTrack gives those whose launch is not recorded.
    std::span<const Kernel* const> from(TrackId track) const;
    /// A part of from() its track.
    std::span<const Kernel* const> by(EventId caller) const;
    const KernelTable& table() const { return *m_table; }

private:
    std::shared_ptr<const KernelTable> m_table;
    HashMap<TrackId, std::vector<const Kernel*>> m_byTrack;
    HashMap<EventId, std::span<const Kernel* const>> m_byCaller;
};

/// A slice that a walk is inside of.
struct OpenSlice {
    Slice slice;
    std::uint32_t tag = 0; ///< The visitor's.
    Nanos launched = 0;    ///< By it and its callees; complete when it is left.
};

/// Walks a track's slices depth first, and hands each kernel to the slice that launched it:
///     std::uint32_t enter(const Slice&, const OpenSlice* parent)    returns the tag
///     void launch(const Kernel&, const OpenSlice* caller)
///     void leave(const OpenSlice&)
template <typename Visitor>
void walkNested(const Rank& rank, TrackId id, TimeSpan span, const Launches& launches,
                const std::stop_token& stop, Visitor& visitor)
{
    const auto tracks = rank.tracks();
    const std::span<const Kernel* const> own = launches.from(id);
    std::vector<bool> isHandedOver(own.size());
    std::vector<OpenSlice> open;
    const auto leaveTo = [&](std::size_t depth) {
        while (open.size() > depth) {
            visitor.leave(open.back());
            const Nanos launched = open.back().launched;
            open.pop_back();
            if (!open.empty())
                open.back().launched = saturatingSum(open.back().launched, launched);
        }
    };
    scanNested(rank, tracks->all[id], span, stop, [&](const Slice& slice) {
        leaveTo(slice.depth);
        const std::uint32_t tag = visitor.enter(slice, open.empty() ? nullptr : &open.back());
        OpenSlice& caller = open.emplace_back(OpenSlice{slice, tag});
        for (const Kernel* const& kernel : own.empty() ? own : launches.by(slice.id)) {
            isHandedOver[&kernel - own.data()] = true;
            caller.launched = saturatingSum(caller.launched, kernel->duration);
            visitor.launch(*kernel, &caller);
        }
    });
    for (std::size_t index = 0; index < own.size(); ++index) {
        if (!isHandedOver[index])
            visitor.launch(*own[index], nullptr);
    }
    leaveTo(0);
}

} // namespace stepscope

#include "model/timeline/flows.h"

#include "model/core/error.h"
#include "model/store/scan.h"
#include "model/timeline/slice_lookup.h"

#include <algorithm>

namespace stepscope {
namespace {

constexpr std::size_t kMostArrows = 64; // More would only hide the tracks.
constexpr std::size_t kLongestChain = 8;
constexpr Nanos kKernelSlack = 2; // See Kernel::track.

struct Links {
    std::vector<FlowLink> incoming;
    std::vector<FlowLink> outgoing;
    std::vector<FlowLink> inside; ///< They leave from slices within it.
};

class FlowFinder {
public:
    FlowFinder(const ShownRank& shown, std::stop_token stop) : m_shown(shown), m_stop(std::move(stop)) {}

    Links linksOf(const SliceRef& ref) const
    {
        Links links;
        const RankSummary& summary = m_shown.rank->summary();
        if (summary.arrows > 0)
            addArrows(links, ref);
        const bool foundNone = links.incoming.empty() && links.outgoing.empty() && links.inside.empty();
        if (summary.basis == KernelBasis::Device &&
            (summary.arrows < summary.kernels || (foundNone && takesPartInLaunch(ref))))
            addLaunches(links, ref);
        return links;
    }

    /// The operator that made a call, if there is one.
    std::optional<SliceRef> callerOf(const SliceRef& ref) const
    {
        const std::vector<SliceRef> parent = ancestorsOf(m_shown, ref, 1);
        if (parent.empty())
            return std::nullopt;
        const Role role = roleOfSlice(parent.front());
        return role == Role::HostOperator || role == Role::RuntimeCall ? std::optional(parent.front())
                                                                       : std::nullopt;
    }

private:
    Role roleOfSlice(const SliceRef& ref) const
    {
        return roleOf(m_shown.track(ref.track), m_shown.rank->labels()->at(ref.slice.label));
    }

    bool takesPartInLaunch(const SliceRef& ref) const
    {
        const Role role = roleOfSlice(ref);
        return role == Role::RuntimeCall || role == Role::Compute || role == Role::Communication ||
               role == Role::Copy;
    }

    /// Of arrows with an end in a long slice, the first few and those at its very end may be its own.
    static void keepLikeliest(std::vector<Arrow>& arrows, Nanos Arrow::* time, Nanos end)
    {
        std::ranges::stable_sort(
            arrows, {}, [&](const Arrow& arrow) { return std::pair(arrow.*time != end, arrow.*time); });
        arrows.resize(std::min(arrows.size(), kMostArrows));
    }

    FlowLink bound(const Arrow& arrow) const
    {
        throwIfStopped(m_stop);
        return {arrow, innermostAt(m_shown, arrow.fromTrack, arrow.fromTime),
                (arrow.toNextSlice ? firstFrom : innermostAt)(m_shown, arrow.toTrack, arrow.toTime)};
    }

    static void addLeaving(Links& links, const SliceRef& ref, const FlowLink& link)
    {
        if (link.from == ref)
            links.outgoing.push_back(link);
        else if (link.from && link.from->lane > ref.lane && encloses(ref.span(), link.from->span()))
            links.inside.push_back(link);
    }

    void addArrows(Links& links, const SliceRef& ref) const
    {
        const TimeSpan span = ref.span();
        const Nanos earliest = lastStartBefore(m_shown, ref.track, span.begin);
        std::vector<Arrow> leaving;
        std::vector<Arrow> arriving;
        const auto collect = [&](std::vector<Arrow>& arrows, const Arrow& arrow, Nanos Arrow::* time) {
            arrows.push_back(arrow);
            if (arrows.size() == 64 * kMostArrows)
                keepLikeliest(arrows, time, span.end);
        };
        scanArrows(*m_shown.rank, {earliest, span.end}, [&](const Arrow& arrow) {
            throwIfStopped(m_stop);
            if (arrow.fromTrack == ref.track && encloses(span, {arrow.fromTime, arrow.fromTime}))
                collect(leaving, arrow, &Arrow::fromTime);
            const TimeSpan heads = arrow.toNextSlice ? TimeSpan{earliest + 1, span.begin} : span;
            if (arrow.toTrack == ref.track && encloses(heads, {arrow.toTime, arrow.toTime}))
                collect(arriving, arrow, &Arrow::toTime);
        });
        keepLikeliest(leaving, &Arrow::fromTime, span.end);
        keepLikeliest(arriving, &Arrow::toTime, span.end);
        for (const Arrow& arrow : leaving)
            addLeaving(links, ref, bound(arrow));
        for (const Arrow& arrow : arriving) {
            if (const FlowLink link = bound(arrow); link.to == ref)
                links.incoming.push_back(link);
        }
    }

    FlowLink bound(const Kernel& kernel) const
    {
        const TimeSpan launch{kernel.launchStart, std::max(kernel.launchStart, kernel.launchEnd)};
        return {{launch.begin, kernel.start, kernel.launchTrack, kernel.track},
                closestTo(m_shown, kernel.launchTrack, launch),
                closestTo(m_shown, kernel.track, {kernel.start, kernel.end()})};
    }

    void addLaunches(Links& links, const SliceRef& ref) const
    {
        const auto isNew = [&](const FlowLink& link) {
            const auto same = [&](const FlowLink& known) { return known.to == link.to; };
            return std::ranges::none_of(links.incoming, same) && std::ranges::none_of(links.outgoing, same) &&
                   std::ranges::none_of(links.inside, same);
        };
        const TimeSpan nearStart{clampedSum(ref.slice.start, -kKernelSlack),
                                 clampedSum(ref.slice.start, kKernelSlack)};
        std::size_t launches = 0;
        const auto table = m_shown.rank->kernels();
        for (const Kernel& kernel : table->kernels) {
            if (kernel.track == kNoTrack || kernel.launchTrack == kNoTrack || kernel.launchStart == kNoTime)
                continue;
            if (kernel.track == ref.track && encloses(nearStart, {kernel.start, kernel.start})) {
                if (const FlowLink link = bound(kernel); link.to == ref && isNew(link))
                    links.incoming.push_back(link);
            } else if (kernel.launchTrack == ref.track && ref.span().contains(kernel.launchStart) &&
                       launches++ < kMostArrows) {
                if (const FlowLink link = bound(kernel); isNew(link))
                    addLeaving(links, ref, link);
            }
        }
    }

    const ShownRank& m_shown;
    std::stop_token m_stop;
};

/// The end of the link that is nearest in time, so that a chain passes through every hop there is.
std::optional<SliceRef> nearestEnd(const std::vector<FlowLink>& links,
                                   std::optional<SliceRef> FlowLink::* end)
{
    const FlowLink* nearest = nullptr;
    const auto length = [](const FlowLink& link) {
        return clampedDifference(link.arrow.toTime, link.arrow.fromTime);
    };
    for (const FlowLink& link : links) {
        if (link.*end && (!nearest || length(link) < length(*nearest)))
            nearest = &link;
    }
    return nearest ? nearest->*end : std::nullopt;
}

} // namespace

FlowChain flowChainOf(const ShownRank& shown, const SliceRef& ref, const std::stop_token& stop)
{
    const FlowFinder finder(shown, stop);
    const Links own = finder.linksOf(ref);
    FlowChain chain;
    const auto isKnown = [&](const SliceRef& other) {
        return other == ref || std::ranges::count(chain.before, other) +
                                       std::ranges::count(chain.after, other) +
                                       std::ranges::count(chain.others, other) >
                                   0;
    };
    const auto draw = [&](const std::vector<FlowLink>& links) {
        std::ranges::copy(links, std::back_inserter(chain.links));
    };

    draw(own.inside);
    for (Links links = own; chain.after.size() < kLongestChain;) {
        draw(links.outgoing);
        std::optional<SliceRef> next = nearestEnd(links.outgoing, &FlowLink::to);
        if (!links.inside.empty() && (!next || links.inside.front().arrow.toTime < next->slice.start))
            next = links.inside.front().from;
        if (!next || isKnown(*next))
            break;
        chain.after.push_back(*next);
        links = finder.linksOf(*next);
    }

    SliceRef current = ref;
    for (Links links = own; chain.before.size() < kLongestChain; links = finder.linksOf(current)) {
        draw(links.incoming);
        std::optional<SliceRef> previous = nearestEnd(links.incoming, &FlowLink::from);
        if (!previous && !(chain.before.empty() && chain.after.empty()))
            previous = finder.callerOf(current);
        if (!previous || isKnown(*previous))
            break;
        chain.before.push_back(current = *previous);
    }

    for (const std::vector<FlowLink>* links : {&own.incoming, &own.outgoing, &own.inside}) {
        for (const FlowLink& link : *links) {
            const std::optional<SliceRef>& other = links == &own.incoming ? link.from : link.to;
            if (other && !isKnown(*other))
                chain.others.push_back(*other);
        }
    }
    return chain;
}

} // namespace stepscope

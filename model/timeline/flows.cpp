#include "model/timeline/flows.h"

#include "model/core/error.h"
#include "model/rank/links/links.h"
#include "model/store/far_side.h"
#include "model/store/scan.h"
#include "model/timeline/slice_lookup.h"

#include <algorithm>

namespace stepscope {
namespace {

constexpr std::size_t kMostArrows = 64; // More would only hide the tracks.
constexpr std::size_t kLongestChain = 8;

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

    FlowLink bound(const Arrow& arrow, ArrowEnds::Pair ends) const
    {
        return {arrow, sliceWithId(m_shown, arrow.fromTrack, arrow.fromTime, ends.from),
                sliceWithId(m_shown, arrow.toTrack, arrow.toTime, ends.to)};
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
        std::size_t inside = 0;
        scanBoundArrows(*m_shown.rank, {earliest, span.end}, [&](const Arrow& arrow, ArrowEnds::Pair ends) {
            throwIfStopped(m_stop);
            if (ends.to == ref.slice.id && links.incoming.size() < kMostArrows)
                links.incoming.push_back(bound(arrow, ends));
            if (arrow.fromTrack != ref.track || !encloses(span, {arrow.fromTime, arrow.fromTime}))
                return;
            if (ends.from == ref.slice.id ? links.outgoing.size() < kMostArrows : inside++ < kMostArrows)
                addLeaving(links, ref, bound(arrow, ends));
        });
    }

    void addLaunches(Links& links, const SliceRef& ref) const
    {
        const auto isNew = [&](const FlowLink& link) {
            const auto same = [&](const FlowLink& known) { return known.to == link.to; };
            return std::ranges::none_of(links.incoming, same) && std::ranges::none_of(links.outgoing, same) &&
                   std::ranges::none_of(links.inside, same);
        };
        std::size_t launches = 0;
        const auto table = m_shown.rank->kernels();
        const auto origins = m_shown.rank->result<KernelOrigins>();
        for (const Kernel& kernel : table->kernels) {
            const bool isOwn = kernel.id == ref.slice.id;
            const bool isBeneath = kernel.launchTrack == ref.track &&
                                   ref.span().contains(kernel.launchStart) && launches++ < kMostArrows;
            if (kernel.track == kNoTrack || kernel.launchTrack == kNoTrack || !(isOwn || isBeneath))
                continue;
            const FlowLink link = bound({kernel.launchStart, kernel.start, kernel.launchTrack, kernel.track},
                                        {origins->of(*table, kernel).caller, kernel.id});
            if (isOwn && isNew(link))
                links.incoming.push_back(link);
            else if (isNew(link))
                addLeaving(links, ref, link);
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

const FarWork<SliceRef, FlowChain> kFarFlows("flows", [](const RunPtr& run, const SliceRef& ref,
                                                         const std::stop_token& stop) {
    return flowChainOf(shownRankOf(run), ref, stop);
});

} // namespace

FlowChain flowChainOf(const ShownRank& shown, const SliceRef& ref, const std::stop_token& stop)
{
    if (const Far far{*shown.rank, shown.number})
        return kFarFlows.ask(far, ref, stop);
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

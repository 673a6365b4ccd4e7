#include "model/export/html_timeline.h"

#include "model/core/quantities.h"
#include "model/run/comparison.h"
#include "model/timeline/reduction.h"

#include <QCoreApplication>

#include <ranges>

namespace stepscope::html {
namespace {

constexpr double kPixels = 900;
constexpr std::size_t kMostStreams = 3;
constexpr std::size_t kMostLanes = 6;

const char* classOfRole(Role role)
{
    switch (role) {
    case Role::Compute:
        return "compute";
    case Role::Communication:
    case Role::HostCommunication:
        return "communication";
    case Role::Copy:
        return "copy";
    case Role::HostWait:
    case Role::DeviceWait:
    case Role::Free:
        return "idle";
    default:
        return "host";
    }
}

class Still {
    Q_DECLARE_TR_FUNCTIONS(HtmlPage)

public:
    Still(const Rank& rank, TimeSpan view)
        : m_rank(rank), m_labels(rank.labels()), m_outline(rank), m_view(view)
    {
    }

    Html draw(const std::optional<Place>& evidence) const
    {
        Html rows;
        if (m_outline.summary != kNoTrack)
            rows << rowsOf(m_outline.summary, tr("Summary"));
        // The most eventful first.
        std::multimap<std::size_t, TrackId, std::greater<>> streams;
        std::multimap<std::size_t, TrackId, std::greater<>> threads;
        for (const auto& [id, track] : std::views::enumerate(m_outline.tracks->all)) {
            if (track.kind != TrackKind::Thread || track.derived || (evidence && evidence->track == id))
                continue;
            std::size_t pieces = 0;
            for (const Lane& lane : track.lanes | std::views::take(track.isDevice ? 2 : 4 * kMostLanes))
                pieces += groupsOf(lane).size();
            if (pieces > 0)
                (track.isDevice ? streams : threads).emplace(pieces, TrackId(id));
        }
        std::vector<TrackId> shown;
        std::ranges::copy(streams | std::views::values | std::views::take(kMostStreams),
                          std::back_inserter(shown));
        const bool hasTrack = evidence && evidence->track < m_outline.tracks->all.size();
        if (hasTrack)
            shown.push_back(evidence->track);
        if (!threads.empty() && (!hasTrack || m_outline.tracks->all[evidence->track].isDevice))
            shown.push_back(threads.begin()->second);
        for (const TrackId id : shown)
            rows << rowsOf(id, m_outline.entries[id].title);
        if (shown.empty())
            return {};
        return tag("table",
                   (evidence
                        ? lane(tr("Evidence"), bar("evidence", {}, within(evidence->span), m_view.length()))
                        : Html())
                       << rows,
                   "bars trace");
    }

private:
    TimeSpan within(TimeSpan span) const
    {
        return {std::max(span.begin, m_view.begin) - m_view.begin,
                std::min(span.end, m_view.end) - m_view.begin};
    }

    std::vector<SliceGroup> groupsOf(const Lane& lane) const
    {
        std::vector<SliceGroup> groups =
            reduceSlices(m_rank, lane, Buckets::covering(m_view, double(m_view.length()) / kPixels));
        std::erase_if(groups, [this](const SliceGroup& group) {
            return within({group.start, group.finish}).length() <= 0;
        });
        return groups;
    }

    Html rowsOf(TrackId id, QString title) const
    {
        const Track& track = m_outline.tracks->all[id];
        Html rows;
        std::size_t count = 0;
        for (const Lane& each : track.lanes) {
            Html pieces;
            std::size_t shown = 0;
            for (const SliceGroup& group : groupsOf(each)) {
                const Label label = m_labels->at(group.label);
                const Role role = roleOf(track, label);
                const TimeSpan span = within({group.start, group.finish});
                // What only encloses the whole picture tells nothing.
                if (role == Role::PythonFrame || (!track.isDevice && span.length() == m_view.length()))
                    continue;
                const bool isThin = double(span.length()) < 4 * double(m_view.length()) / kPixels;
                pieces << piece((classOfRole(role) + std::string(isThin ? " thin" : "")).c_str(),
                                isThin ? QString() : operatorTitle(label.name), span, m_view.length());
                ++shown;
            }
            if (shown > 0)
                rows << lane(std::exchange(title, {}), pieces);
            if (shown > 0 && ++count == kMostLanes)
                break;
        }
        return rows;
    }

    const Rank& m_rank;
    std::shared_ptr<const Labels> m_labels;
    Outline m_outline;
    TimeSpan m_view;
};

/// Around the place, or else a step.
std::optional<TimeSpan> viewOf(const RankSummary& summary, const Evidence& evidence)
{
    if (evidence.place && evidence.place->span.length() > 0) {
        const TimeSpan span = evidence.place->span;
        return TimeSpan{clampedSum(span.begin, -span.length()), clampedSum(span.end, span.length())};
    }
    const auto step = std::ranges::find_if(summary.steps, [&](const Step& each) {
        return evidence.step ? each.number == *evidence.step : each.isCounted();
    });
    return step == summary.steps.end() ? std::nullopt : step->stretch;
}

} // namespace

Html evidencePicture(const RankEntry& entry, const Finding& finding)
{
    const auto view = viewOf(entry.rank->summary(), finding.evidence);
    const Html picture = view ? Still(*entry.rank, *view).draw(finding.evidence.place) : Html();
    if (picture.markup().isEmpty())
        return {};
    return heading(Still::tr("On the timeline"),
                   Still::tr("%1 · rank %2, over %3")
                       .arg(finding.title, QString::number(entry.number), formatDuration(view->length())))
           << picture;
}

} // namespace stepscope::html

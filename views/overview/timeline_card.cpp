#include "model/core/quantities.h"
#include "model/export/trace_export.h"
#include "model/rank/reported/timeline_figures.h"
#include "views/overview/card.h"
#include "views/overview/ranked_list.h"

#include <QAbstractButton>
#include <QCoreApplication>
#include <QDateTime>
#include <QInputDialog>

#include <algorithm>

namespace stepscope {
namespace {

class TimelineCard final : public Card {
    Q_DECLARE_TR_FUNCTIONS(TimelineCard)

public:
    TimelineCard(Workbench& bench, Page& page, RankedList* list)
        : Card(bench, tr("Timeline"), list,
               {ProfilePart::Timeline, tr("No timeline was recorded."), Topic::RecordTimeline}),
          m_list(list)
    {
        setObjectName(QStringLiteral("timeline-card"));
        m_list->setObjectName(QStringLiteral("timeline-figures"));
        setExplanation(tr(
            "The timeline shows which unit ran each operator, how the work was divided among streams, and in what order and for how long.\n"
            "Open it here, or export it as JSON for Perfetto or Chrome's tracing page.\n"
            "Use it to judge the split into streams, to spot long intervals and tails, and to find one operator's time."));
        m_eventLinks = {addDataLink(tr("Open"), [&bench] { bench.showPage(QStringLiteral("timeline")); }),
                        addDataLink(tr("Export JSON"), [this] { exportTrace(); })};
        addDataExport(page, tr("Timeline as JSON…"), [this] { exportTrace(); });
    }

private:
    struct Scopes {
        std::vector<TrackId> tracks;
        int levels = 0;
    };

    static Scopes scopesOf(const Rank& rank)
    {
        const auto summary = rank.result<TimelineSummary>();
        Scopes scopes{summary ? summary->scopeTracks : std::vector<TrackId>()};
        for (const TrackId track : scopes.tracks)
            scopes.levels = std::max(scopes.levels, int(rank.tracks()->all[track].lanes.size()));
        return scopes;
    }

    Read reader() override
    {
        return [this](const Rank& rank, const std::stop_token&) -> Show {
            const auto figures = timelineFigures(rank);
            if (!figures)
                return {};
            return [this, figures, scopes = scopesOf(rank), hasEvents = rank.summary().slices > 0] {
                m_scopes = scopes;
                show(*figures, hasEvents);
            };
        };
    }

    void show(const TimelineFigures& figures, bool hasEvents)
    {
        const QString unknown = QStringLiteral("–");
        const auto count = [&unknown](std::optional<std::int64_t> value) {
            return QStringList{value >= 0 ? formatCount(std::uint64_t(*value)) : unknown};
        };
        m_list->setRows(
            {{tr("Total time"),
              {figures.total ? formatDuration(*figures.total) : unknown},
              tr("The sum of the operators' durations, over all streams: %1 ms.")
                  .arg(figures.total ? formatScaled(*figures.total, 6) : unknown)},
             {tr("Streams"), count(figures.streams), tr("The streams or threads that ran an operator.")},
             {tr("Operators"), count(figures.operators), tr("The number of distinct operators.")},
             {tr("Executions"), count(figures.executions), tr("How often any operator ran.")}});
        setSubtitle(hasEvents ? tr("whole capture") : tr("summary only"));
        for (QAbstractButton* link : m_eventLinks)
            link->setEnabled(hasEvents);
    }

    void clear() override { setSubtitle({}); }

    void exportTrace()
    {
        bool accepted = true;
        const int depth =
            m_scopes.levels == 0
                ? 0
                : QInputDialog::getInt(this, tr("Export JSON"), tr("Levels of name scopes to keep:"),
                                       m_scopes.levels, 0, m_scopes.levels, 1, &accepted);
        if (!accepted)
            return;
        const QString job = toQString(bench().run()->name).replace(u'/', u'_').replace(u'\\', u'_');
        const QString name =
            QStringLiteral("timeline_%1_%2_%3.json")
                .arg(job, QString::number(bench().rank()),
                     QDateTime::currentDateTime().toString(QStringLiteral("yyyyMMddHHmmsszzz")));
        bench().exportFile(name, tr("Trace (*.json)"),
                           [run = bench().run(), scope = bench().scope(), tracks = m_scopes.tracks,
                            depth](const Path& file, const std::stop_token& stop) {
                               std::vector<TracePart> parts = wholeRanks(scope.ranksOf(*run));
                               for (TracePart& part : parts)
                                   part.keeps = [&tracks, depth](TrackId track, const Slice& slice) {
                                       return int(slice.depth) < depth ||
                                              !std::ranges::contains(tracks, track);
                                   };
                               saveTrace(parts, file, stop);
                           });
    }

    RankedList* m_list;
    std::vector<QAbstractButton*> m_eventLinks;
    Scopes m_scopes;
};

} // namespace

Card* makeTimelineCard(Workbench& bench, Page& page)
{
    return new TimelineCard(bench, page, new RankedList(TimelineCard::tr("Timeline")));
}

} // namespace stepscope

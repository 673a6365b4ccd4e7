#pragma once

#include "model/timeline/alignment.h"
#include "model/timeline/arrangement.h"
#include "model/timeline/flows.h"
#include "model/timeline/search.h"
#include "model/timeline/viewport.h"
#include "views/shell/job_runner.h"
#include "views/timeline/notebook_saver.h"

#include <QElapsedTimer>
#include <QObject>

#include <deque>

namespace stepscope {

struct ShownPath;

enum class Aspect {
    Ranks = 1, ///< Which are shown, or their offsets.
    Rows = 2,
    View = 4,
    Selection = 8,
    Flows = 16,
    Range = 32,
    Search = 64,
    Marks = 128,
    CriticalPath = 256,
};
Q_DECLARE_FLAGS(Aspects, Aspect)

struct SelectedSlice {
    SliceRef ref;
    KeptLabel label;
};

/// A stretch of the axis that the user measures.
struct MeasuredRange {
    TimeSpan span;
    std::vector<TrackRow> rows; ///< Those dragged over. Empty: all.
};

/// What the timeline shows and what is selected in it. Its widgets read it and change it; nothing here
/// reads an index on the GUI thread.
class TimelineState : public QObject {
    Q_OBJECT

public:
    /// How the view follows a new selection.
    enum class Follow { Stay, Pan, Zoom };
    /// Finds the slice to select, given the selected one and its rank. It runs on another thread.
    using Lookup = std::function<std::optional<SliceRef>(const ShownRank*, const std::optional<SliceRef>&,
                                                         const std::stop_token&)>;

    explicit TimelineState(QObject* parent);

    /// Those of `numbers` that have loaded and have tracks.
    void showRanks(RunPtr run, std::vector<int> numbers);
    void setAlignment(Alignment alignment);
    void alignOnSelection();
    const RunPtr& run() const { return m_run; }
    bool isLoading() const { return m_loading.isBusy(); }
    const Alignment& alignment() const { return m_alignment; }
    const std::vector<ShownRank>& ranks() const { return m_ranks; }
    const ShownRank* rankNumbered(int number) const;
    std::uint32_t indexOf(const ShownRank& shown) const { return std::uint32_t(&shown - m_ranks.data()); }
    const TimeAxis& axis() const { return m_axis; }

    const Arrangement& rows() const { return m_rows; }
    const Notebook& notebook(std::uint32_t rank) const { return m_notebooks[rank]; }
    /// Changes what is remembered of a rank, and saves it.
    void edit(std::uint32_t rank, const std::function<void(Notebook&)>& change);
    void setCollapsed(const TrackRow& row, bool collapsed);
    /// For now only: it is a way of looking, not a setting.
    void setAllCollapsed(bool collapsed);
    /// Likewise.
    void pinSummaries();
    void showHidden();
    /// Forgets how the ranks shown have been arranged.
    void resetTracks();
    const QString& filter() const { return m_filter; }
    void setFilter(const QString& filter);
    void rememberFilter();

    const Viewport& view() const { return m_view; }
    bool showsAll() const { return encloses(m_view.span(), m_axis.extent); }
    /// How far the view may go.
    TimeSpan bounds() const;
    /// Part of a gesture, which is undone as one.
    void moveView(const Viewport& view);
    void jumpTo(const Viewport& view);
    void undoZoom();

    const std::optional<SelectedSlice>& selection() const { return m_selection; }
    /// Of the selected slice or else the range, on the axis.
    std::optional<TimeSpan> selectedSpan() const;
    const FlowChain& flows() const { return m_flows; }
    /// Lookups run in turn, so that no key press is lost. One that finds nothing changes nothing.
    void select(Lookup lookup, Follow follow);
    void select(const SliceRef& ref, Follow follow);
    void clearSelection();

    const std::optional<MeasuredRange>& range() const { return m_range; }
    /// While `isDragged`, its statistics wait.
    void setRange(std::optional<MeasuredRange> range, bool isDragged = false);
    bool isRangeDragged() const { return m_isRangeDragged; }
    std::vector<TrackChoice> tracksOf(const MeasuredRange& range) const;

    /// Null unless the user is finding.
    const std::shared_ptr<const Search>& search() const { return m_search; }
    void setSearch(std::shared_ptr<const Search> search);

    /// Null unless the user has switched it on.
    const std::shared_ptr<const ShownPath>& criticalPath() const { return m_criticalPath; }
    void setCriticalPath(std::shared_ptr<const ShownPath> path);

signals:
    void changed(stepscope::Aspects aspects);
    /// The selection should be scrolled into view.
    void selectionSought();
    void problemFound(const QString& message);

private:
    struct Loaded;
    void load(const std::optional<SliceRef>& anchor = {});
    void adopt(Loaded loaded);
    void rearrange(Aspects also = {});
    void setView(const Viewport& view);
    void runLookup();
    void adoptSelection(SelectedSlice selected, Follow follow);

    RunPtr m_run;
    std::vector<int> m_numbers;
    Alignment m_alignment;
    std::vector<ShownRank> m_ranks;
    std::vector<Notebook> m_notebooks; ///< They go with m_ranks.
    TimeAxis m_axis;
    QString m_filter;
    Arrangement m_rows;

    Viewport m_view;
    std::vector<Viewport> m_history;
    QElapsedTimer m_sinceMove;

    std::optional<SelectedSlice> m_selection;
    FlowChain m_flows;
    std::deque<std::pair<Lookup, Follow>> m_lookups; ///< The first is running.
    std::optional<MeasuredRange> m_range;
    bool m_isRangeDragged = false;
    std::shared_ptr<const Search> m_search;
    std::shared_ptr<const ShownPath> m_criticalPath;

    std::map<int, std::shared_ptr<const NotebookFiles>> m_files; ///< By rank number.
    NotebookSaver m_saver{this};
    JobRunner m_loading{this};
    JobRunner m_selecting{this};
    JobRunner m_following{this};
};

} // namespace stepscope

Q_DECLARE_OPERATORS_FOR_FLAGS(stepscope::Aspects)

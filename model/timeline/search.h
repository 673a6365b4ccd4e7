#pragma once

#include "model/store/far_side.h"
#include "model/store/pyramid.h"
#include "model/table/table.h"
#include "model/timeline/shown_rank.h"

#include <functional>
#include <optional>
#include <stop_token>
#include <vector>

namespace stepscope {

using LabelTest = std::function<bool(const Label&)>;

/// Names that contain `text`, or a match of it, in any letter case. Throws UsageError for a bad expression.
LabelTest namesContaining(const QString& text, bool isExpression);
/// The same name and category, on any rank.
LabelTest sameAs(const Label& label);

/// Bins of equal width, or of equal ratio where the durations differ widely.
struct DurationHistogram {
    Nanos min = 0;
    Nanos max = 0;
    std::uint64_t count = 0;
    std::vector<std::uint64_t> bins;

    bool isLogarithmic() const;
    std::size_t binOf(Nanos duration) const;
    Nanos binStart(std::size_t bin) const;
};

/// The slices and instants of some tracks whose labels pass a test. Their order is by start on the axis, then
/// by rank, track and lane. Its cost follows the blocks that hold matches, and for count() not even those.
class Search {
public:
    Search(std::vector<TrackChoice> choices, const LabelTest& test, const std::stop_token& stop = {});

    /// A place in the order.
    struct Position {
        Nanos time = kNoTime; ///< On the axis.
        int rank = std::numeric_limits<int>::min();
        TrackId track = 0;
        std::uint32_t lane = 0;
        EventId id = 0;

        static Position of(const ShownRank& shown, const SliceRef& ref);
        auto operator<=>(const Position&) const = default;
    };

    std::uint64_t count(const std::stop_token& stop = {}) const
    {
        return countBefore({kLatestTime, std::numeric_limits<int>::max()}, stop);
    }
    std::uint64_t countBefore(Position position, const std::stop_token& stop = {}) const;
    /// Up to `limit` matches after `position`, or before it, nearest first.
    std::vector<SliceRef> matchesFrom(Position position, bool backwards, std::size_t limit,
                                      const std::stop_token& stop = {}) const;
    /// Likewise the nearest one, but going round at the end.
    std::optional<SliceRef> next(Position position, bool backwards, const std::stop_token& stop = {}) const;
    /// Counted from 0.
    std::optional<SliceRef> nth(std::uint64_t index, const std::stop_token& stop = {}) const;

    DurationHistogram histogram(std::size_t bins, const std::stop_token& stop = {}) const;
    /// A row for each of `matches`.
    TablePtr table(const std::vector<SliceRef>& matches) const;

    /// Whether a label of a rank passes.
    bool passes(int rank, LabelId label) const;
    /// Visits the matches of one lane that touch `span`, in the rank's own time.
    void visitLane(int rank, const Lane& lane, TimeSpan span, const std::stop_token& stop,
                   const std::function<void(const Slice&)>& visit) const;

    /// What a search is on another host. Its ranks are named beside it.
    struct FarPart {
        std::vector<TrackId> tracks;
        std::vector<char> passes;
        Nanos offset = 0;
    };
    Search(const RunPtr& run, const std::vector<FarPart>& parts);
    /// False for ranks on this host.
    Far far() const;
    std::vector<FarPart> farParts() const;

private:
    struct Part {
        TrackChoice choice;
        std::vector<char> passes; ///< By LabelId.

        bool anyPasses(std::span<const LabelSum> sums) const;
    };
    struct LaneRef {
        std::uint32_t part;
        TrackId track;
        std::uint32_t lane;
    };
    void addPart(Part part);
    const Part* partOf(int rank) const;
    /// Of the matches before `position`.
    SliceTotal totalBefore(Position position, const std::stop_token& stop) const;

    std::vector<Part> m_parts;    ///< By rank.
    std::vector<LaneRef> m_lanes; ///< Of the ranks that have a label which passes.
};

} // namespace stepscope

#include "model/store/track_builder.h"

#include "model/store/lane_writer.h"

#include <QCoreApplication>

namespace stepscope {
namespace {

constexpr std::size_t kMostLanes = std::size_t(1) << 20;

/// When each lane becomes free, under a tree of minima: many overlapping slices cost no quadratic time.
class LaneEnds {
public:
    /// Occupies the first lane from `lowest` on that is free for `span`.
    std::size_t take(std::size_t lowest, TimeSpan span)
    {
        if (std::max(lowest, m_used) >= m_leaves)
            grow();
        std::size_t node = m_leaves + lowest;
        while (m_tree[node] > span.begin) { // An unused lane is always left, so this ends.
            while (node % 2 == 1)
                node /= 2;
            ++node;
        }
        while (node < m_leaves)
            node = m_tree[2 * node] <= span.begin ? 2 * node : 2 * node + 1;
        const std::size_t lane = node - m_leaves;
        m_used = std::max(m_used, lane + 1);
        m_tree[node] = span.end;
        for (node /= 2; node > 0; node /= 2)
            update(node);
        return lane;
    }

private:
    void update(std::size_t node) { m_tree[node] = std::min(m_tree[2 * node], m_tree[2 * node + 1]); }

    void grow()
    {
        std::vector<Nanos> tree(4 * m_leaves, kNoTime);
        std::copy_n(m_tree.begin() + m_leaves, m_leaves, tree.begin() + 2 * m_leaves);
        m_tree = std::move(tree);
        m_leaves *= 2;
        for (std::size_t node = m_leaves - 1; node > 0; --node)
            update(node);
    }

    std::size_t m_leaves = 2;
    std::size_t m_used = 0;
    std::vector<Nanos> m_tree = std::vector<Nanos>(4, kNoTime);
};

Slice stored(const NewSlice& slice)
{
    return {
        slice.start, slice.duration, slice.duration, slice.id, slice.label, 0, std::uint16_t(slice.flags)};
}

/// One bit for each kind of landmark.
unsigned landmarkBits(Role role, Phase phase)
{
    const unsigned roleBits =
        (role == Role::HostWait ? 1U : 0U) | (role == Role::HostCommunication ? 2U : 0U);
    return roleBits | (phase == Phase::None ? 0U : 2U << unsigned(phase));
}

} // namespace

/// The slices that contain the current one, outermost first. Each is still the last of its lane.
class TrackBuilder::Nesting {
public:
    Nesting(TrackBuilder& builder, TrackId id, Track& track) : m_builder(builder), m_id(id), m_track(track) {}

    void add(const NewSlice& next)
    {
        const TimeSpan span{next.start, next.end()};
        while (!m_open.empty() && (m_open.back().end <= span.begin || m_open.back().end < span.end))
            close();
        const Labels::Traits& label = m_builder.m_labels->traits[next.label];
        const Role role = label.role == Role::Unknown ? m_track.role : label.role;
        Slice slice = stored(next);
        slice.depth = std::uint32_t(m_open.size());
        if (m_builder.m_openSlices[next.label]++ > 0)
            slice.flags |= Recursive;

        std::size_t lowest = 0;
        unsigned enclosing = 0;
        if (!m_open.empty()) {
            Slice& parent = m_lanes[m_open.back().lane].last();
            slice.parent = parent.id;
            parent.self = std::max<Nanos>(0, parent.self - slice.duration);
            lowest = m_open.back().lane + 1;
            enclosing = m_open.back().landmarks;
        }
        const std::size_t lane = m_ends.take(lowest, span);
        if (lane == m_lanes.size())
            addLane();
        m_lanes[lane].add(slice);

        const unsigned own = m_track.derived ? 0 : landmarkBits(role, label.phase);
        if ((own & ~enclosing) != 0)
            appendLarge(m_builder.landmarks, {span, slice.id, slice.label, m_id, label.phase, role});
        if (role != Role::Bookkeeping)
            m_builder.extent.add(span);

        m_open.push_back({span.end, lane, enclosing | own, role});
    }

    void finish()
    {
        while (!m_open.empty())
            close();
        for (auto& lane : m_lanes)
            m_track.lanes.push_back(lane.finish());
    }

private:
    struct Open {
        Nanos end;
        std::size_t lane;
        unsigned landmarks;
        Role role;
    };

    void close()
    {
        const Slice& slice = m_lanes[m_open.back().lane].last();
        --m_builder.m_openSlices[slice.label];
        if (const Role role = m_open.back().role; role != Role::Bookkeeping && !m_track.derived) {
            SliceTotal& total = m_builder.totals.of(slice.label);
            total.add(slice);
            total.role = std::max(total.role, role);
        }
        m_open.pop_back();
    }

    void addLane()
    {
        if (m_lanes.size() == kMostLanes)
            throw Error(QCoreApplication::translate(
                            "Index", "More than %1 slices of one track nest or overlap, which is the limit.")
                            .arg(kMostLanes));
        m_lanes.emplace_back(*m_builder.m_file);
    }

    TrackBuilder& m_builder;
    TrackId m_id;
    Track& m_track;
    std::vector<Open> m_open;
    std::vector<LaneWriter<Slice, SliceGroup>> m_lanes;
    LaneEnds m_ends;
};

TrackBuilder::TrackBuilder(IndexFile& file, const Labels& labels, SharedTotals& shared)
    : totals(shared), m_file(&file), m_labels(&labels), m_openSlices(labels.size())
{
}

void TrackBuilder::buildSlices(TrackId id, Track& track, const Spool<NewSlice>& slices)
{
    Nesting nesting(*this, id, track);
    slices.forEach(id, [&](const NewSlice& slice) { nesting.add(slice); });
    nesting.finish();
}

void TrackBuilder::buildInstants(TrackId id, Track& track, const Spool<NewSlice>& slices)
{
    LaneWriter<Slice, SliceGroup> lane(*m_file);
    slices.forEach(id, [&](const NewSlice& instant) {
        lane.add(stored(instant));
        if (m_labels->traits[instant.label].role != Role::Bookkeeping)
            extent.add({instant.start, instant.start});
    });
    track.lanes.push_back(lane.finish());
}

void TrackBuilder::buildCounter(TrackId id, Track& track, const Spool<NewSample>& samples)
{
    LaneWriter<Sample, SampleGroup> lane(*m_file);
    samples.forEach(id, [&](const NewSample& next) {
        lane.add(next.sample);
        extent.add({next.sample.start, next.sample.start});
    });
    track.lanes.push_back(lane.finish());
}

} // namespace stepscope

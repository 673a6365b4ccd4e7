#pragma once

#include "model/core/hash_map.h"
#include "model/store/codec.h"
#include "model/store/index_file.h"
#include "model/store/pyramid.h"

#include <bit>
#include <vector>

namespace stepscope {

/// Stores one lane's events in blocks, and the pyramid over them. Memory does not grow with the lane.
template <typename Event, typename Group>
class LaneWriter {
public:
    explicit LaneWriter(IndexFile& file) : m_file(&file) {}

    /// Events come in order. The last one may be changed until the next is added.
    void add(const Event& event)
    {
        if (m_block.size() == kBlockEvents)
            flushBlock(true);
        m_block.push_back(event);
    }
    Event& last() { return m_block.back(); }
    bool isEmpty() const { return m_block.empty(); }

    Lane finish()
    {
        flushBlock(!m_lane.levels.empty());
        for (std::size_t level = 0; m_lane.levels[level].size() > 1; ++level) {
            if (m_open[level].children > 0)
                flushSummary(level);
        }
        while (m_lane.levels.size() > 1 && m_lane.levels[m_lane.levels.size() - 2].size() == 1)
            m_lane.levels.pop_back();
        return std::move(m_lane);
    }

private:
    static constexpr std::size_t kBlockEvents = 2048;
    static constexpr int kBucketBits = 11; // A summary has 1,024 to 2,048 buckets, about a screen's width.
    static constexpr std::size_t kMostSums = 1 << 16;

    /// The summary that is being made of the latest nodes of a level.
    struct OpenSummary {
        LaneNode node;
        std::size_t children = 0;
        int shift = 0; ///< Buckets are 2^shift nanoseconds wide.
        std::vector<Group> groups;
        HashMap<std::uint64_t, SliceTotal> totals; ///< By depth and label.
        bool lacksTotals = false;

        SliceTotal& totalOf(LabelId label, std::uint32_t depth)
        {
            return totals[std::uint64_t(depth) << 32 | label];
        }

        /// Nothing if reading them would be little quicker than reading the slices.
        std::vector<LabelSum> sums() const
        {
            std::vector<LabelSum> all;
            if (lacksTotals || totals.size() > std::min<std::uint64_t>(kMostSums, node.events / 4))
                return all;
            all.reserve(totals.size());
            for (const auto& [key, total] : totals)
                all.push_back({LabelId(key), std::uint32_t(key >> 32), total});
            return all;
        }

        /// A group that is shorter than a bucket joins the one before if both start in the same bucket.
        void merge(const Group& group)
        {
            const bool isShort = std::uint64_t(group.end() - group.start) >> shift == 0;
            if (isShort && !groups.empty() && groups.back().start >> shift == group.start >> shift)
                groups.back().absorb(group);
            else
                groups.push_back(group);
        }

        void addChild(const LaneNode& child)
        {
            node.span = children++ == 0 ? child.span : node.span.hull(child.span);
            node.events += child.events;
            const int wanted =
                int(std::bit_width(std::uint64_t(node.span.end) - std::uint64_t(node.span.begin))) -
                kBucketBits;
            if (wanted <= shift)
                return;
            shift = wanted;
            for (const Group& group : std::exchange(groups, {}))
                merge(group);
        }
    };

    template <typename Content>
    void store(std::size_t level, LaneNode& node, const Content& content)
    {
        node.blob = m_file->write(codec::kLayout<Content>, codec::compress(codec::encode(content)));
        m_lane.levels.resize(std::max(m_lane.levels.size(), level + 1));
        m_lane.levels[level].push_back(node);
    }

    static void absorb(OpenSummary& open, const std::vector<Event>& block)
    {
        for (const Event& event : block)
            open.merge(Group::of(event));
        if constexpr (std::is_same_v<Event, Slice>) {
            // With so many labels, sums() would give nothing.
            open.lacksTotals |= open.totals.size() > kLaneFanOut * kBlockEvents / 4;
            if (open.lacksTotals)
                return;
            for (const Slice& slice : block)
                open.totalOf(slice.label, slice.depth).add(slice);
        }
    }

    static void absorb(OpenSummary& open, const LaneSummary<Group>& child)
    {
        for (const Group& group : child.groups)
            open.merge(group);
        open.lacksTotals |= child.sums.empty();
        for (const LabelSum& sum : child.sums)
            open.totalOf(sum.label, sum.depth).add(sum.total);
    }

    template <typename Content>
    void summarise(std::size_t level, const LaneNode& node, const Content& content)
    {
        m_open.resize(std::max(m_open.size(), level + 1));
        OpenSummary& open = m_open[level];
        open.addChild(node);
        absorb(open, content);
        if (open.children == kLaneFanOut)
            flushSummary(level);
    }

    void flushBlock(bool needsSummary)
    {
        LaneNode node{.span = {m_block.front().start, m_block.back().end()}, .events = m_block.size()};
        store(0, node, m_block);
        if (needsSummary)
            summarise(0, node, m_block);
        m_block.clear();
    }

    void flushSummary(std::size_t level)
    {
        OpenSummary done = std::exchange(m_open[level], {});
        done.node.resolution = Nanos(1) << done.shift;
        const LaneSummary<Group> summary{std::move(done.groups), done.sums()};
        store(level + 1, done.node, summary);
        summarise(level + 1, done.node, summary);
    }

    IndexFile* m_file;
    std::vector<Event> m_block;
    std::vector<OpenSummary> m_open;
    Lane m_lane;
};

} // namespace stepscope

#include "model/rank/operators/call_tree.h"

#include "model/core/parallel.h"
#include "model/rank/links/nested_walk.h"
#include "model/rank/operators/call_tree_builder.h"
#include "model/rank/operators/calls.h"
#include "model/store/far_side.h"

#include <stepscope/recorder.h>

#include <QCoreApplication>

#include <algorithm>
#include <set>

namespace stepscope {
namespace {

constexpr std::uint32_t kUnnamed = ~std::uint32_t(0);
constexpr std::size_t kMostBottomUpNodes = 2'000'000;

bool runsOnHost(Role role)
{
    return kindOf(role) != WorkKind::Device && role != Role::DeviceWait && role != Role::Free &&
           role != Role::Bookkeeping;
}

/// Without a step's number or a Python object's address, so that steps merge and runs compare.
std::string nameInTree(const Label& label)
{
    const std::string_view name = label.group;
    if (const std::size_t address = name.rfind(" at 0x");
        label.role == Role::PythonFrame && name.ends_with('>') && address != std::string_view::npos)
        return std::string(name.substr(0, address)) + '>';
    return std::string(label.phase == Phase::Step && !name.starts_with('#') ? name.substr(0, name.rfind('#'))
                                                                            : name);
}

/// Adds tracks of one rank to a builder.
class TreeWalk {
public:
    TreeWalk(CallTreeBuilder& builder, const Rank& rank, int number, const Launches& launches,
             CallTreeQuery query)
        : m_builder(builder), m_rank(rank), m_number(number), m_launches(launches), m_query(query),
          m_labels(rank.labels()), m_tracks(rank.tracks()), m_labelNames(m_labels->size(), kUnnamed)
    {
    }

    void addTrack(TrackId id, const StepFilter& filter, const std::stop_token& stop)
    {
        m_id = id;
        m_track = &m_tracks->all[id];
        m_filter = &filter;
        const std::string title = m_tracks->processes[m_track->process].title() + " / " + m_track->title();
        m_tree = m_builder.child(kNoNode, m_builder.name(m_query.byThread ? title : ""));
        walkNested(m_rank, id, filter.span(), m_launches, stop, *this);
    }

    void addKernelsWithoutLaunch()
    {
        const std::uint32_t name =
            m_builder.name(QCoreApplication::translate("CallTree", "(launch not recorded)").toStdString());
        for (const Kernel* kernel : m_launches.from(kNoTrack)) {
            m_tree = m_builder.child(kNoNode, m_query.byThread ? name : m_builder.name(""));
            const OpenSlice caller{.tag = m_builder.child(m_tree, name)};
            m_builder.add(caller.tag, {.count = 1, .total = kernel->duration});
            launch(*kernel, &caller);
        }
    }

    /// A slice that does not count passes its parent's node on to its children.
    NodeId enter(const Slice& slice, const OpenSlice* parent)
    {
        const NodeId above = parent ? parent->tag : m_tree;
        if (!counts(slice))
            return above;
        std::uint32_t& name = m_labelNames[slice.label];
        if (name == kUnnamed)
            name = m_builder.name(nameInTree(m_labels->at(slice.label)));
        return m_builder.child(above, name);
    }

    void launch(const Kernel& kernel, const OpenSlice* caller)
    {
        if (m_filter && !m_filter->holds(kernel))
            return;
        const KernelTable& table = m_launches.table();
        const KernelSpec& spec = table.specOf(kernel);
        const auto [name, isNew] = m_kernelNames.try_emplace(kernel.spec);
        if (isNew)
            name->second = m_builder.name(table.texts[spec.name]);
        m_builder.add(m_builder.child(caller ? caller->tag : m_tree, name->second),
                      {.count = 1,
                       .total = kernel.duration,
                       .self = kernel.duration,
                       .longest = kernel.duration,
                       .start = kernel.start,
                       .track = kernel.track,
                       .rank = m_number,
                       .role = roleOf(spec.kind)});
    }

    void leave(const OpenSlice& open)
    {
        const Slice& slice = open.slice;
        if (!counts(slice) || (m_query.deviceTime && open.launched == 0))
            return;
        const Label label = m_labels->at(slice.label);
        m_builder.add(open.tag, {.count = 1,
                                 .total = m_query.deviceTime ? open.launched : slice.duration,
                                 .self = m_query.deviceTime ? 0 : slice.self,
                                 .longest = slice.duration,
                                 .start = slice.start,
                                 .track = m_id,
                                 .rank = m_number,
                                 .role = roleOf(*m_track, label),
                                 .phase = label.phase});
    }

private:
    bool counts(const Slice& slice) const
    {
        return m_filter->holds(slice) && runsOnHost(roleOf(*m_track, m_labels->at(slice.label)));
    }

    CallTreeBuilder& m_builder;
    const Rank& m_rank;
    int m_number;
    const Launches& m_launches;
    CallTreeQuery m_query;
    std::shared_ptr<const Labels> m_labels;
    std::shared_ptr<const Tracks> m_tracks;
    std::vector<std::uint32_t> m_labelNames;
    HashMap<std::uint32_t, std::uint32_t> m_kernelNames;
    const Track* m_track = nullptr;
    TrackId m_id = 0;
    const StepFilter* m_filter = nullptr;
    NodeId m_tree = kNoNode;
};

/// Works on as many threads as there are builders.
void addRank(std::span<CallTreeBuilder> builders, const Rank& rank, int number,
             const RankSelection& selection, const CallTreeQuery& query, const std::stop_token& stop)
{
    const Launches launches = query.deviceTime ? Launches(rank, selection.step) : Launches();
    const auto tracks = rank.tracks();
    const auto device = rank.result<KernelCallTotals>();
    std::vector<TrackId> ids;
    for (TrackId id = 0; id < tracks->all.size(); ++id) {
        const Track& track = tracks->all[id];
        const bool onHost = track.events > 0 && track.hasSlices() && !track.derived &&
                            runsOnHost(track.role) &&
                            !(device && std::ranges::binary_search(device->tracks, id));
        if (query.deviceTime ? !launches.from(id).empty() : onHost)
            ids.push_back(id);
    }
    // A track of a thread's runtime calls repeats time that its operators and frames hold.
    std::set<std::string_view> threads;
    for (const TrackId id : ids) {
        if (tracks->all[id].role != Role::RuntimeCall)
            threads.insert(tracks->all[id].thread);
    }
    std::erase_if(ids, [&](TrackId id) {
        return !query.byThread && !query.deviceTime && tracks->all[id].role == Role::RuntimeCall &&
               threads.contains(tracks->all[id].thread);
    });
    std::ranges::sort(ids, std::greater(), [&](TrackId id) { return tracks->all[id].events; });
    std::vector<TreeWalk> walks;
    for (CallTreeBuilder& builder : builders)
        walks.emplace_back(builder, rank, number, launches, query);
    const StepFilter filter(rank, selection.step, selection.countedOnly);
    parallelFor(ids.size(), int(walks.size()),
                [&](std::size_t index, int worker) { walks[worker].addTrack(ids[index], filter, stop); });
    walks.front().addKernelsWithoutLaunch();
}

/// For each node of `trees`, the total of the same path in `other`.
std::vector<Nanos> totalsOfSamePaths(const CallTrees& trees, CallTrees other)
{
    // Thread ids differ from run to run, so trees are paired by their order and not by their titles.
    const std::vector<NodeId> roots = trees.childrenOf(kNoNode);
    const std::vector<NodeId> otherRoots = other.childrenOf(kNoNode);
    for (std::size_t index = 0; index < otherRoots.size(); ++index) {
        other.nodes[otherRoots[index]].name = std::uint32_t(other.names.size());
        other.names.add(index < roots.size() ? trees.nameOf(roots[index]) : "\xFF");
    }

    CallTreeBuilder paths;
    paths.add(other);
    std::vector<NodeId> targets(trees.nodes.size());
    std::vector<Nanos> totals(trees.nodes.size());
    for (NodeId id = 0; id < targets.size(); ++id) {
        const CallNode& node = trees.nodes[id];
        targets[id] = paths.child(node.parent == kNoNode ? kNoNode : targets[node.parent],
                                  paths.name(trees.nameOf(id)), node.parallel);
        totals[id] = paths[targets[id]].total;
    }
    return totals;
}

} // namespace

std::optional<Place> CallNode::place() const
{
    return start == kNoTime ? std::nullopt : std::optional(Place{rank, {start, start + longest}, track});
}

std::vector<NodeId> CallTrees::childrenOf(NodeId parent) const
{
    std::vector<NodeId> children;
    const NodeId end = parent == kNoNode ? NodeId(nodes.size()) : nodes[parent].end;
    for (NodeId id = parent == kNoNode ? 0 : parent + 1; id < end; id = nodes[id].end)
        children.push_back(id);
    return children;
}

NodeId CallTrees::treeOf(NodeId node) const
{
    while (nodes[node].parent != kNoNode)
        node = nodes[node].parent;
    return node;
}

namespace {

struct TreeQuestion {
    CallTreeQuery query;
    std::optional<StepNumber> step;
    bool countedOnly = false;
};

const FarWork<TreeQuestion, CallTrees>
    kFarTrees("call-trees", [](const RunPtr& run, const TreeQuestion& asked, const std::stop_token& stop) {
        const RankSelection all = RankSelection::of(*run, {});
        return callTreesOf({all.ranks, all.numbers, asked.step, asked.countedOnly}, asked.query, stop);
    });

} // namespace

bool CallTrees::isSound() const
{
    return std::ranges::all_of(nodes, [this](const CallNode& node) {
        const auto id = NodeId(&node - nodes.data());
        return node.name < names.size() && (node.parent == kNoNode || node.parent < id) && node.end > id &&
               node.end <= nodes.size();
    });
}

CallTrees callTreesOf(const RankSelection& selection, const CallTreeQuery& query, const std::stop_token& stop)
{
    if (const Far far{selection.ranks, selection.numbers})
        return kFarTrees.ask(far, {query, selection.step, selection.countedOnly}, stop);
    STEPSCOPE_TASK("build call tree");
    CallTreeBuilder merged;
    std::vector<std::size_t> toWalk;
    for (std::size_t index = 0; index < selection.ranks.size(); ++index) {
        const auto reported = selection.ranks[index]->result<CallTrees>();
        if (!reported)
            toWalk.push_back(index);
        else if (!query.deviceTime && selection.step.value_or(kNoStep) == kNoStep)
            merged.add(*reported);
    }

    std::vector<CallTreeBuilder> builders(coreCount());
    parallelFor(toWalk.size(), coreCount(), [&](std::size_t task, int worker) {
        const std::size_t index = toWalk[task];
        addRank(toWalk.size() == 1 ? std::span(builders) : std::span(builders).subspan(worker, 1),
                *selection.ranks[index], selection.numbers[index], selection, query, stop);
    });
    for (CallTreeBuilder& builder : builders) {
        const CallTrees part = builder.finish();
        merged.add(part, [&](NodeId id) {
            const CallNode& node = part.nodes[id];
            if (node.level == 0)
                return node.end > id + 1;
            return !query.deviceTime || node.total > 0 || kindOf(node.role) == WorkKind::Device;
        });
    }
    using Order = CallTreeBuilder::TreeOrder;
    return merged.finish(toWalk.empty() ? Order::AsAdded : Order::LargestFirst);
}

CallTrees comparedCallTrees(const RankSelection& selection, const RunPtr& baseline,
                            const CallTreeQuery& query, const std::stop_token& stop)
{
    CallTrees trees = callTreesOf(selection, query, stop);
    if (!baseline)
        return trees;
    const RankSelection other = selection.counterpartIn(*baseline);
    const std::vector<Nanos> now = totalsOfSamePaths(trees, callTreesOf(selection.counted(), query, stop));
    const std::vector<Nanos> before = totalsOfSamePaths(trees, callTreesOf(other.counted(), query, stop));
    for (NodeId id = 0; id < trees.nodes.size(); ++id) {
        if (!trees.nodes[id].parallel)
            trees.nodes[id].change = selection.perStep(now[id]) - other.perStep(before[id]);
    }
    trees.hasBaseline = true;
    return trees;
}

CallTrees bottomUp(const CallTrees& trees, const std::stop_token& stop)
{
    CallTreeBuilder builder;
    for (std::size_t name = 0; name < trees.names.size(); ++name)
        builder.name(trees.names[name]); // They are distinct, so they keep their numbers.
    const std::size_t mostCallers = std::max<std::size_t>(1, kMostBottomUpNodes / (trees.nodes.size() + 1));
    std::vector<NodeId> outermostEnds(trees.names.size());
    NodeId tree = kNoNode;
    for (NodeId id = 0; id < trees.nodes.size(); ++id) {
        throwIfStopped(stop);
        CallNode calls = trees.nodes[id];
        if (calls.level == 0) {
            tree = builder.child(kNoNode, calls.name);
            continue;
        }
        if (id < outermostEnds[calls.name])
            calls.total = 0;
        else
            outermostEnds[calls.name] = calls.end;
        NodeId target = tree;
        for (NodeId caller = id; trees.nodes[caller].level > 0 && builder[target].level <= mostCallers;
             caller = trees.nodes[caller].parent) {
            target = builder.child(target, trees.nodes[caller].name, calls.parallel);
            calls.role = trees.nodes[caller].role;
            calls.phase = trees.nodes[caller].phase;
            builder.add(target, calls);
        }
    }
    return builder.finish(CallTreeBuilder::TreeOrder::AsAdded, &CallNode::self);
}

} // namespace stepscope

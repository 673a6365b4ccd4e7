#include "importers/onedal/onedal_results.h"

#include "model/rank/operators/call_tree_builder.h"
#include "model/rank/operators/operators.h"
#include "model/store/arguments.h"
#include "model/store/rank_writer.h"

#include <algorithm>

namespace stepscope::onedal {
namespace {

constexpr std::size_t kNoParent = ~std::size_t(0);
constexpr std::size_t kArgumentsPerBlock = 2048;

struct Links {
    std::size_t parent = kNoParent;
    Nanos children = 0; ///< The time of its sequential children.
    Nanos time = 0;     ///< Of a task that never ended, that of its children.
    bool recursive = false;
};

/// A task's parent is the nearest sequential one before it that has a smaller depth.
std::vector<Links> link(const std::vector<Task>& tasks, bool widensParents = false)
{
    std::vector<Links> links(tasks.size());
    std::vector<std::size_t> path;
    std::map<std::uint32_t, std::size_t> onPath;
    for (std::size_t index = 0; index < tasks.size(); ++index) {
        for (; !path.empty() && tasks[path.back()].depth >= tasks[index].depth; path.pop_back())
            --onPath[tasks[path.back()].name];
        links[index].parent = path.empty() ? kNoParent : path.back();
        if (!tasks[index].parallel) {
            links[index].recursive = onPath[tasks[index].name]++ > 0;
            path.push_back(index);
        }
    }
    for (std::size_t index = tasks.size(); index-- > 0;) {
        Links& own = links[index];
        const Nanos printed = tasks[index].time;
        own.time = printed == kNoTime || widensParents ? std::max(printed, own.children) : printed;
        if (own.parent != kNoParent && !tasks[index].parallel)
            links[own.parent].children = saturatingSum(links[own.parent].children, own.time);
    }
    return links;
}

Nanos selfOf(const Links& links)
{
    return std::max<Nanos>(0, links.time - links.children);
}

bool hasCalls(const ProcessLog& process)
{
    return process.hasTimes && !process.started.empty();
}

/// The operators of one tree, or of a process that has none.
class OperatorList {
public:
    OperatorList(const Log& log, std::optional<std::uint32_t> tree) : m_log(log), m_tree(tree) {}

    /// Without links, the nesting is not known.
    void add(const Task& task, const Links* links)
    {
        auto& [figures, durations] = entry(task.name, task.parallel);
        figures.count = figures.count.value_or(0) + task.count;
        if (task.time == kNoTime)
            return;
        if (task.parallel) {
            figures.max = std::max(figures.max.value_or(0), task.time);
            return;
        }
        figures.sum = saturatingSum(figures.sum.value_or(0), task.time);
        figures.total = saturatingSum(figures.total.value_or(0), links && links->recursive ? 0 : task.time);
        if (links)
            figures.self = saturatingSum(figures.self.value_or(0), selfOf(*links));
        if (task.count == 1)
            durations.push_back(task.time);
    }

    void addThreaded(const ProcessLog& process)
    {
        for (const auto& [name, calls] : process.threaded)
            entry(name, true).first.count = calls;
    }

    /// Adds what the logger printed about the listed tasks.
    void describe(const ProcessLog& process)
    {
        for (const Task& task : process.started) {
            const auto found = m_entries.find({task.name, false});
            for (const auto& [title, text] :
                 {std::pair("source", task.source), std::pair("arguments", task.arguments)}) {
                if (text == 0 || found == m_entries.end())
                    continue;
                OperatorMetric& metric = found->second.first.metrics[title];
                if (const Nanos time = std::max<Nanos>(0, task.time); time > metric.textDuration)
                    metric = {.text = std::string(m_log.texts[text]), .textDuration = time};
            }
        }
    }

    void moveTo(StatedOperators& stated)
    {
        for (auto& [key, entry] : m_entries) {
            auto& [figures, durations] = entry;
            if (!durations.empty() && figures.count == durations.size()) { // No row has merged calls.
                figures.min = std::ranges::min(durations);
                figures.max = std::ranges::max(durations);
                figures.setPercentiles(durations);
            }
            stated.all.push_back(std::move(figures));
        }
    }

private:
    using Entry = std::pair<Operator, std::vector<Nanos>>;

    Entry& entry(std::uint32_t name, bool parallel)
    {
        const auto [found, isNew] = m_entries.try_emplace({name, parallel});
        if (isNew) {

            found->second.first.key = {
                .name = std::string(m_log.texts[name]), .tree = m_tree, .parallel = parallel};
        }
        return found->second;
    }

    const Log& m_log;
    std::optional<std::uint32_t> m_tree;
    std::map<std::pair<std::uint32_t, bool>, Entry> m_entries;
};

void addTree(const Log& log, const std::vector<Task>& tasks, NodeId tree, CallTreeBuilder& builder,
             OperatorList& operators)
{
    const std::vector<Links> links = link(tasks);
    std::vector<NodeId> nodes;
    for (std::size_t index = 0; index < tasks.size(); ++index) {
        const Task& task = tasks[index];
        const Links& own = links[index];
        nodes.push_back(builder.child(own.parent == kNoParent ? tree : nodes[own.parent],
                                      builder.name(log.texts[task.name]), task.parallel));
        builder.add(nodes.back(),
                    task.parallel ? CallNode{.count = task.count, .longest = task.time}
                                  : CallNode{.count = task.count, .total = own.time, .self = selfOf(own)});
        if (task.time != kNoTime)
            operators.add(task, &own);
    }
}

void addCalls(const Log& log, const std::vector<Task>& calls, TrackId track, RankWriter& writer)
{
    // Times are rounded, so a parent may have to grow to hold its children.
    const std::vector<Links> links = link(calls, true);
    std::vector<Nanos> nextChild(calls.size());
    Nanos nextRoot = 0;
    for (std::size_t first = 0; first < calls.size(); first += kArgumentsPerBlock) {
        const std::size_t end = std::min(calls.size(), first + kArgumentsPerBlock);
        ArgumentBlock block{{"source", "signature", "arguments", "printed time (ns)"}};
        for (std::size_t index = first; index < end; ++index) {
            const Task& call = calls[index];
            std::string values;
            for (const std::uint32_t text : {call.source, call.signature, call.arguments})
                values += printable(log.texts[text]) + ArgumentBlock::kSeparator;
            block.add(values + (call.time == kNoTime ? "" : std::to_string(call.time)) +
                      ArgumentBlock::kSeparator);
        }
        EventId id = writer.addArguments(block.compress(), end - first);
        for (std::size_t index = first; index < end; ++index) {
            Nanos& next = links[index].parent == kNoParent ? nextRoot : nextChild[links[index].parent];
            const Nanos start = nextChild[index] = next;
            next = saturatingSum(next, links[index].time);
            writer.addSlice({start, next - start, id++, writer.label(log.texts[calls[index].name], ""), track,
                             calls[index].time == kNoTime ? std::uint32_t(Unfinished) : 0U});
        }
    }
}

} // namespace

void addTimeline(const Log& log, RankWriter& writer)
{
    for (std::size_t index = 0; index < log.processes.size(); ++index) {
        if (!hasCalls(log.processes[index]))
            continue;
        const std::string id = std::to_string(index + 1);
        const std::uint32_t process = writer.process(id);
        writer.tracks().processes[process].name =
            log.processes.size() == 1 ? "Reconstructed timeline" : "Reconstructed timeline " + id;
        writer.tracks().processes[process].labels = "order and durations are real, gaps are unknown";
        const TrackId track = writer.track(process, "1", TrackKind::Thread);
        writer.tracks().all[track].name = "Tasks (reconstructed)";
        addCalls(log, log.processes[index].started, track, writer);
    }
}

void storeTotals(const Log& log, RankWriter& writer)
{
    std::size_t listCount = 0;
    for (const ProcessLog& process : log.processes)
        listCount += std::max<std::size_t>(1, process.trees.size());
    CallTreeBuilder builder;
    StatedOperators stated;
    std::uint32_t number = 0;
    const auto addList = [&](const ProcessLog& process, const std::vector<Task>* tree) {
        OperatorList operators(log, listCount > 1 ? std::optional(number) : std::nullopt);
        if (tree) {
            const std::string title = listCount > 1 ? "tree " + std::to_string(number) : "";
            addTree(log, *tree, builder.child(kNoNode, builder.name(title)), builder, operators);
        } else {
            for (const Task& task : process.started.empty() ? process.ended : process.started)
                operators.add(task, nullptr);
        }
        if (process.trees.empty())
            operators.addThreaded(process);
        operators.describe(process);
        operators.moveTo(stated);
        ++number;
    };
    for (const ProcessLog& process : log.processes) {
        for (const std::vector<Task>& tree : process.trees)
            addList(process, &tree);
        if (process.trees.empty())
            addList(process, hasCalls(process) ? &process.started : nullptr);
    }
    writer.store(builder.finish());
    writer.store(stated);
}

} // namespace stepscope::onedal

#include "call_tree.h"

#include "intern_table.h"
#include "platform.h"

#include <algorithm>
#include <atomic>
#include <limits>
#include <map>
#include <mutex>
#include <unordered_map>

namespace stepscope::recorder {

/// Only the thread that holds its tree starts calls, but any thread may end one, or read at exit.
struct CallNode : Interned<CallNode> {
    std::atomic<int> depth{0};
    std::atomic<std::uint64_t> started{0};
    std::atomic<std::uint64_t> ended{0};
    std::atomic<std::uint64_t> thread{0};
    std::atomic<Nanos> firstStart{0};
    std::atomic<Nanos> lastStart{0};
    std::atomic<Nanos> total{0};
    std::atomic<Nanos> longest{0};
    /// For a worker's outermost task: the deepest task of the main thread that was open at all its starts.
    std::atomic<CallNode*> anchor{nullptr};
    CallNode* nextSpare = nullptr;
};

namespace {

constexpr auto relaxed = std::memory_order_relaxed;
constexpr int maxDepth = 256;
constexpr std::uint64_t manyThreads = std::numeric_limits<std::uint64_t>::max();

InternTable<CallNode> nodes;
std::atomic<CallNode*> mainCurrent{nullptr};
std::atomic<std::uint64_t> leftOut{0};

// The trees of ended threads are taken over by new ones, so memory follows the threads alive at one time.
platform::SignalSafeMutex spareMutex;
CallNode* spareRoots = nullptr;
std::uint64_t rootCount = 0;

CallNode* mainRoot()
{
    static CallNode* const root = nodes.get(nullptr, "main", SIZE_MAX);
    return root;
}

CallNode* takeWorkerRoot()
{
    const std::lock_guard lock(spareMutex);
    if (CallNode* root = spareRoots) {
        spareRoots = root->nextSpare;
        return root;
    }
    return nodes.get(nullptr, std::to_string(++rootCount), SIZE_MAX);
}

CallNode* innermostOpen(CallNode* node)
{
    while (node->parent && node->started.load(relaxed) == node->ended.load(relaxed))
        node = node->parent;
    return node;
}

CallNode* commonAncestor(CallNode* one, CallNode* other)
{
    if (!one)
        return other;
    while (one != other) {
        CallNode*& deeper = one->depth.load(relaxed) > other->depth.load(relaxed) ? one : other;
        deeper = deeper->parent;
    }
    return one;
}

void anchorUnderMainThread(CallNode& node)
{
    CallNode* const current = mainCurrent.load(std::memory_order_acquire);
    CallNode* around = current ? innermostOpen(current) : mainRoot();
    // The main thread may be doing its share of the same task.
    for (CallNode* above = around; above->parent; above = above->parent) {
        if (above->name == node.name)
            around = above->parent;
    }
    node.anchor.store(commonAncestor(node.anchor.load(relaxed), around), std::memory_order_release);
}

std::uint64_t mergeThreads(std::uint64_t known, std::uint64_t thread)
{
    return known == 0 || known == thread ? thread : manyThreads;
}

struct Merged {
    std::map<std::string_view, Merged*> children;
    std::uint64_t count = 0;
    std::uint64_t thread = 0;
    Nanos firstStart = std::numeric_limits<Nanos>::max();
    Nanos total = 0;
    Nanos longest = 0;
};

class Merger {
public:
    Merger()
    {
        std::vector<const CallNode*> called;
        nodes.forEach([&](const CallNode& node) {
            if (node.started.load(std::memory_order_acquire) > 0)
                called.push_back(&node);
        });
        // All workers' calls of a name share one row, under the task that was open around them all.
        for (const CallNode* node : called) {
            if (CallNode* anchor = node->anchor.load())
                m_anchors[node->name] = commonAncestor(m_anchors[node->name], anchor);
        }
        for (const CallNode* node : called)
            add(*node);
    }

    std::vector<CallRow> rows() const
    {
        std::vector<CallRow> result;
        appendChildren(result, m_top, 0, false);
        return result;
    }

private:
    Merged& mergedFor(const CallNode& node)
    {
        if (!node.parent)
            return m_top;
        const auto anchor = node.anchor.load() ? m_anchors.find(node.name) : m_anchors.end();
        Merged& parent = mergedFor(anchor == m_anchors.end() ? *node.parent : *anchor->second);
        return *parent.children.try_emplace(node.name, &m_storage[&node]).first->second;
    }

    void add(const CallNode& node)
    {
        const std::uint64_t ended = node.ended;
        const std::uint64_t started = node.started;
        const Nanos unfinished = started > ended ? std::max<Nanos>(m_now - node.lastStart, 0) : 0;
        Merged& merged = mergedFor(node);
        merged.count += started;
        merged.thread = mergeThreads(merged.thread, node.thread);
        merged.firstStart = std::min<Nanos>(merged.firstStart, node.firstStart);
        merged.total += node.total + unfinished;
        merged.longest = std::max<Nanos>({merged.longest, node.longest, unfinished});
    }

    static void appendChildren(std::vector<CallRow>& rows, const Merged& parent, int depth, bool inParallel)
    {
        std::vector<std::pair<std::string_view, Merged*>> children(parent.children.begin(),
                                                                   parent.children.end());
        std::sort(children.begin(), children.end(), [](const auto& left, const auto& right) {
            return left.second->firstStart < right.second->firstStart;
        });
        for (const auto& [name, child] : children) {
            const bool parallel =
                inParallel || child->thread == manyThreads || (depth > 0 && child->thread != parent.thread);
            rows.push_back(
                {std::string(name), depth, child->count, parallel ? child->longest : child->total, parallel});
            appendChildren(rows, *child, depth + 1, parallel);
        }
    }

    Nanos m_now = now();
    Merged m_top;
    std::unordered_map<const CallNode*, Merged> m_storage;
    std::unordered_map<std::string_view, CallNode*> m_anchors;
};

} // namespace

CallCursor::~CallCursor()
{
    if (!m_root || m_isMain)
        return;
    const std::lock_guard lock(spareMutex);
    m_root->nextSpare = spareRoots;
    spareRoots = m_root;
}

CallNode* CallCursor::enter(std::string_view name, bool scoped, Nanos start)
{
    if (!m_root)
        m_current = m_root = m_isMain ? mainRoot() : takeWorkerRoot();
    CallNode* parent = innermostOpen(m_current);
    if (!scoped && parent->parent && parent->name == name)
        parent = parent->parent; // Requests in flight together are siblings, not a recursion.
    const int depth = parent->depth.load(relaxed) + 1;
    CallNode* node = depth <= maxDepth ? nodes.get(parent, name) : nullptr;
    if (!node) {
        ++leftOut;
        return nullptr;
    }

    const std::uint64_t started = node->started.load(relaxed);
    if (started == 0) {
        node->depth.store(depth, relaxed);
        node->firstStart.store(start, relaxed);
    }
    if (!m_isMain && parent == m_root)
        anchorUnderMainThread(*node);
    node->lastStart.store(start, relaxed);
    node->thread.store(mergeThreads(node->thread.load(relaxed), m_thread), relaxed);
    node->started.store(started + 1, std::memory_order_release);
    if (m_isMain)
        mainCurrent.store(node, std::memory_order_release);
    m_current = node;
    return node;
}

void leave(CallNode& node, Nanos duration)
{
    node.total.fetch_add(duration, relaxed);
    Nanos longest = node.longest.load(relaxed);
    while (duration > longest && !node.longest.compare_exchange_weak(longest, duration, relaxed)) {
    }
    node.ended.fetch_add(1, std::memory_order_release);
}

std::vector<CallRow> mergedCallTree()
{
    return Merger().rows();
}

std::uint64_t callsLeftOutOfTree()
{
    return leftOut;
}

} // namespace stepscope::recorder

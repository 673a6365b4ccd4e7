#include "model/rank/memory/holders.h"

#include "model/core/hash_map.h"
#include "model/core/quantities.h"
#include "model/rank/memory/block_kinds.h"
#include "model/rank/operators/call_tree_builder.h"
#include "model/store/rank.h"

#include <QCoreApplication>
#include <QRegularExpression>

#include <ranges>

namespace stepscope {
namespace {

struct HolderWords {
    Q_DECLARE_TR_FUNCTIONS(Memory)
};

std::string withoutLinesAndScript(std::string_view name)
{
    static const QRegularExpression changing(
        QStringLiteral(R"((?<=^|;)[^;]*\(\d+\): <module>|\(\d+\)(?=: )|:\d+(?=/|$))"));
    return toQString(name).remove(changing).toStdString();
}

} // namespace

std::string_view holderOf(const MemoryBlocks& blocks, const MemoryBlock& block, HolderKey key)
{
    const MemoryStack& stack = blocks.stacks[block.stack];
    switch (key) {
    case HolderKey::Stack:
        return stack.frames == 0 ? blocks.makers[block.maker] : blocks.texts[stack.frames];
    case HolderKey::Source:
        return stack.source == 0 ? blocks.makers[block.maker] : blocks.texts[stack.source];
    case HolderKey::Module:
        return blocks.texts[stack.module];
    case HolderKey::Operator:
        return blocks.makers[block.maker];
    case HolderKey::Kind:
        break;
    }
    return memoryKindKey(block.kind);
}

std::vector<Holder> holdersAt(const MemoryBlocks& blocks, Nanos time, HolderKey key)
{
    std::vector<Holder> holders;
    HashMap<std::string_view, std::size_t> indexes;
    for (const MemoryBlock& block : blocks.all) {
        if (!block.isAliveAt(time))
            continue;
        const auto [index, isNew] = indexes.try_emplace(holderOf(blocks, block, key), holders.size());
        Holder& holder =
            isNew ? holders.emplace_back(Holder{index->first, &blocks, &block}) : holders[index->second];
        holder.largest = block.bytes > holder.largest->bytes ? &block : holder.largest;
        holder.bytes += block.bytes;
        holder.byKind.at(std::size_t(block.kind)) += block.bytes;
        ++holder.blocks;
    }
    std::ranges::stable_sort(holders, std::greater(), &Holder::bytes);
    return holders;
}

void addUnlisted(std::vector<Holder>& holders, const MemoryBlocks& blocks, const MemoryLevel* level,
                 HolderKey key)
{
    static const MemoryBlock unknown;
    const std::int64_t listed =
        std::ranges::fold_left(holders | std::views::transform(&Holder::bytes), std::int64_t(0), std::plus());
    if (!level || level->allocated <= listed)
        return;
    const std::string_view name = holderOf(blocks, unknown, key);
    const auto known = std::ranges::find(holders, name, &Holder::name);
    (known == holders.end() ? holders.emplace_back(Holder{name, &blocks, &unknown}) : *known).bytes +=
        level->allocated - listed;
    std::ranges::stable_sort(holders, std::greater(), &Holder::bytes);
}

void compareHolders(std::vector<Holder>& holders, const std::vector<Holder>& earlier, bool isSameRun)
{
    std::vector<Holder> merged;
    HashMap<std::string, std::size_t> indexes;
    HashMap<std::string_view, int> sides;
    for (const auto* side : {&std::as_const(holders), &earlier}) {
        for (const Holder& holder : *side)
            ++sides[holder.name];
    }
    const auto rowOf = [&](const Holder& holder) -> Holder& {
        const auto [index, isNew] = indexes.try_emplace(
            isSameRun || sides[holder.name] > 1 ? std::string(holder.name)
                                                : withoutLinesAndScript(holder.name)
                                                      .append("\n")
                                                      .append(holder.owner->makers[holder.largest->maker]),
            merged.size());
        return isNew ? merged.emplace_back(
                           Holder{holder.name, holder.owner, holder.largest, 0, 0, 0, holder.byKind})
                     : merged[index->second];
    };
    for (const Holder& holder : holders) {
        Holder& row = rowOf(holder);
        row.bytes += holder.bytes;
        row.blocks += holder.blocks;
    }
    for (const Holder& holder : earlier)
        *rowOf(holder).before += holder.bytes;
    std::ranges::stable_sort(merged, std::greater(),
                             [](const Holder& row) { return std::abs(row.change()); });
    holders = std::move(merged);
}

MemoryShares sharesAt(const MemoryBlocks& blocks, Nanos time)
{
    constexpr std::size_t kLargest = 3;
    MemoryShares shares;
    HashMap<std::string_view, std::int64_t> strays;
    for (const MemoryBlock& block : blocks.all) {
        if (!block.isAliveAt(time))
            continue;
        shares.byKind.at(std::size_t(block.kind)) += block.bytes;
        if (block.kind != MemoryKind::Unknown)
            continue;
        const std::string_view line = holderOf(blocks, block, HolderKey::Source);
        if (line.empty())
            shares.withoutStack += block.bytes;
        else if (const std::int64_t bytes = strays[line] += block.bytes; bytes > shares.stray.bytes)
            shares.stray = {std::string(line), bytes};
    }
    for (const Holder& holder : holdersAt(blocks, time, HolderKey::Stack)) {
        const std::string frames = lowerCase(holder.name);
        if (frames.contains("cross_entropy") || frames.contains("nll_loss") || frames.contains("log_softmax"))
            shares.inLoss += holder.bytes;
        else if (frames.contains("attention") &&
                 (frames.contains("softmax") || frames.contains("dot_product")))
            shares.inAttention += holder.bytes;
    }
    for (const Holder& holder : holdersAt(blocks, time, HolderKey::Source) | std::views::take(kLargest))
        shares.largest.push_back({std::string(holder.name), holder.bytes});
    return shares;
}

CallTrees treeOfHolders(const std::vector<Holder>& holders, bool hasAllFrames)
{
    CallTreeBuilder builder;
    const NodeId root =
        builder.child(kNoNode, builder.name(HolderWords::tr("All live blocks").toStdString()));
    const std::string noStack = HolderWords::tr("(not recorded)").toStdString();
    for (const Holder& holder : holders) {
        const std::uint32_t own = holder.owner->stacks[holder.largest->stack].ownFrames;
        const std::string_view frames = holder.name.empty()        ? noStack
                                        : hasAllFrames || own == 0 ? holder.name
                                                                   : holder.owner->texts[own];
        NodeId node = root;
        for (const auto frame : frames | std::views::split(';')) {
            node = builder.child(node, builder.name(std::string_view(frame)));
            builder.add(node, {.count = holder.blocks, .total = holder.bytes});
            if (holder.before)
                builder[node].change = builder[node].change.value_or(0) + holder.change();
        }
        builder[node].self += holder.bytes;
    }
    CallTrees trees = builder.finish();
    trees.isOfBytes = true;
    trees.hasBaseline = !holders.empty() && holders.front().before;
    return trees;
}

QString peakChangeText(const Rank& current, const Rank& baseline, const QString& baselineName)
{
    constexpr std::size_t kNamed = 3;
    const auto now = current.result<MemoryUse>();
    const auto before = baseline.result<MemoryUse>();
    if (!now || !before || !now->devices.front().peaks.allocated || !before->devices.front().peaks.allocated)
        return {};
    const MemoryPeak peak = *now->devices.front().peaks.allocated;
    const MemoryPeak earlier = *before->devices.front().peaks.allocated;
    const std::int64_t change = peak.bytes - earlier.bytes;
    if (change == 0)
        return HolderWords::tr("The peak of memory is %1, as in %2.")
            .arg(formatBytes(peak.bytes), baselineName);
    const auto blocks = blocksOf(current, now->devices.front());
    const auto earlierBlocks = blocksOf(baseline, before->devices.front());
    std::vector<Holder> holders = holdersAt(*blocks, peak.time, HolderKey::Operator);
    compareHolders(holders, holdersAt(*earlierBlocks, earlier.time, HolderKey::Operator), false);
    QStringList parts;
    for (const Holder& holder : holders | std::views::take(kNamed)) {
        if (!holder.name.empty() && std::abs(holder.change()) > std::abs(change) / 10)
            parts << QStringLiteral("%1 (%2%3)")
                         .arg(toQString(printable(holder.name)), holder.change() > 0 ? u"+" : u"−",
                              formatBytes(std::abs(holder.change())));
    }
    const QString text =
        (change > 0 ? HolderWords::tr("The peak of memory is %1, which is %2 more than in %3.")
                    : HolderWords::tr("The peak of memory is %1, which is %2 less than in %3."))
            .arg(formatBytes(peak.bytes), formatBytes(std::abs(change)), baselineName);
    return parts.isEmpty() ? text
                           : text + u' ' + HolderWords::tr("It differs most in %1.").arg(parts.join(u", "));
}

} // namespace stepscope

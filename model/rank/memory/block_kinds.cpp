#include "model/rank/memory/block_kinds.h"

#include "model/core/hash_map.h"
#include "model/rank/links/call_contexts.h"
#include "model/rank/rank_data.h"
#include "model/store/rank.h"

#include <QCoreApplication>

#include <ranges>

namespace stepscope {
namespace {

struct KindWords {
    const char* key;
    const char* title;
    const char* rule;
};

// clang-format off
constexpr KindWords kKindWords[kMemoryKinds] = {
    {"unknown", QT_TRANSLATE_NOOP("Memory", "Unknown"), QT_TRANSLATE_NOOP("Memory", "It was allocated before the recording or outside the model and the optimizer, or the profile does not say where.")},
    {"parameters", QT_TRANSLATE_NOOP("Memory", "Parameters"), QT_TRANSLATE_NOOP("Memory", "It was allocated while the model was built or moved, and lasts into the steps.")},
    {"optimizer state", QT_TRANSLATE_NOOP("Memory", "Optimizer state"), QT_TRANSLATE_NOOP("Memory", "The optimizer allocated it, and it outlasts the update.")},
    {"communication", QT_TRANSLATE_NOOP("Memory", "Communication buffers"), QT_TRANSLATE_NOOP("Memory", "A collective or the distributed wrapper allocated it.")},
    {"gradients", QT_TRANSLATE_NOOP("Memory", "Gradients"), QT_TRANSLATE_NOOP("Memory", "The backward pass allocated it, and it outlasts that pass.")},
    {"activations", QT_TRANSLATE_NOOP("Memory", "Activations"), QT_TRANSLATE_NOOP("Memory", "The forward pass allocated it, and it outlasts that pass.")},
    {"temporaries", QT_TRANSLATE_NOOP("Memory", "Temporaries"), QT_TRANSLATE_NOOP("Memory", "It is released within the pass that allocated it.")},
};
// clang-format on

BlockOrigin originOfContext(const CallContext& context, std::string_view maker)
{
    if (maker.starts_with("c10d::"))
        return BlockOrigin::Communication;
    if (context.phase == Phase::Backward || context.phase == Phase::Optimizer)
        return context.phase == Phase::Backward ? BlockOrigin::Backward : BlockOrigin::Optimizer;
    return context.phase == Phase::Input || maker.empty() ? BlockOrigin::Unknown : BlockOrigin::Forward;
}

} // namespace

void addStacksOfThreads(const RankData& data, MemoryDraft::Device& device)
{
    if (std::ranges::all_of(device.blocks, [](const MemoryBlock& block) { return block.track == kNoTrack; }))
        return;
    const auto moments =
        device.blocks |
        std::views::transform([](const MemoryBlock& block) { return Moment{block.allocated, block.track}; }) |
        std::ranges::to<std::vector>();
    StringPool modules;
    const std::vector<CallContext> contexts = contextsAt(data.rank, moments, modules, data.stop);
    const auto labels = data.rank.labels();
    HashMap<std::tuple<std::uint32_t, LabelId, Phase, std::uint32_t>, std::uint32_t> known;
    for (const auto& [block, context] : std::views::zip(device.blocks, contexts)) {
        const auto [stack, isNew] =
            known.try_emplace({context.module, context.source, context.phase, block.maker},
                              std::uint32_t(device.stacks.size()));
        block.stack = stack->second;
        if (!isNew)
            continue;
        const std::string_view source = context.source == kNoLabel ? "" : labels->names[context.source];
        std::string frames(modules[context.module]);
        std::ranges::replace(frames, '/', ';');
        for (const std::string_view part : {source, device.makers[block.maker]})
            frames.append(frames.empty() || part.empty() ? "" : ";").append(part);
        const std::uint32_t text = device.texts.intern(frames);
        device.stacks.push_back({text, text, device.texts.intern(source),
                                 device.texts.intern(modules[context.module]),
                                 originOfContext(context, device.makers[block.maker])});
    }
}

void inferKinds(MemoryBlocks& blocks)
{
    using enum BlockOrigin;
    constexpr std::array kPasses{Forward, Backward, Optimizer};
    constexpr std::array kLasting{MemoryKind::Unknown,       MemoryKind::Parameters,
                                  MemoryKind::Communication, MemoryKind::Activations,
                                  MemoryKind::Gradients,     MemoryKind::OptimizerState};
    std::array<Nanos, kLasting.size()> next{}; // When each origin allocates next.
    next.fill(kLatestTime);
    for (MemoryBlock& block : blocks.all | std::views::reverse) {
        const BlockOrigin origin = blocks.stacks[block.stack].origin;
        Nanos passEnd = kLatestTime;
        for (const BlockOrigin pass : kPasses)
            passEnd = pass == origin ? passEnd : std::min(passEnd, next.at(std::size_t(pass)));
        const bool lasts = block.released >= passEnd || block.allocated == kNoTime || origin == Communication;
        block.kind = lasts              ? kLasting.at(std::size_t(origin))
                     : block.stack == 0 ? MemoryKind::Unknown
                                        : MemoryKind::Temporaries;
        if (block.allocated != kNoTime)
            next.at(std::size_t(origin)) = block.allocated;
    }
}

std::vector<TimeSpan> iterationsOf(const MemoryBlocks& blocks)
{
    std::vector<TimeSpan> spans;
    std::optional<Nanos> start;
    bool hasBackward = false;
    bool updates = false;
    std::vector<TimeSpan> passes; // Likewise, also where no update lies between them.
    std::optional<Nanos> passStart;
    for (const MemoryBlock& block : blocks.all) {
        const BlockOrigin origin =
            block.allocated == kNoTime ? BlockOrigin::Unknown : blocks.stacks[block.stack].origin;
        hasBackward = hasBackward || origin == BlockOrigin::Backward;
        updates = updates || origin == BlockOrigin::Optimizer;
        if (origin != BlockOrigin::Forward || (passStart && !hasBackward))
            continue;
        if (passStart)
            passes.push_back({*passStart, block.allocated});
        if (start && updates)
            spans.push_back({*start, block.allocated});
        if (!start || updates)
            start = block.allocated;
        passStart = block.allocated;
        hasBackward = updates = false;
    }
    // A fused optimizer allocates in its first update only.
    std::vector<TimeSpan>& all = spans.size() > 1 ? spans : passes;
    if (!all.empty())
        all.insert(all.begin(), {kAllTime.begin, all.front().begin});
    return all;
}

std::string_view memoryKindKey(MemoryKind kind)
{
    return kKindWords[std::size_t(kind)].key;
}

QString memoryKindTitle(MemoryKind kind)
{
    return QCoreApplication::translate("Memory", kKindWords[std::size_t(kind)].title);
}

QString memoryKindRule(MemoryKind kind)
{
    return QCoreApplication::translate("Memory", kKindWords[std::size_t(kind)].rule);
}

} // namespace stepscope

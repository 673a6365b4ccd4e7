#include "model/rank/links/links.h"

#include "model/core/hash_map.h"
#include "model/rank/links/call_contexts.h"
#include "model/store/scan.h"

#include "model/core/sorting.h"
#include <stepscope/recorder.h>

namespace stepscope {
namespace {

/// Arrows and kernels come in order of time, so a batch reads only its own part of the events.
constexpr std::size_t kBatch = 1 << 17;

/// The context of each forward operator, by the outermost slice of its backward work.
HashMap<EventId, CallContext> forwardContexts(const RankData& data, const EventLinks& links,
                                              StringPool& modules)
{
    const auto labels = data.rank.labels();
    std::vector<Moment> moments;
    // Arrows have labels without a name.
    bool hasArrows = false;
    for (LabelId id = 0; id < labels->size() && !hasArrows; ++id)
        hasArrows = labels->traits[id].phase == Phase::Backward && labels->names[id].empty();
    if (hasArrows) {
        scanArrows(data.rank, kAllTime, [&](const Arrow& arrow) {
            if (labels->traits[arrow.category].phase == Phase::Backward)
                moments.insert(moments.end(),
                               {{arrow.fromTime, arrow.fromTrack}, {arrow.toTime, arrow.toTrack}});
        });
    }
    for (const EventLink& link : links.all) {
        if (link.kind == EventLink::Kind::Backward)
            moments.insert(moments.end(), {{link.fromTime, link.fromTrack}, {link.toTime, link.toTrack}});
    }
    const std::vector<CallContext> contexts = contextsAt(data.rank, moments, modules, data.stop);
    HashMap<EventId, CallContext> byBackward;
    for (std::size_t index = 0; index < contexts.size(); index += 2)
        byBackward[contexts[index + 1].backward] = contexts[index];
    byBackward.erase(kNoEvent);
    return byBackward;
}

KernelOrigin originOf(const CallContext& own, const HashMap<EventId, CallContext>& forwards)
{
    const auto forward = own.backward == kNoEvent ? forwards.end() : forwards.find(own.backward);
    const bool hasForward = forward != forwards.end();
    const bool isRecomputed = own.backward != kNoEvent && own.isInModule;
    const CallContext& place = hasForward && !isRecomputed ? forward->second : own;
    return {.op = own.innerOperator,
            .forward = hasForward ? forward->second.innerOperator : kNoEvent,
            .opLabel = own.operatorLabel,
            .source = place.source == kNoLabel ? own.source : place.source,
            .module = place.module,
            .phase = own.phase,
            .isRecomputed = isRecomputed};
}

void adoptCompiledOrigins(const KernelTable& table, const CompiledOrigins& compiled, StringPool& modules,
                          KernelOrigins& origins)
{
    std::vector<std::uint32_t> paths;
    paths.reserve(compiled.instructions.size());
    for (const CompiledOrigins::Instruction& instruction : compiled.instructions)
        paths.push_back(modules.intern(instruction.module));
    std::size_t at = 0;
    for (std::size_t index = 0; index < table.kernels.size() && !paths.empty(); ++index) {
        const EventId id = table.kernels[index].id;
        at = lowerBoundNear(std::span(compiled.byKernel), at, id, &std::pair<EventId, std::uint32_t>::first);
        if (at == compiled.byKernel.size() || compiled.byKernel[at].first != id)
            continue;
        const CompiledOrigins::Instruction& instruction = compiled.instructions[compiled.byKernel[at].second];
        KernelOrigin& origin = origins.all[index];
        origin.op = id;
        origin.opLabel = instruction.name;
        origin.source = instruction.source == kNoLabel ? origin.source : instruction.source;
        origin.module = paths[compiled.byKernel[at].second];
        origin.phase = instruction.phase;
        origin.isRecomputed = instruction.isRecomputed;
    }
}

} // namespace

ArrowEnds bindArrows(const Rank& rank, const std::stop_token& stop)
{
    STEPSCOPE_TASK("bind arrows");
    ArrowEnds ends;
    reserveLarge(ends.all, rank.summary().arrows);
    std::vector<Moment> moments;
    std::vector<std::pair<std::size_t, Moment>> toNext;
    const auto bind = [&] {
        const std::vector<EventId> ids = slicesAt(rank, moments, stop);
        for (std::size_t index = 0; index < ids.size(); index += 2)
            ends.all.push_back({ids[index], ids[index + 1]});
        for (const auto& [arrow, head] : toNext)
            ends.all[arrow].to = sliceFrom(rank, head);
        moments.clear();
        toNext.clear();
    };
    scanArrows(rank, kAllTime, [&](const Arrow& arrow) {
        const Moment head{arrow.toTime, arrow.toTrack};
        if (arrow.toNextSlice)
            toNext.emplace_back(ends.all.size() + moments.size() / 2, head);
        moments.push_back({arrow.fromTime, arrow.fromTrack});
        moments.push_back(arrow.toNextSlice ? Moment() : head);
        if (moments.size() == 2 * kBatch)
            bind();
    });
    bind();
    return ends;
}

KernelOrigins originsOf(const RankData& data, const EventLinks& links, const GraphCaptures& captures,
                        const CompiledOrigins& compiled)
{
    STEPSCOPE_TASK("link kernels");
    std::span<const Kernel> rest = data.kernels.kernels;
    if (std::ranges::count(rest, kNoTrack, &Kernel::launchTrack) == std::ssize(rest) &&
        compiled.byKernel.empty())
        return {};
    StringPool modules;
    const HashMap<EventId, CallContext> forwards = forwardContexts(data, links, modules);
    KernelOrigins origins;
    reserveLarge(origins.all, rest.size());
    std::vector<Moment> launches;
    std::vector<Moment> calls;
    for (; !rest.empty(); rest = rest.subspan(launches.size())) {
        launches.clear();
        calls.clear();
        for (const Kernel& kernel : rest.first(std::min(kBatch, rest.size()))) {
            launches.push_back({kernel.launchStart, kernel.launchTrack});
            calls.push_back({kernel.queued, kernel.queuedTrack});
        }
        const std::vector<CallContext> contexts = contextsAt(data.rank, launches, modules, data.stop);
        const std::vector<EventId> queued = slicesAt(data.rank, calls, data.stop);
        for (std::size_t index = 0; index < contexts.size(); ++index) {
            const Kernel& kernel = rest[index];
            KernelOrigin& origin = origins.all.emplace_back(originOf(contexts[index], forwards));
            origin.caller = kernel.launch == kNoEvent ? contexts[index].innermost : kernel.launch;
            origin.launch = kernel.launch == kNoEvent ? queued[index] : kernel.launch;
        }
    }
    std::vector<std::vector<KernelOrigin>> captured;
    for (const std::vector<Moment>& capture : captures.all) {
        std::vector<KernelOrigin>& own = captured.emplace_back();
        for (const CallContext& context : contextsAt(data.rank, capture, modules, data.stop))
            own.push_back(originOf(context, forwards));
    }
    inheritOrigins(data.kernels, captured, origins);
    adoptCompiledOrigins(data.kernels, compiled, modules, origins);
    origins.modules = modules.texts();
    return origins;
}

void scanBoundArrows(const Rank& rank, TimeSpan span,
                     const std::function<void(const Arrow&, ArrowEnds::Pair)>& visit)
{
    const auto ends = rank.result<ArrowEnds>();
    scanNumberedArrows(rank, span,
                       [&](const Arrow& arrow, std::size_t number) { visit(arrow, ends->all[number]); });
}

std::string_view phaseKey(Phase phase)
{
    constexpr std::array keys{"", "", "input", "forward", "backward", "optimizer"};
    return phase <= Phase::Optimizer ? keys.at(std::size_t(phase)) : "";
}

std::string_view withoutSiblingNumber(std::string_view module)
{
    const std::size_t last = module.find_last_not_of("0123456789");
    const bool isNumbered = last != std::string_view::npos && last > 0 && last + 1 < module.size() &&
                            std::string_view("_. #").contains(module.substr(last, 1));
    return isNumbered ? module.substr(0, last) : module;
}

} // namespace stepscope

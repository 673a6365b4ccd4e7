#include "model/core/quantities.h"
#include "model/findings/rules.h"
#include "model/rank/memory/block_kinds.h"

#include <ranges>

namespace stepscope {
namespace {

struct Snapshot {
    const RankFacts* rank = nullptr;
    const DeviceMemory* device = nullptr;

    const AllocatorFacts& facts() const { return *device->allocator; }
    Evidence evidence(std::optional<Nanos> time = {}) const
    {
        return {"memory", device->name + (time ? '\n' + std::to_string(*time) : ""), rank->number};
    }
    QString expandableSetting() const
    {
        return QStringLiteral("PYTORCH_%1_ALLOC_CONF=expandable_segments:True")
            .arg(device->name.starts_with("NPU") ? u"NPU" : u"CUDA");
    }
};

/// The device for which `measure` is largest, unless it is nothing for all.
std::optional<Snapshot>
worstSnapshot(const Facts& facts,
              const std::function<std::optional<std::int64_t>(const DeviceMemory&)>& measure)
{
    std::optional<Snapshot> worst;
    for (const RankFacts& rank : facts.ranks) {
        for (const DeviceMemory& device :
             rank.memory ? std::span(rank.memory->devices) : std::span<const DeviceMemory>()) {
            if (device.allocator && measure(device) > (worst ? measure(*worst->device) : std::nullopt))
                worst = {&rank, &device};
        }
    }
    return worst;
}

QString largestHoldersText(const MemoryShares& shares)
{
    QStringList parts;
    for (const MemoryHolder& holder : shares.largest)
        parts << QStringLiteral("%1 (%2)").arg(holder.name.empty() ? Findings::tr("blocks without a stack")
                                                                   : toQString(printable(holder.name)),
                                               formatBytes(holder.bytes));
    return parts.isEmpty() ? QString()
                           : Findings::tr("The largest holders are %1.").arg(parts.join(Findings::tr(", ")));
}

struct Remedy {
    QString part;
    std::int64_t bytes = 0;
    QString advice;
};

/// For the largest part that has stacks.
Remedy remedyOfKnown(const MemoryShares& shares)
{
    using enum MemoryKind;
    const auto largest = std::ranges::max_element(shares.byKind | std::views::drop(1));
    const auto kind = MemoryKind(largest - shares.byKind.begin());
    if (shares.stray.bytes > std::max(*largest, shares.inLoss))
        return {
            Findings::tr("blocks of %1").arg(toQString(printable(shares.stray.name))), shares.stray.bytes,
            Findings::tr(
                "That line is outside the model and the optimizer. Check how large its tensors must be, and how long they must live.")};
    if (shares.inLoss >= *largest)
        return {Findings::tr("the loss"), shares.inLoss,
                Findings::tr(
                    "Use a fused or chunked cross-entropy, which keeps no further copies of the logits.")};
    if ((kind == Activations || kind == Temporaries) && shares.inAttention > *largest / 2)
        return {Findings::tr("attention"), shares.inAttention,
                Findings::tr("Call F.scaled_dot_product_attention, which never stores the scores.")};
    const std::map<MemoryKind, QString> advice{
        {Parameters,
         Findings::tr("Shard the parameters over the ranks, as FSDP does, or keep them in 16 bits.")},
        {OptimizerState,
         Findings::tr(
             "Shard the optimizer's state over the ranks, as ZeRO and FSDP do, or use an 8-bit optimizer.")},
        {Communication,
         Findings::tr(
             "Use smaller buckets or less prefetching, and in DistributedDataParallel gradient_as_bucket_view=True.")},
        {Gradients,
         Findings::tr("Shard the gradients over the ranks, and call zero_grad() before the forward pass.")},
        {Activations,
         Findings::tr(
             "Recompute activations with torch.utils.checkpoint, or accumulate gradients over smaller batches.")},
        {Temporaries,
         Findings::tr(
             "Fuse the operators that make them, or let them work on a part of the batch at a time.")}};
    return {memoryKindTitle(kind).toLower(), *largest, advice.at(kind)};
}

Remedy remedyFor(const MemoryShares& shares)
{
    Remedy known = remedyOfKnown(shares);
    if (known.bytes >= shares.withoutStack)
        return known;
    QString advice =
        Findings::tr("To see what those are, start recording with stacks before the model is made.");
    if (known.bytes > 0)
        advice = joined(joined(advice, Findings::tr("The largest of the rest is %1 in %2.")
                                           .arg(formatBytes(known.bytes), known.part)),
                        known.advice);
    return {Findings::tr("blocks without a stack"), shares.withoutStack, advice};
}

QString defragmentingAdvice(const Snapshot& snapshot)
{
    return snapshot.facts().isExpandable
               ? Findings::tr(
                     "Segments are expandable already. Free memory serves only its own stream, so allocate on fewer streams.")
               : Findings::tr("Set %1.").arg(snapshot.expandableSetting());
}

} // namespace

void checkOutOfMemory(Inquiry& inquiry)
{
    const auto found = worstSnapshot(inquiry.facts, [](const DeviceMemory& device) {
        return device.allocator->lastFailure.transform([](const FailedRequest& each) { return each.bytes; });
    });
    if (!found)
        return;
    const FailedRequest& failure = *found->facts().lastFailure;
    const std::int64_t free = failure.cached + failure.deviceFree.value_or(0);
    const bool isFragmented = free >= failure.bytes && failure.cached > 0;
    const QString asked = formatBytes(failure.bytes);
    const QString name = toQString(found->device->name);
    const QString rank = QString::number(found->rank->number);
    Finding finding{
        .severity = Severity::Problem,
        .rank = found->rank->number,
        .subject = failure.source.empty() ? found->device->name : failure.source,
        .title = Findings::tr("The device ran out of memory"),
        .message =
            (isFragmented
                 ? Findings::tr("%1 of rank %2 ran out of memory at a request of %3, through fragmentation.")
                 : Findings::tr(
                       "%1 of rank %2 ran out of memory at a request of %3, as live tensors filled it."))
                .arg(name, rank, asked),
        .advice = isFragmented ? defragmentingAdvice(*found) : remedyFor(failure.shares).advice,
        .evidence = found->evidence(failure.time)};
    finding.bytes = isFragmented ? failure.cached : failure.bytes - free;
    if (!failure.source.empty())
        finding.detail = Findings::tr("The request came from %1.").arg(toQString(printable(failure.source)));
    finding.detail = joined(
        finding.detail,
        Findings::tr(
            "Tensors held %1. The allocator had %2 free, and its largest block that could serve was %3.")
            .arg(formatBytes(failure.allocated), formatBytes(failure.cached),
                 formatBytes(failure.largestFree)));
    if (failure.deviceFree)
        finding.detail = joined(
            finding.detail, Findings::tr("The driver had %1 left.").arg(formatBytes(*failure.deviceFree)));
    finding.detail = joined(finding.detail, largestHoldersText(failure.shares));
    if (found->facts().failures > 1)
        finding.detail = joined(finding.detail, Findings::tr("This is the last of %1 failed requests.")
                                                    .arg(formatCount(found->facts().failures)));
    inquiry.add(finding);
}

void checkFragmentation(Inquiry& inquiry)
{
    constexpr std::int64_t kSmallestWaste = 64 << 20;
    constexpr std::int64_t kSmallestProblem = 1 << 30;
    const auto found = worstSnapshot(inquiry.facts, [](const DeviceMemory& device) {
        const AllocatorFacts& facts = *device.allocator;
        // Whole free segments may be left from a peak before the recording, and cost nothing.
        const bool couldNotServe = facts.grewBesideFree || facts.trapped > facts.wasted / 2;
        return couldNotServe && facts.wasted >= kSmallestWaste &&
                       facts.wasted > device.peaks.reserved->bytes / 10
                   ? std::optional(facts.wasted)
                   : std::nullopt;
    });
    if (!found)
        return;
    const AllocatorFacts& facts = found->facts();
    const std::int64_t reserved = found->device->peaks.reserved->bytes;
    Finding finding{
        .severity = facts.wasted >= kSmallestProblem && facts.wasted > reserved / 5 ? Severity::Problem
                                                                                    : Severity::Hint,
        .rank = found->rank->number,
        .subject = found->device->name,
        .title = Findings::tr("Memory is fragmented"),
        .message = Findings::tr("%1 of rank %2 reserves %3 more than its tensors ever need.")
                       .arg(toQString(found->device->name), QString::number(found->rank->number),
                            formatBytes(facts.wasted)),
        .detail =
            Findings::tr(
                "It reserves up to %1. At the peak, %2 is free within segments that are partly in use, and the largest free block is %3.")
                .arg(formatBytes(reserved), formatBytes(facts.trapped), formatBytes(facts.largestFree)),
        .advice = defragmentingAdvice(*found),
        .evidence = found->evidence()};
    finding.bytes = facts.wasted;
    inquiry.add(finding);
}

void checkMemoryPeak(Inquiry& inquiry)
{
    const auto found = worstSnapshot(inquiry.facts, [](const DeviceMemory& device) {
        return device.peaks.allocated.transform([](const MemoryPeak& peak) { return peak.bytes; });
    });
    if (!found || found->device->peaks.allocated->bytes <= 0 || inquiry.earlier("out-of-memory"))
        return;
    const std::int64_t peak = found->device->peaks.allocated->bytes;
    const MemoryShares& shares = found->facts().atPeak;
    const Remedy remedy = remedyFor(shares);
    QStringList kinds;
    for (std::size_t kind = 0; kind < kMemoryKinds; ++kind) {
        if (shares.byKind.at(kind) > peak / 100)
            kinds << QStringLiteral("%1 %2").arg(memoryKindTitle(MemoryKind(kind)).toLower(),
                                                 formatBytes(shares.byKind.at(kind)));
    }
    Finding finding{.subject = found->device->name,
                    .title = Findings::tr("What holds the peak of memory"),
                    .message = Findings::tr("Of the peak of %1 on %2 of rank %3, %4 is in %5.")
                                   .arg(formatBytes(peak), toQString(found->device->name),
                                        QString::number(found->rank->number),
                                        formatShare(double(remedy.bytes), double(peak)), remedy.part),
                    .detail = joined(Findings::tr("By kind: %1.").arg(kinds.join(Findings::tr(", "))),
                                     largestHoldersText(shares)),
                    .advice = remedy.advice,
                    .evidence = found->evidence()};
    if (shares.withoutStack != remedy.bytes)
        finding.bytes = remedy.bytes;
    inquiry.add(finding);
}

} // namespace stepscope

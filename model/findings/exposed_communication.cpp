#include "model/findings/rules.h"
#include "model/rank/communication/placement.h"

namespace stepscope {
namespace {

constexpr std::int64_t kSmallMessage = 1 << 20;

/// One rank's collectives of one kind.
struct Exposure {
    Nanos time = 0;
    Nanos unsure = 0; ///< The part in collectives that lack a member, and so may hold waiting for it.
    std::int64_t count = 0;
    std::int64_t bytes = 0;
    std::int64_t sized = 0;
    Nanos longest = -1;
    const Collective* example = nullptr;
};

/// Outside a pipeline, kernels that both send and receive are how an all-to-all is carried out.
bool exchangesAreCollectives(const Facts& facts)
{
    return facts.stages.size() < 2 && std::ranges::none_of(
                                          facts.collectives->all,
                                          [](const Collective& each) {
                                              return isPointToPoint(each.kind) &&
                                                     each.kind != OperationKind::SendReceive;
                                          });
}

std::map<OperationKind, Exposure> exposuresOf(const Facts& facts, const RankFacts& rank, bool withExchanges)
{
    const Collectives& all = *facts.collectives;
    std::map<OperationKind, Exposure> byKind;
    facts.forEachTransfer(rank, [&](const Collective& collective, Nanos time) {
        if (isPointToPoint(collective.kind) && !withExchanges)
            return;
        Exposure& exposure = byKind[collective.kind];
        exposure.time += time;
        const int size = all.groups[collective.group].size;
        const bool hasAllMembers = size > 0 ? int(collective.count) >= size : facts.hasAllRanks;
        exposure.unsure += collective.split && hasAllMembers && !isPointToPoint(collective.kind) ? 0 : time;
        ++exposure.count;
        if (collective.bytes != kNoBytes) {
            exposure.bytes += collective.bytes;
            ++exposure.sized;
        }
        if (time > exposure.longest) {
            exposure.longest = time;
            exposure.example = &collective;
        }
    });
    return byKind;
}

/// Buckets are DistributedDataParallel's alone, and frameworks that split the model have switches of their
/// own.
Topic overlapTopicOf(const Facts& facts, const RankFacts& rank, OperationKind kind)
{
    const auto place = rank.rank->result<Placement>();
    if (kind == OperationKind::ReduceScatter || kind == OperationKind::AllGather || facts.stages.size() > 1 ||
        (place && place->sizes && place->sizes->tensor > 1))
        return Topic::FixShardedOverlap;
    const auto labels = rank.rank->labels();
    const bool hasBuckets = kind == OperationKind::AllReduce &&
                            std::ranges::contains(labels->traits, Phase::Forward, &Labels::Traits::phase);
    return hasBuckets ? Topic::FixBucketOverlap : Topic::FixOverlap;
}

} // namespace

void checkExposedCommunication(Inquiry& inquiry)
{
    const Facts& facts = inquiry.facts;
    const bool withExchanges = exchangesAreCollectives(facts);
    const auto exposedOf = [&](const RankFacts& rank) {
        return facts.waiting(rank.number, &Waiting::exposedTransfer) +
               (withExchanges ? facts.waiting(rank.number, &Waiting::exposedPointToPoint) : 0);
    };
    const RankFacts& rank = facts.typical(exposedOf);
    const std::map<OperationKind, Exposure> byKind = exposuresOf(facts, rank, withExchanges);
    if (rank.rank->summary().kernels == 0 && rank.mean.communication > 0)
        inquiry.cannotCheck(Findings::tr(
            "The profile has only totals of communication. Open the ranks' own folders, with their kernels."));
    if (byKind.empty() || rank.usualSteps == 0)
        return;
    const auto& [kind, top] =
        *std::ranges::max_element(byKind, {}, [](const auto& each) { return each.second.time; });
    const bool isSure = top.unsure <= top.time / 4;
    const Finding* slowRank = inquiry.earlier("slow-rank");
    if (!isSure && slowRank && slowRank->severity == Severity::Problem)
        return;
    const auto verdict = inquiry.judgeOnDevice(
        {.factors = {[withExchanges](const WhatIf::Work& work) {
             return work.collective && (withExchanges || !isPointToPoint(work.collective->kind)) ? 0.0 : 1.0;
         }}},
        exposedOf(rank), isSure || rank.usualSteps >= 3 ? kTolerant : kOnlyHint);
    if (!verdict)
        return;
    const Nanos cost = verdict->cost;
    const std::string_view name = kind == OperationKind::Other
                                      ? facts.collectives->nameOf(facts.collectives->shortestOf(*top.example))
                                      : kindName(kind);
    const std::int64_t size = top.sized > 0 ? top.bytes / top.sized : kNoBytes;
    Finding finding{

        .subject = std::string(name),

        .title = Findings::tr("Communication is not overlapped"),
        .detail = Findings::tr("The largest part is %1 (operations a step: %2).")
                      .arg(toQString(name), formatCount((top.count + rank.usualSteps / 2) / rank.usualSteps)),
        .advice = rank.advice(size != kNoBytes && size < kSmallMessage && top.count >= 20 * rank.usualSteps
                                  ? Topic::FixSmallMessages
                                  : overlapTopicOf(facts, rank, kind)),
        .evidence = {"communication", std::to_string(top.example - facts.collectives->all.data()),
                     rank.number}};
    if (size != kNoBytes)
        finding.detail =
            joined(finding.detail, Findings::tr("Its mean message is %1.").arg(formatBytes(size)));
    if (isSure) {
        finding.message =
            Findings::tr("Transfers that computing does not hide cost %1 a step.").arg(formatDuration(cost));
    } else {
        finding.message = Findings::tr("Communication that computing does not hide costs %1 a step.")
                              .arg(formatDuration(cost));
        finding.detail = joined(
            finding.detail, Findings::tr("Some of this may be waiting for ranks that were not captured."));
        finding.advice = joined(Findings::tr("Profile all ranks to rule out a slow one."), finding.advice);
    }
    inquiry.add(finding, *verdict);
}

} // namespace stepscope

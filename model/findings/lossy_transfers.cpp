#include "model/findings/rules.h"

#include <algorithm>

namespace stepscope {

// The rules `unaligned-transfers` and `retransmission`: time that a collective's own tasks show to be lost.

namespace {

/// The collectives of the usual steps that lose time in one way.
struct TransferLoss {
    Finding finding;
    Verdict verdict;
    int count = 0;
    Nanos worst = 0;
};

const Participant& mostAffected(const Collectives& all, const Collective& collective, Nanos Operation::* part)
{
    return *std::ranges::max_element(all.membersOf(collective), {},
                                     [part](const Participant& member) { return member.operation->*part; });
}

std::optional<TransferLoss> lossIn(const Inquiry& inquiry, Nanos Operation::* part,
                                   bool (*counts)(const Collectives&, const Collective&) = nullptr)
{
    const Facts& facts = inquiry.facts;
    const Collectives& all = *facts.collectives;
    // A member that waits for a late peer must not count that as lost.
    const auto lostIn = [all = facts.collectives, part](const Collective& collective) {
        return std::min(collective.transfer, mostAffected(*all, collective, part).operation->*part);
    };
    TransferLoss loss;
    Nanos sum = 0;
    for (const Collective& collective : all.all) {
        const Nanos lost = facts.isUsual(collective.step) ? lostIn(collective) : 0;
        if (lost == 0 || (counts && !counts(all, collective)))
            continue;
        sum += lost;
        ++loss.count;
        if (lost > loss.worst) {
            const Participant& member = mostAffected(all, collective, part);
            loss.worst = lost;
            loss.finding = {
                .subject = std::string(all.nameOf(member)),
                .evidence = {.page = "communication", .rank = member.rank, .place = placeOf(member)}};
        }
    }
    const Nanos measured = sum / std::max<Nanos>(1, facts.ranks.front().usualSteps);
    if (!inquiry.weigh(measured))
        return std::nullopt;
    const auto verdict = inquiry.judge({.factors = {[lostIn](const WhatIf::Work& work) {
                                            return work.collective && work.collective->transfer > 0
                                                       ? 1 - double(lostIn(*work.collective)) /
                                                                 double(work.collective->transfer)
                                                       : 1.0;
                                        }}},
                                       measured);
    if (!verdict)
        return std::nullopt;
    loss.verdict = *verdict;
    loss.finding.detail =
        Findings::tr("This holds up %Ln collectives. The worst is %1, which loses %2 on rank %3.", nullptr,
                     loss.count)
            .arg(toQString(printable(loss.finding.subject)), formatDuration(loss.worst),
                 QString::number(*loss.finding.evidence.rank));
    return loss;
}

} // namespace

bool wasResent(const Collectives& all, const Collective& collective)
{
    const Nanos resent = mostAffected(all, collective, &Operation::resent).operation->resent;
    return resent > 0 && collective.transfer > resent / 2;
}

void checkUnalignedTransfers(Inquiry& inquiry)
{
    auto loss = lossIn(inquiry, &Operation::unaligned);
    if (!loss)
        return;
    loss->finding.title = Findings::tr("Messages are not aligned to 512 bytes");
    loss->finding.message = Findings::tr("Transfers that are no multiple of 512 bytes cost %1 a step.")
                                .arg(formatDuration(loss->verdict.cost));
    loss->finding.advice =
        Findings::tr("Pad each communicated buffer, so that every rank's share is a multiple of 512 bytes.");
    inquiry.add(loss->finding, loss->verdict);
}

void checkRetransmission(Inquiry& inquiry)
{
    auto loss = lossIn(inquiry, &Operation::resent, wasResent);
    if (!loss)
        return;
    loss->finding.title = Findings::tr("The network loses RDMA packets");
    loss->finding.message = Findings::tr("RDMA transfers that time out and are sent again cost %1 a step.")
                                .arg(formatDuration(loss->verdict.cost));
    loss->finding.advice = adviceOn(Topic::FixResending);
    inquiry.add(loss->finding, loss->verdict);
}

} // namespace stepscope

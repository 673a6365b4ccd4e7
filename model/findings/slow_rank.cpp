#include "model/findings/rank_excess.h"
#include "model/findings/rules.h"
#include "model/run/comparison.h"

namespace stepscope {
namespace {

bool isMost(Nanos steps, Nanos of)
{
    return 3 * steps >= 2 * of;
}

Finding waitedFor(int rank, Nanos cost)
{
    return {.rank = rank,
            .title = Findings::tr("The others wait for rank %1").arg(rank),
            .message = Findings::tr("Rank %1 holds up the step by %2.").arg(rank).arg(formatDuration(cost)),
            .evidence = {.page = "communication"}};
}

void explainDelay(const Facts& facts, const RankFacts& slow, const RankFacts& peer, PathKind cause,
                  Finding& finding)
{
    const auto against = [&](const QString& text, Nanos own, Nanos peers) {
        finding.detail = text.arg(formatDuration(own), QString::number(peer.number), formatDuration(peers));
    };
    const auto idleOf = [](const RankFacts& rank) { return rank.mean.own() - rank.mean.computing; };
    finding.evidence.rank = slow.number;
    if (cause == PathKind::Loader) {
        against(Findings::tr("It waits %1 a step for data, and rank %2 only %3."), slow.mean.input,
                peer.mean.input);
        blameInput(slow, finding);
    } else if (cause == PathKind::Compute || cause == PathKind::Copy) {
        const HeavierOperators heavier = heavierOperators(facts, slow, peer);
        against(Findings::tr("It computes for %1 a step, and rank %2 for %3."), slow.mean.computing,
                peer.mean.computing);
        finding.detail = joined(finding.detail, heavier.text);
        finding.advice = Findings::tr(
            "Check whether this rank gets more work, such as longer samples. If not, check its device for throttling or another user.");
        if (!heavier.first.empty()) {
            finding.subject = heavier.first;
            finding.evidence = {"operators", finding.subject, slow.number};
        }
    } else {
        if (slow.knowsLaunches) {
            against(Findings::tr("Its device waits %1 a step for the host, and that of rank %2 for %3."),
                    slow.mean.host, peer.mean.host);
            blameHost(slow, finding);
        } else {
            against(Findings::tr("It is idle for %1 a step, and rank %2 for %3."), idleOf(slow),
                    idleOf(peer));
        }
        finding.advice = Findings::tr(
            "Look for work that only this rank does, such as logging, and for other processes on its CPU cores.");
    }
}

/// In one or two steps, a small difference cannot be told from noise.
Thresholds thresholdsFor(const RankFacts& rank)
{
    return rank.usualSteps < 3 ? Thresholds{.hint = kOnlyHint.hint} : Thresholds();
}

/// One finding for the slowest rank, which comes first, or for all if their fixes only pay together.
void reportTogether(Inquiry& inquiry, std::span<const RankExcess> ranks)
{
    const Facts& facts = inquiry.facts;
    QString next;
    if (ranks.size() > 1) {
        const Nanos all = inquiry.gainOf(likePeers(ranks));
        if (inquiry.gainOf(likePeers(ranks.first(1))) > all / 5 * 2) {
            next = Findings::tr("Rank %1 is then the slowest; fixing the slow ranks together wins %2.")
                       .arg(ranks[1].rank->number)
                       .arg(formatDuration(all));
            ranks = ranks.first(1);
        }
    }
    const RankFacts& slow = *ranks.front().rank;
    const RankFacts& peer = *ranks.front().peer;
    const auto verdict = inquiry.judge(likePeers(ranks), 0, thresholdsFor(slow));
    if (!verdict)
        return;
    const Schedule fixed = facts.replay->play(*verdict->fix, facts.stop);
    std::vector<StepNumber> late;
    Nanos steps = 0;
    for (const GraphStep& step : facts.graphOf(slow.number)->steps) {
        steps += facts.isUsual(step.number) ? 1 : 0;
        if (facts.isUsual(step.number) &&
            predictionOf(*facts.replay, fixed, {step.number}).gain() > verdict->cost / 4)
            late.push_back(step.number);
    }
    const RunGraph::Part& other =
        *std::ranges::find(facts.replay->graph().parts, peer.number, &RunGraph::Part::number);
    const auto endOn = [&](const Schedule& schedule) {
        return schedule.end(other.first + other.graph->steps.back().end) -
               schedule.start(other.first + other.graph->steps.front().begin);
    };
    // A rank that only gains itself holds up nobody.
    const bool peersGain = endOn(facts.replay->unchanged()) - endOn(fixed) > verdict->cost / 4 * steps;
    if (!isMost(std::ssize(late), steps) || late.empty() || !peersGain)
        return;
    Finding finding = waitedFor(slow.number, verdict->cost);
    const auto& excess = ranks.front().byKind;
    // Host time that hides behind the device's work holds up nobody.
    const bool hostIsHidden = slow.knowsLaunches && slow.mean.host - peer.mean.host < verdict->cost / 4;
    const auto cause = std::ranges::max(
        {PathKind::Host, PathKind::Loader, PathKind::Launch, PathKind::Compute, PathKind::Copy}, {},
        [&](PathKind kind) {
            return hostIsHidden && (kind == PathKind::Host || kind == PathKind::Launch)
                       ? 0
                       : excess[std::size_t(kind)];
        });
    explainDelay(facts, slow, peer, cause, finding);
    if (slow.rank->summary().slices > 0 && peer.rank->summary().slices > 0)
        finding.contrast = {slow.number, peer.number, late[late.size() / 2]};
    if (steps > 1)
        finding.detail =
            joined(finding.detail, Findings::tr("It is late in %1 of %2 steps.").arg(late.size()).arg(steps));
    if (ranks.size() > 1) {
        std::vector<int> numbers;
        for (const RankExcess& each : ranks)
            numbers.push_back(each.rank->number);
        std::ranges::sort(numbers);
        const QString list = numbers.size() == 2 ? Findings::tr("%1 and %2").arg(numbers[0]).arg(numbers[1])
                                                 : toQString(rankListText(numbers));
        finding.rank.reset();
        finding.title = Findings::tr("The others wait for ranks %1").arg(list);
        finding.message = Findings::tr("Together, ranks %1 hold up the step by %2.")
                              .arg(list, formatDuration(verdict->cost));
        finding.detail = joined(Findings::tr("Rank %1 is the slowest, and fixing it alone wins %2.")
                                    .arg(slow.number)
                                    .arg(formatDuration(inquiry.gainOf(likePeers(ranks.first(1))))),
                                finding.detail);
    }
    finding.detail = joined(finding.detail, next);
    inquiry.add(finding, *verdict);
}

void findByReplay(Inquiry& inquiry, const Facts::Ranks& peers)
{
    constexpr std::size_t kMostTriedApart = 4;
    const Nanos little = inquiry.facts.meanStep.time / 100;
    std::vector<RankExcess> slow = excessesOf(inquiry.facts, peers, 2 * little);
    if (slow.size() < 2 || slow.size() > kMostTriedApart) {
        if (!slow.empty())
            reportTogether(inquiry, slow);
        return;
    }
    const Nanos all = inquiry.gainOf(likePeers(slow));
    std::vector<RankExcess> together;
    std::vector<RankExcess> apart;
    for (std::size_t index = 0; index < slow.size(); ++index) {
        std::vector<RankExcess> others = slow;
        others.erase(others.begin() + std::ptrdiff_t(index));
        const Nanos missed = all - inquiry.gainOf(likePeers(others));
        if (missed > little)
            (inquiry.gainOf(likePeers({&slow[index], 1})) > missed / 4 * 3 ? apart : together)
                .push_back(slow[index]);
    }
    if (together.size() == 1) // What it pays with cannot stand alone either.
        together.insert(together.begin(), apart.begin(), apart.end());
    if (!together.empty())
        reportTogether(inquiry, together);
    for (const RankExcess& each : apart) {
        if (!std::ranges::contains(together, each.rank, &RankExcess::rank))
            reportTogether(inquiry, {&each, 1});
    }
}

struct Lateness {
    const RankFacts* slow = nullptr;
    const RankFacts* peer = nullptr;
    Nanos wait = 0;
    Severity severity = Severity::Hint;
};

/// All ranks of a stage take the same time for a step, so the one that spends least of it in communication is
/// the one that the others wait for.
std::optional<Lateness> latenessAmong(const Inquiry& inquiry, const Facts::Ranks& peers)
{
    const RankFacts& peer = medianRank(peers, [](const RankFacts& rank) { return -rank.mean.communication; });
    const RankFacts& slow =
        **std::ranges::min_element(peers, {}, [](const RankFacts* rank) { return rank->mean.communication; });
    const Nanos wait = peer.mean.communication - slow.mean.communication;
    const auto severity = inquiry.weigh(wait, thresholdsFor(slow));
    const auto late = std::ranges::count_if(slow.steps, [&](const StepCosts& own) {
        const StepCosts* other = peer.find(own.number);
        return inquiry.facts.isUsual(own.number) && other &&
               other->communication - own.communication > wait / 4;
    });
    if (!severity || !isMost(late, slow.usualSteps))
        return std::nullopt;
    return Lateness{&slow, &peer, wait, *severity};
}

/// An exporter's summary of a cluster has the ranks' times, and none of their work to replay.
void findInTotals(Inquiry& inquiry, const Lateness& late)
{
    const StepCosts& own = late.slow->mean;
    const StepCosts& usual = late.peer->mean;
    Finding finding = waitedFor(late.slow->number, late.wait);
    explainDelay(inquiry.facts, *late.slow, *late.peer,
                 own.computing - usual.computing > late.wait / 2 ? PathKind::Compute
                 : own.input - usual.input > late.wait / 2       ? PathKind::Loader
                                                                 : PathKind::Host,
                 finding);
    inquiry.add(finding, {late.severity, late.wait});
}

/// Where all hosts are slow, the devices wait for the rank whose host is a little behind. That has no cost of
/// its own.
void findHostBehind(Inquiry& inquiry, const Lateness& late)
{
    const int rank = late.slow->number;
    if (late.slow->mean.host - late.peer->mean.host < late.wait / 2 ||
        inquiry.facts.waiting(rank, &Waiting::caused) < late.wait / 3)
        return;
    const WhatIf fix{.factors = {[rank](const WhatIf::Work& work) {
                         return work.rank == rank && work.node.kind == PathKind::Host ? 0.0 : 1.0;
                     }}};
    inquiry.add(
        {.severity = late.severity,
         .rank = rank,
         .subject = "host",
         .title = Findings::tr("The host of rank %1 is behind").arg(rank),
         .message = Findings::tr("The other devices wait %1 a step for the host of rank %2.")
                        .arg(formatDuration(late.wait))
                        .arg(rank),
         .detail =
             Findings::tr(
                 "Their own hosts are nearly as slow, so a faster host on this rank alone wins only %1.")
                 .arg(formatDuration(std::max<Nanos>(0, inquiry.gainOf(fix)))),
         .advice = Findings::tr("Speed up the host on all ranks."),
         .evidence = {.page = "communication", .rank = rank}});
}

/// Where the tasks of a collective are recorded, they name the peer that it waited for.
void findUncaptured(Inquiry& inquiry)
{
    const Facts& facts = inquiry.facts;
    int worst = kNoRank;
    Nanos longest = 0;
    for (const auto& [rank, steps] : facts.collectives->waiting) {
        const Nanos wait = facts.find(rank) ? 0 : facts.waiting(rank, &Waiting::causedExposed);
        const Nanos lateSteps = std::ranges::count_if(steps, [&](const auto& step) {
            return facts.isUsual(step.first) && step.second.causedExposed > wait / 4;
        });
        if (wait > longest && isMost(lateSteps, facts.typical(&StepCosts::duration).usualSteps)) {
            worst = rank;
            longest = wait;
        }
    }
    const auto verdict =
        worst == kNoRank ? std::nullopt : inquiry.judge({.uncapturedWaits = {{worst, 0}}}, longest);
    if (!verdict)
        return;
    Finding finding = waitedFor(worst, verdict->cost);
    finding.detail =
        Findings::tr(
            "It was not captured, so the profile cannot tell why. The captured ranks' collectives wait for it for %1 a step, with no computing beside them.")
            .arg(formatDuration(longest));
    finding.advice =
        Findings::tr(
            "Profile rank %1 too, to see whether its input, its host or its operators are slow, or whether it waits for yet another rank.")
            .arg(worst);
    inquiry.add(finding, *verdict);
}

} // namespace

void checkSlowRank(Inquiry& inquiry)
{
    const Facts& facts = inquiry.facts;
    const std::vector<Collective>& all = facts.collectives->all;
    const bool matched =
        facts.replay && std::ranges::any_of(all, [](const Collective& each) { return each.count > 1; });
    const bool summarised =
        !facts.replay && facts.ranks.size() > 1 &&
        std::ranges::all_of(facts.ranks, [](const RankFacts& rank) { return rank.mean.communication > 0; });
    if (!matched && !summarised && !all.empty())
        inquiry.cannotCheck(Findings::tr(
            "No collective was captured on two of its ranks. Profile all ranks, and open the folder that holds them."));
    findUncaptured(inquiry);
    for (const auto& [stage, peers] : facts.stages) {
        if (matched)
            findByReplay(inquiry, peers);
        const auto late = latenessAmong(inquiry, peers);
        if (late && summarised)
            findInTotals(inquiry, *late);
        else if (late && matched && !inquiry.earlier("slow-rank"))
            findHostBehind(inquiry, *late);
    }
}

} // namespace stepscope

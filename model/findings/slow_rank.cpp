#include "model/findings/rules.h"
#include "model/run/comparison.h"

// All ranks of a stage take the same time for a step, so the one that spends least of it in communication is
// the one that the others wait for. Unlike the last to arrive, that is never a rank that only passes a delay
// on.
namespace stepscope {
namespace {

bool isMost(Nanos steps, Nanos of)
{
    return 3 * steps >= 2 * of;
}

Finding waitedFor(int rank, Nanos cost, Severity severity)
{
    return {.severity = severity,
            .rank = rank,
            .cost = cost,
            .title = Findings::tr("The others wait for rank %1").arg(rank),
            .message = Findings::tr("Rank %1 holds up the step by %2.").arg(rank).arg(formatDuration(cost)),
            .evidence = {.page = "communication"}};
}

void blameOperators(const Facts& facts, const RankFacts& slow, const RankFacts& peer, Finding& finding)
{
    const WorkKind kind = slow.rank->summary().basis == KernelBasis::Host ? WorkKind::Host : WorkKind::Device;
    std::vector<OperatorChange> changes = operatorChanges(
        {{peer.rank}, {peer.number}, facts.step}, {{slow.rank}, {slow.number}, facts.step}, facts.stop);
    const Nanos excess = slow.mean.computing - peer.mean.computing;
    std::erase_if(changes, [&](const OperatorChange& change) {
        return change.key.kind != kind || change.waits() || change.delta() < excess / 10;
    });
    finding.detail = Findings::tr("It computes for %1 a step, and rank %2 for %3.")
                         .arg(formatDuration(slow.mean.computing), QString::number(peer.number),
                              formatDuration(peer.mean.computing));
    changes.resize(std::min<std::size_t>(changes.size(), 3));
    for (const OperatorChange& change : changes) {
        finding.detail =
            joined(finding.detail, Findings::tr("%1 takes %2 against %3.")
                                       .arg(operatorTitle(change.key.name), formatDuration(change.current),
                                            formatDuration(change.baseline)));
    }
    finding.advice = Findings::tr(
        "Check whether this rank gets more work, such as longer samples. If not, check its device for throttling or another user.");
    if (!changes.empty()) {
        finding.subject = changes.front().key.name;
        finding.evidence = {"operators", finding.subject, slow.number};
    }
}

/// False if nothing that the rank did accounts for its delay.
bool explain(const Facts& facts, const RankFacts& slow, const RankFacts& peer, Finding& finding)
{
    const auto hostOf = [](const RankFacts& rank) { return rank.mean.host + rank.mean.sync; };
    const auto idleOf = [](const RankFacts& rank) { return rank.mean.own() - rank.mean.computing; };
    const Nanos input = slow.mean.input - peer.mean.input;
    const Nanos host = hostOf(slow) - hostOf(peer);
    const Nanos computing = slow.mean.computing - peer.mean.computing;
    const Nanos other = idleOf(slow) - idleOf(peer) - input - host;
    const Nanos largest = std::max({input, host, computing, other});
    const auto against = [&](const QString& text, Nanos own, Nanos peers) {
        finding.detail = text.arg(formatDuration(own), QString::number(peer.number), formatDuration(peers));
    };
    if (largest < *finding.cost / 3) {
        finding.message = Findings::tr("Rank %1 is %2 behind its peers, which wait for it.")
                              .arg(slow.number)
                              .arg(formatDuration(*finding.cost));
        finding.detail = Findings::tr("Its own work takes no longer than theirs; it begins the step later.");
        finding.advice = Findings::tr("Profile more steps: the ranks of a first step often start apart.");
        return false;
    }
    if (largest == input) {
        against(Findings::tr("It waits %1 a step for data, and rank %2 only %3."), slow.mean.input,
                peer.mean.input);
        blameInput(slow, finding);
    } else if (largest == host) {
        against(Findings::tr("Its device waits %1 a step for the host, and that of rank %2 only %3."),
                hostOf(slow), hostOf(peer));
        blameHost(slow, finding);
        finding.advice = Findings::tr(
            "Look for work that only this rank does, such as logging, and for other processes on its CPU cores.");
    } else if (largest == computing) {
        blameOperators(facts, slow, peer, finding);
    } else {
        against(Findings::tr("It is idle for %1 a step, and rank %2 only for %3."), idleOf(slow),
                idleOf(peer));
        finding.advice = Findings::tr(
            "Look for work that only this rank does, such as logging, and for other processes on its CPU cores.");
    }
    return true;
}

std::optional<Finding> findAmong(const Inquiry& inquiry, const Facts::Ranks& peers, bool matched)
{
    const Facts& facts = inquiry.facts;
    const RankFacts& peer = medianRank(peers, [](const RankFacts& rank) { return -rank.mean.communication; });
    const auto delayOf = [&](const RankFacts* rank) {
        return peer.mean.communication - rank->mean.communication;
    };
    const RankFacts& slow = **std::ranges::max_element(peers, {}, delayOf);
    const Nanos cost = delayOf(&slow);
    // In one or two steps, a small difference cannot be told from noise.
    const auto severity =
        inquiry.weigh(cost, slow.usualSteps < 3 ? Thresholds{.hint = kOnlyHint.hint} : Thresholds());
    if (!severity)
        return std::nullopt;

    std::vector<StepNumber> late;
    for (const StepCosts& own : slow.steps) {
        const StepCosts* other = peer.find(own.number);
        if (facts.isUsual(own.number) && other && other->communication - own.communication > cost / 4)
            late.push_back(own.number);
    }
    const Nanos lateSteps = std::ssize(late);
    std::vector<int> alike;
    Nanos caused = facts.waiting(slow.number, &Waiting::caused);
    for (const RankFacts* rank : peers) {
        if (rank != &slow && delayOf(rank) > cost / 4 * 3) {
            alike.push_back(rank->number);
            caused += facts.waiting(rank->number, &Waiting::caused);
        }
    }
    if (!isMost(lateSteps, slow.usualSteps) || (matched && caused < cost / 3))
        return std::nullopt;

    Finding finding = waitedFor(slow.number, cost, *severity);
    finding.evidence.rank = slow.number;
    if (!late.empty() && slow.rank->summary().slices > 0 && peer.rank->summary().slices > 0)
        finding.contrast = {peer.number, late[late.size() / 2]};
    if (!explain(facts, slow, peer, finding) && slow.usualSteps < 3)
        finding.severity = Severity::Hint;
    if (slow.usualSteps > 1)
        finding.detail =
            joined(finding.detail,
                   Findings::tr("It is late in %1 of %2 steps.").arg(lateSteps).arg(slow.usualSteps));
    if (!alike.empty())
        finding.detail =
            joined(finding.detail, Findings::tr("Nearly as late: %1.").arg(toQString(rankListText(alike))));
    return finding;
}

/// Where the tasks of a collective are recorded, they name the peer that it waited for.
std::optional<Finding> findUncaptured(const Inquiry& inquiry)
{
    const Facts& facts = inquiry.facts;
    std::optional<Finding> worst;
    for (const auto& [rank, steps] : facts.collectives->waiting) {
        const Nanos cost = facts.find(rank) ? 0 : facts.waiting(rank, &Waiting::causedExposed);
        const auto severity = inquiry.weigh(cost);
        const Nanos lateSteps = std::ranges::count_if(steps, [&](const auto& step) {
            return facts.isUsual(step.first) && step.second.causedExposed > cost / 4;
        });
        if (!severity || !isMost(lateSteps, facts.typical(&StepCosts::duration).usualSteps) ||
            (worst && cost <= worst->cost))
            continue;
        worst = waitedFor(rank, cost, *severity);
        worst->detail =
            Findings::tr(
                "It was not captured, so the profile cannot tell why. The captured ranks' collectives wait for it for %1 a step, with no computing beside them.")
                .arg(formatDuration(cost));
        worst->advice =
            Findings::tr(
                "Profile rank %1 too, to see whether its input, its host or its operators are slow, or whether it waits for yet another rank.")
                .arg(rank);
    }
    return worst;
}

} // namespace

void checkSlowRank(Inquiry& inquiry)
{
    const Facts& facts = inquiry.facts;
    const std::vector<Collective>& all = facts.collectives->all;
    const bool matched = std::ranges::any_of(all, [](const Collective& each) { return each.count > 1; });
    // An exporter's summary of a whole cluster has the ranks' times, and few or none of their operations.
    const bool summarised =
        facts.ranks.size() > 1 && std::ranges::all_of(facts.ranks, [](const RankFacts& rank) {
            return rank.rank->summary().kernels == 0 && rank.mean.communication > 0;
        });
    std::optional<Finding> worst = findUncaptured(inquiry);
    for (const auto& [stage, peers] : facts.stages) {
        std::optional<Finding> found =
            matched || summarised ? findAmong(inquiry, peers, !summarised) : std::nullopt;
        if (found && (!worst || found->cost > worst->cost))
            worst = std::move(found);
    }
    if (worst)
        inquiry.add(*worst);
    else if (!matched && !summarised && !all.empty())
        inquiry.cannotCheck(Findings::tr(
            "No collective was captured on two of its ranks. Profile all ranks, and open the folder that holds them."));
}

} // namespace stepscope

#include "model/findings/rules.h"
#include "model/run/comparison.h"

namespace stepscope {
namespace {

Evidence longestGap(const RankFacts& rank, IdleCause cause, const Facts* facts = nullptr)
{
    Evidence evidence{.page = "timeline", .rank = rank.number};
    for (const IdleTotal& total : rank.idle->totals) {
        if (total.stream == kWholeDevice && total.cause == cause && rank.find(total.step) &&
            total.longest <= rank.find(total.step)->duration && (!facts || facts->isUsual(total.step)) &&
            (!evidence.place || total.longest > evidence.place->span.length()))
            evidence.place = {rank.number, {total.longestStart, total.longestStart + total.longest}};
    }
    return evidence;
}

void reportUnexplainedIdling(Inquiry& inquiry)
{
    const RankFacts& rank = inquiry.facts.typical([](const RankFacts& each) {
        return each.idle ? each.mean.unexplained - each.mean.input : kLatestTime;
    });
    const Nanos idle = rank.mean.unexplained - rank.mean.input;
    const QString obstacle = rank.advice(Topic::RecordLaunches);
    if (!rank.idle || !inquiry.weigh(idle, kOnlyHint))
        return inquiry.cannotCheck(obstacle);
    inquiry.add({.cost = idle,
                 .title = Findings::tr("The device is often idle"),
                 .message = Findings::tr("The device is idle for %1 a step, perhaps waiting for the host.")
                                .arg(formatDuration(idle)),
                 .detail = Findings::tr("On rank %1 that much lies in gaps of over %2 between kernels.")
                               .arg(rank.number)
                               .arg(formatDuration(kKernelGap)),
                 .advice = obstacle,
                 .evidence = longestGap(rank, IdleCause::Unknown, &inquiry.facts)});
}

} // namespace

void blameHost(const RankFacts& rank, Finding& finding)
{
    constexpr qsizetype kNamed = 3;
    finding.subject = "host";
    const auto isCompiled = [](const auto& traits) { return traits.phase == Phase::Replay; };
    finding.advice =
        rank.advice(std::ranges::any_of(rank.rank->labels()->traits, isCompiled) ? Topic::FixCompiledHost
                                                                                 : Topic::FixHost);
    if (!rank.idle)
        return;
    finding.evidence = longestGap(rank, IdleCause::Host);
    Nanos all = 0;
    for (const IdleTotal& total : rank.idle->totals)
        all += total.stream == kWholeDevice && total.cause == IdleCause::Host
                   ? total.duration - total.duringInput
                   : 0;
    QStringList parts;
    for (const HostActivity& activity : rank.idle->hostActivity) {
        if (activity.isInput || parts.size() == kNamed || activity.duration < all / 100)
            continue;
        if (finding.subject == "host" && !activity.name.empty())
            finding.subject = activity.name;
        parts << QStringLiteral("%1 (%2)").arg(
            activity.name.empty() ? Findings::tr("code outside of operators") : operatorTitle(activity.name),
            formatShare(double(std::min(all, activity.duration)), double(all)));
    }
    if (!parts.isEmpty())
        finding.detail = joined(finding.detail, Findings::tr("In the gaps between kernels the host is in %1.")
                                                    .arg(parts.join(Findings::tr(", "))));
}

void checkHostBound(Inquiry& inquiry)
{
    const Facts& facts = inquiry.facts;
    if (std::ranges::none_of(facts.ranks, &RankFacts::knowsLaunches))
        return reportUnexplainedIdling(inquiry);
    const RankFacts& rank = facts.typical(&StepCosts::host);
    const auto severity = inquiry.weigh(rank.mean.host, kTolerant);
    if (!severity)
        return;
    Finding finding{.severity = *severity,
                    .cost = rank.mean.host,
                    .title = Findings::tr("The device waits for the host"),
                    .message = Findings::tr("The device waits %1 a step for the host to launch work.")
                                   .arg(formatDuration(rank.mean.host)),
                    .detail = Findings::tr("On rank %1 it computes for %2 a step.")
                                  .arg(rank.number)
                                  .arg(formatDuration(rank.mean.computing))};
    blameHost(rank, finding);
    finding.evidence = longestGap(rank, IdleCause::Host, &facts);
    const std::optional<Place>& stall = finding.evidence.place;
    // A gap may hold the data loader's time too.
    if (stall && stall->span.length() - rank.mean.input > rank.mean.host / 2) {
        finding.detail = joined(
            finding.detail,
            Findings::tr("The longest stall alone lasts %1.").arg(formatDuration(stall->span.length())));
        finding.advice = joined(
            Findings::tr(
                "See on the timeline what the host does in that stall, such as setting up, compiling or logging."),
            rank.usualSteps > 1 ? finding.advice : Findings::tr("Profile several steps, after the warm-up."));
    }
    inquiry.add(finding);
}

} // namespace stepscope

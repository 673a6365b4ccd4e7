#include "model/findings/rules.h"
#include "model/rank/links/call_contexts.h"
#include "model/run/comparison.h"
#include "model/store/label_totals.h"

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
    const RankFacts& rank = inquiry.facts.typical(
        [](const RankFacts& each) { return each.idle ? each.mean.unexplained : kLatestTime; });
    const QString obstacle = rank.advice(Topic::RecordLaunches);
    // A device that feeds itself is idle while it waits for data, which is for another rule to say.
    const bool isIdle = rank.idle && inquiry.weigh(rank.mean.unexplained - rank.mean.input, kOnlyHint);
    const auto verdict =
        isIdle ? inquiry.judge(WhatIf::without(StepCause::Host), rank.mean.unexplained, kOnlyHint)
               : std::nullopt;
    if (!verdict)
        return inquiry.cannotCheck(obstacle);
    inquiry.add(
        {.title = Findings::tr("The device is often idle"),
         .message = Findings::tr("The device's idle gaps cost %1 a step, perhaps in waiting for the host.")
                        .arg(formatDuration(verdict->cost)),
         .detail = Findings::tr("Rank %1 is idle for %2 a step in gaps of over %3 between kernels.")
                       .arg(QString::number(rank.number), formatDuration(rank.mean.unexplained),
                            formatDuration(kKernelGap)),
         .advice = obstacle,
         .evidence = longestGap(rank, IdleCause::Unknown, &inquiry.facts)},
        *verdict);
}

/// Leads to the thread whose launch ended the gap.
void findThreadOfGap(const RankFacts& rank, Place& place)
{
    const auto gaps = rank.rank->result<LongestGaps>();
    const auto gap = std::ranges::find_if(gaps->all, [&](const Gap& each) {
        return each.start <= place.span.begin && place.span.begin < each.start + each.duration;
    });
    if (gap != gaps->all.end())
        place.track = gap->launchTrack;
}

/// PyTorch's profiler slows the host by about this much for each event. docs/replay.md has the measurement.
QString profilerCostOf(const RankFacts& rank, Nanos cost)
{
    constexpr Nanos kPerFrame = 300;
    constexpr Nanos kPerOperator = 800;
    const RankSummary& summary = rank.rank->summary();
    const auto totals = rank.rank->result<LabelTotals>();
    if (!totals || !isOneOf(summary.source, {"pytorch", "ascend"}) || summary.extent->length() <= 0)
        return {};
    double all = 0;
    for (const SliceTotal& total : totals->byLabel)
        all += double(total.count) * (total.role == Role::PythonFrame    ? kPerFrame
                                      : total.role == Role::HostOperator ? kPerOperator
                                                                         : 0);
    const Nanos own = std::min(cost, Nanos(all / double(std::max<std::size_t>(1, summary.steps.size()))));
    if (own < cost / 20)
        return {};
    return Findings::tr(
               "About %1 of the cost may be the profiler's own, for recording operators and Python frames.")
        .arg(formatDuration(own));
}

} // namespace

QString pythonLineAt(const Rank& rank, TrackId thread, Nanos time, const std::stop_token& stop)
{
    StringPool modules;
    const CallContext context = contextsAt(rank, std::array{Moment{time, thread}}, modules, stop).front();
    const bool isInRange = context.module != 0 && !context.isInModule;
    return joined(
        isInRange
            ? Findings::tr("It lies in the range %1.").arg(toQString(printable(modules[context.module])))
            : QString(),
        context.source == kNoLabel ? QString()
                                   : Findings::tr("Python is then in %1.")
                                         .arg(toQString(printable(rank.label(context.source).name))));
}

void blameHost(const RankFacts& rank, Finding& finding)
{
    constexpr qsizetype kNamed = 3;
    finding.subject = "host";
    // Each break in a compiled graph starts a region with a name of its own.
    constexpr std::ptrdiff_t kManyRegions = 5;
    const auto regions =
        std::ranges::count(rank.rank->labels()->traits, Phase::Replay, &Labels::Traits::phase);
    finding.advice = rank.advice(regions > 0 ? Topic::FixCompiledHost : Topic::FixHost);
    if (regions >= kManyRegions)
        finding.advice = joined(
            Findings::tr("The compiled code is in %1 pieces: remove the breaks between them.").arg(regions),
            finding.advice);
    if (!rank.idle)
        return;
    finding.evidence = longestGap(rank, IdleCause::Host);
    if (finding.evidence.place)
        findThreadOfGap(rank, *finding.evidence.place);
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
    const auto verdict = inquiry.judge(WhatIf::without(StepCause::Host), rank.mean.host, kTolerant);
    if (!verdict || !rank.idle)
        return;
    Finding finding{.title = Findings::tr("The device waits for the host"),
                    .message = Findings::tr("Waiting for the host to launch work costs %1 a step.")
                                   .arg(formatDuration(verdict->cost)),
                    .detail = Findings::tr("On rank %1 the device computes for %2 a step.")
                                  .arg(rank.number)
                                  .arg(formatDuration(rank.mean.computing))};
    blameHost(rank, finding);
    finding.evidence = longestGap(rank, IdleCause::Host, &facts);
    if (std::optional<Place>& stall = finding.evidence.place) {
        findThreadOfGap(rank, *stall);
        // A gap may hold the data loader's time too.
        if (stall->span.length() - rank.mean.input > rank.mean.host / 2) {
            finding.detail = joined(
                finding.detail,
                Findings::tr("The longest stall alone lasts %1.").arg(formatDuration(stall->span.length())));
            finding.detail = joined(finding.detail,
                                    pythonLineAt(*rank.rank, stall->track,
                                                 stall->span.begin + stall->span.length() / 2, facts.stop));
            finding.advice = joined(
                Findings::tr(
                    "See on the timeline what the host does in that stall, such as setting up, compiling or logging."),
                rank.usualSteps > 1 ? finding.advice
                                    : Findings::tr("Profile several steps, after the warm-up."));
        }
    }
    finding.detail = joined(finding.detail, profilerCostOf(rank, verdict->cost));
    inquiry.add(finding, *verdict);
}

} // namespace stepscope

#include "model/export/export_choice.h"

#include "model/timeline/time_math.h"

#include <algorithm>

namespace stepscope {

ExportChoice::ExportChoice(const TracePart& part) : m_host(part.span), m_device(part.span), m_reach(part.span)
{
    const Rank& rank = *part.entry->rank;
    if (part.span == kAllTime || rank.summary().basis != KernelBasis::Device)
        return;
    if (const Step* step = part.step ? rank.summary().findStep(*part.step) : nullptr; step && step->host) {
        m_host = *step->host;
        m_reach = m_reach.hull(m_host);
    }
    const auto table = rank.kernels();
    const auto origins = rank.result<KernelOrigins>();
    for (const Kernel& kernel : table->kernels) {
        const TimeSpan span{kernel.start, kernel.end()};
        const bool runsWithin = reachesInto(span, part.span);
        const bool isLaunchedWithin = kernel.launchStart != kNoTime && part.span.contains(kernel.launchStart);
        if (part.step ? kernel.step != *part.step : !runsWithin && !isLaunchedWithin) {
            if (runsWithin)
                m_verdicts[kernel.id] = false;
            continue;
        }
        const KernelOrigin origin = origins->of(*table, kernel);
        for (const EventId id : {kernel.id, origin.caller, origin.launch, origin.op})
            m_verdicts[id] = true;
        m_reach = m_reach.hull(span);
        if (kernel.launchStart != kNoTime)
            m_reach = m_reach.hull({kernel.launchStart, kernel.launchStart});
    }
    m_verdicts.erase(kNoEvent);
}

std::optional<bool> ExportChoice::verdictOn(EventId id) const
{
    const auto found = m_verdicts.find(id);
    return found == m_verdicts.end() ? std::nullopt : std::optional(found->second);
}

bool ExportChoice::keeps(const Track& track, const Slice& slice) const
{
    return verdictOn(slice.id).value_or(
        reachesInto({slice.start, slice.end()}, track.isDevice ? m_device : m_host));
}

bool ExportChoice::keeps(const Arrow& arrow, ArrowEnds::Pair ends) const
{
    return verdictOn(ends.from).value_or(m_host.contains(arrow.fromTime)) &&
           verdictOn(ends.to).value_or(m_host.contains(arrow.toTime));
}

} // namespace stepscope

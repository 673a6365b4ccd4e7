#include "model/rank/communication/communication_time.h"

#include "model/rank/device/kernel_totals.h"

namespace stepscope {

std::optional<CommunicationTime> communicationTimeOf(const Rank& rank, std::optional<StepNumber> step)
{
    const RankSummary& summary = rank.summary();
    if (summary.basis == KernelBasis::None) {
        const auto reported = summary.breakdown(step);
        return reported ? std::optional(
                              CommunicationTime{std::nullopt, reported->notOverlapped, reported->overlapped})
                        : std::nullopt;
    }
    if (step && !summary.findStep(*step))
        return std::nullopt;
    const auto totals = rank.result<KernelTotals>();
    CommunicationTotal total = totals->allCommunication;
    if (step) {
        const auto found = std::ranges::find(totals->communication, *step, &CommunicationTotal::step);
        total = found == totals->communication.end() ? CommunicationTotal() : *found;
    }
    return CommunicationTime{total.count, total.covered - total.overlapped, total.overlapped, total.sum};
}

} // namespace stepscope

#include "model/analysis/summaries.h"

#include "model/core/parallel.h"
#include "model/findings/host_waits.h"
#include "model/operators/kernel_call_totals.h"
#include "model/store/rank_writer.h"

#include <stepscope/recorder.h>

#include <array>

namespace stepscope {

void summarise(RankWriter& writer)
{
    STEPSCOPE_TASK("summarise");
    if (!writer.kernelTable().kernels.empty()) {
        writer.summary().basis = KernelBasis::Device;
    } else if (!writer.hasReportedSteps()) {
        addHostKernels(writer);
        writer.stepWindow = StepWindow::HostRange;
        writer.summary().basis = writer.kernelTable().kernels.empty() ? KernelBasis::None : KernelBasis::Host;
    }
    writer.sealKernels();
    summariseSteps(writer);
    const auto storeKernels = +[](RankWriter& each) { each.store(each.kernelTable()); };
    // The longest come first.
    const std::array analyses = {summariseMemory,      summariseIdleTime, summariseStepTrace,
                                 summariseCollectives, storeKernels,      summariseHostWaits,
                                 summariseKernels,     summariseOperators};
    parallelFor(analyses.size(), writer.context().threads,
                [&](std::size_t index, int) { analyses[index](writer); });
}

} // namespace stepscope

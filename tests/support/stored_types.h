#pragma once

#include "model/analysis/idle_time.h"
#include "model/analysis/kernel_totals.h"
#include "model/analysis/step_trace.h"
#include "model/cluster/communication.h"
#include "model/cluster/layout.h"
#include "model/cluster/rank_measures.h"
#include "model/core/kernels.h"
#include "model/core/labels.h"
#include "model/core/rank_summary.h"
#include "model/core/tracks.h"
#include "model/findings/host_waits.h"
#include "model/memory/components.h"
#include "model/memory/memory.h"
#include "model/operators/call_tree.h"
#include "model/operators/kernel_call_totals.h"
#include "model/operators/operators.h"
#include "model/overview/missing_parts.h"
#include "model/overview/reported_operators.h"
#include "model/overview/timeline_figures.h"
#include "model/pipeline/cpu_use.h"
#include "model/pipeline/pipeline.h"
#include "model/pipeline/queues.h"
#include "model/store/arguments.h"
#include "model/store/label_totals.h"
#include "model/store/provenance.h"
#include "model/store/pyramid.h"
#include "model/store/scan.h"

#include <tuple>

namespace stepscope::test {

/// All that has a kResultName.
using NamedResults =
    std::tuple<ArgumentDirectory, ArrowDirectory, AverageStep, CallTrees, ComponentMemory, CpuUse,
               DatasetStages, DeferredLaunches, FileInformation, FlopsScopes, FlopsSummary, HostLoad,
               HostWaits, IdleTime, KernelCallTotals, KernelNameTotals, KernelTable, KernelTotals,
               LabelTotals, Labels, LongestGaps, MemoryUse, MissingParts, Pipeline, PipelineDepths, Placement,
               Provenance, QueueSeries, Queues, RankCommunication, RankSummary, ReportedCollectives,
               ReportedOperators, ReportedTypes, StatedOperators, StepTrace, TimelineSummary, Tracks>;
/// All that is stored by id.
using Blobs =
    std::tuple<ArgumentBlock, MemoryBlocks, MemoryCurves, LaneSummary<SliceGroup>, LaneSummary<SampleGroup>,
               std::vector<Slice>, std::vector<Sample>, std::vector<Arrow>>;

/// Calls `visit` with an empty value of each stored type.
template <typename Visit>
void forEachStoredType(const Visit& visit)
{
    std::apply([&](auto... values) { (visit(values), ...); }, std::tuple_cat(NamedResults(), Blobs()));
}

/// Decodes bytes as each stored type, which must give a value or codec::Malformed. Returns how many did.
inline int decodeAsEveryType(std::string bytes)
{
    bytes.append(codec::kPadding, '\0');
    int decoded = 0;
    forEachStoredType([&](auto& value) {
        try {
            codec::Decoder(bytes).getWhole(value);
            ++decoded;
        } catch (const codec::Malformed&) {
            return;
        }
    });
    return decoded;
}

} // namespace stepscope::test

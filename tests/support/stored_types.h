#pragma once

#include "model/core/kernels.h"
#include "model/core/labels.h"
#include "model/core/rank_summary.h"
#include "model/core/tracks.h"
#include "model/rank/communication/communication.h"
#include "model/rank/device/idle_time.h"
#include "model/rank/device/kernel_totals.h"
#include "model/rank/device/slowdowns.h"
#include "model/rank/efficiency/fusion.h"
#include "model/rank/graph/graph.h"
#include "model/rank/links/links.h"
#include "model/rank/memory/components.h"
#include "model/rank/memory/memory.h"
#include "model/rank/operators/call_tree.h"
#include "model/rank/operators/kernel_call_totals.h"
#include "model/rank/operators/operators.h"
#include "model/rank/pipeline/cpu_use.h"
#include "model/rank/pipeline/pipeline.h"
#include "model/rank/pipeline/queues.h"
#include "model/rank/reported/missing_parts.h"
#include "model/rank/reported/reported_operators.h"
#include "model/rank/reported/timeline_figures.h"
#include "model/rank/steps/step_trace.h"
#include "model/run/layout.h"
#include "model/run/rank_measures.h"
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
               DatasetStages, DeviceOperators, KernelOperators, FusionChances, ArrowEnds, EventLinks,
               KernelOrigins, FileInformation, FlopsScopes, FlopsSummary, HostLoad, IdleTime, Slowdowns,
               KernelCallTotals, KernelNameTotals, KernelTable, KernelTotals, LabelTotals, Labels,
               LongestGaps, MemoryUse, MissingParts, Pipeline, PipelineDepths, Placement, Provenance,
               QueueSeries, Queues, RankCommunication, RankSummary, ReportedCollectives, ReportedOperators,
               ReportedTypes, StatedOperators, StepTrace, TimelineSummary, Tracks>;
/// All that is stored by id, or under several names.
using Blobs =
    std::tuple<RankGraph, GraphNames, ArgumentBlock, MemoryBlocks, MemoryCurves, LaneSummary<SliceGroup>,
               LaneSummary<SampleGroup>, std::vector<Slice>, std::vector<Sample>, std::vector<Arrow>>;

/// Calls `visit` with an empty value of each stored type.
template <typename Visit>
void forEachStoredType(const Visit& visit)
{
    auto all = std::tuple_cat(NamedResults(), Blobs());
    std::apply([&](auto&... values) { (visit(values), ...); }, all);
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

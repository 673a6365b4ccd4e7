#pragma once

#include "model/core/hash_map.h"
#include "model/core/string_pool.h"
#include "model/rank/operators/kernel_call_totals.h"
#include "model/rank/operators/operators.h"
#include "model/rank/operators/selection.h"

#include <functional>
#include <memory>

namespace stepscope {

/// One execution of an operator.
struct Call {
    std::uint32_t row = 0; ///< Into RankCalls::keys().
    Slice slice;           ///< Recursive: it lies inside a call of the same row.
    TrackId track = kNoTrack;
    std::optional<Nanos> launched;  ///< From OperatorDetail::Calls on, for host work on a rank with a device.
    const Kernel* kernel = nullptr; ///< For device work.
};

Role roleOf(KernelClass kind);

/// Sorts one rank's slices and kernels into the rows of a query. Device work comes from the kernels, which
/// know their step, type and shapes, and so the slices that show the same work are left out.
class RankCalls {
public:
    RankCalls(const Rank& rank, const OperatorQuery& query);

    /// Grows while calls are visited.
    const std::vector<OperatorKey>& keys() const { return m_keys; }

    std::vector<OperatorKey> takeKeys() && { return std::move(m_keys); }

    /// Every call in the query's step, in no particular order.
    void visit(const std::stop_token& stop, const std::function<void(const Call&)>& visitor);

    /// By row. For all steps, unless grouped by shapes, it reads only what was stored at import.
    std::vector<SliceTotal> totals(const std::stop_token& stop);

private:
    class HostWalk;
    static constexpr std::uint32_t kNoRow = ~std::uint32_t(0);

    std::uint32_t rowOf(OperatorKey key);
    std::uint32_t rowOfLabel(LabelId id, std::string_view shapes = {});
    std::uint32_t rowOfKernel(std::string_view name, std::string_view type, KernelClass kind,
                              std::string_view shapes = {});
    void visitKernels(const std::function<void(const Call&)>& visitor);

    const Rank& m_rank;
    OperatorQuery m_query;
    StepFilter m_filter;
    std::shared_ptr<const Labels> m_labels;
    std::shared_ptr<const LabelTotals> m_labelTotals;
    std::shared_ptr<const KernelCallTotals> m_kernelTotals;
    HashMap<std::string_view, std::optional<LabelId>> m_kernelLabels; ///< By kernel name, if it has slices.
    std::vector<std::uint32_t> m_labelRows;
    StringPool m_identities;
    std::vector<OperatorKey> m_keys;
};

} // namespace stepscope

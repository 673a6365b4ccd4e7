#include "model/rank/operators/calls.h"

#include "model/rank/efficiency/device_operators.h"
#include "model/rank/links/nested_walk.h"
#include "model/rank/operators/call_arguments.h"
#include "model/rank/operators/selection.h"

#include <algorithm>
#include <utility>

namespace stepscope {

Role roleOf(KernelClass kind)
{
    if (kind == KernelClass::Compute)
        return Role::Compute;
    return kind == KernelClass::Copy ? Role::Copy : Role::Communication;
}

class RankCalls::HostWalk {
public:
    HostWalk(RankCalls& calls, const std::function<void(const Call&)>& visitor)
        : m_calls(calls), m_visitor(visitor), m_arguments(calls.m_rank)
    {
    }

    void walk(const std::stop_token& stop)
    {
        const Rank& rank = m_calls.m_rank;
        m_findsLaunches =
            m_calls.m_query.detail != OperatorDetail::Totals && rank.summary().basis == KernelBasis::Device;
        const Launches launches = m_findsLaunches ? Launches(rank, m_calls.m_query.step) : Launches();
        const auto tracks = rank.tracks();
        for (m_id = 0; m_id < tracks->all.size(); ++m_id) {
            m_track = &tracks->all[m_id];
            if (m_track->hasSlices() && !m_track->derived)
                walkNested(rank, m_id, m_calls.m_filter.span(), launches, stop, *this);
        }
    }

    std::uint32_t enter(const Slice& slice, const OpenSlice* /*parent*/)
    {
        std::uint32_t row = m_calls.m_labelRows[slice.label];
        const Label label = m_calls.m_labels->at(slice.label);
        if (row == kNoRow || !m_calls.m_filter.holds(slice) || roleOf(*m_track, label) == Role::Bookkeeping)
            return kNoRow;
        if (m_calls.m_query.grouping == Grouping::Shapes && m_calls.m_keys[row].kind == WorkKind::Host)
            row = m_calls.rowOfLabel(slice.label, m_arguments.inputShapes(label, slice.id));
        m_openCalls.resize(m_calls.m_keys.size());
        ++m_openCalls[row];
        return row;
    }

    static void launch(const Kernel& /*kernel*/, const OpenSlice* /*caller*/) {}

    void leave(const OpenSlice& open)
    {
        if (open.tag == kNoRow)
            return;
        Call call{open.tag, open.slice, m_id};
        call.slice.flags = --m_openCalls[open.tag] > 0 ? Recursive : 0;
        if (m_findsLaunches)
            call.launched = open.launched;
        m_visitor(call);
    }

private:
    RankCalls& m_calls;

    const std::function<void(const Call&)>& m_visitor;
    CallArguments m_arguments;
    std::vector<std::uint32_t> m_openCalls; ///< By row.
    const Track* m_track = nullptr;
    TrackId m_id = 0;
    bool m_findsLaunches = false;
};

RankCalls::RankCalls(const Rank& rank, const OperatorQuery& query)
    : m_rank(rank), m_query(query), m_filter(rank, query.step, query.countedOnly), m_labels(rank.labels()),
      m_labelTotals(rank.result<LabelTotals>()), m_kernelTotals(rank.result<KernelCallTotals>()),
      m_labelRows(m_labels->size(), kNoRow)
{
    reserveLarge(m_keys, m_labelRows.size());
    if (m_kernelTotals) {
        for (const KernelCallTotals::Entry& entry : m_kernelTotals->all)
            m_kernelLabels.emplace(entry.name, std::nullopt);
    }
    for (LabelId id = 0; id < m_labelRows.size(); ++id) {
        if (m_labelTotals->byLabel[id].count == 0)
            continue;
        const Label label = m_labels->at(id);
        const auto kernel = m_kernelLabels.find(label.name);
        const WorkKind kind = kindOf(m_labelTotals->byLabel[id].role);
        if (kernel != m_kernelLabels.end() && (kind == WorkKind::Device || kind == WorkKind::Other))
            kernel->second = id;
        else
            m_labelRows[id] = rowOfLabel(id);
    }
}

std::uint32_t RankCalls::rowOf(OperatorKey key)
{
    if (m_query.kind && key.kind != *m_query.kind)
        return kNoRow;
    if (m_query.grouping == Grouping::Type) {
        if (!key.type.empty())
            key.name = std::exchange(key.type, {});
        key.category.clear();
    }
    const std::uint32_t row = m_identities.intern(key.identity());
    if (row == m_keys.size())
        m_keys.push_back(std::move(key));
    return row;
}

std::uint32_t RankCalls::rowOfLabel(LabelId id, std::string_view shapes)
{
    const Label label = m_labels->at(id);
    const Role role = m_labelTotals->byLabel[id].role;

    // Beside the kernels, the other tasks of a device are their pieces and their waits.
    const WorkKind kind = m_kernelTotals && kindOf(role) == WorkKind::Device ? WorkKind::Other : kindOf(role);
    return rowOf({kind,
                  std::string(label.category),
                  std::string(label.group),
                  {},
                  std::string(shapes),
                  {},
                  false,
                  role,
                  label.phase});
}

std::uint32_t RankCalls::rowOfKernel(std::string_view name, std::string_view type, KernelClass kind,
                                     std::string_view shapes)
{
    OperatorKey key{.kind = WorkKind::Device,
                    .name = std::string(name),
                    .type = std::string(type),
                    .shapes = std::string(shapes),
                    .role = roleOf(kind)};
    if (const std::optional<LabelId> id = m_kernelLabels.at(name)) {
        key.category = m_labels->at(*id).category;
        key.name = m_labels->at(*id).group;
    }
    return rowOf(std::move(key));
}

void RankCalls::visitKernels(const std::function<void(const Call&)>& visitor)
{
    const auto table = m_rank.kernels();
    const auto operators = m_query.grouping == Grouping::Shapes ? m_rank.result<DeviceOperators>() : nullptr;
    const auto entries = operators ? m_rank.result<KernelOperators>() : nullptr;
    HashMap<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> rows;
    for (const Kernel& kernel : table->kernels) {
        if (!m_filter.holds(kernel))
            continue;
        const std::uint32_t op = entries ? entries->all[&kernel - table->kernels.data()].op : 0;
        const auto [row, isNew] = rows.try_emplace({kernel.spec, op});
        if (isNew) {
            const KernelSpec& spec = table->specOf(kernel);
            row->second = rowOfKernel(table->texts[spec.name], table->texts[spec.type], spec.kind,
                                      operators ? std::string_view(operators->all[op].shapes) : "");
        }
        visitor({row->second,
                 {kernel.start, kernel.duration, kernel.duration, kernel.id},
                 kernel.track,
                 {},
                 &kernel});
    }
}

void RankCalls::visit(const std::stop_token& stop, const std::function<void(const Call&)>& visitor)
{
    const bool hasSlices = std::ranges::any_of(m_labelRows, [](std::uint32_t row) { return row != kNoRow; });
    if (hasSlices)
        HostWalk(*this, visitor).walk(stop);
    if (m_kernelTotals && m_query.kind.value_or(WorkKind::Device) == WorkKind::Device)
        visitKernels(visitor);
}

std::vector<SliceTotal> RankCalls::totals(const std::stop_token& stop)
{
    std::vector<SliceTotal> byRow;
    const auto add = [&](std::uint32_t row, const auto& part) {
        byRow.resize(m_keys.size());
        if (row != kNoRow)
            byRow[row].add(part);
    };
    if (m_query.step || m_query.grouping == Grouping::Shapes) {
        visit(stop, [&](const Call& call) { add(call.row, call.slice); });
    } else {
        if (m_filter.span() == kAllTime) {
            for (LabelId id = 0; id < m_labelRows.size(); ++id)
                add(m_labelRows[id], m_labelTotals->byLabel[id]);
        } else {
            const std::function<void(const Call&)> addCall = [&](const Call& call) {
                add(call.row, call.slice);
            };
            HostWalk(*this, addCall).walk(stop);
        }
        if (m_kernelTotals) {
            for (const KernelCallTotals::Entry& entry : m_kernelTotals->all)
                add(rowOfKernel(entry.name, entry.type, entry.kind),
                    m_query.countedOnly ? entry.counted : entry.total);
        }
    }
    byRow.resize(m_keys.size());
    return byRow;
}

} // namespace stepscope

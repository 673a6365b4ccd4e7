#include "model/analysis/summaries.h"

#include "model/cluster/communication.h"
#include "model/cluster/layout.h"
#include "model/store/rank_writer.h"

#include <algorithm>

namespace stepscope {
namespace {

OperationKind kindOf(const KernelTable& table, const KernelSpec& spec)
{
    const OperationKind kind = operationKind(table.texts[spec.type]);
    return kind == OperationKind::Other ? operationKind(table.texts[spec.name]) : kind;
}

void addKernels(RankWriter& writer, CommunicationDraft& draft)
{
    const KernelTable& table = writer.kernelTable();
    RankCommunication& result = draft.result;
    HashMap<TextId, std::uint32_t> names;
    for (const Kernel& kernel : table.kernels) {
        const KernelSpec& spec = table.specOf(kernel);
        if (spec.kind != KernelClass::Communication)
            continue;
        const auto detail = draft.details.find(kernel.id);
        Operation operation =
            detail == draft.details.end() ? Operation{.kind = kindOf(table, spec)} : detail->second;
        const auto [name, isNew] = names.try_emplace(spec.name, std::uint32_t(result.names.size()));
        if (isNew)
            result.names.add(table.texts[spec.name]);
        operation.name = name->second;
        operation.start = writer.isLostTime(kernel.start) ? kNoTime : kernel.start;
        operation.duration = kernel.duration;
        operation.overlapped = kernel.overlapped;
        operation.step = kernel.step;
        operation.track = kernel.track;
        result.operations.push_back(operation);
    }
    if (!std::ranges::is_sorted(result.operations, {}, &Operation::start))
        std::ranges::stable_sort(result.operations, {}, &Operation::start);
}

/// A rank may be in several groups of one axis, such as pairs of neighbouring stages: the largest counts.
void placeByGroups(Placement& place, const std::vector<Membership>& groups, std::optional<int> rank)
{
    std::map<Axis, const Membership*> largest;
    for (const Membership& group : groups) {
        const std::optional<Axis> axis = axisOfGroup(group.name);
        if (axis && !group.members.empty() &&
            (!largest[*axis] || group.members.size() > largest[*axis]->members.size()))
            largest[*axis] = &group;
    }
    for (const auto& [axis, group] : largest) {
        place.leaders[axis] = std::ranges::min(group->members);
        const auto own = std::ranges::find(group->members, rank);
        if (axis == Axis::Pipeline && own != group->members.end())
            place.stage = int(own - group->members.begin());
    }
}

} // namespace

void summariseCollectives(RankWriter& writer)
{
    auto& draft = writer.shared<CommunicationDraft>();
    auto& place = writer.shared<Placement>();
    RankCommunication& result = draft.result;
    addKernels(writer, draft);
    placeByGroups(place, result.groups, writer.summary().number);
    if (!result.operations.empty() || !result.traffic.empty() || !result.reported.empty())
        writer.store(result);
    if (place.sizes || place.worldSize || place.stage || !place.leaders.empty())
        writer.store(place);
}

} // namespace stepscope

#include "model/rank/communication/operations.h"

#include "model/rank/communication/communication.h"
#include "model/rank/communication/placement.h"

#include <algorithm>

namespace stepscope {
namespace {

OperationKind kindOf(const KernelTable& table, const KernelSpec& spec)
{
    const OperationKind kind = operationKind(table.texts[spec.type]);
    return kind == OperationKind::Other ? operationKind(table.texts[spec.name]) : kind;
}

void addKernels(const RankData& data, CommunicationDraft& draft)
{
    const KernelTable& table = data.kernels;
    RankCommunication& result = draft.result;
    HashMap<TextId, std::uint32_t> names;
    for (const Kernel& kernel : table.kernels) {
        const KernelSpec& spec = table.specOf(kernel);
        if (spec.kind != KernelClass::Communication || (spec.traits & OnOtherDevice) != 0)
            continue;
        const auto detail = draft.details.find(kernel.id);
        Operation operation =
            detail == draft.details.end() ? Operation{.kind = kindOf(table, spec)} : detail->second;
        const auto [name, isNew] = names.try_emplace(spec.name, std::uint32_t(result.names.size()));
        if (isNew)
            result.names.add(table.texts[spec.name]);
        operation.name = name->second;
        operation.start = data.summary().isLostTime(kernel.start) ? kNoTime : kernel.start;
        operation.duration = kernel.duration;
        operation.overlapped = kernel.overlapped;
        operation.step = kernel.step;
        operation.track = kernel.track;
        operation.kernel = kernel.id;
        result.operations.push_back(operation);
    }
    if (!std::ranges::is_sorted(result.operations, {}, &Operation::start))
        std::ranges::stable_sort(result.operations, {}, &Operation::start);
}

} // namespace

RankCommunication communicationOf(const RankData& data, CommunicationDraft draft)
{
    addKernels(data, draft);
    return std::move(draft.result);
}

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

} // namespace stepscope

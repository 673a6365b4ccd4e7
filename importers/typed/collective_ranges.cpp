#include "importers/typed/collective_ranges.h"

#include "importers/typed/range_names.h"

#include <algorithm>

namespace stepscope {

OperationKind CollectiveRanges::kindOfRange(std::string_view name)
{
    return name.starts_with("nccl:") || isCollectiveCall(name) ? operationKind(name) : OperationKind::Other;
}

void CollectiveRanges::add(const NewSlice& slice, OperationKind kind, bool isFrameworks)
{
    m_ranges.push_back({slice.track, {slice.start, slice.end()}, slice.id, kind, isFrameworks});
}

void CollectiveRanges::addCommunicator(const std::string& id, int size, int position)
{
    m_communicators[id] = {.key = id, .position = position, .size = size};
}

Operation CollectiveRanges::operationOf(std::span<const Range> ranges, CommunicationDraft& draft)
{
    Operation operation{.group = draft.group({})};
    std::optional<OperationKind> named;
    std::int64_t sent = 0;
    std::int64_t received = 0;
    for (bool isFirst = true; const Range& range : ranges) {
        if (range.isFrameworks) {
            named = range.kind;
            continue;
        }
        const auto found = m_payloads.find(range.id);
        const Payload payload = found == m_payloads.end() ? Payload() : found->second;
        const int peer = rankOrNone(payload.peer);
        operation.peer = isFirst || operation.peer == peer ? peer : kNoRank;
        operation.kind = !isFirst && operation.kind != range.kind && isPointToPoint(range.kind)
                             ? OperationKind::SendReceive
                             : range.kind;
        std::int64_t& bytes = range.kind == OperationKind::Receive ? received : sent;
        bytes = saturatingSum(bytes, std::max<std::int64_t>(0, payload.bytes.value_or(0)));
        if (payload.bytes)
            operation.bytes = std::max(sent, received);
        if (!payload.communicator.empty())
            operation.group = draft.group(payload.communicator);
        isFirst = false;
    }
    // The library counts what each member brings or gets.
    if (operation.kind == OperationKind::AllGather || operation.kind == OperationKind::ReduceScatter)
        operation.basis = SizeBasis::PerMember;
    if (named && (operation.kind == OperationKind::Other || !isPointToPoint(*named)))
        operation.kind = *named;
    return operation;
}

void CollectiveRanges::finish(std::span<const Kernel> kernels, RankWriter& writer)
{
    const auto placeOf = [](const Range& range) { return std::pair(range.track, range.span.begin); };
    std::ranges::sort(m_ranges, {}, placeOf);
    std::vector<std::tuple<TrackId, Nanos, EventId>> launches;
    for (const Kernel& kernel : kernels) {
        const KernelSpec& spec = writer.kernelTable().specOf(kernel);
        // The ranges before a graph's launch are not those of its kernels.
        if (spec.kind == KernelClass::Communication && kernel.launchTrack != kNoTrack &&
            (spec.traits & Replayed) == 0)
            launches.emplace_back(kernel.launchTrack, kernel.launchStart, kernel.id);
    }
    std::ranges::sort(launches);
    auto& draft = writer.shared<CommunicationDraft>();
    auto first = m_ranges.begin();
    for (const auto& [track, time, kernel] : launches) {
        // Within a group, the launch comes after all the calls that it carries.
        first = std::ranges::lower_bound(first, m_ranges.end(), std::pair(track, kNoTime), {}, placeOf);
        const auto end = std::ranges::upper_bound(first, m_ranges.end(), std::pair(track, time), {}, placeOf);
        if (first == end)
            continue;
        // A call that has ended, and is of another kind than the last, launched nothing that was recorded.
        const auto own = std::find_if(std::exchange(first, end), end, [&](const Range& range) {
            return range.span.end >= time ||
                   (isPointToPoint(range.kind) ? isPointToPoint(end[-1].kind)
                                               : range.kind == end[-1].kind && end[-1].span.end < time);
        });
        draft.details[kernel] = operationOf({own, end}, draft);
    }
    for (const auto& [id, membership] : m_communicators) {
        const std::uint32_t index = draft.group(id);
        draft.result.groups[index] = membership;
    }
}

} // namespace stepscope

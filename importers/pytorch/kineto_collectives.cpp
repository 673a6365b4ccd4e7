#include "importers/pytorch/kineto_collectives.h"

#include "importers/support/json_file.h"
#include "model/core/decimal.h"
#include "model/rank/communication/placement.h"

#include <numeric>
#include <set>

namespace stepscope {
namespace {

std::vector<std::int64_t> numbersIn(std::string_view list)
{
    std::vector<std::int64_t> numbers;
    for (std::size_t at = 0; at < list.size();) {
        const std::size_t end = std::min(list.size(), list.find_first_not_of("0123456789", at));
        if (end > at)
            numbers.push_back(parseInteger(list.substr(at, end - at)).value_or(0));
        at = end + 1;
    }
    return numbers;
}

/// PyTorch cuts long lists to "[0, 1, ..., 127]".
std::vector<int> membersIn(std::string_view list, int size)
{
    std::vector<int> members;
    std::ranges::transform(numbersIn(list), std::back_inserter(members), rankOrNone);
    if (!list.contains("..."))
        return members;
    if (members.size() < 3 ||
        members[0] + std::int64_t(members[1] - members[0]) * (size - 1) != members.back())
        return {};
    const int stride = members[1] - members[0];
    members.resize(size);
    for (int position = 1; position < size; ++position)
        members[position] = members[position - 1] + stride;
    return members;
}

/// The first input of a range that was recorded with shapes. Nearly every operator has these arguments, so
/// they are looked for here and not picked out of all events.
std::int64_t firstInputBytes(std::string_view json)
{
    const auto between = [&](std::string_view key, char open, char close) {
        const std::size_t at = json.find(key);
        const std::size_t begin = at == std::string_view::npos ? at : json.find(open, at + key.size());
        return begin == std::string_view::npos
                   ? std::string_view()
                   : json.substr(begin + 1, json.find(close, begin + 1) - begin - 1);
    };
    const std::string_view dimensions = between("\"Input Dims\"", '[', ']');
    double count = 1;
    for (const std::int64_t dimension : numbersIn(dimensions))
        count *= double(dimension);
    if (dimensions.empty() || count > double(kLatestTime) / 2)
        return kNoBytes;
    return tensorBytes(std::int64_t(count), between("\"Input type\"", '"', '"'));
}

/// The operators that send and receive take the peer's position as their third input.
int peerInInputs(std::string_view json)
{
    const Json arguments = Json::parse(json, nullptr, false);
    const Json& inputs = member(arguments, "Concrete Inputs");
    return inputs.is_array() && inputs.size() > 2 ? rankOrNone(parseInteger(textOf(inputs[2]))) : kNoRank;
}

std::string groupTitle(std::string_view description)
{
    return description == "undefined" ? std::string() : std::string(description);
}

} // namespace

void KinetoCollectives::addArgumentKeys(std::vector<std::string_view>& keys)
{
    keys.insert(keys.end(), {"Collective name", "dtype", "In msg nelems", "Out msg nelems", "Group size",
                             "Process Group Name", "Process Group Description", "Process Group Ranks", "Seq",
                             "Src Rank", "Dst Rank"});
}

bool KinetoCollectives::isCall(const Label& label)
{
    return label.category != "gpu_user_annotation" &&
           (label.name.starts_with("nccl:") || label.name.starts_with("gloo:") ||
            isOneOf(label.name, {"record_param_comms", "c10d::send", "c10d::recv_"}));
}

std::uint32_t KinetoCollectives::groupNamed(std::string_view name)
{
    const std::uint32_t index = m_groupNames.intern(name);
    if (index == m_groups.size())
        m_groups.push_back({.key = std::string(name)});
    return index;
}

Operation KinetoCollectives::fromArguments(const TraceEvent& event)
{
    const auto text = [&](std::string_view key) { return event.argument(key).value_or(""); };
    Operation operation{.kind = operationKind(text("Collective name"))};
    const auto count =
        std::max(event.integerArgument("In msg nelems"), event.integerArgument("Out msg nelems"));
    operation.bytes = tensorBytes(count.value_or(-1), text("dtype"));
    operation.sequence = std::int32_t(event.integerArgument("Seq").value_or(-1));
    operation.peer =
        rankOrNone(event.integerArgument(operation.kind == OperationKind::Send ? "Dst Rank" : "Src Rank"));
    if (text("Process Group Name").empty())
        return operation;
    operation.group = groupNamed(text("Process Group Name")) + 1;
    if (Membership& group = m_groups[operation.group - 1]; group.size == 0) {
        group.size = std::max(1, rankOrNone(event.integerArgument("Group size")));
        group.name = groupTitle(text("Process Group Description"));
        group.members = membersIn(text("Process Group Ranks"), group.size);
    }
    // Kineto writes the peer's rank in the world, whose own group may list no members.
    if (const std::vector<int>& members = m_groups[operation.group - 1].members;
        operation.peer != kNoRank && text("Process Group Ranks") != "[]") {
        const auto peer = std::ranges::find(members, operation.peer);
        operation.peer = peer == members.end() ? kNoRank : int(peer - members.begin());
    }
    return operation;
}

void KinetoCollectives::observe(const TraceEvent& event, const Label& label, bool isKernel)
{
    std::optional<Operation> operation;
    if (event.argument("Collective name")) {
        operation = fromArguments(event);
    } else if (isKernel) {
        m_bareKernels[event.id] = operationKind(label.name);
    } else if (label.name != "record_param_comms") {
        operation = {.bytes = firstInputBytes(event.argumentsJson), .kind = operationKind(label.name)};
        if (operation->kind == OperationKind::AllGather || operation->kind == OperationKind::Gather)
            operation->basis = SizeBasis::PerMember;
        if (label.name.starts_with("c10d::"))
            operation->peer = peerInInputs(event.argumentsJson);
    }
    if (!operation)
        return;
    if (label.name.starts_with("gloo:") && isPointToPoint(operation->kind))
        m_hostTransfers.push_back({event.id, event.track, event.start});
    if (isKernel || label.name.starts_with("gloo:"))
        m_described[event.id] = *operation;
    else
        m_calls.push_back({event.track, {event.start, event.start + event.duration}, *operation});
}

void KinetoCollectives::readHeader(RankWriter& writer)
{
    const auto& values = writer.information().values;
    const auto written = values.find("distributedInfo");
    const Json info = written == values.end() ? Json() : Json::parse(written->second, nullptr, false);
    m_worldSize = rankOrNone(integerOf(member(info, "world_size")));
    if (m_worldSize > 0)
        writer.shared<Placement>().worldSize = m_worldSize;
    for (const Json& config : member(info, "pg_config")) {
        const std::uint32_t index = groupNamed(textOf(member(config, "pg_name")));
        Membership& group = m_groups[index];
        group.size = std::max(group.size, rankOrNone(integerOf(member(config, "pg_size"))));
        if (group.name.empty())
            group.name = groupTitle(textOf(member(config, "pg_desc")));
        if (std::vector<int> members = membersIn(member(config, "ranks").dump(), group.size);
            !members.empty())
            group.members = std::move(members);
    }
}

/// One with arguments of its own says more than the annotation inside it.
const KinetoCollectives::Call* KinetoCollectives::callAround(TrackId track, Nanos time) const
{
    auto call = std::ranges::upper_bound(m_calls, std::pair(track, time), {}, [](const Call& each) {
        return std::pair(each.track, each.span.begin);
    });
    const Call* best = nullptr;
    for (int tried = 0; tried < 2 && call != m_calls.begin(); ++tried) {
        --call;
        if (call->track == track && time <= call->span.end &&
            (!best || call->operation.group != 0 ||
             (best->operation.group == 0 && call->operation.peer != kNoRank)))
            best = &*call;
    }
    return best;
}

/// One kernel carries a batch of sends and receives, whose records come before its launch.
std::optional<Operation> KinetoCollectives::batchBetween(TrackId track, TimeSpan span) const
{
    const auto placeOf = [](const Call& each) { return std::pair(each.track, each.span.begin); };
    std::vector<Operation> parts;
    for (auto call = std::ranges::upper_bound(m_calls, std::pair(track, span.begin), {}, placeOf);
         call != m_calls.end() && placeOf(*call) < std::pair(track, span.end); ++call) {
        if (isPointToPoint(call->operation.kind))
            parts.push_back(call->operation);
    }
    // Where there are records with arguments, the operators around them only repeat them.
    if (std::ranges::count(parts, 0U, &Operation::group) < std::ssize(parts))
        std::erase_if(parts, [](const Operation& part) { return part.group == 0; });
    if (parts.empty())
        return std::nullopt;
    Operation batch = parts.front();
    for (const Operation& part : std::span(parts).subspan(1)) {
        batch.kind = part.kind == batch.kind ? batch.kind : OperationKind::SendReceive;
        batch.peer = part.peer == batch.peer ? batch.peer : kNoRank;
        batch.bytes = std::min(batch.bytes, part.bytes) < 0 ? kNoBytes : batch.bytes + part.bytes;
    }
    return batch;
}

void KinetoCollectives::finish(std::span<const Kernel> kernels, RankWriter& writer)
{
    std::ranges::sort(m_calls, {}, [](const Call& each) { return std::pair(each.track, each.span.begin); });
    for (const auto& [id, track, start] : m_hostTransfers) {
        if (const Call* call = callAround(track, start))
            m_described[id].peer = call->operation.peer;
    }
    std::set<std::pair<TrackId, Nanos>> launches{{0, kNoTime}};
    for (const Kernel& kernel : kernels) {
        if (m_bareKernels.contains(kernel.id) || m_described.contains(kernel.id))
            launches.emplace(kernel.launchTrack, kernel.launchStart);
    }
    for (const Kernel& kernel : kernels) {
        const auto bare = m_bareKernels.find(kernel.id);
        if (bare == m_bareKernels.end())
            continue;
        const Call* call = callAround(kernel.launchTrack, kernel.launchStart);
        Operation& operation = m_described[kernel.id] = call ? call->operation : Operation();
        if (bare->second == OperationKind::SendReceive && operation.kind == OperationKind::Other &&
            kernel.launchTrack != kNoTrack) {
            const auto& [track, before] = *std::prev(launches.find({kernel.launchTrack, kernel.launchStart}));
            operation = batchBetween(kernel.launchTrack,
                                     {track == kernel.launchTrack ? before : kNoTime, kernel.launchStart})
                            .value_or(operation);
        }
        // The SendRecv kernel also carries all-to-all, so by itself it says nothing.
        if (operation.kind == OperationKind::Other && bare->second != OperationKind::SendReceive)
            operation.kind = bare->second;
    }
    auto& draft = writer.shared<CommunicationDraft>();
    std::vector<std::uint32_t> indexes{0};
    for (Membership& group : m_groups) {
        if (group.members.empty() && group.size == m_worldSize && m_worldSize > 0) {
            group.members.resize(group.size);
            std::iota(group.members.begin(), group.members.end(), 0);
        }
        // Groups that are made in one call may share a name.
        if (!group.members.empty())
            group.key += "@" + std::to_string(group.members.front());
        indexes.push_back(draft.group(group.key));
        draft.result.groups[indexes.back()] = group;
    }
    if (m_groups.size() == 1)
        indexes[0] = indexes[1];
    for (auto& [id, operation] : m_described) {
        operation.group = indexes[operation.group];
        draft.details[id] = operation;
    }
}

} // namespace stepscope

#include "model/rank/communication/communication.h"

#include "model/core/text.h"

#include <algorithm>

namespace stepscope {
namespace {

/// Libraries differ in letter case and separators.
std::string squeezed(std::string_view name)
{
    std::string text = lowerCase(name);
    std::erase_if(text, [](char c) { return c == '_' || c == '-' || c == ' '; });
    return text;
}

} // namespace

OperationKind operationKind(std::string_view name)
{
    using enum OperationKind;
    // A name comes before those that it contains.
    static constexpr std::pair<std::string_view, OperationKind> kKinds[] = {
        {"allreduce", AllReduce},  {"allgather", AllGather},     {"reducescatter", ReduceScatter},
        {"alltoall", AllToAll},    {"barrier", Barrier},         {"broadcast", Broadcast},
        {"sendrecv", SendReceive}, {"sendreceive", SendReceive}, {"send", Send},
        {"recv", Receive},         {"receive", Receive},         {"reduce", Reduce},
        {"gather", Gather},        {"scatter", Scatter}};
    const std::string text = squeezed(name.substr(0, name.find('(')));
    for (const auto& [part, kind] : kKinds) {
        if (text.contains(part))
            return kind;
    }
    return Other;
}

std::string_view kindName(OperationKind kind)
{
    static constexpr std::string_view kNames[] = {
        "other",  "all-reduce", "all-gather", "reduce-scatter", "all-to-all", "barrier",     "broadcast",
        "reduce", "gather",     "scatter",    "send",           "receive",    "send-receive"};
    return kNames[std::size_t(kind)];
}

double busFactor(OperationKind kind, int groupSize)
{
    const double others = double(groupSize - 1) / groupSize;
    switch (kind) {
    case OperationKind::AllReduce:
        return 2 * others;
    case OperationKind::AllGather:
    case OperationKind::ReduceScatter:
    case OperationKind::AllToAll:
    case OperationKind::Gather:
    case OperationKind::Scatter:
        return others;
    default:
        return 1;
    }
}

std::uint32_t CommunicationDraft::group(std::string_view key, std::string_view alias)
{
    if (key.empty() && alias.empty())
        return 0;
    std::vector<Membership>& groups = result.groups;
    const auto known = std::ranges::find_if(
        groups, [&](const Membership& each) { return key.empty() ? each.alias == alias : each.key == key; });
    if (known != groups.end())
        return std::uint32_t(known - groups.begin());
    groups.push_back({.key = std::string(key), .alias = std::string(alias)});
    return std::uint32_t(groups.size() - 1);
}

void CommunicationDraft::list(std::string_view name, Operation operation)
{
    operation.name = std::uint32_t(result.names.size());
    result.names.add(name);
    result.operations.push_back(operation);
}

} // namespace stepscope

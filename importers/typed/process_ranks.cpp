#include "importers/typed/process_ranks.h"

#include "importers/support/json_file.h"
#include "model/core/decimal.h"
#include "model/core/error.h"
#include "model/rank/communication/communication.h"
#include "model/rank/steps/counted_steps.h"

#include <QCoreApplication>
#include <nlohmann/json.hpp>
#include <ranges>

namespace stepscope {
namespace {

/// A process without a stated rank is a rank for each device, unless all but one only hold a few tensors.
bool splitsByDevice(const WorkingProcess& process)
{
    constexpr Nanos kStray = 20;
    const auto times = process.busy | std::views::values;
    return !process.rank && !times.empty() &&
           std::ranges::count_if(
               times, [most = std::ranges::max(times)](Nanos time) { return time > most / kStray; }) > 1;
}

ProcessPart partFromText(const std::string& text)
{
    const Json parts = Json::parse(text);
    return {integerOf(parts[0]), integerOf(parts[1]),
            parts.size() > 2 ? std::optional(parts[2].get<std::set<std::int64_t>>()) : std::nullopt};
}

} // namespace

void addBusyTime(Nanos& busy, std::optional<Nanos> start, std::optional<Nanos> end)
{
    if (Nanos length = 0; start && end > start && !__builtin_sub_overflow(*end, *start, &length))
        busy = saturatingSum(busy, length);
}

std::optional<ProcessPart> partToRead(const Source& source, RankWriter& writer,
                                      const std::function<WorkingProcesses()>& list)
{
    constexpr std::size_t kMostRanks = 4096;
    if (!source.part.empty()) {
        ProcessPart part = partFromText(source.part);
        writer.shared<RankStanding>().isOneOfSeveral = part.device.has_value();
        return part;
    }
    const WorkingProcesses processes = list();
    std::vector<std::tuple<std::optional<int>, std::int64_t, std::int64_t, Json>>
        found; // By rank, device and process.
    for (const auto& [id, process] : processes) {
        if (!splitsByDevice(process)) {
            found.emplace_back(process.rank, process.busy.empty() ? 0 : process.busy.begin()->first, id,
                               Json::array({id, nullptr}));
            continue;
        }
        for (const std::int64_t device : process.busy | std::views::keys)
            found.emplace_back(std::nullopt, device, id, Json::array({id, device}));
    }
    if (found.size() > kMostRanks)
        throw Error(source.location,
                    QCoreApplication::translate("Formats", "It holds more than %1 ranks, which is the limit.")
                        .arg(kMostRanks));
    if (found.size() <= 1) {
        if (!found.empty() && std::get<0>(found.front()))
            writer.summary().number = std::get<0>(found.front());
        return found.empty() ? ProcessPart()
                             : ProcessPart{processes.begin()->first, {}, std::set{processes.begin()->first}};
    }
    std::ranges::sort(found);
    std::get<Json>(found.front()).push_back(processes | std::views::keys | std::ranges::to<std::vector>());
    std::set<int> taken;
    for (const auto& [rank, device, process, part] : found)
        writer.summary().parts.push_back(
            {rank && taken.insert(*rank).second ? rank : std::nullopt, part.dump()});
    return std::nullopt;
}

std::optional<int> rankInEnvironment(const std::function<std::string(const char* name)>& valueOf)
{
    for (const char* name : kRankVariables) {
        if (const int rank = rankOrNone(parseInteger(valueOf(name))); rank != kNoRank)
            return rank;
    }
    return std::nullopt;
}

} // namespace stepscope

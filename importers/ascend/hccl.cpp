#include "importers/ascend/hccl.h"

#include "importers/ascend/ascend_kernels.h"
#include "importers/ascend/hccl_losses.h"
#include "importers/ascend/hccl_summary.h"
#include "importers/support/json_file.h"
#include "model/core/decimal.h"
#include "model/rank/communication/placement.h"
#include "model/store/rank_writer.h"

#include <QStringList>

#include <set>

namespace stepscope {
namespace {

/// Names are hcom_KIND__ALIAS_SEQUENCE and perhaps more, or have one underscore there. Gives the kind and the
/// rest.
std::pair<std::string_view, std::string_view> splitName(std::string_view name)
{
    if (const std::size_t joint = name.find("__"); joint != std::string_view::npos)
        return {name.substr(0, joint), name.substr(joint + 2)};
    const auto* const joint = std::ranges::adjacent_find(
        name, [](char left, char right) { return left == '_' && right >= '0' && right <= '9'; });
    if (joint == name.end() || !name.starts_with("hcom_"))
        return {name, {}};
    return {{name.begin(), joint}, {joint + 1, name.end()}};
}

constexpr std::size_t kAliasDigits = 3;

constexpr Nanos kTaskSlack = 2;

std::string_view aliasOf(std::string_view id)
{
    return id.substr(id.size() - std::min(id.size(), kAliasDigits));
}

/// Newer exporters name a track "Group KEY Communication". Empty unless the operation's name bears that out.
std::string groupOfTrack(const Track& track, std::string_view operation)
{
    const QStringList words = toQString(track.name).split(u' ');
    const std::string key = words.size() == 3 ? words[1].toStdString() : std::string();
    const bool isNumber = key.find_first_not_of("0123456789") == std::string::npos;
    constexpr std::size_t kShortestId = 10; // Shorter numbers only count the tracks.
    const std::string id = isNumber ? key : hcclGroupId(key);
    return id.size() >= kShortestId && splitName(operation).second.starts_with(std::string(aliasOf(id)) + '_')
               ? id
               : std::string();
}

void describeByName(Operation& operation, std::string_view name, std::string_view groupId,
                    CommunicationDraft& draft)
{
    const auto [kind, rest] = splitName(name);
    std::string_view alias;
    operation.kind = operationKind(kind);
    if (!rest.empty()) {
        alias = rest.substr(0, rest.find('_'));
        const std::string_view numbers = rest.substr(std::min(rest.size(), alias.size() + 1));
        operation.sequence = std::int32_t(parseInteger(numbers.substr(0, numbers.find('_'))).value_or(-1));
    }
    operation.group = groupId.empty() ? draft.group({}, alias) : hcclGroup(draft, groupId);
}

std::string_view linkTypeName(std::string_view written)
{
    if (written.contains("ROCE"))
        return "RDMA";
    if (written == "ON_CHIP")
        return "LOCAL";
    return written == "HCCS_SW" ? "HCCS" : written;
}

/// For each track, that of the operations whose tasks it holds: planes are numbered on from their group.
std::vector<TrackId> operationTracks(const Tracks& tracks, const std::vector<char>& hasOperations)
{
    std::map<std::pair<std::uint32_t, std::int64_t>, TrackId> owners;
    const auto placeOf = [&](TrackId id) {
        return std::pair(tracks.all[id].process, parseInteger(tracks.all[id].thread).value_or(0));
    };
    for (TrackId id = 0; id < tracks.all.size(); ++id) {
        if (hasOperations[id] != 0)
            owners[placeOf(id)] = id;
    }
    std::vector<TrackId> result(tracks.all.size(), kNoTrack);
    for (TrackId id = 0; id < result.size(); ++id) {
        auto owner = owners.upper_bound(placeOf(id));
        if (owner != owners.begin() && std::prev(owner)->first.first == tracks.all[id].process)
            --owner;
        if (owner != owners.end() && owner->first.first == tracks.all[id].process)
            result[id] = owner->second;
    }
    return result;
}

void addCells(const HcclSummary& summary, CommunicationDraft& draft)
{
    for (const HcclSummary::Cell& cell : summary.cells) {
        Traffic& traffic = draft.result.traffic.emplace_back(cell.traffic);
        traffic.group = hcclGroup(draft, cell.group);
        if (traffic.global)
            continue;
        Membership& group = draft.result.groups[traffic.group];
        group.size =
            std::max({group.size, rankOrNone(traffic.source) + 1, rankOrNone(traffic.destination) + 1});
        if (group.position == kNoRank || traffic.source == traffic.destination)
            group.position = traffic.source;
    }
}

} // namespace

/// A capture's operations by track and start, and what their tasks add to them.
class HcclLog::Join {
public:
    Join(std::span<const Kernel> kernels, RankWriter& writer)
        : m_writer(writer), m_draft(writer.shared<CommunicationDraft>())
    {
        std::vector<char> hasOperations(writer.tracks().all.size());
        m_byTrack.resize(hasOperations.size());
        for (const Kernel& kernel : kernels) {
            if (writer.kernelTable().specOf(kernel).kind == KernelClass::Communication)
                entries.push_back({&kernel});
        }
        std::ranges::stable_sort(entries, {}, [](const Entry& entry) { return entry.kernel->start; });
        for (Entry& entry : entries) {
            if (entry.kernel->track != kNoTrack) {
                hasOperations[entry.kernel->track] = 1;
                m_byTrack[entry.kernel->track].push_back(&entry);
            }
        }
        m_owners = operationTracks(writer.tracks(), hasOperations);
    }

    struct Entry {
        const Kernel* kernel = nullptr;
        Operation operation;
        std::string_view groupKey;
    };

    Entry* at(TrackId track, Nanos time) const
    {
        if (m_owners[track] == kNoTrack)
            return nullptr;
        const std::vector<Entry*>& own = m_byTrack[m_owners[track]];
        const auto after = std::ranges::upper_bound(
            own, time, {}, [](const Entry* each) { return each->kernel->start - kTaskSlack; });
        return after != own.begin() && time - kTaskSlack <= after[-1]->kernel->end() ? after[-1] : nullptr;
    }

    void describe(const HcclSummary& summary)
    {
        std::multimap<std::string_view, const HcclSummary::Listed*> byName;
        for (const HcclSummary::Listed& each : summary.operations)
            byName.emplace(each.name, &each);
        const auto& names = m_writer.shared<OperationNames>();
        for (Entry& entry : entries) {
            const Kernel& kernel = *entry.kernel;
            const std::string_view name = names.byText.at(m_writer.kernelTable().specOf(kernel).name);
            // Groups with the same alias have operations of the same name.
            const auto [first, last] = byName.equal_range(name);
            const auto closest = std::ranges::min_element(first, last, {}, [&](const auto& each) {
                return std::abs(double(each.second->operation.start) - double(kernel.start));
            });
            const HcclSummary::Listed* listed = closest == last ? nullptr : closest->second;
            std::string group = listed ? listed->group : std::string();
            if (!entry.groupKey.empty())
                group = hcclGroupId(entry.groupKey);
            else if (!listed && kernel.track != kNoTrack)
                group = groupOfTrack(m_writer.tracks().all[kernel.track], name);
            Operation& operation = entry.operation;
            describeByName(operation, name, group, m_draft);
            if (listed) {
                operation.reportedWait = listed->operation.reportedWait;
                operation.reportedTransit = listed->operation.reportedTransit;
            }
            if (operation.bytes == kNoBytes && listed) {
                operation.bytes = listed->operation.bytes;
                operation.basis = SizeBasis::Moved;
            } else if (operation.kind == OperationKind::AllGather ||
                       operation.kind == OperationKind::ReduceScatter ||
                       operation.kind == OperationKind::Scatter) {
                operation.basis = SizeBasis::PerMember;
            }
        }
    }

    void add(const Task& task, const TransferNorms& norms, bool sumsTraffic)
    {
        Entry* entry = at(task.track, task.start);
        if (!entry)
            return;
        Operation& operation = entry->operation;
        Membership& group = m_draft.result.groups[operation.group];
        group.size = std::max({group.size, task.source + 1, task.destination + 1});
        if (group.position == kNoRank)
            group.position = task.source;
        const bool hasPeer = task.destination != kNoRank && task.destination != task.source;
        if (hasPeer && isPointToPoint(operation.kind))
            operation.peer = task.destination;
        if (hasPeer && task.waits && task.duration > operation.longestWait) {
            operation.longestWait = task.duration;
            operation.awaited = task.destination;
        }
        // Planes run side by side, so the operation loses what its worst plane does.
        operation.unaligned =
            std::max(operation.unaligned, planeLoss(*entry, task.track) += norms.unalignedLoss(task));
        if (task.isRemote && task.duration > kResendTime)
            operation.resent = std::max(operation.resent, task.duration);
        if (task.waits || !sumsTraffic || task.source == kNoRank)
            return;
        auto& [bytes, time] = traffic[{entry->kernel->step, operation.group, operation.kind, task.source,
                                       hasPeer ? task.destination : task.source, task.link}];
        bytes += task.bytes;
        time += task.duration;
    }

    std::vector<Entry> entries;
    std::map<std::tuple<StepNumber, std::uint32_t, OperationKind, int, int, std::uint16_t>,
             std::pair<std::int64_t, Nanos>>
        traffic;

private:
    Nanos& planeLoss(const Entry& entry, TrackId plane)
    {
        auto& [owner, loss] = m_planeLosses[plane];
        if (std::exchange(owner, &entry) != &entry)
            loss = 0;
        return loss;
    }

    HashMap<TrackId, std::pair<const Entry*, Nanos>> m_planeLosses; ///< In each one's latest operation.
    RankWriter& m_writer;
    CommunicationDraft& m_draft;
    std::vector<std::vector<Entry*>> m_byTrack;
    std::vector<TrackId> m_owners;
};

std::string hcclGroupId(std::string_view key)
{
    std::uint32_t high = 0;
    std::uint32_t low = 0;
    for (const unsigned char c : key) {
        high = 29 * high + c;
        low = 131 * low + c;
    }
    return std::to_string(std::uint64_t(high) << 32 | low);
}

std::uint32_t hcclGroup(CommunicationDraft& draft, std::string_view id)
{
    return draft.group(id, aliasOf(id));
}

bool haveSameAlias(const CommunicationDraft& draft, const HcclSummary& summary)
{
    std::set<std::string_view> ids;
    for (const Membership& group : draft.result.groups)
        ids.insert(group.key);
    for (const HcclSummary::Cell& cell : summary.cells)
        ids.insert(cell.group);
    std::set<std::string_view> aliases;
    std::ranges::transform(ids, std::inserter(aliases, aliases.end()), aliasOf);
    return aliases.size() < ids.size();
}

void readParallelMetadata(const Json& metadata, RankWriter& writer)
{
    auto& draft = writer.shared<CommunicationDraft>();
    for (const auto& entry : member(metadata, "parallel_group_info").items()) {
        const std::uint32_t index = hcclGroup(draft, hcclGroupId(entry.key()));
        Membership& group = draft.result.groups[index];
        group.name = textOf(member(entry.value(), "group_name"));
        group.position = rankOrNone(integerOf(member(entry.value(), "group_rank")));
        group.members.clear();
        for (const Json& rank : member(entry.value(), "global_ranks"))
            group.members.push_back(rankOrNone(integerOf(rank)));
    }
    const Json& arguments = member(metadata, "distributed_args");
    const auto size = [&](const char* key) { return rankOrNone(integerOf(member(arguments, key))); };
    auto& place = writer.shared<Placement>();
    if (size("world_size") > 0)
        place.worldSize = size("world_size");
    const ParallelSizes sizes{size("tensor_model_parallel_size"), std::max(1, size("context_parallel_size")),
                              size("data_parallel_size"), size("pipeline_model_parallel_size")};
    if (std::min({sizes.tensor, sizes.data, sizes.pipeline}) > 0)
        place.sizes = sizes;
}

bool HcclLog::matters(std::string_view taskName)
{
    return isOneOf(taskName, {"Notify_Wait", "Memcpy", "Reduce_Inline", "RDMASend"});
}

void HcclLog::addTask(Task task, std::string_view name, std::optional<std::int64_t> source,
                      std::optional<std::int64_t> destination, std::string_view linkType)
{
    task.waits = name == "Notify_Wait";
    task.isRemote = name == "RDMASend";
    task.source = rankOrNone(source);
    task.destination = rankOrNone(destination);
    task.link = task.waits ? 0 : std::uint16_t(m_links.intern(linkTypeName(linkType)));
    // RDMASend only hands the data to the network, and the next wait ends when it has gone. One word is a
    // signal.
    constexpr std::int64_t kSignalBytes = 4;
    if (name == "RDMASend" && task.bytes <= kSignalBytes)
        return;
    if (name == "RDMASend") {
        m_sending[task.track] = m_tasks.size();
    } else if (const auto sending = m_sending.find(task.track); task.waits && sending != m_sending.end()) {
        Task& send = m_tasks[sending->second];
        send.duration = std::max(send.duration, task.start + task.duration - send.start);
        m_sending.erase(sending);
    }
    appendLarge(m_tasks, task);
}

void HcclLog::addOperation(TrackId track, Nanos start, std::optional<std::int64_t> count,
                           std::string_view dataType, std::string_view groupKey)
{
    const std::int64_t bytes = tensorBytes(count.value_or(0), dataType);
    m_sizes.push_back({track, start, bytes > 0 ? bytes : kNoBytes, m_groupKeys.intern(groupKey)});
}

void HcclLog::finish(std::span<const Kernel> kernels, const HcclSummary& summary, RankWriter& writer)
{
    auto& draft = writer.shared<CommunicationDraft>();
    addCells(summary, draft);
    Join join(kernels, writer);
    if (join.entries.empty()) {
        for (const HcclSummary::Listed& listed : summary.operations) {
            Operation operation = listed.operation;
            describeByName(operation, listed.name, listed.group, draft);
            draft.list(listed.name, operation);
            if (operation.step != kNoStep)
                writer.addStep(operation.step);
        }
        return;
    }
    for (const Size& size : m_sizes) {
        if (Join::Entry* entry = join.at(size.track, size.start)) {
            entry->operation.bytes = size.bytes;
            entry->groupKey = m_groupKeys[size.groupKey];
        }
    }
    join.describe(summary);
    draft.result.hasTasks = draft.result.hasTasks || hasTasks();
    const TransferNorms norms(m_tasks);
    for (const Task& task : m_tasks)
        join.add(task, norms, summary.cells.empty());
    for (const Join::Entry& entry : join.entries)
        draft.details[entry.kernel->id] = entry.operation;
    for (const auto& [key, sum] : join.traffic) {
        const auto& [step, group, kind, source, destination, link] = key;
        draft.result.traffic.push_back({step, group, kind, false, source, destination,
                                        std::string(m_links[link]), sum.first, sum.second});
    }
}

} // namespace stepscope

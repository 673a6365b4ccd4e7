#include "importers/nsight/nsight_events.h"
#include "importers/support/trace_notes.h"
#include "importers/typed/timeline_reader.h"

#include <nlohmann/json.hpp>

namespace stepscope {
namespace {

struct RangeBatch : TypedBatch {
    std::vector<std::pair<std::size_t, Json>> payloads; ///< Of the collective library's calls, by event.
    std::vector<std::pair<TypedPlace, std::string>> threadNames;

    // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): it is never called through the base.
    void clear()
    {
        TypedBatch::clear();
        payloads.clear();
        threadNames.clear();
    }
};

TypedPlace threadOf(std::optional<std::int64_t> global)
{
    return {NsightExport::pidOf(NsightExport::processOf(global)), NsightExport::tidOf(global)};
}

void decodeRange(const NsightExport& file, const DatabaseRow& row, RangeBatch& batch)
{
    constexpr Nanos kLatestStart = 1'000'000'000; // After the end of the recording.
    const NvtxType type = nvtxTypeOf(row.integer(2));
    const std::string_view text = file.textOf(row, 4);
    TypedEvent event{.place = threadOf(row.integer(3))};
    if (type == NvtxType::ThreadName)
        batch.threadNames.emplace_back(event.place, text);
    if (type == NvtxType::ThreadName || type == NvtxType::Other)
        return;
    const auto start = row.integer(0);
    const bool isOpen = type != NvtxType::Mark && !row.integer(1);
    const auto end = type == NvtxType::Mark ? start : isOpen ? std::max(start, file.end) : row.integer(1);
    // Ranges that are open when a process exits can carry raw values of the clock.
    if (end < start || (file.end && start > saturatingSum(*file.end, kLatestStart)))
        return batch.note(trace_note::kBadTime);
    const auto span = batch.spanOf(start, end, file.zero);
    if (!span)
        return;
    event.span = *span;
    if (isOpen) {
        event.flags = Unfinished;
        batch.note(trace_note::kUnfinished);
    }
    if (Json payload = file.payloadOf(row, 6); !payload.empty()) {
        batch.members.addJson("payload", payload.dump());
        if (isCollectiveCall(text))
            batch.payloads.emplace_back(batch.events.size(), std::move(payload));
    }
    event.place.kind = type == NvtxType::Mark       ? TrackKind::Instants
                       : type == NvtxType::Spanning ? TrackKind::Async
                                                    : TrackKind::Thread;
    addRange(batch, text, event);
}

void adoptRanges(const RangeBatch& batch, DeviceTimeline& timeline)
{
    for (const auto& [thread, name] : batch.threadNames)
        timeline.nameTrack(thread, name);
    for (const auto& [index, payload] : batch.payloads) {
        const Json& id = member(payload, "NCCL communicator ID");
        const std::string communicator = id.is_null() ? "" : shownTextOf(id);
        if (const int size = rankOrNone(integerOf(member(payload, "No. of ranks")));
            size > 0 && !id.is_null())
            timeline.collectives().addCommunicator(communicator, size,
                                                   rankOrNone(integerOf(member(payload, "Rank"))));
        else
            timeline.collectives().describe(batch.events[index].id,
                                            {integerOf(member(payload, "Message size [bytes]")),
                                             integerOf(member(payload, "Peer rank")), communicator});
    }
}

} // namespace

void readHostEvents(NsightExport& file, const ProcessPart& part, DeviceTimeline& timeline)
{
    const auto isTaken = [&](std::optional<std::int64_t> global) {
        return part.takesHost(NsightExport::processOf(global));
    };
    file.database.forEach(nsight_table::kProcesses, {"globalPid", "name"}, [&](const DatabaseRow& row) {
        // Some versions give a whole command line, which may hold secrets.
        const std::int64_t pid = threadOf(row.integer(0)).owner;
        timeline.nameProcess(pid, std::string(row.text(1).substr(0, row.text(1).find(' '))) + " (" +
                                      std::to_string(pid) + ')');
    });
    file.database.forEach(nsight_table::kThreads, {"globalTid", "nameId"}, [&](const DatabaseRow& row) {
        const TypedPlace thread = threadOf(row.integer(0));
        if (const std::string_view name = file.string(row.integer(1)); !name.empty())
            timeline.nameTrack(thread,
                               "thread " + std::to_string(thread.lane) + " (" + std::string(name) + ')');
    });
    readTable<RangeBatch>(
        file.database, nsight_table::kRanges,
        {"start", "end", "eventType", "globalTid", "text", "textId", "jsonText", "binaryData", "domainId"},
        timeline,
        [&](const DatabaseRow& row, RangeBatch& batch) {
            if (isTaken(row.integer(3)))
                decodeRange(file, row, batch);
        },
        [&](const RangeBatch& batch) { adoptRanges(batch, timeline); });
    // On tracks of their own, so that the waits within a range stay its own time.
    constexpr std::int64_t kSystemLanes = 1 << 24;
    readTable(
        file.database, nsight_table::kSystemCalls, {"start", "end", "globalTid", "nameId"}, timeline,
        [&](const DatabaseRow& row, TypedBatch& batch) {
            if (const auto span = isTaken(row.integer(2))
                                      ? batch.spanOf(row.integer(0), row.integer(1), file.zero)
                                      : std::nullopt)
                batch.add(
                    {EventKind::Plain, "osrt", file.string(row.integer(3))},
                    {*span, {threadOf(row.integer(2)).owner, threadOf(row.integer(2)).lane + kSystemLanes}});
        },
        [&](const TypedBatch& batch) {
            for (const TypedEvent& event : batch.events)
                timeline.nameTrack(event.place, "thread " + std::to_string(event.place.lane - kSystemLanes) +
                                                    " system calls");
        });
}

} // namespace stepscope

#include "importers/snapshot/snapshot_format.h"

#include "importers/snapshot/history.h"
#include "importers/snapshot/pickle_reader.h"
#include "importers/support/file_names.h"
#include "importers/typed/device_timeline.h"

#include <QRegularExpression>

#include <ranges>

namespace stepscope {
namespace {

constexpr NoteKind kCutSnapshot{
    "cut-snapshot",
    QT_TRANSLATE_NOOP(
        "Notes",
        "The snapshot is cut short. Its history no longer leads to its final state, so the two are shown apart, and either may be incomplete.")};
constexpr NoteKind kHistoryGap{
    "history-gap",
    QT_TRANSLATE_NOOP(
        "Notes",
        "The history contradicts the final state, as when recording stopped before the dump. Levels may be too high.")};

/// torch_npu adds 32 bytes to each request, except on its latest devices. Small blocks show whether it did.
std::int64_t paddingOf(const SnapshotData& data, bool isNpu)
{
    constexpr std::int64_t kPadding = 32;
    for (const SnapshotData::Segment& segment : data.segments) {
        for (const SnapshotData::Block& block : segment.blocks) {
            if (block.isActive && block.bytes - block.requested < kPadding)
                return 0;
        }
    }
    return isNpu ? kPadding : 0;
}

bool isFromNpu(const SnapshotData& data)
{
    if (data.hasSettings || std::ranges::any_of(data.entries, &SnapshotData::Entry::microseconds))
        return false;
    // Early versions of PyTorch write neither, and do not pad.
    return paddingOf(data, true) > 0 || data.texts.texts().bytes.contains("torch_npu");
}

class SnapshotReader final : public SourceReader {
public:
    explicit SnapshotReader(const Source& source) : m_file(source.location) {}

    void readEvents(RankWriter& writer) override
    {
        m_data = readSnapshot(m_file, writer.context());
        if (m_data.isCut)
            writer.note(kCutSnapshot, m_file);
        // A trace of the rank comes first, and has these ranges already.
        if (writer.summary().source.empty() || writer.summary().source == "snapshot")
            addRanges(writer);
    }

    void complete(RankWriter& writer) override
    {
        const bool isNpu = isFromNpu(m_data);
        std::map<std::int64_t, DeviceHistory> devices;
        for (const SnapshotData::Segment& segment : m_data.segments)
            devices[segment.device].segments.push_back(&segment);
        for (const auto& [device, entries] : std::views::enumerate(m_data.histories)) {
            if (!entries.empty())
                devices[device].entries = entries;
        }
        const std::int64_t padding = paddingOf(m_data, isNpu);
        for (auto& [number, history] : devices) {
            const std::string name = (isNpu ? "NPU:" : "CUDA:") + std::to_string(number);
            history.padding = padding;
            history.clockBase = writer.summary().clockBase;
            if (m_data.isCut && !history.entries.empty())
                addDevice(name + " (history)",
                          {{}, std::exchange(history.entries, {}), padding, history.clockBase}, writer);
            if (const std::uint64_t contradictions = addDevice(name, history, writer))
                writer.note(kHistoryGap, m_file, {}, contradictions);
        }
        if (writer.summary().source == "snapshot" && devices.size() == 1 &&
            std::in_range<int>(devices.begin()->first))
            writer.summary().device = int(devices.begin()->first);
    }

private:
    void addRanges(RankWriter& writer)
    {
        DeviceTimeline timeline(writer, m_file, "snapshot");
        TypedBatch batch;
        const auto add = [&](std::string_view name, std::int64_t from, std::int64_t to, TrackKind kind) {
            if (from > 0 && to >= from)
                batch.add({EventKind::Plain, "snapshot", name}, {{from * 1000, to * 1000}, {0, 0, kind}});
        };
        HashMap<std::uint32_t, std::vector<std::int64_t>> open;
        for (const SnapshotData::Annotation& each : m_data.annotations) {
            std::vector<std::int64_t>& starts = open[each.name];
            if (!each.isEnd) {
                starts.push_back(each.microseconds);
            } else if (!starts.empty()) {
                add(m_data.texts[each.name], starts.back(), each.microseconds, TrackKind::Thread);
                starts.pop_back();
            }
        }
        std::pair<std::int64_t, std::int64_t> span{kLatestTime, 0};
        for (const SnapshotData::Entry& entry : m_data.entries) {
            if (entry.microseconds != 0)
                span = {std::min(span.first, entry.microseconds), std::max(span.second, entry.microseconds)};
            if (entry.action == SnapshotData::Action::Fail)
                add("out of memory", entry.microseconds, entry.microseconds, TrackKind::Instants);
        }
        add("history", span.first - 1, span.second + 1, TrackKind::Thread);
        if (batch.events.empty())
            return;
        batch.close();
        timeline.add(batch);
        timeline.nameProcess(0, "Allocator");
        timeline.nameTrack({}, "Ranges");
        timeline.endEvents();
    }

    /// It takes the place of the same device in a trace of the same time, as it knows more.
    std::uint64_t addDevice(std::string name, const DeviceHistory& history, RankWriter& writer)
    {
        MemoryDraft rebuilt;
        MemoryDraft::Device& device = rebuilt.device(name);
        const std::uint64_t contradictions = rebuildHistory(m_data, history, device);
        auto& draft = writer.shared<MemoryDraft>();
        const auto& levels = device.curves.levels;
        const auto extent = writer.summary().extent;
        const bool coversTrace = !device.summary.isUntimed && extent && levels.front().time < extent->end &&
                                 extent->begin < levels.back().time;
        if (const MemoryDraft::Device& known = draft.device(name);
            !known.curves.levels.empty() && (!coversTrace || known.summary.allocator))
            device.summary.name =
                name.append(" (").append(pathText(m_file.filename()).toStdString()).append(")");
        device.summary.capacity = writer.summary().deviceProperties.memoryBytes;
        draft.device(name) = std::move(device);
        return contradictions;
    }

    Path m_file;
    SnapshotData m_data;
};

std::optional<Source> recognise(const Sighting& sighting)
{
    if (!startsSnapshot(sighting.head))
        return std::nullopt;
    Source source = loneSource(sighting.file);
    static const QRegularExpression torchtitan(QStringLiteral(R"(^(\d{6})_step_\d+\.)"));
    if (const auto match = torchtitan.match(pathText(sighting.file.filename())); match.hasMatch())
        source.rank = match.captured(1).toInt();
    return source;
}

} // namespace

Format snapshotFormat()
{
    return {.name = "snapshot",
            .lookedFor = QT_TRANSLATE_NOOP("Formats", "memory snapshots of PyTorch or torch_npu"),
            .recognise = recognise,
            .suggestsProfile = [](const Path&, std::string_view head) { return startsSnapshot(head); },
            .open = [](const Source& source) -> std::unique_ptr<SourceReader> {
                return std::make_unique<SnapshotReader>(source);
            },
            .isLoneFile = true,
            .isSupplement = true};
}

AdviceTable snapshotAdvice()
{
    using enum Topic;
    // clang-format off
    static constexpr Advice kAdvice[] = {
        {FixLeak, QT_TRANSLATE_NOOP("Findings", "Look for tensors that a list, cache or running total keeps from each step, and store item() or detach().cpu() of them instead.")},
        {RecordSteps, QT_TRANSLATE_NOOP("Findings", "It takes a history of three iterations or more, with stacks.")},
        {RecordTimeline, QT_TRANSLATE_NOOP("Findings", "A snapshot holds only memory. Put a trace of the same process beside it.")},
        {RecordOperators, QT_TRANSLATE_NOOP("Findings", "A snapshot holds only memory. Put a trace of the same process beside it.")},
    };
    // clang-format on
    return kAdvice;
}

} // namespace stepscope

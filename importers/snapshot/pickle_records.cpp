#include "importers/snapshot/pickle_records.h"

#include "model/core/bad_content.h"
#include "model/core/large_vector.h"

#include <QCoreApplication>

#include <cstring>
#include <ranges>

namespace stepscope {
namespace {

enum Word : std::uint8_t {
    OtherWord,
    ActionKey,
    AddressKey,
    SizeKey,
    StreamKey,
    TimeKey,
    FramesKey,
    DeviceFreeKey,
    FileKey,
    NameKey,
    LineKey,
    RequestedKey,
    StateKey,
    TotalKey,
    DeviceKey,
    BlocksKey,
    TypeKey,
    PoolKey,
    ExpandableKey,
    StageKey,
    SegmentsKey,
    HistoriesKey,
    AnnotationsKey,
    SettingsKey,
    SplitKey,
    KeyCount,
    FirstAction = KeyCount
};

std::uint8_t meaningOfText(std::string_view text)
{
    using enum SnapshotData::Action;
    const auto action = [](SnapshotData::Action each) {
        return std::uint8_t(FirstAction + std::to_underlying(each));
    };
    static const HashMap<std::string_view, std::uint8_t> words{{"action", ActionKey},
                                                               {"addr", AddressKey},
                                                               {"address", AddressKey},
                                                               {"size", SizeKey},
                                                               {"stream", StreamKey},
                                                               {"time_us", TimeKey},
                                                               {"frames", FramesKey},
                                                               {"device_free", DeviceFreeKey},
                                                               {"filename", FileKey},
                                                               {"name", NameKey},
                                                               {"line", LineKey},
                                                               {"requested_size", RequestedKey},
                                                               {"state", StateKey},
                                                               {"total_size", TotalKey},
                                                               {"device", DeviceKey},
                                                               {"blocks", BlocksKey},
                                                               {"segment_type", TypeKey},
                                                               {"segment_pool_id", PoolKey},
                                                               {"is_expandable", ExpandableKey},
                                                               {"stage", StageKey},
                                                               {"segments", SegmentsKey},
                                                               {"device_traces", HistoriesKey},
                                                               {"external_annotations", AnnotationsKey},
                                                               {"allocator_settings", SettingsKey},
                                                               {"max_split_size", SplitKey},
                                                               {"alloc", action(Allocate)},
                                                               {"free_requested", action(Release)},
                                                               {"free_completed", action(Reuse)},
                                                               {"free", action(Reuse)},
                                                               {"segment_alloc", action(Take)},
                                                               {"segment_free", action(Return)},
                                                               {"segment_map", action(Map)},
                                                               {"segment_unmap", action(Unmap)},
                                                               {"oom", action(Fail)}};
    const auto found = words.find(text);
    return found == words.end() ? std::uint8_t(OtherWord) : found->second;
}

[[noreturn]] void refuseContainer()
{
    throw BadContent(QCoreApplication::translate(
        "Snapshot", "It is damaged, or its containers are not those of a snapshot."));
}

constexpr int kTypeBits = 4;

} // namespace

/// The values of a dictionary's known keys.
class PickleRecords::Fields {
public:
    Fields(std::span<const Pickled> pairs, const PickleRecords& records) : m_texts(records.m_data.texts)
    {
        for (std::size_t at = 0; at + 1 < pairs.size(); at += 2) {
            if (pairs[at].type == Pickled::Text && records.m_meanings[pairs[at].value] < KeyCount)
                m_values[records.m_meanings[pairs[at].value]] = &pairs[at + 1];
        }
    }

    bool has(Word key) const { return m_values[key] != nullptr; }
    Pickled operator[](Word key) const { return has(key) ? *m_values[key] : Pickled(); }
    /// 0 unless it has that type.
    std::int64_t valueOf(Word key, Pickled::Type type = Pickled::Integer) const
    {
        return has(key) && m_values[key]->type == type ? m_values[key]->value : 0;
    }
    std::string_view text(Word key) const { return m_texts[valueOf(key, Pickled::Text)]; }
    std::uint32_t stack() const { return std::uint32_t(valueOf(FramesKey, Pickled::Stack)); }
    /// No device is larger, and sums of these cannot overflow.
    std::int64_t bytes(Word key) const
    {
        constexpr std::int64_t kLargest = std::int64_t(1) << 40;
        return std::clamp<std::int64_t>(valueOf(key), 0, kLargest);
    }
    std::int64_t microseconds() const
    {
        const std::int64_t time = valueOf(TimeKey);
        return time > 0 && time < kLatestTime / 2000 ? time : 0;
    }

private:
    const StringPool& m_texts;
    std::array<const Pickled*, KeyCount> m_values{};
};

PickleRecords::PickleRecords()
{
    text({});
    m_data.stacks.intern({});
}

Pickled PickleRecords::text(std::string_view bytes)
{
    const std::uint32_t id = m_data.texts.intern(bytes);
    if (id == m_meanings.size())
        m_meanings.push_back(meaningOfText(bytes));
    return {.type = Pickled::Text, .value = id};
}

std::uint64_t PickleRecords::pack(const Pickled& value)
{
    if (value.value << kTypeBits >> kTypeBits == value.value)
        return std::uint64_t(value.value) << kTypeBits | value.type;
    m_largeIntegers.push_back(value.value);
    return (m_largeIntegers.size() - 1) << kTypeBits | Pickled::LargeInteger;
}

Pickled PickleRecords::unpack(std::uint64_t packed) const
{
    const auto type = Pickled::Type(packed % (1U << kTypeBits));
    const std::int64_t value = std::int64_t(packed) >> kTypeBits;
    return type == Pickled::LargeInteger ? Pickled{.type = Pickled::Integer, .value = m_largeIntegers[value]}
                                         : Pickled{.type = type, .value = value};
}

Pickled PickleRecords::entryOf(const Fields& fields)
{
    constexpr std::size_t kMostStreams = 1 << 16;
    const std::uint8_t meaning = m_meanings[fields.valueOf(ActionKey, Pickled::Text)];
    const auto action = SnapshotData::Action(meaning > FirstAction ? meaning - FirstAction : 0);
    const auto [stream, isNew] =
        m_streams.try_emplace(fields.valueOf(StreamKey), std::uint16_t(m_streams.size()));
    if (isNew)
        m_data.streams.push_back(stream->first);
    if (m_streams.size() > kMostStreams)
        refuseContainer();
    const std::int64_t address = action != SnapshotData::Action::Fail ? fields.valueOf(AddressKey)
                                 : fields.has(DeviceFreeKey)          ? fields.bytes(DeviceFreeKey) + 1
                                                                      : 0;
    appendLarge(m_data.entries, {std::uint64_t(address), fields.bytes(SizeKey), fields.microseconds(),
                                 fields.stack(), stream->second, action});
    return {.type = Pickled::Entry, .value = std::ssize(m_data.entries) - 1};
}

Pickled PickleRecords::segmentOf(const Fields& fields)
{
    SnapshotData::Segment segment{.device = fields.valueOf(DeviceKey),
                                  .address = std::uint64_t(fields.valueOf(AddressKey)),
                                  .bytes = fields.bytes(TotalKey),
                                  .stream = std::uint64_t(fields.valueOf(StreamKey)),
                                  .isSmall = fields.text(TypeKey) == "small",
                                  .isExpandable = fields.valueOf(ExpandableKey) != 0};
    if (const std::vector<Pickled> id = itemsOf(fields[PoolKey]);
        id.size() == 2 && (id[0].value != 0 || id[1].value != 0))
        segment.pool = '(' + std::to_string(id[0].value) + ", " + std::to_string(id[1].value) + ')';
    for (const Pickled& block : itemsOf(fields[BlocksKey])) {
        if (block.type == Pickled::Block)
            segment.blocks.push_back(m_blocks[block.value]);
    }
    m_segments.push_back(std::move(segment));
    return {.type = Pickled::Segment, .value = std::ssize(m_segments) - 1};
}

Pickled PickleRecords::recordOf(std::span<const Pickled> pairs)
{
    const Fields fields(pairs, *this);
    if (fields.has(ActionKey))
        return entryOf(fields);
    if (fields.has(TotalKey))
        return segmentOf(fields);
    if (fields.has(StateKey)) {
        const std::string_view state = fields.text(StateKey);
        m_blocks.push_back({std::uint64_t(fields.valueOf(AddressKey)), fields.bytes(SizeKey),
                            fields.bytes(fields.has(RequestedKey) ? RequestedKey : SizeKey), fields.stack(),
                            state.starts_with("active"), state.ends_with("_free")});
        return {.type = Pickled::Block, .value = std::ssize(m_blocks) - 1};
    }
    const auto name = std::uint32_t(fields.valueOf(NameKey, Pickled::Text));
    if (fields.has(StageKey)) {
        m_data.annotations.push_back({name, fields.text(StageKey) == "END", fields.microseconds()});
        return {.type = Pickled::Annotation};
    }
    if (!fields.has(FileKey) && !fields.has(LineKey))
        return {};
    const SnapshotData::Frame frame{std::uint32_t(fields.valueOf(FileKey, Pickled::Text)), name,
                                    fields.valueOf(LineKey)};
    const auto [known, isNew] =
        m_frames.try_emplace({frame.file, frame.name, frame.line}, std::uint32_t(m_frames.size()));
    if (isNew)
        m_data.frames.push_back(frame);
    return {.type = Pickled::Frame, .value = known->second};
}

Pickled PickleRecords::settled(const Pickled& value)
{
    constexpr std::size_t kLargestRecord = 64;
    if (value.type != Pickled::Dictionary || m_dictionaries[value.value].size() > kLargestRecord)
        return value;
    const Pickled record = recordOf(m_dictionaries[value.value]);
    return record.type == Pickled::Nothing ? value : record;
}

void PickleRecords::set(Pickled& dictionary, std::span<const Pickled> pairs, bool isBatch)
{
    if (pairs.size() % 2 != 0 ||
        (dictionary.type != Pickled::EmptyDictionary && dictionary.type != Pickled::Dictionary))
        refuseContainer();
    if (dictionary.type == Pickled::EmptyDictionary) {
        const Pickled record = isBatch ? recordOf(pairs) : Pickled();
        const bool isRecord = record.type != Pickled::Nothing;
        dictionary.type = isRecord ? record.type : Pickled::Dictionary;
        dictionary.value = isRecord ? record.value : std::ssize(m_dictionaries);
        if (isRecord)
            return;
        m_dictionaries.emplace_back();
    }
    m_dictionaries[dictionary.value].append_range(pairs);
}

void PickleRecords::append(Pickled& list, std::span<const Pickled> items)
{
    constexpr std::size_t kDeepestStack = 1024; // Further frames are the outermost, and are left out.
    if (items.empty())
        return;
    if (list.type == Pickled::Stack ||
        (list.type == Pickled::EmptyList && settled(items.front()).type == Pickled::Frame)) {
        m_stack = m_data.stacks[list.type == Pickled::Stack ? list.value : 0];
        std::size_t size = m_stack.size();
        m_stack.resize(
            std::min(kDeepestStack * sizeof(std::uint32_t), size + items.size() * sizeof(std::uint32_t)));
        for (auto item = items.begin(); item != items.end() && size < m_stack.size(); ++item) {
            const Pickled frame = item->type == Pickled::Frame ? *item : settled(*item);
            const auto number = std::uint32_t(frame.value);
            std::memcpy(m_stack.data() + size, &number, sizeof number);
            size += frame.type == Pickled::Frame ? sizeof number : 0;
        }
        list.type = Pickled::Stack;
        list.value = m_data.stacks.intern({m_stack.data(), size});
        return;
    }
    if (list.type == Pickled::EmptyList) {
        list.type = Pickled::List;
        list.value = std::ssize(m_lists);
        m_lists.emplace_back();
    }
    if (list.type != Pickled::List)
        refuseContainer();
    for (const Pickled& item : items) {
        const std::uint64_t packed = pack(settled(item));
        m_lists[list.value].push_back(packed);
    }
}

std::vector<Pickled> PickleRecords::itemsOf(const Pickled& list)
{
    constexpr std::uint64_t kFreeCopies = 1 << 20;
    if (list.type != Pickled::List)
        return {};
    m_copied += m_lists[list.value].size();
    if (m_copied > kFreeCopies + 4 * (m_blocks.size() + m_segments.size()))
        refuseContainer();
    return m_lists[list.value] |
           std::views::transform([this](std::uint64_t packed) { return unpack(packed); }) |
           std::ranges::to<std::vector>();
}

SnapshotData PickleRecords::finish(const Pickled& top) &&
{
    constexpr std::size_t kMostDevices = 1024;
    const auto fieldsOf = [&](const Pickled& value) {
        return Fields(value.type == Pickled::Dictionary ? std::span(m_dictionaries[value.value])
                                                        : std::span<Pickled>(),
                      *this);
    };
    const Fields fields = fieldsOf(top);
    if (!fields.has(SegmentsKey) && !fields.has(HistoriesKey))
        refuseContainer();
    for (const Pickled& segment : itemsOf(fields[SegmentsKey])) {
        if (segment.type == Pickled::Segment && m_segments[segment.value].bytes > 0)
            m_data.segments.push_back(std::exchange(m_segments[segment.value], {}));
    }
    std::size_t listed = 0;
    for (const Pickled& history : itemsOf(fields[HistoriesKey]) | std::views::take(kMostDevices)) {
        std::vector<std::uint32_t>& own = m_data.histories.emplace_back();
        if (history.type != Pickled::List)
            continue;
        listed += m_lists[history.value].size();
        if (listed > (1U << 20) + 4 * m_data.entries.size())
            refuseContainer();
        own.reserve(m_lists[history.value].size());
        for (const std::uint64_t packed : m_lists[history.value]) {
            if (const Pickled entry = unpack(packed); entry.type == Pickled::Entry)
                own.push_back(std::uint32_t(entry.value));
        }
    }
    m_data.hasSettings = fields.has(SettingsKey);
    if (const std::int64_t split = fieldsOf(fields[SettingsKey]).valueOf(SplitKey); split > 0)
        m_data.largestSplit = split;
    return std::move(m_data);
}

} // namespace stepscope

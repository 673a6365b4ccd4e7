#include "importers/xplane/xspace.h"

#include "importers/support/protobuf.h"
#include "model/core/decimal.h"
#include "model/core/error.h"

#include <QCoreApplication>

#include <ranges>

namespace stepscope {
namespace {

constexpr std::uint64_t kLargestField = 256 << 20;
constexpr std::uint64_t kMostMetadata = 1 << 30;
constexpr std::uint64_t kPieceBytes = 256 << 10;
constexpr std::size_t kMostPlanesOrLines = 100'000;

/// Walks the fields of a message in a file, and reads only their heads.
class FieldWalk {
public:
    FieldWalk(const SeekableFile& file, ByteRange message)
        : m_file(file), m_end(message.end), m_body{message.begin, message.begin}
    {
    }

    /// False at the end, and at a field that is cut or damaged.
    bool next()
    {
        m_start = m_body.end;
        if (m_start == m_end)
            return false;
        if (m_start + FieldHead::kLongest > m_windowStart + m_window.size()) {
            // Heads that lie far apart need little of what is between them.
            m_windowBytes =
                m_body.size() > m_window.size() ? kSmallestWindow : std::min(kPieceBytes, 2 * m_windowBytes);
            m_file.read({m_start, std::min(m_end, m_start + m_windowBytes)}, m_window);
            m_windowStart = m_start;
        }
        const auto head = fieldHeadOf(std::string_view(m_window).substr(m_start - m_windowStart));
        if (!head || head->length > m_end - m_start - head->size)
            return false;
        m_head = *head;
        m_body = {m_start + head->size, m_start + head->size + head->length};
        return true;
    }

    bool isWhole() const { return m_start == m_end; }
    void requireWhole() const
    {
        if (!isWhole())
            throw protozero::end_of_buffer_exception();
    }
    const FieldHead& head() const { return m_head; }
    ByteRange body() const { return m_body; }

    std::string text() const
    {
        constexpr std::uint64_t kLongest = 4 << 10;
        std::string bytes;
        m_file.read({m_body.begin, std::min(m_body.end, m_body.begin + kLongest)}, bytes);
        return toQString(bytes).toStdString();
    }

    /// Adds this field to the last of the pieces, or starts another.
    void addTo(std::vector<ByteRange>& pieces) const
    {
        if (m_body.size() > kLargestField)
            throw Error(m_file.path(),
                        QCoreApplication::translate(
                            "Formats", "An event or name is longer than %1 MiB, which is the limit.")
                            .arg(kLargestField >> 20));
        if (pieces.empty() || pieces.back().end != m_start || pieces.back().size() > kPieceBytes)
            pieces.push_back({m_start, m_start});
        pieces.back().end = m_body.end;
    }

private:
    static constexpr std::uint64_t kSmallestWindow = 256;

    const SeekableFile& m_file;
    std::uint64_t m_end;
    std::uint64_t m_start = 0;
    ByteRange m_body;
    FieldHead m_head;
    std::string m_window;
    std::uint64_t m_windowStart = 0;
    std::uint64_t m_windowBytes = kSmallestWindow;
};

void checkCount(const SeekableFile& file, std::size_t count)
{
    if (count > kMostPlanesOrLines)
        throw Error(file.path(), QCoreApplication::translate(
                                     "Formats", "It has more than %1 planes or lines, which is the limit.")
                                     .arg(kMostPlanesOrLines));
}

std::optional<PlaneOutline> planeAt(const SeekableFile& file, ByteRange range, const std::stop_token& stop)
{
    PlaneOutline plane;
    FieldWalk walk(file, range);
    while (walk.next()) {
        throwIfStopped(stop);
        const std::uint64_t key = walk.head().key;
        if (key == bytesField(2))
            plane.name = walk.text();
        else if (plane.name == "/host:metadata") // It holds only the compiled programs.
            break;
        else if (key == bytesField(3))
            plane.lines.push_back(walk.body());
        else if (key == bytesField(4) || key == bytesField(5) || key == bytesField(6))
            walk.addTo(plane.metadata);
        checkCount(file, plane.lines.size());
    }
    return walk.isWhole() || plane.name == "/host:metadata" ? std::optional(plane) : std::nullopt;
}

Stat statNamed(std::string_view name)
{
    using enum Stat;
    static const HashMap<std::string_view, Stat> stats{{"correlation_id", Correlation},
                                                       {"step_num", StepNumber},
                                                       {"_pt", ProducerType},
                                                       {"_p", Producer},
                                                       {"_ct", ConsumerType},
                                                       {"_c", Consumer},
                                                       {"run_id", Run},
                                                       {"device_ordinal", DeviceOrdinal},
                                                       {"hlo_op", Instruction},
                                                       {"hlo_module", Program},
                                                       {"program_id", ProgramId},
                                                       {"hlo_category", Category},
                                                       {"name", Scope},
                                                       {"tf_op", Path},
                                                       {"level 0", OldPath},
                                                       {"source", Source},
                                                       {"flops", Flops},
                                                       {"memcpy_details", CopyDetails},
                                                       {"Memset_details", CopyDetails},
                                                       {"memset_details", CopyDetails},
                                                       {"cuda_graph_id", Graph},
                                                       {"cuda_graph_node_id", GraphNode},
                                                       {"cuda_graph_exec_id", WholeGraph},
                                                       {"allocator_name", Allocator},
                                                       {"index_on_host", DeviceIndex},
                                                       {"bytes_allocated", Level},
                                                       {"allocation_bytes", BlockBytes},
                                                       {"addr", Address}};
    const auto found = stats.find(name);
    return found == stats.end() ? Other : found->second;
}

/// The key and the value of an entry of a map.
std::pair<std::int64_t, Protobuf> entryOf(Protobuf entry)
{
    std::pair<std::int64_t, Protobuf> parts;
    while (entry.next()) {
        if (entry.tag_and_type() == varintField(1))
            parts.first = entry.get_int64();
        else if (entry.tag_and_type() == bytesField(2))
            parts.second = entry.get_message();
        else
            entry.skip();
    }
    return parts;
}

} // namespace

std::optional<std::int64_t> XStat::integer() const
{
    constexpr double kExact = 9e15;
    if (const auto* number = std::get_if<std::int64_t>(&value))
        return *number;
    if (const auto* number = std::get_if<std::uint64_t>(&value))
        return std::int64_t(*number);
    if (const auto* number = std::get_if<double>(&value))
        return std::abs(*number) < kExact ? std::optional(std::int64_t(*number)) : std::nullopt;
    return value.index() == 0 ? std::nullopt : parseInteger(text());
}

std::optional<double> XStat::real() const
{
    const auto* number = std::get_if<double>(&value);
    return number ? std::optional(*number)
                  : integer().transform([](std::int64_t each) { return double(each); });
}

std::string_view XStat::text() const
{
    const auto* text = std::get_if<std::string_view>(&value);
    return text ? *text : std::string_view();
}

XPlane::XPlane(const SeekableFile& file, const PlaneOutline& outline) : m_bytes(outline.metadata.size())
{
    if (std::ranges::fold_left(outline.metadata | std::views::transform(&ByteRange::size), std::uint64_t(0),
                               std::plus()) > kMostMetadata)
        throw Error(file.path(), QCoreApplication::translate(
                                     "Formats", "A plane has more than %1 MiB of names, which is the limit.")
                                     .arg(kMostMetadata >> 20));
    // Stats refer to the names of stats, which may come later.
    for (const auto& [range, bytes] : std::views::zip(outline.metadata, m_bytes)) {
        file.read(range, bytes);
        for (Protobuf plane = protobufOf(bytes); plane.next(5, protozero::pbf_wire_type::length_delimited);) {
            auto [key, message] = entryOf(plane.get_message());
            StatName& named = statNames[key];
            named.name =
                message.next(2, protozero::pbf_wire_type::length_delimited) ? takeBytes(message) : "";
            named.stat = statNamed(named.name);
            appendJsonString(named.key, named.name);
        }
    }
    for (const std::string& bytes : m_bytes) {
        for (Protobuf plane = protobufOf(bytes); plane.next();) {
            if (plane.tag_and_type() == bytesField(6)) {
                m_stats.push_back(statFrom(takeBytes(plane)));
                continue;
            }
            if (plane.tag_and_type() != bytesField(4)) {
                plane.skip();
                continue;
            }
            auto [key, message] = entryOf(plane.get_message());
            EventType& type = types[key];
            while (message.next()) {
                if (message.tag_and_type() == bytesField(2))
                    type.longName = takeBytes(message);
                else if (message.tag_and_type() == bytesField(4))
                    type.name = takeBytes(message);
                else if (message.tag_and_type() == bytesField(5))
                    type.stats.push_back(statFrom(takeBytes(message)));
                else
                    message.skip();
            }
            if (type.name.empty() || type.name == type.longName)
                type.name = std::exchange(type.longName, {});
        }
    }
}

XStat XPlane::statFrom(std::string_view bytes) const
{
    XStat stat;
    for (Protobuf message = protobufOf(bytes); message.next();) {
        switch (message.tag_and_type()) {
        case varintField(1):
            stat.key = message.get_int64();
            break;
        case wordField(2):
            stat.value = message.get_double();
            break;
        case varintField(3):
            stat.value = message.get_uint64();
            break;
        case varintField(4):
            stat.value = message.get_int64();
            break;
        case bytesField(5):
            stat.value = takeBytes(message);
            break;
        case varintField(7):
            if (const auto named = statNames.find(message.get_int64()); named != statNames.end())
                stat.value = named->second.name;
            break;
        default:
            message.skip();
        }
    }
    return stat;
}

XStat XPlane::stat(std::string_view name) const
{
    const auto found = std::ranges::find_if(m_stats, [&](const XStat& each) {
        return statNames.contains(each.key) && statNames.at(each.key).name == name;
    });
    return found == m_stats.end() ? XStat() : *found;
}

bool XPlane::uses(Stat stat) const
{
    return std::ranges::contains(statNames | std::views::values, stat, &StatName::stat);
}

XSpace outlineOf(const SeekableFile& file, const std::stop_token& stop)
{
    constexpr std::size_t kMostProblems = 8;
    XSpace space;
    FieldWalk walk(file, {0, file.size()});
    for (std::size_t lines = 0; walk.next();) {
        const std::uint64_t key = walk.head().key;
        if (key == bytesField(4)) {
            space.host = walk.text();
        } else if (key == bytesField(1)) {
            auto plane = planeAt(file, walk.body(), stop);
            space.isCut = space.isCut || !plane;
            if (plane)
                checkCount(file, lines += 1 + space.planes.emplace_back(std::move(*plane)).lines.size());
        } else if ((key == bytesField(2) || key == bytesField(3)) && space.problems.size() < kMostProblems) {
            space.problems.push_back(walk.text());
        }
    }
    space.isCut = space.isCut || !walk.isWhole() || file.isDamaged();
    return space;
}

XLine lineAt(const SeekableFile& file, ByteRange range, const std::stop_token& stop)
{
    XLine line;
    FieldWalk walk(file, range);
    while (walk.next()) {
        throwIfStopped(stop);
        const std::uint64_t key = walk.head().key;
        if (key == bytesField(4))
            walk.addTo(line.pieces);
        else if (key == varintField(1))
            line.id = std::int64_t(walk.head().value);
        else if (key == varintField(3))
            line.timestamp = Nanos(walk.head().value);
        else if (key == bytesField(2) || key == bytesField(11))
            (key == bytesField(2) ? line.name : line.displayName) = walk.text();
    }
    walk.requireWhole();
    return line;
}

std::string nameOfLine(const SeekableFile& file, ByteRange range)
{
    std::string name;
    bool hasEvents = false;
    for (FieldWalk walk(file, range); (name.empty() || !hasEvents) && walk.next();) {
        hasEvents = hasEvents || walk.head().key == bytesField(4);
        if (walk.head().key == bytesField(2))
            name = walk.text();
    }
    return hasEvents ? name : std::string();
}

bool startsXSpace(std::string_view head)
{
    const auto plane = fieldHeadOf(head);
    if (!plane || plane->key != bytesField(1))
        return false;
    head.remove_prefix(plane->size);
    if (const auto id = fieldHeadOf(head); id && id->key == varintField(1))
        head.remove_prefix(id->size);
    const auto name = fieldHeadOf(head);
    if (!name || name->key != bytesField(2))
        return false;
    head.remove_prefix(name->size);
    return std::ranges::any_of(std::array{"/host:", "/device:", "Task Environment", "Host Threads", "#Chip"},
                               [&](const char* start) { return head.starts_with(start); });
}

} // namespace stepscope

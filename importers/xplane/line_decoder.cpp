#include "importers/xplane/line_decoder.h"

#include "importers/support/protobuf.h"
#include "importers/support/trace_notes.h"
#include "model/core/decimal.h"

#include <xxhash.h>

namespace stepscope {
namespace {

class LineDecoder {
public:
    LineDecoder(const LineToRead& line, const RankOfHost& rank, XBatch& batch)
        : m_line(line), m_plane(*line.plane), m_rank(rank), m_batch(batch)
    {
    }

    void decode(Protobuf message)
    {
        std::int64_t type = 0;
        std::int64_t offset = 0;
        std::int64_t duration = 0;
        m_known = 0;
        m_json.clear();
        while (message.next()) {
            switch (message.tag_and_type()) {
            case varintField(1):
                type = message.get_int64();
                break;
            case varintField(2):
                offset = message.get_int64();
                break;
            case varintField(3):
                duration = message.get_int64();
                break;
            case bytesField(4):
                take(m_plane.statFrom(takeBytes(message)), m_json, true);
                break;
            case varintField(5): // A total, with no place in time.
                return;
            default:
                message.skip();
            }
        }
        const auto found = m_plane.types.find(type);
        const std::string_view name = found == m_plane.types.end() ? std::string_view() : found->second.name;
        if (found != m_plane.types.end())
            takeShared(found->second);
        if (!m_json.empty())
            (m_json += '}').front() = '{';
        if (const auto span = spanOf(offset, duration))
            add(name, {.span = *span,
                       .place = m_line.place,
                       .traits = found == m_plane.types.end() || !name.starts_with("copy")
                                     ? std::uint16_t(0)
                                     : directionOfCopy(found->second.longName)});
    }

private:
    bool has(Stat stat) const { return (m_known >> std::to_underlying(stat) & 1U) != 0; }
    std::optional<std::int64_t> integer(Stat stat) const
    {
        return has(stat) ? m_stats[std::to_underlying(stat)].integer() : std::nullopt;
    }
    std::string_view text(Stat stat) const
    {
        return has(stat) ? m_stats[std::to_underlying(stat)].text() : std::string_view();
    }

    void take(const XStat& stat, std::string& json, bool isWritten)
    {
        const auto named = m_plane.statNames.find(stat.key);
        if (named == m_plane.statNames.end() || stat.value.index() == 0)
            return;
        if (const Stat known = named->second.stat; !has(known)) {
            m_stats[std::to_underlying(known)] = stat;
            m_known |= 1U << std::to_underlying(known);
        }
        const std::string_view name = named->second.name;
        if (!isWritten || name.starts_with('_') || name == "source_stack")
            return;
        ((json += ',') += named->second.key) += ':';
        std::visit(
            [&]<typename Value>(const Value& value) {
                if constexpr (std::is_same_v<Value, std::string_view>)
                    appendJsonString(json, value);
                else if constexpr (std::is_integral_v<Value>)
                    appendNumber(json, value);
                else if constexpr (std::is_same_v<Value, double>)
                    std::isfinite(value) ? appendNumber(json, value) : appendJsonString(json, "NaN");
            },
            stat.value);
    }

    /// An event also has the stats of its type, which are written out once for each piece.
    void takeShared(const XPlane::EventType& type)
    {
        constexpr std::size_t kLongestText = 1000;
        if (type.stats.empty() && type.longName.empty())
            return;
        const auto [json, isNew] = m_sharedJson.try_emplace(&type);
        for (const XStat& stat : type.stats)
            take(stat, json->second, isNew);
        if (isNew && !type.longName.empty())
            appendJsonString(json->second += R"(,"long_name":)",
                             toQString(type.longName.substr(0, kLongestText)).toStdString());
        m_json += json->second;
    }

    std::optional<TimeSpan> spanOf(std::int64_t offset, std::int64_t duration)
    {
        constexpr Nanos kYear2001 = 1'000'000'000'000'000'000;
        // Rounding the end and not the length keeps neighbours apart.
        const auto rounded = [&](__int128 picoseconds) {
            const __int128 time = m_line.line.timestamp + (picoseconds + 500) / 1000;
            return time == Nanos(time) ? std::optional(Nanos(time)) : std::nullopt;
        };
        return m_batch.typed.spanOf(rounded(offset), rounded(__int128(offset) + duration),
                                    m_line.line.timestamp > kYear2001 ? 0 : m_rank.zero);
    }

    void add(std::string_view name, TypedEvent event)
    {
        const auto index = std::uint32_t(m_batch.typed.events.size());
        EventKind kind = EventKind::Plain;
        if (m_line.kind == LineKind::Work) {
            kind = m_line.isGpu ? kindOnGpu(name)
                                : kindOfInstruction(has(Stat::Category) && !name.contains("-done") &&
                                                            !name.contains("-start")
                                                        ? text(Stat::Category)
                                                        : name);
        } else if (m_line.place.isOnDevice) {
            addHandles(index, m_line.kind == LineKind::Programs);
        } else if (m_rank.computesOnHost && has(Stat::Instruction)) {
            const std::int64_t device = integer(Stat::DeviceOrdinal).value_or(0);
            m_batch.processorWork[device] = saturatingSum(m_batch.processorWork[device], event.span.length());
            if (m_rank.device.value_or(device) != device)
                return;
            event.place = TypedPlace::stream(device, event.place.lane);
            kind = kindOfInstruction(name);
            if (const auto end = m_rank.ends.find(handleOf(Stat::ProducerType, Stat::Producer));
                end != m_rank.ends.end())
                event.span.end = std::max(event.span.end, end->second);
        } else if (m_rank.computesOnHost && has(Stat::Consumer) && name.starts_with("end: ")) {
            m_batch.ends.emplace_back(handleOf(Stat::ConsumerType, Stat::Consumer), event.span.begin);
        } else if (has(Stat::Level) && name.starts_with("Memory")) {
            if (!addAllocation(index, name == "MemoryDeallocation"))
                return;
            event.place.kind = TrackKind::Instants;
        } else {
            kind = has(Stat::Correlation)  ? EventKind::Call
                   : has(Stat::StepNumber) ? EventKind::Range
                                           : kindOfHostEvent(name);
            if (const auto step = integer(Stat::StepNumber))
                m_batch.steps.emplace_back(index, *step);
            if (m_rank.computesOnHost && has(Stat::Run))
                m_batch.producers.push_back({index, {XBatch::kRun, integer(Stat::Run).value_or(0)}});
            addHandles(index, true);
        }
        event.correlation = integer(Stat::Correlation).value_or(0);
        if (kind != EventKind::Plain && event.place.isOnDevice)
            addWork(index, name, event);
        m_batch.typed.add({kind, kind == EventKind::Call ? "gpu_runtime" : "", name}, event, m_json);
    }

    EventKind kindOnGpu(std::string_view name) const
    {
        if (m_line.hasGraphNodes && has(Stat::WholeGraph) && !has(Stat::GraphNode) && !has(Stat::CopyDetails))
            return EventKind::Plain;
        return has(Stat::CopyDetails) || name.starts_with("Memcpy") || name.starts_with("Memset")
                   ? EventKind::Copy
                   : EventKind::Kernel;
    }

    Handle handleOf(Stat type, Stat id) const { return {integer(type).value_or(0), integer(id).value_or(0)}; }

    void addHandles(std::uint32_t index, bool isLinked)
    {
        if (isLinked && has(Stat::Producer))
            m_batch.producers.push_back({index, handleOf(Stat::ProducerType, Stat::Producer)});
        if (isLinked && has(Stat::Consumer))
            m_batch.consumers.push_back({index, handleOf(Stat::ConsumerType, Stat::Consumer)});
    }

    void addWork(std::uint32_t index, std::string_view name, TypedEvent& event)
    {
        // Under JAX, a GPU kernel's tf_op is only "XlaModule:".
        const std::string_view path = text(Stat::Scope).contains('/') ? text(Stat::Scope)
                                      : text(Stat::Path).starts_with("XlaModule")
                                          ? ""
                                          : text(has(Stat::Path) ? Stat::Path : Stat::OldPath);
        m_origin.clear();
        for (const std::string_view part : {text(Stat::Program),
                                            has(Stat::Instruction) ? text(Stat::Instruction)
                                            : m_line.isGpu         ? ""
                                                                   : name,
                                            text(Stat::Category), text(Stat::Source), path})
            m_origin.append(part.substr(0, part.find('\n'))) += '\n';
        m_batch.work.push_back({index, m_batch.origins.intern(m_origin),
                                m_rank.computesOnHost ? integer(Stat::Run) : std::nullopt});
        event.graph = std::uint32_t(integer(Stat::Graph).value_or(0));
        event.signature =
            XXH3_64bits_withSeed(m_origin.data(), m_origin.size(), integer(Stat::ProgramId).value_or(0));
    }

    /// False if it is another device's.
    bool addAllocation(std::uint32_t index, bool releases)
    {
        const std::string_view allocator = text(Stat::Allocator);
        if (lowerCase(allocator).contains("host") || allocator.contains("cpu"))
            return true;
        const std::string_view number = allocator.substr(std::min(allocator.size(), allocator.find('_') + 1));
        const std::int64_t device =
            parseInteger(number.substr(0, number.find('_'))).value_or(integer(Stat::DeviceIndex).value_or(0));
        if (m_rank.device.value_or(device) != device)
            return false;
        const std::int64_t bytes = std::clamp<std::int64_t>(integer(Stat::BlockBytes).value_or(0),
                                                            releases ? 1 : 0, std::int64_t(1) << 42);
        m_batch.allocations.push_back({index, std::max<std::int64_t>(0, integer(Stat::Level).value_or(0)),
                                       integer(Stat::Address).value_or(0), releases ? -bytes : bytes});
        return true;
    }

    const LineToRead& m_line;
    const XPlane& m_plane;
    const RankOfHost& m_rank;
    XBatch& m_batch;
    std::array<XStat, std::to_underlying(Stat::Count)> m_stats;
    std::uint32_t m_known = 0; ///< A bit for each Stat that the event has.
    std::string m_json;
    std::string m_origin;
    HashMap<const XPlane::EventType*, std::string> m_sharedJson;
};

} // namespace

void XBatch::clear()
{
    typed.clear();
    origins.clear();
    work.clear();
    producers.clear();
    consumers.clear();
    steps.clear();
    allocations.clear();
    processorWork.clear();
    ends.clear();
}

void decodeEvents(const LineToRead& line, const RankOfHost& rank, XBatch& batch)
{
    LineDecoder decoder(line, rank, batch);
    for (std::string_view rest = batch.bytes; const auto head = fieldHeadOf(rest);) {
        const std::string_view event = rest.substr(head->size, head->length);
        rest.remove_prefix(head->size + event.size());
        try {
            decoder.decode(protobufOf(event));
        } catch (const ProtobufFault&) {
            batch.typed.note(trace_note::kDamagedEvent);
        }
    }
}

} // namespace stepscope

#include "importers/perfetto/sequence.h"

#include <format>

namespace stepscope {
namespace {

/// Members have names, and elements have none.
Annotation appendValue(std::string& json, std::string_view bytes, const Sequence& sequence, bool isMember,
                       int depth)
{
    constexpr int kDeepest = 32;
    Annotation annotation;
    // Writers put the name first, so looking for it costs little.
    for (Protobuf message = protobufOf(bytes); isMember && annotation.name.empty() && message.next();) {
        if (message.tag_and_type() == bytesField(10))
            annotation.name = takeBytes(message);
        else if (message.tag_and_type() == varintField(1))
            annotation.name = sequence.text(Sequence::ArgumentNames, message.get_uint64());
        else
            message.skip();
    }
    if (isMember) {
        appendJsonString(json, annotation.name);
        json += ':';
    }
    const std::size_t start = json.size();
    std::uint32_t nested = 0;
    for (Protobuf message = protobufOf(bytes);
         depth < kDeepest && (json.size() == start || nested != 0) && message.next();) {
        const std::uint32_t field = message.tag_and_type();
        if ((field == bytesField(11) || field == bytesField(12)) && (nested == 0 || nested == field)) {
            json += std::exchange(nested, field) != 0 ? ',' : field == bytesField(11) ? '{' : '[';
            appendValue(json, takeBytes(message), sequence, field == bytesField(11), depth + 1);
            continue;
        }
        switch (nested == 0 ? field : 0) {
        case varintField(2):
            json += message.get_uint64() != 0 ? "true" : "false";
            break;
        case varintField(3): {
            const std::uint64_t number = message.get_uint64();
            annotation.integer = std::int64_t(number);
            appendNumber(json, number);
            break;
        }
        case varintField(4):
            appendNumber(json, annotation.integer.emplace(message.get_int64()));
            break;
        case wordField(5): {
            const double number = message.get_double();
            std::isfinite(number) ? appendNumber(json, number)
                                  : appendJsonString(json, std::to_string(number));
            break;
        }
        case bytesField(6):
        case bytesField(9):
            appendJsonString(json, takeBytes(message));
            break;
        case varintField(17):
            appendJsonString(json, sequence.text(Sequence::ArgumentTexts, message.get_uint64()));
            break;
        case varintField(7):
            json += std::format("\"{:#x}\"", message.get_uint64());
            break;
        default:
            message.skip();
        }
    }
    json += nested == bytesField(11) ? "}" : nested != 0 ? "]" : json.size() == start ? "null" : "";
    return annotation;
}

std::optional<Sequence::Table> tableOfField(std::uint32_t field)
{
    constexpr std::pair<std::uint32_t, Sequence::Table> kTables[] = {
        {1, Sequence::Categories},     {2, Sequence::Names},   {3, Sequence::ArgumentNames},
        {29, Sequence::ArgumentTexts}, {24, Sequence::Stages}, {1000, Sequence::Kernels}};
    const auto found =
        std::ranges::find_if(kTables, [&](const auto& each) { return bytesField(each.first) == field; });
    return found == std::end(kTables) ? std::nullopt : std::optional(found->second);
}

} // namespace

Annotation appendAnnotation(std::string& json, std::string_view bytes, const Sequence& sequence)
{
    return appendValue(json, bytes, sequence, true, 0);
}

std::string_view Sequence::text(Table table, std::uint64_t id) const
{
    const auto found = m_tables[table].find(id);
    return found == m_tables[table].end() ? std::string_view() : found->second;
}

void Sequence::takeDefaults(std::string_view bytes)
{
    m_defaultClock.reset();
    defaultTrack = 0;
    for (Protobuf message = protobufOf(bytes); message.next();) {
        if (message.tag_and_type() == varintField(58)) {
            m_defaultClock = message.get_uint32();
        } else if (message.tag_and_type() != bytesField(11)) {
            message.skip();
        } else if (Protobuf events = message.get_message();
                   events.next(11, protozero::pbf_wire_type::varint)) {
            defaultTrack = events.get_uint64();
        }
    }
}

void Sequence::intern(std::string_view bytes)
{
    constexpr std::uint64_t kComputeCategory = 2;
    for (Protobuf message = protobufOf(bytes); message.next();) {
        const auto table = tableOfField(message.tag_and_type());
        if (!table) {
            message.skip();
            continue;
        }
        std::uint64_t id = 0;
        std::string_view name;
        std::string_view demangled;
        bool computes = false;
        for (Protobuf entry = message.get_message(); entry.next();) {
            if (entry.tag_and_type() == varintField(1))
                id = entry.get_uint64();
            else if (entry.tag_and_type() == bytesField(2))
                name = takeBytes(entry);
            else if (table == Kernels && entry.tag_and_type() == bytesField(3))
                demangled = takeBytes(entry);
            else if (table == Stages && entry.tag_and_type() == varintField(4))
                computes = entry.get_uint64() == kComputeCategory;
            else
                entry.skip();
        }
        m_tables[*table][id] = demangled.empty() ? name : demangled;
        if (computes)
            m_tables[ComputeStages][id] = name;
    }
}

void Sequence::takeSnapshot(std::string_view bytes, const Survey& survey)
{
    const std::vector<ClockReading> readings = readingsOf(bytes);
    auto shared = std::ranges::find(readings, survey.traceClock(), &ClockReading::clock);
    if (shared == readings.end())
        shared = std::ranges::find_if_not(readings, &ClockReading::isPrivate);
    for (const ClockReading& reading : readings) {
        if (reading.isPrivate())
            m_clocks[reading.clock] = {
                reading, shared == readings.end()
                             ? 0
                             : survey.toTraceClock(shared->clock, shared->value * shared->unit) -
                                   reading.value * reading.unit};
    }
}

bool Sequence::apply(const Packet& packet, const Survey& survey)
{
    // The SDK marks the first packet of every sequence as following a loss.
    m_isLost = (m_isLost || (packet.followsLoss && m_hasBegun)) && !packet.clearsState;
    m_hasBegun = true;
    if (m_isLost && packet.needsState)
        return false;
    if (packet.clearsState) {
        m_tables = {};
        runningValues.clear();
        takeDefaults({});
    }
    if (packet.defaults)
        takeDefaults(*packet.defaults);
    if (packet.interned)
        intern(*packet.interned);
    if (packet.snapshot)
        takeSnapshot(*packet.snapshot, survey);
    m_time.reset();
    if (!packet.timestamp)
        return true;
    const auto clock = packet.clock ? packet.clock : m_defaultClock;
    std::uint64_t time = 0;
    if (const auto own = clock ? m_clocks.find(*clock) : m_clocks.end(); own == m_clocks.end()) {
        time = survey.toTraceClock(clock, *packet.timestamp);
    } else {
        ClockReading& reading = own->second.reading;
        reading.value = *packet.timestamp + (reading.isIncremental ? reading.value : 0);
        time = reading.value * reading.unit + own->second.offset;
    }
    if (std::in_range<Nanos>(time) && std::in_range<Nanos>(*packet.timestamp))
        m_time = Nanos(time);
    return true;
}

} // namespace stepscope

#include "importers/perfetto/survey.h"

#include "model/core/error.h"

#include <QCoreApplication>

#include <ranges>

namespace stepscope {
namespace {

constexpr std::int64_t kNoProcess = -1;
constexpr std::size_t kMostDescriptors = 1'000'000;

void checkTrackCount(const Path& file, std::size_t count)
{
    if (count > kMostDescriptors)
        throw Error(file,
                    QCoreApplication::translate("Index", "It has more than %1 tracks, which is the limit.")
                        .arg(kMostDescriptors));
}

} // namespace

std::vector<ClockReading> readingsOf(std::string_view snapshot)
{
    std::vector<ClockReading> readings;
    for (Protobuf message = protobufOf(snapshot);
         message.next(1, protozero::pbf_wire_type::length_delimited);) {
        ClockReading& reading = readings.emplace_back();
        for (Protobuf clock = message.get_message(); clock.next();) {
            if (clock.tag_and_type() == varintField(1))
                reading.clock = clock.get_uint32();
            else if (clock.tag_and_type() == varintField(2))
                reading.value = clock.get_uint64();
            else if (clock.tag_and_type() == varintField(3))
                reading.isIncremental = clock.get_uint64() != 0;
            else if (clock.tag_and_type() == varintField(4))
                reading.unit = std::max<std::uint64_t>(1, clock.get_uint64());
            else
                clock.skip();
        }
    }
    return readings;
}

Survey::Survey(const Path& file, DeviceTimeline& timeline)
{
    const ImportContext& context = timeline.writer().context();
    std::vector<std::vector<ClockReading>> snapshots;
    PacketReader packets(file, [&](std::size_t bytes) {
        throwIfStopped(context.stop);
        context.advance(bytes / 4);
    });
    while (const auto packet = packets.next()) {
        checkTrackCount(file, m_descriptors.size());
        try {
            if (packet->descriptor)
                describe(*packet->descriptor, timeline);
            if (!packet->snapshot)
                continue;
            snapshots.push_back(readingsOf(*packet->snapshot));
            if (Protobuf snapshot = protobufOf(*packet->snapshot);
                snapshot.next(2, protozero::pbf_wire_type::varint))
                m_traceClock = snapshot.get_uint32();
        } catch (const ProtobufFault&) {
            continue; // Its tracks stay unnamed.
        }
    }
    relateClocks(snapshots, timeline.writer());
    timeline.nameProcess(kNoProcess, "Tracks");
}

void Survey::relateClocks(const std::vector<std::vector<ClockReading>>& snapshots, RankWriter& writer)
{
    constexpr std::uint32_t kUnixTime = 1;
    for (const std::vector<ClockReading>& readings : snapshots) {
        const auto own = std::ranges::find(readings, m_traceClock, &ClockReading::clock);
        for (const ClockReading& reading : readings) {
            if (own != readings.end() && !reading.isPrivate())
                m_offsets[reading.clock][reading.value * reading.unit] =
                    own->value * own->unit - reading.value * reading.unit;
        }
    }
    if (const auto offsets = m_offsets.find(kUnixTime); offsets != m_offsets.end())
        writer.summary().clockBase =
            std::clamp(Nanos(-offsets->second.begin()->second), -kLatestTime / 2, kLatestTime / 2);
}

std::uint64_t Survey::toTraceClock(std::optional<std::uint32_t> clock, std::uint64_t time) const
{
    const auto offsets =
        clock.value_or(m_traceClock) == m_traceClock ? m_offsets.end() : m_offsets.find(*clock);
    if (offsets == m_offsets.end())
        return time;
    const auto after = offsets->second.upper_bound(time);
    return time + (after == offsets->second.begin() ? after : std::prev(after))->second;
}

void Survey::describe(std::string_view bytes, DeviceTimeline& timeline)
{
    Protobuf search = protobufOf(bytes);
    Descriptor& track =
        m_descriptors[search.next(1, protozero::pbf_wire_type::varint) ? search.get_uint64() : 0];
    for (Protobuf message = protobufOf(bytes); message.next();) {
        const std::uint32_t field = message.tag_and_type();
        if (field == varintField(5)) {
            track.parent = message.get_uint64();
        } else if (field == bytesField(2) || field == bytesField(10) || field == bytesField(13)) {
            track.name = takeBytes(message);
        } else if (field == bytesField(3) || field == bytesField(4)) { // A process, or a thread.
            const bool isThread = field == bytesField(4);
            std::string_view name;
            for (Protobuf part = message.get_message(); part.next();) {
                if (part.tag_and_type() == varintField(1))
                    track.process = part.get_int64();
                else if (isThread && part.tag_and_type() == varintField(2))
                    track.thread = part.get_int64();
                else if (part.tag_and_type() == bytesField(isThread ? 5 : 6))
                    name = takeBytes(part);
                else
                    part.skip();
            }
            track.process = track.process.value_or(0);
            if (!name.empty() && isThread)
                track.name = name;
            else if (!name.empty())
                timeline.nameProcess(*track.process, name);
        } else if (field == bytesField(8)) {
            for (Protobuf counter = message.get_message(); counter.next();) {
                if (counter.tag_and_type() == varintField(4))
                    track.multiplier = double(counter.get_int64());
                else if (counter.tag_and_type() == varintField(5))
                    track.isIncremental = counter.get_uint64() != 0;
                else
                    counter.skip();
            }
        } else {
            message.skip();
        }
    }
}

const Survey::Track& Survey::track(std::uint64_t uuid)
{
    constexpr int kDeepest = 64; // That also ends a cycle.
    constexpr std::size_t kLongestPath = 400;
    const auto [known, isNew] = m_tracks.try_emplace(uuid);
    Track& track = known->second;
    if (!isNew)
        return track;
    track.number = std::uint32_t(m_tracks.size());
    track.place = {kNoProcess, -std::int64_t(track.number)};
    auto each = m_descriptors.find(uuid);
    if (each != m_descriptors.end()) {
        track.place.lane = each->second.thread.value_or(track.place.lane);
        track.multiplier = each->second.multiplier == 0 ? 1 : each->second.multiplier;
        track.isIncremental = each->second.isIncremental;
    }
    // There are two levels, so a deeper track is named by its path.
    for (int depth = 0; each != m_descriptors.end() && depth < kDeepest; ++depth) {
        const Descriptor& descriptor = each->second;
        const bool isProcess = descriptor.process && !descriptor.thread;
        if (!descriptor.name.empty() && (depth == 0 || (!isProcess && track.name.size() < kLongestPath)))
            track.name = track.name.empty() ? descriptor.name : descriptor.name + " / " + track.name;
        if (descriptor.process) {
            track.place.owner = *descriptor.process;
            break;
        }
        each = descriptor.parent == 0 ? m_descriptors.end() : m_descriptors.find(descriptor.parent);
    }
    if (track.name.empty() && track.place.lane < 0)
        track.name = "track " + std::to_string(track.number);
    return track;
}

void Survey::nameTracks(DeviceTimeline& timeline) const
{
    for (const Track& track : m_tracks | std::views::values)
        timeline.nameTrack(track.place, track.name);
}

} // namespace stepscope

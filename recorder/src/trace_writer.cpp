#include "trace_writer.h"

#include "intern_table.h"
#include "platform.h"
#include "text.h"

#include <algorithm>
#include <cmath>

namespace stepscope::recorder {
namespace {

/// Above every process id, and in practice every thread number, yet within 32 bits for other viewers.
constexpr std::uint64_t firstMadeUpId = 2'000'000'000;

std::string_view categoryOf(const Event& event)
{
    switch (event.detail.kind) {
    case Kind::Frame:
        return "frame";
    case Kind::Operator:
        return "operator";
    default:
        return event.domain;
    }
}

void appendJsonValue(std::string& out, const detail::Argument& argument)
{
    if (argument.type == detail::Argument::Type::Text) {
        appendJsonString(out, argument.text);
        return;
    }
    const char* quote = std::isfinite(argument.real) ? "" : "\""; // JSON has no nan or inf.
    out += quote;
    appendScalar(out, argument);
    out += quote;
}

} // namespace

TraceWriter::TraceWriter(TraceFile& file, Nanos recordingStart)
    : m_file(file), m_recordingStart(recordingStart), m_toWallClock(now<std::chrono::system_clock>() - now()),
      m_process(platform::processId())
{
    m_element = R"({"ph":"M","name":"process_name",)";
    m_element.append(TraceFile::writerKey).append(platform::processToken(m_process)) += '"';
    appendPlace({m_process, 0});
    m_element += R"(,"args":{"name":)";
    appendJsonString(m_element, platform::programName());
    m_element += '}';
    endElement(false);
}

void TraceWriter::selectThread(Track& track, const std::string& name)
{
    m_track = &track;
    Track::Described& described = track.described;
    if (described.recording != m_recordingStart)
        described = {m_recordingStart, name, {}};
    if (described.name == name)
        return;
    described.name = name;
    for (const std::uint64_t process : described.processes)
        writeName("thread_name", {process, track.id}, name);
}

void TraceWriter::write(const Event& event)
{
    const Place place = placeOf(event);
    // Frames have a track to themselves, and are steps only as complete slices.
    switch (event.detail.kind == Kind::Frame ? Shape::Nested : event.detail.shape) {
    case Shape::Nested:
        startElement('X', event, place, event.head.start);
        m_element += R"(,"dur":)";
        appendMicroseconds(m_element, event.head.end - event.head.start);
        appendArguments(event);
        break;
    case Shape::Overlapping: {
        const std::string id = R"(,"id":)" + std::to_string(++m_lastAsyncId);
        startElement('b', event, place, event.head.start);
        m_element += id;
        appendArguments(event);
        m_element += "},"; // One element for the file, which then never holds a begin without its end.
        startElement('e', event, place, event.head.end);
        m_element += id;
        break;
    }
    case Shape::Marker:
        startElement('i', event, place, event.head.start);
        m_element += R"(,"s":")";
        m_element += {"tpg"[static_cast<int>(event.detail.reach)], '"'};
        appendArguments(event);
        break;
    case Shape::Sample:
        startElement('C', event, place, event.head.start);
        m_element += R"(,"args":{"value":)";
        appendReal(m_element, event.detail.value);
        m_element += '}';
        break;
    }
    endElement(true);
}

void TraceWriter::writeRank(int rank)
{
    m_element += R"({"ph":"M","name":"distributedInfo")";
    appendPlace({m_process, 0});
    m_element += R"(,"args":{"rank":)" + std::to_string(rank) + '}';
    endElement(false);
}

void TraceWriter::writeLoss(std::uint64_t events)
{
    startElement('i', {{}, {}, "recorder", "Events lost", {}}, {m_process, 0}, now());
    m_element += R"(,"s":"g","args":{"total":)" + std::to_string(events) + '}';
    endElement(false);
}

TraceWriter::Place TraceWriter::placeOf(const Event& event)
{
    Place place{m_process, m_track->id};
    if (event.detail.shape == Shape::Sample)
        return place;
    if (event.detail.kind == Kind::Frame) {
        const auto [track, isNew] = idOf(m_frameTracks, event.domain);
        place.thread = track->second;
        if (isNew)
            writeName("thread_name", place, track->first);
        return place;
    }
    if (event.detail.kind == Kind::Operator) {
        const auto [device, isNew] = idOf(m_devices, event.domain);
        place.process = device->second;
        if (isNew)
            writeName("process_name", {place.process, 0}, "Device " + device->first);
    }
    std::vector<std::uint64_t>& named = m_track->described.processes;
    if (std::find(named.begin(), named.end(), place.process) == named.end()) {
        named.push_back(place.process);
        writeName("thread_name", place, m_track->described.name);
    }
    return place;
}

std::pair<TraceWriter::Ids::iterator, bool> TraceWriter::idOf(Ids& ids, std::string_view name)
{
    if (const auto found = ids.find(name); found != ids.end())
        return {found, false};
    return ids.emplace(ids.size() < maxNames ? name : otherNames, firstMadeUpId + ids.size());
}

void TraceWriter::writeName(const char* what, Place place, std::string_view name)
{
    m_element += R"({"ph":"M","name":)";
    appendJsonString(m_element, what);
    appendPlace(place);
    m_element += R"(,"args":{"name":)";
    appendJsonString(m_element, name);
    m_element += '}';
    endElement(false);
}

void TraceWriter::startElement(char phase, const Event& event, Place place, Nanos time)
{
    m_element += R"({"ph":")";
    m_element += phase;
    m_element += R"(","cat":)";
    appendJsonString(m_element, categoryOf(event));
    m_element += R"(,"name":)";
    appendJsonString(m_element, event.name);
    appendPlace(place);
    m_element += R"(,"ts":)";
    appendMicroseconds(m_element, time + m_toWallClock);
}

void TraceWriter::appendPlace(Place place)
{
    m_element += R"(,"pid":)";
    appendNumber(m_element, place.process);
    m_element += R"(,"tid":)";
    appendNumber(m_element, place.thread);
}

void TraceWriter::appendArguments(const Event& event)
{
    if (event.arguments.atEnd())
        return;
    m_element += R"(,"args":{)";
    for (PayloadReader rest = event.arguments; !rest.atEnd();) {
        const detail::Argument argument = rest.argument();
        appendJsonString(m_element, argument.key);
        m_element += ':';
        appendJsonValue(m_element, argument);
        m_element += rest.atEnd() ? '}' : ',';
    }
}

void TraceWriter::endElement(bool isEvent)
{
    m_element += '}';
    m_file.add(m_element, isEvent);
    m_element.clear();
}

} // namespace stepscope::recorder

#pragma once

#include "event_log.h"
#include "trace_file.h"

#include <map>
#include <string>

namespace stepscope::recorder {

/// Turns events into trace-event JSON, and names each process and thread before its first event.
class TraceWriter {
public:
    TraceWriter(TraceFile& file, Nanos recordingStart);

    /// Says whose events follow.
    void selectThread(Track& track, const std::string& name);
    void write(const Event& event);
    void writeRank(int rank);
    void writeLoss(std::uint64_t events);

private:
    using Ids = std::map<std::string, std::uint64_t, std::less<>>;
    struct Place {
        std::uint64_t process;
        std::uint64_t thread;
    };

    Place placeOf(const Event& event);
    /// The id of a device's process or of a domain's track of frames, and whether it is new.
    static std::pair<Ids::iterator, bool> idOf(Ids& ids, std::string_view name);
    void writeName(const char* what, Place place, std::string_view name);
    void startElement(char phase, const Event& event, Place place, Nanos time);
    void appendPlace(Place place);
    void appendArguments(const Event& event);
    void endElement(bool isEvent);

    TraceFile& m_file;
    Nanos m_recordingStart;
    Nanos m_toWallClock; ///< Ranks line up by wall-clock time.
    std::uint64_t m_process;
    Track* m_track = nullptr;
    Ids m_devices;
    Ids m_frameTracks;
    std::uint64_t m_lastAsyncId = 0;
    std::string m_element;
};

} // namespace stepscope::recorder

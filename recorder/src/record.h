// How an event lies in a thread's buffer: a Head alone, or a Head, a Detail and a payload.
#pragma once

#include <stepscope/recorder.h>

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace stepscope::recorder {

using Nanos = std::int64_t;

template <typename Clock = std::chrono::steady_clock>
Nanos now()
{
    return std::chrono::nanoseconds(Clock::now().time_since_epoch()).count();
}

/// The domain and name that a site used first. It outlives the site, whose library may be unloaded.
struct detail::Label {
    Kind kind;
    std::string domain;
    std::string name;
};

struct Head {
    const detail::Label* label; ///< Null if a Detail follows.
    Nanos start;
    Nanos end;
};

enum class Shape : unsigned char { Nested, Overlapping, Marker, Sample };

struct Detail {
    Shape shape;
    Kind kind;
    Reach reach;
    double value;
    std::size_t payloadSize;
};

/// The domain, name and arguments of an event, copied one after another.
struct Payload {
    std::string_view domain;
    std::string_view name;
    detail::Arguments arguments;

    std::size_t size() const;
    void copyTo(char* out) const;
};

class PayloadReader {
public:
    PayloadReader() = default;
    explicit PayloadReader(std::string_view bytes) : m_rest(bytes) {}

    bool atEnd() const { return m_rest.empty(); }
    /// The domain, then the name. A zero byte follows each.
    std::string_view text();
    detail::Argument argument();

private:
    std::string_view m_rest;
};

/// A record as the writer reads it. It points into the buffer.
struct Event {
    Head head;
    Detail detail;
    std::string_view domain;
    std::string_view name;
    PayloadReader arguments;
};

/// Reads the first record of `bytes` and removes it from them.
Event takeEvent(std::string_view& bytes);

/// A number or a boolean as JSON and the console write it. Appends nothing for text.
void appendScalar(std::string& out, const detail::Argument& argument);

} // namespace stepscope::recorder

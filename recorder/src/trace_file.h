#pragma once

#include "platform.h"

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace stepscope::recorder {

/// A JSON array on disk that ends between two elements whenever the process dies. Its first failure is
/// reported, and later events are counted as lost. Write from a thread that blocks SIGPIPE and SIGXFSZ.
class TraceFile {
public:
    /// Precedes the platform::processToken() in the first element.
    static constexpr std::string_view writerKey = R"("recordedBy":")";

    /// Null, after a report, if it cannot be written. What the process wrote before an exec() is kept.
    static std::unique_ptr<TraceFile> create(const std::string& path);

    explicit TraceFile(std::string path);
    TraceFile(const TraceFile&) = delete;
    TraceFile& operator=(const TraceFile&) = delete;
    ~TraceFile();

    /// `isEvent` is false for metadata, whose loss is not counted.
    void add(std::string_view element, bool isEvent);
    void flush();
    /// Flushes, and closes the array until the next element, so that strict parsers read the file.
    void seal();
    void finish();
    bool failed() const { return m_failed; }

private:
    bool write(std::string_view bytes);
    /// Reports the first errno value that is not 0.
    void check(int error);

    std::string m_path;
    platform::OutputFile m_file;
    std::string m_buffer = "[";
    std::uint64_t m_bufferedEvents = 0;
    std::uint64_t m_size = 0; ///< Without the closing bracket.
    bool m_empty = true;
    bool m_sealed = false;
    bool m_failed = false;
};

} // namespace stepscope::recorder

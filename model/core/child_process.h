#pragma once

#include <QtGlobal>

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace stepscope::platform {

/// Another program, with streams to it. QProcess will not do, as it ties both directions to one thread.
class ChildProcess {
public:
    /// The program is looked for in PATH, and no shell sees the arguments. `variables` are NAME=VALUE, and
    /// are added to ours. Throws Error.
    ChildProcess(const std::vector<std::string>& arguments, const std::vector<std::string>& variables);
    /// Ends it, if it has not ended.
    ~ChildProcess();
    Q_DISABLE_COPY_MOVE(ChildProcess)

    /// False once it no longer reads.
    bool write(std::string_view bytes) const;
    void endInput() const;
    /// Makes read() and write() return on every thread.
    void hangUp() const;

    /// Appends what it has printed. False at the end of its output, or if `patience` passes in silence.
    bool read(std::string& bytes, std::optional<std::chrono::milliseconds> patience = {});
    /// The last of what it has printed as errors. For the thread that reads.
    const std::string& errors() const { return m_errors; }

private:
    void readErrors();

    int m_process = -1;
    int m_stream = -1;
    int m_errorStream = -1;
    std::string m_errors;
};

/// Descriptors for standard input and output, which then lead nowhere, so that nothing else can disturb them.
std::pair<int, int> takeStandardStreams();

} // namespace stepscope::platform

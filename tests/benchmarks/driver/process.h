#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace stepscope::bench {

using Command = std::vector<std::string>;

struct Usage {
    double wallSeconds = 0;
    double cpuSeconds = 0;
    std::int64_t peakBytes = 0; ///< Resident, mapped files included.
    std::string failure;        ///< Empty if the child exited with 0.
};

/// Runs `work` in a child process. A child's peak memory starts at its parent's size, so whatever needs
/// much memory must run this way too.
Usage runInChild(const std::function<void()>& work);

/// Runs commands with their output kept off the terminal, and stops those that take too long.
class Runner {
public:
    Runner(std::filesystem::path scratchFolder, unsigned timeoutSeconds);

    /// Discards the standard output.
    Usage measure(const Command& command) const;
    /// Throws std::runtime_error if the command fails.
    std::vector<std::string> outputLines(const Command& command) const;

private:
    Usage run(const Command& command, const std::filesystem::path& output) const;

    std::filesystem::path m_scratch;
    unsigned m_timeoutSeconds;
};

/// Turns this process into `command`, which is looked up in PATH. Throws if that fails.
[[noreturn]] void execute(Command command);

} // namespace stepscope::bench

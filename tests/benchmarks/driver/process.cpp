#include "tests/benchmarks/driver/process.h"

#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <sys/resource.h>
#include <sys/wait.h>
#include <system_error>
#include <unistd.h>

namespace stepscope::bench {
namespace {

[[noreturn]] void throwSystemError(const std::string& what)
{
    throw std::system_error(errno, std::generic_category(), what);
}

double seconds(timeval time)
{
    return double(time.tv_sec) + double(time.tv_usec) / 1e6;
}

std::string describeFailure(int status)
{
    if (WIFSIGNALED(status))
        return WTERMSIG(status) == SIGALRM ? "timed out" : strsignal(WTERMSIG(status));
    return WEXITSTATUS(status) == 0 ? "" : "exit code " + std::to_string(WEXITSTATUS(status));
}

std::vector<std::string> readLines(const std::filesystem::path& path)
{
    std::ifstream file(path);
    std::vector<std::string> lines;
    for (std::string line; std::getline(file, line);)
        lines.push_back(line);
    return lines;
}

} // namespace

void execute(Command command)
{
    std::vector<char*> arguments;
    for (std::string& argument : command)
        arguments.push_back(argument.data());
    arguments.push_back(nullptr);
    execvp(arguments[0], arguments.data());
    throwSystemError("Cannot run " + command.front());
}

Usage runInChild(const std::function<void()>& work)
{
    std::fflush(nullptr);
    const auto start = std::chrono::steady_clock::now();
    const pid_t child = fork();
    if (child < 0)
        throwSystemError("fork");
    if (child == 0) {
        try {
            work();
            _exit(0);
        } catch (const std::exception& error) {
            dprintf(STDERR_FILENO, "%s\n", error.what());
            _exit(1);
        }
    }
    int status = 0;
    rusage usage{};
    if (wait4(child, &status, 0, &usage) < 0)
        throwSystemError("wait4");
    return {.wallSeconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(),
            .cpuSeconds = seconds(usage.ru_utime) + seconds(usage.ru_stime),
            .peakBytes = usage.ru_maxrss * 1024,
            .failure = describeFailure(status)};
}

Runner::Runner(std::filesystem::path scratchFolder, unsigned timeoutSeconds)
    : m_scratch(std::move(scratchFolder)), m_timeoutSeconds(timeoutSeconds)
{
    std::filesystem::create_directories(m_scratch);
}

Usage Runner::run(const Command& command, const std::filesystem::path& output) const
{
    const std::filesystem::path errors = m_scratch / "stderr";
    Usage usage = runInChild([&] {
        if (!std::freopen("/dev/null", "r", stdin) || !std::freopen(output.c_str(), "w", stdout) ||
            !std::freopen(errors.c_str(), "w", stderr))
            throwSystemError("Cannot write in " + m_scratch.string());
        alarm(m_timeoutSeconds);
        execute(command);
    });
    if (!usage.failure.empty()) {
        if (const std::vector<std::string> lines = readLines(errors); !lines.empty())
            usage.failure += ": " + lines.front();
    }
    return usage;
}

Usage Runner::measure(const Command& command) const
{
    return run(command, "/dev/null");
}

std::vector<std::string> Runner::outputLines(const Command& command) const
{
    const std::filesystem::path output = m_scratch / "stdout";
    if (const Usage usage = run(command, output); !usage.failure.empty())
        throw std::runtime_error(usage.failure);
    return readLines(output);
}

} // namespace stepscope::bench

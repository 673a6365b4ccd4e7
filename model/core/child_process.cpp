#include "model/core/child_process.h"

#include "model/core/error.h"

#include <QCoreApplication>

#include <array>
#include <cerrno>
#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utility>

namespace stepscope::platform {
namespace {

std::vector<char*> listOf(const std::vector<std::string>& texts, char** more = nullptr)
{
    std::vector<char*> list;
    list.reserve(texts.size());
    for (const std::string& text : texts)
        list.push_back(const_cast<char*>(text.c_str()));
    for (; more && *more; ++more)
        list.push_back(*more);
    list.push_back(nullptr);
    return list;
}

} // namespace

ChildProcess::ChildProcess(const std::vector<std::string>& arguments,
                           const std::vector<std::string>& variables)
{
    // A socket can be shut from another thread, and written to without a signal.
    std::array stream{-1, -1};
    std::array errors{-1, -1};
    int failure = 0;
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, stream.data()) != 0 ||
        ::pipe2(errors.data(), O_CLOEXEC) != 0) {
        failure = errno;
    } else {
        posix_spawn_file_actions_t actions;
        ::posix_spawn_file_actions_init(&actions);
        ::posix_spawn_file_actions_adddup2(&actions, stream[1], STDIN_FILENO);
        ::posix_spawn_file_actions_adddup2(&actions, stream[1], STDOUT_FILENO);
        ::posix_spawn_file_actions_adddup2(&actions, errors[1], STDERR_FILENO);
        failure = ::posix_spawnp(&m_process, arguments.front().c_str(), &actions, nullptr,
                                 listOf(arguments).data(), listOf(variables, environ).data());
        ::posix_spawn_file_actions_destroy(&actions);
    }
    ::close(stream[1]);
    ::close(errors[1]);
    if (failure != 0) {
        ::close(stream[0]);
        ::close(errors[0]);
        throw Error(QCoreApplication::translate("Remote", "Cannot start %1: %2.")
                        .arg(toQString(arguments.front()), qt_error_string(failure)));
    }
    m_stream = stream[0];
    m_errorStream = errors[0];
    ::fcntl(m_errorStream, F_SETFL, O_NONBLOCK);
}

ChildProcess::~ChildProcess()
{
    ::close(m_stream);
    ::close(m_errorStream);
    ::kill(m_process, SIGTERM); // Lets ssh restore a terminal at which it asks for a password.
    ::kill(m_process, SIGCONT);
    ::waitpid(m_process, nullptr, 0);
}

bool ChildProcess::write(std::string_view bytes) const
{
    while (!bytes.empty()) {
        const auto count = ::send(m_stream, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR)
            return false;
        bytes.remove_prefix(std::max<ssize_t>(0, count));
    }
    return true;
}

void ChildProcess::endInput() const
{
    ::shutdown(m_stream, SHUT_WR);
}

void ChildProcess::hangUp() const
{
    ::shutdown(m_stream, SHUT_RDWR);
}

void ChildProcess::readErrors()
{
    constexpr std::size_t kKept = 2048;
    std::array<char, kKept> piece{};
    const auto count = ::read(m_errorStream, piece.data(), piece.size());
    if (count == 0)
        ::close(std::exchange(m_errorStream, -1));
    m_errors.append(piece.data(), std::max<ssize_t>(0, count));
    m_errors.erase(0, m_errors.size() - std::min(m_errors.size(), kKept));
}

bool ChildProcess::read(std::string& bytes, std::optional<std::chrono::milliseconds> patience)
{
    for (;;) {
        std::array waits{pollfd{m_stream, POLLIN, 0}, pollfd{m_errorStream, POLLIN, 0}};
        if (::poll(waits.data(), waits.size(), patience ? int(patience->count()) : -1) == 0)
            return false;
        if (waits[1].revents != 0)
            readErrors();
        if (waits[0].revents == 0)
            continue;
        std::array<char, 64 << 10> piece;
        const auto count = ::read(m_stream, piece.data(), piece.size());
        bytes.append(piece.data(), std::max<ssize_t>(0, count));
        if (count <= 0)
            readErrors();
        return count > 0;
    }
}

std::pair<int, int> takeStandardStreams()
{
    const std::pair streams(::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0),
                            ::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0));
    const int nothing = ::open("/dev/null", O_RDWR);
    ::dup2(nothing, STDIN_FILENO);
    ::dup2(nothing, STDOUT_FILENO);
    ::close(nothing);
    std::signal(SIGPIPE, SIG_IGN);
    return streams;
}

} // namespace stepscope::platform

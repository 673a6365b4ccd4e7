#pragma once

#include "model/remote/protocol.h"
#include "model/remote/ssh.h"

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace stepscope::remote {

/// One ssh connection, which carries any number of questions at a time.
class Link {
public:
    /// The connection has ended, and the question may be asked again on another.
    class Dropped : public std::exception {};

    /// Throws as startFarProgram() does.
    Link(const Route& route, const std::stop_token& stop);
    ~Link() { hangUp(); }
    Q_DISABLE_COPY_MOVE(Link)

    /// The answer and the news are for a codec::Decoder. Also throws codec::Malformed.
    std::string ask(const FarSide::Question& question, const std::stop_token& stop, const TextSink& takeNews);
    /// Without waiting for the answer.
    void tell(const FarSide::Question& question)
    {
        send(++m_lastId, FrameKind::Question, codec::encode(question));
    }

    void hangUp() const { m_process->hangUp(); }
    /// False if `stop` came first.
    bool waitUntilDropped(const std::stop_token& stop);

private:
    void send(std::uint32_t id, FrameKind kind, std::string_view bytes);
    void receive();
    Message nextFor(std::uint32_t id, const std::stop_token& stop);

    std::string m_host;
    std::string m_unread;
    std::unique_ptr<platform::ChildProcess> m_process;
    std::atomic<std::uint32_t> m_lastId = 0;
    std::mutex m_sending;
    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    std::map<std::uint32_t, std::deque<Message>> m_inboxes; ///< Of the questions that wait.
    bool m_isDropped = false;
    std::jthread m_receiver{[this] { receive(); }};
};

} // namespace stepscope::remote

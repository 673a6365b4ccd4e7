#include "model/remote/link.h"

#include <QScopeGuard>

namespace stepscope::remote {

Link::Link(const Route& route, const std::stop_token& stop)
    : m_host(route.host), m_process(startFarProgram(route, m_unread, stop))
{
}

void Link::send(std::uint32_t id, FrameKind kind, std::string_view bytes)
{
    sendMessage(id, kind, bytes, [this](std::string_view frame) {
        const std::scoped_lock lock(m_sending);
        m_process->write(frame); // If that fails, the receiver will learn it too.
    });
}

void Link::receive()
{
    constexpr std::chrono::seconds kLongestSilence(20); // The far side has a heartbeat.
    MessageReader reader([&](void* data, std::size_t size) {
        while (m_unread.size() < size) {
            if (!m_process->read(m_unread, kLongestSilence))
                return false;
        }
        m_unread.erase(0, m_unread.copy(static_cast<char*>(data), size));
        return true;
    });
    const auto drop = qScopeGuard([this] {
        hangUp();
        const std::scoped_lock lock(m_mutex);
        m_isDropped = true;
        m_changed.notify_all();
    });
    try {
        while (auto message = reader.next()) {
            const std::scoped_lock lock(m_mutex);
            if (const auto inbox = m_inboxes.find(message->id); inbox != m_inboxes.end()) {
                inbox->second.push_back(std::move(*message));
                m_changed.notify_all();
            }
        }
    } catch (const std::exception&) {
        // No later frame can be found, so each question gets an answer that has no valid kind.
        const std::scoped_lock lock(m_mutex);
        for (auto& [id, inbox] : m_inboxes)
            inbox.emplace_back();
    }
}

Message Link::nextFor(std::uint32_t id, const std::stop_token& stop)
{
    std::unique_lock lock(m_mutex);
    std::deque<Message>& inbox = m_inboxes[id];
    m_changed.wait(lock, stop, [&] { return !inbox.empty() || m_isDropped; });
    throwIfStopped(stop);
    if (inbox.empty())
        throw Dropped();
    Message message = std::move(inbox.front());
    inbox.pop_front();
    return message;
}

std::string Link::ask(const FarSide::Question& question, const std::stop_token& stop,
                      const TextSink& takeNews)
{
    const std::uint32_t id = ++m_lastId;
    bool isOver = false;
    const auto forget = qScopeGuard([&] {
        if (!isOver)
            send(id, FrameKind::Cancel, {});
        const std::scoped_lock lock(m_mutex);
        m_inboxes.erase(id);
    });
    {
        const std::scoped_lock lock(m_mutex);
        m_inboxes[id];
    }
    send(id, FrameKind::Question, codec::encode(question));
    Message message = nextFor(id, stop);
    for (; message.kind == FrameKind::News && takeNews; message = nextFor(id, stop))
        takeNews(message.bytes());
    isOver = true;
    if (message.kind == FrameKind::Failure)
        codec::decode<Failure>(message.bytes()).raise(m_host);
    if (message.kind != FrameKind::Answer)
        throw codec::Malformed();
    return message.bytes();
}

bool Link::waitUntilDropped(const std::stop_token& stop)
{
    std::unique_lock lock(m_mutex);
    return m_changed.wait(lock, stop, [this] { return m_isDropped; });
}

} // namespace stepscope::remote

#include "model/remote/session.h"

#include <algorithm>

namespace stepscope::remote {

Session::Session(Route route, const std::stop_token& stop)
    : m_route(std::move(route)), m_link(std::make_shared<Link>(m_route, stop))
{
}

std::shared_ptr<Link> Session::linkOtherThan(const std::shared_ptr<Link>& dropped,
                                             const std::stop_token& stop)
{
    std::unique_lock lock(m_mutex);
    const int failedBefore = m_failedAttempts;
    const auto isUp = [&] { return m_link && m_link != dropped && !m_isOver; };
    m_changed.wait(lock, stop,
                   [&] { return isUp() || m_isOver || (!m_isPatient && m_failedAttempts > failedBefore); });
    throwIfStopped(stop);
    if (!isUp())
        throw PassingFailure(m_trouble.isEmpty()
                                 ? Text::tr("The connection to %1 is closed.").arg(toQString(host()))
                                 : m_trouble);
    return m_link;
}

std::string Session::ask(const Question& question, const std::stop_token& stop, const TextSink& takeNews,
                         const std::function<void()>& onAskingAgain)
{
    constexpr int kMostDrops =
        3; // It may be the question that ends the far program, as by using up its memory.
    std::shared_ptr<Link> link;
    for (int drops = 0; drops < kMostDrops; ++drops) {
        link = linkOtherThan(link, stop);
        try {
            return link->ask(question, stop, takeNews);
        } catch (const codec::Malformed&) {
            throw malformed();
        } catch (const Link::Dropped&) {
            if (onAskingAgain)
                onAskingAgain();
        }
    }
    throw PassingFailure(
        Text::tr(
            "The connection to %1 ends each time that this is asked. The program there may have run out of memory.")
            .arg(toQString(host())));
}

void Session::keepConnected(const std::stop_token& stop)
{
    constexpr std::chrono::milliseconds kLongestPause(10'000);
    std::unique_lock lock(m_mutex);
    while (const std::shared_ptr<Link> link = m_link) {
        lock.unlock();
        const bool isDropped = link->waitUntilDropped(stop);
        lock.lock();
        if (!isDropped || m_isOver)
            return;
        m_link.reset();
        m_trouble = Text::tr("The connection to %1 was lost. Connecting again…").arg(toQString(host()));
        for (std::chrono::milliseconds pause(250); !m_link; pause = std::min(2 * pause, kLongestPause)) {
            lock.unlock();
            const bool goesOn = connectAgain(stop);
            lock.lock();
            m_isOver = m_isOver || !goesOn;
            m_changed.notify_all();
            if (m_changed.wait_for(lock, stop, pause, [this] { return m_link || m_isOver; }); m_isOver)
                return;
        }
    }
}

bool Session::connectAgain(const std::stop_token& stop)
{
    try {
        auto link = std::make_shared<Link>(m_route, stop);
        const std::scoped_lock lock(m_mutex);
        if (m_opening)
            link->tell(*m_opening);
        m_link = std::move(link);
        m_trouble.clear();
        return true;
    } catch (const PassingFailure& failure) {
        const std::scoped_lock lock(m_mutex);
        m_trouble =
            Text::tr("The connection was lost, and is tried again and again. %1").arg(failureText(failure));
        ++m_failedAttempts;
        return true;
    } catch (const std::exception& failure) {
        const std::scoped_lock lock(m_mutex);
        if (!m_isOver)
            m_trouble = Text::tr("The connection was lost. %1").arg(failureText(failure));
        return false;
    }
}

void Session::startAgainWith(Question opening)
{
    const std::scoped_lock lock(m_mutex);
    m_opening = std::move(opening);
}

Error Session::malformed() const
{
    return Error(Text::tr("%1 sent data that is not valid.").arg(toQString(host())));
}

QString Session::trouble() const
{
    const std::scoped_lock lock(m_mutex);
    return m_trouble;
}

void Session::setPatient(bool isPatient)
{
    const std::scoped_lock lock(m_mutex);
    m_isPatient = isPatient;
    m_changed.notify_all();
}

void Session::close()
{
    {
        const std::scoped_lock lock(m_mutex);
        m_isOver = true;
        if (m_link)
            m_link->hangUp();
        m_changed.notify_all();
    }
    m_keeper.request_stop();
}

} // namespace stepscope::remote

#include "views/frame/connection_watcher.h"

#include <algorithm>

namespace stepscope {
namespace {

FarSide* sideOf(const RunPtr& run)
{
    return run ? Far(*run).side : nullptr;
}

} // namespace

ConnectionWatcher::ConnectionWatcher(Workbench& bench, std::function<void(const QString&)> tell)
    : m_bench(bench), m_tell(std::move(tell))
{
    m_timer.setInterval(250);
    m_timer.callOnTimeout([this] { look(); });
    QObject::connect(&bench, &Workbench::changed, &m_timer, [this](Changes changes) {
        if (changes.testAnyFlags(Change::Run | Change::Baseline))
            follow();
    });
}

ConnectionWatcher::~ConnectionWatcher()
{
    for (const auto& known : m_known) {
        if (const auto side = known.lock())
            side->close();
    }
}

void ConnectionWatcher::follow()
{
    const std::array shown{sideOf(m_bench.run()), sideOf(m_bench.baseline())};
    std::erase_if(m_known, [&](const auto& known) {
        return known.expired() || std::ranges::contains(shown, known.lock().get());
    });
    for (FarSide* side : shown) {
        if (side)
            m_known.push_back(side->weak_from_this());
    }
    for (const auto& known : m_known) {
        if (const auto side = known.lock())
            side->setPatient(std::ranges::contains(shown, side.get()));
    }
    if (shown[0] || shown[1])
        m_timer.start();
    else
        m_timer.stop();
    look();
}

void ConnectionWatcher::look()
{
    QString trouble;
    for (const FarSide* side : {sideOf(m_bench.run()), sideOf(m_bench.baseline())})
        trouble = side && trouble.isEmpty() ? side->trouble() : trouble;
    if (std::exchange(m_told, trouble) != trouble)
        m_tell(trouble);
}

} // namespace stepscope

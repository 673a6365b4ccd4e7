#include "model/store/run_memo.h"

#include "model/core/error.h"

#include <QScopeGuard>

namespace stepscope {

const void* RunMemo::find(std::type_index type, const std::stop_token& stop,
                          const std::function<std::shared_ptr<const void>()>& make) const
{
    std::unique_lock lock(m_mutex);
    if (!m_changed.wait(lock, stop, [&] { return !m_results.contains(type) || m_results.at(type); }))
        throw Cancelled();
    if (const auto [known, isNew] = m_results.try_emplace(type); !isNew)
        return known->second.get();
    lock.unlock();
    std::shared_ptr<const void> made;
    const auto publish = qScopeGuard([&] {
        lock.lock();
        if (made)
            m_results[type] = made;
        else
            m_results.erase(type);
        m_changed.notify_all();
    });
    made = make();
    return made.get();
}

} // namespace stepscope

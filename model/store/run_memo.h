#pragma once

#include <condition_variable>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <stop_token>
#include <typeindex>

namespace stepscope {

/// Results that take a whole run, each made once. A copy is empty, as a copied run is about to be changed.
class RunMemo {
public:
    RunMemo() = default;
    RunMemo(const RunMemo& /*other*/) {}
    RunMemo& operator=(const RunMemo&) = delete;

    /// The one T, which lives as long as the memo. While another thread makes it, this waits, until `stop`.
    /// If that thread is cancelled, this one takes over.
    template <typename T>
    const T& get(const std::stop_token& stop, const std::function<std::shared_ptr<const T>()>& make) const
    {
        return *static_cast<const T*>(find(typeid(T), stop, make));
    }

private:
    const void* find(std::type_index type, const std::stop_token& stop,
                     const std::function<std::shared_ptr<const void>()>& make) const;

    mutable std::mutex m_mutex;
    mutable std::condition_variable_any m_changed;
    mutable std::map<std::type_index, std::shared_ptr<const void>>
        m_results; ///< Null while it is being made.
};

} // namespace stepscope

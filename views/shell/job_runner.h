#pragma once

#include <QObject>

#include <functional>
#include <memory>
#include <stop_token>
#include <utility>

namespace stepscope {

/// Runs one consumer's work off the GUI thread. The newest request wins: it stops the running one and
/// replaces the waiting one, whose results are never delivered. Destroying the runner does likewise, and
/// does not wait. Make it a member: `JobRunner m_jobs{this};`.
class JobRunner : public QObject {
    Q_OBJECT

public:
    enum class Pool {
        Viewport, ///< Short work that a frame waits for.
        Reports,
        Long, ///< Imports, exports and users' queries.
    };
    using Failed = std::function<void(const QString& message)>;

    explicit JobRunner(QObject* owner, Pool pool = Pool::Reports);
    ~JobRunner() override;

    /// `work(stop)` runs on another thread: it captures values, never a widget or `this`. `done(result)` or
    /// `failed(message)` follows on the GUI thread. Without `failed`, the window shows the message.
    template <typename Work, typename Done>
    void run(Work work, Done done, Failed failed = {})
    {
        using Result = std::invoke_result_t<Work&, const std::stop_token&>;
        submit(
            [work = std::move(work)](const std::stop_token& stop) mutable -> std::shared_ptr<void> {
                return std::make_shared<Result>(work(stop));
            },
            [done = std::move(done)](void* result) mutable {
                done(std::move(*static_cast<Result*>(result)));
            },
            std::move(failed));
    }

    void cancel();
    /// Whether a result is still to be delivered.
    bool isBusy() const;

    /// Of `root` and all below it.
    static bool anyBusy(const QObject& root);
    /// Waits for the work of destroyed and cancelled runners to unwind, before the program ends.
    static void waitForAll();

private:
    struct State;
    void submit(std::function<std::shared_ptr<void>(const std::stop_token&)> work,
                std::function<void(void*)> done, Failed failed);

    std::shared_ptr<State> m_state;
};

} // namespace stepscope

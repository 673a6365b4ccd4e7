#pragma once

#include "model/remote/link.h"

namespace stepscope::remote {

/// One run on another host, over as many connections as it takes.
class Session final : public FarSide {
public:
    /// Throws as startFarProgram() does.
    Session(Route route, const std::stop_token& stop);
    ~Session() override { close(); }
    Q_DISABLE_COPY_MOVE(Session)

    const std::string& host() const { return m_route.host; }

    std::string ask(const Question& question, const std::stop_token& stop) override
    {
        return ask(question, stop, {}, {});
    }
    /// `onAskingAgain` is called before the question goes over a new connection, and may throw.
    std::string ask(const Question& question, const std::stop_token& stop, const TextSink& takeNews,
                    const std::function<void()>& onAskingAgain);
    /// Each new connection starts with this, so that the far program has the run open again.
    void startAgainWith(Question opening);

    Error malformed() const override;
    QString trouble() const override;
    void setPatient(bool isPatient) override;
    void close() override;

private:
    std::shared_ptr<Link> linkOtherThan(const std::shared_ptr<Link>& dropped, const std::stop_token& stop);
    void keepConnected(const std::stop_token& stop);
    /// False if it is no use to try again.
    bool connectAgain(const std::stop_token& stop);

    Route m_route;
    mutable std::mutex m_mutex;
    std::condition_variable_any m_changed;
    std::shared_ptr<Link> m_link; ///< Null while there is trouble.
    std::optional<Question> m_opening;
    QString m_trouble;
    int m_failedAttempts = 0;
    bool m_isPatient = false;
    bool m_isOver = false;
    std::jthread m_keeper{[this](const std::stop_token& stop) { keepConnected(stop); }};
};

} // namespace stepscope::remote

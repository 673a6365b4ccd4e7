#pragma once

#include "model/core/text.h"

#include <QProcess>

namespace stepscope::test {

/// A private OpenSSH server on loopback, behind a slow link. While it lives, every `ssh` in PATH leads to it.
class SshServer {
public:
    explicit SshServer(Path folder, int roundTripMs = 4, int megabits = 400);
    ~SshServer();
    Q_DISABLE_COPY_MOVE(SshServer)

    /// Puts a shell script in the place of the far stepscope-cli. Without one, there is none.
    void replaceProgram(const std::string& script = {}) const;
    /// Kills the latest connection, and refuses new ones until mend().
    void cut() const;
    void mend() const;
    std::uint64_t bytesCarried() const;

private:
    Path m_folder;
    QByteArray m_pathBefore = qgetenv("PATH");
    QProcess m_server;
};

} // namespace stepscope::test

#include "tests/support/ssh_server.h"

#include <csignal>
#include <fstream>
#include <iterator>
#include <numeric>

namespace stepscope::test {

SshServer::SshServer(Path folder, int roundTripMs, int megabits) : m_folder(std::move(folder))
{
    m_server.setProcessChannelMode(QProcess::ForwardedErrorChannel);
    m_server.start(QStringLiteral("/usr/bin/python3"),
                   {QStringLiteral(SSH_SCRIPTS "/private_server.py"), pathText(m_folder),
                    QStringLiteral(PROGRAM_FOLDER "/stepscope-cli"), QString::number(roundTripMs),
                    QString::number(megabits)});
    if (!m_server.waitForReadyRead())
        qFatal("The private ssh server did not start.");
    qputenv("PATH", (m_folder / "bin:").c_str() + m_pathBefore);
}

SshServer::~SshServer()
{
    qputenv("PATH", m_pathBefore);
    m_server.closeWriteChannel();
    m_server.waitForFinished();
}

void SshServer::replaceProgram(const std::string& script) const
{
    const Path program = m_folder / "far/stepscope-cli";
    std::filesystem::remove(program);
    if (script.empty())
        return;
    std::ofstream(program) << "#!/bin/sh\n" << script << '\n';
    std::filesystem::permissions(program, std::filesystem::perms::owner_all);
}

void SshServer::cut() const
{
    std::ofstream(m_folder / "down").flush();
    if (int process = 0; std::ifstream(m_folder / "link.pid") >> process)
        ::kill(process, SIGKILL);
}

void SshServer::mend() const
{
    std::filesystem::remove(m_folder / "down");
}

std::uint64_t SshServer::bytesCarried() const
{
    std::ifstream sizes(m_folder / "bytes");
    return std::accumulate(std::istream_iterator<std::uint64_t>(sizes), {}, std::uint64_t(0));
}

} // namespace stepscope::test

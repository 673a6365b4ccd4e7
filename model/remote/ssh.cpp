#include "model/remote/ssh.h"

#include "model/remote/protocol.h"

#include <QRegularExpression>

#include <format>

namespace stepscope::remote {
namespace {

constexpr std::size_t kMostChatter = 1 << 20; // From the login scripts, before the greeting.

/// The script is ours alone: no host and no path is ever part of it. It has no quote of that kind, no
/// backslash, exclamation mark or line end, so every login shell hands it to sh as it is.
std::unique_ptr<platform::ChildProcess> runThere(const Route& route, const std::string& script)
{
    std::string host = route.host;
    std::erase_if(host, [](char c) { return c == '[' || c == ']'; });
    std::vector<std::string> variables;
    if (!route.askingProgram.empty() && qEnvironmentVariableIsEmpty("SSH_ASKPASS"))
        variables = {"SSH_ASKPASS=" + route.askingProgram.native(), "SSH_ASKPASS_REQUIRE=force",
                     kAskingVariable + std::string("=1")};
    const std::string command = std::format(
        R"sh(sh -c 'd="${{XDG_CACHE_HOME:-$HOME/.cache}}/stepscope/programs/{}-$(uname -m)"; {}')sh",
        buildName(), script);
    return std::make_unique<platform::ChildProcess>(
        std::vector<std::string>{"ssh", "-T", "-x", "-o", "ClearAllForwardings=yes", "-o",
                                 "RemoteCommand=none", "--", host, command},
        variables);
}

QString lastWordsOf(const platform::ChildProcess& process)
{
    return toQString(process.errors()).simplified();
}

void copyBuild(const Route& route, const Path& archive, const std::stop_token& stop)
{
    const auto process = runThere(
        route, R"sh(umask 077; t="$d.$$"; mkdir -p "$t" && tar -xzf - -C "$t" --strip-components=1 && )sh"
               R"sh("$t/bin/stepscope-cli" --version && rm -rf "$d" && mv "$t" "$d" && )sh"
               R"sh(echo stepscope copied; rm -rf "$t")sh");
    const std::stop_callback hangUp(stop, [&] { process->hangUp(); });
    readInPieces(archive, [&](std::string_view piece) { process->write(piece); });
    process->endInput();
    std::string output;
    while (output.size() < kMostChatter && process->read(output))
        continue;
    throwIfStopped(stop);
    if (!output.contains("stepscope copied"))
        throw Error(Text::tr("The program could not be copied to %1: %2")
                        .arg(toQString(route.host), lastWordsOf(*process)));
}

[[noreturn]] void failMissing(const Route& route, const QString& system, const QString& machine,
                              const QString& version)
{
    const QString host = toQString(route.host);
    const QString problem = version.isEmpty()
                                ? Text::tr("%1 has no stepscope-cli in its PATH.").arg(host)
                                : Text::tr("%1 has %2, which is another build than this one, %3.")
                                      .arg(host, version, toQString(buildName()));
    const std::string name =
        std::format("stepscope-cli-{}-linux-{}.tar.gz", STEPSCOPE_VERSION, machine.toStdString());
    for (const Path& folder : route.buildFolders) {
        if (system != u"Linux" || !platform::isReadable(folder / name))
            continue;
        ProgramMissing missing(problem);
        missing.copy = [route, archive = folder / name](const std::stop_token& stop) {
            copyBuild(route, archive, stop);
        };
        throw ProgramMissing(missing);
    }
    throw ProgramMissing(
        problem + u' ' +
        Text::tr(
            "There is no build here to copy for %1 on %2. Install one there, or set STEPSCOPE_BUILDS to a folder that holds %3.")
            .arg(system, machine, toQString(name)));
}

} // namespace

std::unique_ptr<platform::ChildProcess> startFarProgram(const Route& route, std::string& unread,
                                                        const std::stop_token& stop)
{
    const std::string script =
        R"sh(p="$d/bin/stepscope-cli"; test -x "$p" || p=stepscope-cli; echo; )sh"
        R"sh(echo "stepscope host $(uname -s) $(uname -m) $("$p" --version </dev/null 2>/dev/null)"; )sh"
        R"sh(exec "$p" serve --language )sh";
    auto process = runThere(route, script + (route.language == "zh_CN" ? "zh_CN" : "en"));
    const std::stop_callback hangUp(stop, [&child = *process] { child.hangUp(); });
    static const QRegularExpression kServes(QStringLiteral(R"(\nstepscope serves ([\w.-]+)\n)"));
    std::string output;
    QString served;
    while (served.isEmpty() && output.size() < kMostChatter && process->read(output))
        served = kServes.match(toQString(output)).captured(1);
    throwIfStopped(stop);
    if (const std::size_t at = output.find(greeting()); at != std::string::npos) {
        unread = output.substr(at + greeting().size());
        return process;
    }
    static const QRegularExpression kHost(QStringLiteral(R"(\nstepscope host (\w+) (\w+) ([\w. -]{0,60}))"));
    if (const QRegularExpressionMatch host = kHost.match(toQString(output)); host.hasMatch())
        failMissing(route, host.captured(1), host.captured(2),
                    served.isEmpty() ? host.captured(3) : "stepscope-cli " + served);
    const QString reason = lastWordsOf(*process);
    const QString message = Text::tr("Cannot connect to %1: %2").arg(toQString(route.host), reason);
    if (reason.contains(QRegularExpression(QStringLiteral("denied|verification failed|authentication"),
                                           QRegularExpression::CaseInsensitiveOption)))
        throw LoginRefused(message);
    throw PassingFailure(message);
}

} // namespace stepscope::remote

#include "app/cli/commands.h"

#include "model/core/decimal.h"
#include "model/remote/address.h"
#include "model/store/index_folder.h"

#include <QCoreApplication>

#include <array>

namespace stepscope::cli {
namespace {

std::optional<Shard> shardOf(std::string_view index, std::string_view count)
{
    const auto own = parseInteger(index);
    const auto all = parseInteger(count);
    return own >= 0 && own < all && std::in_range<int>(*all) ? std::optional(Shard{int(*own), int(*all)})
                                                             : std::nullopt;
}

/// The shell of `srun --pty` is one task of several, and no other task runs what is typed there.
bool isTypedInTasksShell(const char* rankVariable)
{
    const bool isTaskItself = qgetenv("SLURM_TASK_PID").toLongLong() == QCoreApplication::applicationPid();
    // srun sets PMI's variables too. Open MPI's come from an mpirun that was typed in that shell.
    const bool isFromSrun = !std::string_view(rankVariable).starts_with("OMPI");
    return !isTaskItself &&
           (platform::isTerminal(stdin) || (isFromSrun && qEnvironmentVariableIsSet("SLURM_PTY_PORT")));
}

Shard chooseShard(const Request& request)
{
    if (!request.shard.empty()) {
        const std::size_t slash = request.shard.find('/');
        if (const auto shard = shardOf(request.shard.substr(0, slash), request.shard.substr(slash + 1)))
            return *shard;
        throw UsageError(QCoreApplication::translate("Cli", "--shard takes I/N, with I from 0 to N - 1."));
    }
    struct Launcher {
        const char* name;
        const char* index;
        const char* count;
    };
    // MPI comes first, as it may run inside a Slurm job. A batch script itself has no step, and so does it
    // all.
    constexpr std::array launchers{Launcher{"Open MPI", "OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
                                   Launcher{"MPI", "PMI_RANK", "PMI_SIZE"},
                                   Launcher{"Slurm", "SLURM_PROCID", "SLURM_STEP_NUM_TASKS"}};
    for (const Launcher& launcher : launchers) {
        if (isTypedInTasksShell(launcher.index))
            continue;
        if (const auto shard =
                shardOf(qgetenv(launcher.index).toStdString(), qgetenv(launcher.count).toStdString())) {
            warn(QCoreApplication::translate("Cli", "Taking shard %1/%2 from %3.")
                     .arg(shard->index)
                     .arg(shard->count)
                     .arg(QLatin1String(launcher.name)));
            return *shard;
        }
    }
    return {};
}

} // namespace

ExitCode runIndex(const Request& request)
{
    const auto host = hostOf({request.paths.begin(), request.paths.end()});
    if (host && !request.shard.empty())
        throw UsageError(
            QCoreApplication::translate("Cli", "--shard is for a run on this host. Run the shards there."));
    const Opened opened = open(request, host ? Shard() : chooseShard(request));
    const int ranks = int(opened.scope.ranksOf(*opened.run).size());
    const QString text = host ? QCoreApplication::translate("Cli", "Indexed %Ln ranks on %1.", nullptr, ranks)
                                    .arg(toQString(*host))
                              : QCoreApplication::translate("Cli", "Indexed %Ln ranks in %1.", nullptr, ranks)
                                    .arg(pathText(IndexFolder(request.indexFolder).path()));
    print(text.toStdString() + '\n');
    return opened.exitCode();
}

} // namespace stepscope::cli

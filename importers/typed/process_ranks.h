#pragma once

#include "importers/support/format.h"
#include "model/store/rank_writer.h"

#include <map>
#include <set>

namespace stepscope {

/// A process that is a rank, as a rule because it has device work.
struct WorkingProcess {
    std::optional<int> rank;
    std::map<std::int64_t, Nanos> busy; ///< By device.
};
using WorkingProcesses = std::map<std::int64_t, WorkingProcess>;

/// Any times may be given, also those of a damaged file.
void addBusyTime(Nanos& busy, std::optional<Nanos> start, std::optional<Nanos> end);

/// Which events of a file are one rank's.
struct ProcessPart {
    std::optional<std::int64_t> process; ///< Nothing: all.
    std::optional<std::int64_t> device;  ///< Likewise.
    /// Of the file's first rank, which also gets the host events of every process that is not among these.
    std::optional<std::set<std::int64_t>> allRanks;

    bool takesWork(std::int64_t from, std::int64_t on) const
    {
        return process.value_or(from) == from && device.value_or(on) == on;
    }
    bool isOwn(std::int64_t from) const { return process.value_or(from) == from; }
    bool takesHost(std::int64_t from) const { return isOwn(from) || (allRanks && !allRanks->contains(from)); }
    bool isFirst() const { return !process || allRanks; }
};

/// The part of the file that the source stands for. `list` is called only if the source has no part yet. If
/// it finds several ranks, the summary offers them and there is nothing to read. Listing reads whole tables,
/// so that otherwise empty index is what remembers the answer.
std::optional<ProcessPart> partToRead(const Source& source, RankWriter& writer,
                                      const std::function<WorkingProcesses()>& list);

/// Where a launcher states a process's rank, in order of precedence. Nothing else of an environment is read.
inline constexpr std::array kRankVariables{"RANK", "OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK",
                                           "SLURM_PROCID"};
std::optional<int> rankInEnvironment(const std::function<std::string(const char* name)>& valueOf);

} // namespace stepscope

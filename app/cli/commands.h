#pragma once

#include "app/common/opener.h"
#include "model/table/report.h"
#include "model/table/table_writers.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace stepscope::cli {

enum ExitCode : int { Success = 0, UnusableInput = 1, WrongUsage = 2, TooSlow = 3 };

/// The command line as given.
struct Request {
    std::vector<std::string> paths;
    bool demo = false;
    std::string indexFolder;
    bool rebuilds = false;
    bool copiesProgram = false; ///< To a host that lacks it, without asking.
    std::string stepMarker;
    std::vector<int> ranks;
    bool needsAllRanks = true; ///< Otherwise only `ranks` are imported.
    std::optional<StepNumber> step;
    std::vector<std::string> conditions; ///< KEY=VALUE.
    std::string sortKey;
    bool descending = false;
    std::optional<std::size_t> limit;
    std::optional<TableFormat> format;
    std::string output;
    std::map<std::string, std::string, std::less<>> options; ///< The command's own.
    std::string shard;
    std::vector<std::string> baseline;
    std::optional<double> failAbove;
    std::string query;
    std::optional<double> fromMs; ///< Counted from the timeline's origin.
    std::optional<double> toMs;

    bool writesFile() const { return !output.empty() && output != "-"; }
    TableFormat tableFormat() const;
    /// Sentences may then go with the rows.
    bool isForReading() const { return tableFormat() == TableFormat::Aligned && !writesFile(); }
};

/// The run that a request names, and the scope within it.
struct Opened {
    RunPtr run;
    Scope scope;

    /// A command prints what it has for the other ranks, and then ends with this.
    ExitCode exitCode() const;
};

/// Imports with progress, and reports failed ranks and notes on standard error.
Opened open(const Request& request, Shard shard = {});

/// Applies --where, --sort and --limit, and writes to --output or standard output in --format.
void printTable(const Table& table, const Request& request);

void print(std::string_view text);
/// A line on standard error. Control characters other than line ends are made visible.
void warn(const QString& message);

// Each is in the file of its name.
ExitCode runSummary(const Request& request);
ExitCode runIndex(const Request& request);
ExitCode runCompare(const Request& request);
ExitCode runSql(const Request& request);
ExitCode runPack(const Request& request);
ExitCode runServe(const std::string& language);
ExitCode exportCsv(const Request& request);
ExitCode exportTrace(const Request& request);
ExitCode exportHtml(const Request& request);

} // namespace stepscope::cli

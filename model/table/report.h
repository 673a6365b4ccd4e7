#pragma once

#include "model/store/run.h"
#include "model/table/table.h"

#include <functional>
#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace stepscope {

/// The part of a run that a report is about.
struct Scope {
    std::vector<int> ranks;                                  ///< Empty: all.
    std::optional<StepNumber> step;                          ///< Nothing: all.
    std::map<std::string, std::string, std::less<>> options; ///< Values of the report's own options.
    RunPtr baseline;                                         ///< The run to compare with, if any.

    bool hasStep(StepNumber number) const { return !step || *step == number; }
    std::string_view option(std::string_view key, std::string_view otherwise = {}) const;
    /// The ranks in scope that have loaded.
    std::vector<const RankEntry*> ranksOf(const Run& run) const;
    bool operator==(const Scope&) const = default;
};

/// A setting of one report. The command line offers it as --KEY VALUE.
struct ReportOption {
    const char* key;
    const char* help;
    std::vector<std::string> choices; ///< Empty: any text.
    bool repeats = false;             ///< Its values are joined by line ends.
};

/// What a report does with Scope::baseline.
enum class BaselineUse : std::uint8_t { None, Optional, Needed };

/// Declared once; the window, CSV export, the command line and SQL all read the declaration.
struct Report {
    std::string name;
    const char* description;     ///< One sentence, marked with QT_TRANSLATE_NOOP("Reports", ...).
    std::vector<Column> columns; ///< Its table has these, and after them perhaps some that the profile adds.
    /// May take long. The table stays valid without the run.
    std::function<TablePtr(const RunPtr&, const Scope&, const std::stop_token&)> rows;
    std::vector<ReportOption> options;
    bool isPerRank = false; ///< A rank's rows need no other rank.
    BaselineUse baseline = BaselineUse::None;
    /// A translated sentence to read with the rows, which may be empty.
    std::function<QString(const RunPtr&, const Scope&)> remark;
    bool isAsLargeAsTrace = false; ///< It is made only when asked for by name.
};

} // namespace stepscope

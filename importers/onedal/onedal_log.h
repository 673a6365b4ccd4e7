#pragma once

#include "model/core/string_pool.h"
#include "model/core/time.h"

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace stepscope::onedal {

/// A row of an analyzer's tree, or one call as the logger and the tracer tell of it.
struct Task {
    std::uint32_t name = 0; ///< Into Log::texts, like the three below. 0 is the empty text.
    std::uint32_t depth = 0;
    Nanos time = kNoTime;
    std::uint64_t count = 1;
    bool parallel = false;
    std::uint32_t source = 0;
    std::uint32_t signature = 0;
    std::uint32_t arguments = 0;
};

/// What one process printed, from its banner on.
struct ProcessLog {
    std::map<std::string, std::string> banner;
    std::vector<Task> started; ///< In order. Those that ended have their time.
    std::vector<Task> ended;   ///< Without a start: what level 2 prints.
    std::map<std::uint32_t, std::optional<std::uint64_t>>
        threaded; ///< Calls by name; only level 5 prints all.
    std::vector<std::vector<Task>> trees;
    bool hasTimes = false;
    bool treeIsOpen = false;
};

struct SkippedLines {
    std::uint64_t count = 0;
    std::optional<std::uint64_t> firstOffset;
};

struct Log {
    StringPool texts;
    std::vector<ProcessLog> processes;
    SkippedLines foreign;
    std::uint64_t cutTrees = 0;
};

/// Whether only oneDAL would print this line.
bool isOwnLine(std::string_view line);

class LogParser {
public:
    LogParser();
    /// `line` is trimmed.
    void addLine(std::string_view line, std::uint64_t offset);
    Log finish();

private:
    bool readBanner(std::string_view line);
    bool readTree(std::string_view line);
    bool readThreaded(std::string_view line);
    bool readStart(std::string_view line);
    bool readEnd(std::string_view line, std::uint64_t offset);
    void endProcess();

    Log m_log;
    ProcessLog m_process;
    Task m_next; ///< What the lines before a start have told.
    std::map<std::uint32_t, std::vector<std::size_t>> m_openByName;
    std::uint32_t m_depth = 0;
    std::optional<std::uint64_t> m_firstEndedOffset;
};

} // namespace stepscope::onedal

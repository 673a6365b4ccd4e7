#include "importers/onedal/onedal_log.h"

#include "model/core/decimal.h"
#include "model/core/text.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

namespace stepscope::onedal {
namespace {

constexpr std::string_view kTaskStart = "Profiler task_name: ";
constexpr std::string_view kTreeStart = "Algorithm tree analyzer";

bool skipPrefix(std::string_view& text, std::string_view prefix)
{
    const bool found = text.starts_with(prefix);
    text.remove_prefix(found ? prefix.size() : 0);
    return found;
}

std::string_view takeWord(std::string_view& text)
{
    const std::string_view word = text.substr(0, text.find_first_of(" \t"));
    text = trimmed(text.substr(word.size()));
    return word;
}

/// Whole nanoseconds, or two decimals of a larger unit.
std::optional<Nanos> parseTime(std::string_view text)
{
    constexpr std::array<std::pair<std::string_view, int>, 4> units{
        {{"ns", 0}, {"us", 3}, {"ms", 6}, {"s", 9}}};
    for (const auto& [suffix, decimals] : units) {
        if (!text.ends_with(suffix))
            continue;
        text.remove_suffix(suffix.size());
        const std::size_t point = text.find_first_not_of("0123456789");
        const bool wellFormed =
            decimals == 0 ? point == std::string_view::npos : point > 0 && point + 3 == text.size();
        return wellFormed ? parseScaled(text, decimals) : std::nullopt;
    }
    return std::nullopt;
}

bool isTaskName(std::string_view text)
{
    const auto isPart = [](unsigned char c) {
        return std::isalnum(c) != 0 || c == '_' || c == '.' || c == ':';
    };
    return !text.empty() && !text.ends_with(':') && std::ranges::all_of(text, isPart);
}

struct TreeRow {
    std::string_view name;
    Task task;
};

std::optional<TreeRow> parseTreeRow(std::string_view line)
{
    const std::size_t branch = line.find("|-- ");
    if (branch == std::string_view::npos)
        return std::nullopt;
    std::size_t indent = branch;
    while (indent >= 3 && line.substr(indent - 3, 3) == "|  ")
        indent -= 3;
    line.remove_prefix(branch + 4);
    const std::string_view name = takeWord(line);
    if (takeWord(line) != "time:")
        return std::nullopt;
    const auto time = parseTime(takeWord(line));
    takeWord(line); // The percentage follows from the times.
    const auto count = parseInteger(takeWord(line));
    const bool parallel = line.starts_with("times in a parallel region");
    if (!time || !count || *count < 0 || !(parallel || line.starts_with("times in a sequential region")))
        return std::nullopt;
    return TreeRow{name, {0, std::uint32_t((branch - indent) / 3), *time, std::uint64_t(*count), parallel}};
}

void skip(SkippedLines& skipped, std::uint64_t count, std::optional<std::uint64_t> offset)
{
    skipped.count += count;
    if (offset && (!skipped.firstOffset || offset < skipped.firstOffset))
        skipped.firstOffset = offset;
}

} // namespace

bool isOwnLine(std::string_view line)
{
    if (skipPrefix(line, "Name:"))
        return trimmed(line) == "oneAPI Data Analytics Library";
    if (skipPrefix(line, kTaskStart))
        return isTaskName(takeWord(line));
    return line.starts_with("THREADING Profiler task started ") ||
           (line.starts_with("THREADING ") && line.contains(" finished on the main rank(")) ||
           (line.starts_with('|') && parseTreeRow(line));
}

LogParser::LogParser()
{
    m_log.texts.intern({});
}

void LogParser::addLine(std::string_view line, std::uint64_t offset)
{
    if (!readTree(line) && !readThreaded(line) && !readStart(line) && !readBanner(line) &&
        !readEnd(line, offset))
        skip(m_log.foreign, 1, offset);
}

bool LogParser::readBanner(std::string_view line)
{
    const std::size_t colon = line.find(':');
    const std::string key(line.substr(0, colon));
    if (colon == std::string_view::npos ||
        !isOneOf(key, {"Major version", "Minor version", "Update version", "Product status", "Build",
                       "Build revision", "Name", "Processor optimization"}))
        return false;
    if (key == "Major version")
        endProcess();
    return m_process.banner.try_emplace(key, trimmed(line.substr(colon + 1))).second;
}

bool LogParser::readTree(std::string_view line)
{
    const auto beginTree = [this] {
        m_log.cutTrees += m_process.treeIsOpen ? 1 : 0;
        m_process.trees.emplace_back();
        m_process.treeIsOpen = true;
    };
    if (line.ends_with(kTreeStart)) {
        beginTree();
    } else if (line.contains("|--(end)") || line.contains("DAAL KERNEL_PROFILER: kernels total time")) {
        m_process.treeIsOpen = false;
    } else if (auto row = parseTreeRow(line)) {
        if (!m_process.treeIsOpen)
            beginTree();
        row->task.name = m_log.texts.intern(row->name);
        m_process.trees.back().push_back(row->task);
    } else {
        return false;
    }
    return true;
}

bool LogParser::readThreaded(std::string_view line)
{
    line.remove_prefix(std::min(line.size(), line.find("THREADING ")));
    if (!skipPrefix(line, "THREADING "))
        return false;
    if (skipPrefix(line, "Profiler task started ")) {
        const bool isFirstOnly = skipPrefix(line, "on the main rank: ");
        auto& calls = m_process.threaded[m_log.texts.intern(takeWord(line))];
        if (!isFirstOnly)
            calls = calls.value_or(0) + 1;
        return true;
    }
    const std::string_view name = takeWord(line);
    if (!line.starts_with("finished on the main rank"))
        return false;
    m_process.threaded.try_emplace(m_log.texts.intern(name)); // Its time is one sample and not a total.
    m_process.hasTimes = true;
    return true;
}

bool LogParser::readStart(std::string_view line)
{
    constexpr std::size_t kRuleLength = 77;
    if (line.size() == kRuleLength && line.find_first_not_of('-') == std::string_view::npos) {
        m_next = {};
    } else if (const std::size_t start = line.find(kTaskStart); start != std::string_view::npos) {
        line.remove_prefix(start + kTaskStart.size());
        std::string_view name = takeWord(line);
        name.remove_suffix(name.ends_with(',') ? 1 : 0); // A queue follows, in GPU builds.
        m_next.name = m_log.texts.intern(name);
        m_next.depth = m_depth++;
        if (skipPrefix(line, "Printed args:"))
            m_next.arguments = m_log.texts.intern(trimmed(line));
        m_openByName[m_next.name].push_back(m_process.started.size());
        m_process.started.push_back(std::exchange(m_next, {}));
    } else if (const std::size_t comma = line.rfind(", Line: ");
               comma != std::string_view::npos && line.starts_with("File: ")) {
        m_next.source = m_log.texts.intern(std::string(line.substr(6, comma - 6)) + ':' +
                                           std::string(line.substr(comma + 8)));
    } else if (m_next.source != 0 && m_next.signature == 0 && line.contains("::") && line.contains('(')) {
        m_next.signature = m_log.texts.intern(line);
    } else {
        return false;
    }
    return true;
}

bool LogParser::readEnd(std::string_view line, std::uint64_t offset)
{
    const std::string_view word = takeWord(line);
    const auto time = parseTime(line);
    if (!time)
        return false;
    const std::uint32_t name = m_log.texts.intern(word);
    if (const auto open = m_openByName.find(name); open != m_openByName.end() && !open->second.empty()) {
        m_process.started[open->second.back()].time = *time;
        m_process.hasTimes = true;
        open->second.pop_back();
        --m_depth;
        return true;
    }
    if (!isTaskName(word))
        return false;
    m_process.ended.push_back({.name = name, .time = *time});
    m_firstEndedOffset = m_firstEndedOffset.value_or(offset);
    return true;
}

void LogParser::endProcess()
{
    m_log.cutTrees += m_process.treeIsOpen ? 1 : 0;
    // Only level 2 prints an end without a start. At the others, such a line is the program's own.
    if (!m_process.started.empty() || !m_process.trees.empty()) {
        skip(m_log.foreign, m_process.ended.size(), m_firstEndedOffset);
        m_process.ended.clear();
    }
    std::erase_if(m_process.trees, [](const std::vector<Task>& tree) { return tree.empty(); });
    m_log.processes.push_back(std::exchange(m_process, {}));
    m_openByName.clear();
    m_depth = 0;
    m_firstEndedOffset.reset();
}

Log LogParser::finish()
{
    endProcess();
    // What comes before the first banner is not oneDAL's, unless the log was cut and has tasks there.
    if (const ProcessLog& first = m_log.processes.front();
        m_log.processes.size() > 1 && first.started.empty() && first.trees.empty() &&
        first.threaded.empty() && !first.banner.contains("Major version")) {
        skip(m_log.foreign, first.ended.size() + first.banner.size(), {});
        m_log.processes.erase(m_log.processes.begin());
    }
    return std::move(m_log);
}

} // namespace stepscope::onedal

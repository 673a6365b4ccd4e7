#include "tests/benchmarks/driver/results.h"

#include "tests/benchmarks/driver/targets.h"

#include <algorithm>
#include <iomanip>
#include <iostream>
#include <sstream>

namespace stepscope::bench {
namespace {

constexpr const char* missing = "–";

std::string fixed(double value, int decimals)
{
    std::ostringstream text;
    text << std::fixed << std::setprecision(decimals) << value;
    return text.str();
}

std::string megabytes(std::int64_t bytes)
{
    return fixed(double(bytes) / 1e6, 1);
}

void printRow(std::vector<std::string> cells)
{
    for (std::string& cell : cells) {
        std::ranges::replace(cell, '|', '/');
        std::cout << "| " << cell << " ";
    }
    std::cout << "|\n" << std::flush;
}

} // namespace

ResultTable::ResultTable()
{
    printRow(
        {"Input", "Size, MB", "Work", "Wall, s", "CPU, s", "Peak, MB", "Index, MB", "Wall / B", "Targets"});
    std::cout << "|---|--:|---|--:|--:|--:|--:|--:|---|\n";
}

void ResultTable::addBaseline(const Result& result)
{
    if (result.usage.failure.empty())
        m_baseline = result;
    add(result);
}

void ResultTable::add(const Result& result)
{
    const Usage& usage = result.usage;
    if (!usage.failure.empty()) {
        ++m_failed;
        printRow({result.input, megabytes(result.inputBytes), result.work, missing, missing, missing, missing,
                  missing, "**failed** (" + usage.failure + ")"});
        return;
    }
    printRow({result.input, megabytes(result.inputBytes), result.work, fixed(usage.wallSeconds, 3),
              fixed(usage.cpuSeconds, 3), megabytes(usage.peakBytes),
              result.indexBytes ? megabytes(*result.indexBytes) : missing,
              m_baseline ? fixed(usage.wallSeconds / m_baseline->usage.wallSeconds, 3) : missing,
              judge(checksFor(result, m_baseline, m_results))});
    m_results.push_back(result);
}

std::string ResultTable::judge(const std::vector<Check>& checks)
{
    std::string verdicts;
    for (const Check& check : checks) {
        ++(check.met() ? m_met : m_missed);
        verdicts += (verdicts.empty() ? "" : "; ") + fixed(check.limit, check.unit.starts_with('s') ? 3 : 1) +
                    " " + check.unit + (check.met() ? " met" : " **missed**");
    }
    return verdicts;
}

void ResultTable::finish()
{
    if (!m_readings.empty()) {
        std::cout << "\n";
        printRow({"Input", "Size, MB", "Measure", "Value", "Unit", "Target"});
        std::cout << "|---|--:|---|--:|---|---|\n";
    }
    for (const Reading& reading : m_readings) {
        printRow({reading.input, megabytes(reading.inputBytes), reading.name, fixed(reading.value, 2),
                  reading.unit, judge(checksFor(reading, m_baseline, {m_readings.data(), &reading}))});
    }
    std::cout << "\nTargets met: " << m_met << ". Missed: " << m_missed << ". Failed commands: " << m_failed
              << ".\n";
    if (!m_baseline)
        std::cout << "Without the baseline, targets for time were not judged.\n";
    else if (m_baseline->inputBytes < 900'000'000)
        std::cout << "The targets are set for inputs of 1,000 MB; at this size they are only a guide.\n";
}

} // namespace stepscope::bench

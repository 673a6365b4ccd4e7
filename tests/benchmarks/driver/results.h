#pragma once

#include "tests/benchmarks/driver/process.h"

#include <optional>

namespace stepscope::bench {

struct Result {
    std::string input;
    std::string work;
    std::int64_t inputBytes = 0; ///< Decompressed.
    Usage usage;
    std::optional<std::int64_t> indexBytes;
    bool isFullSize = true; ///< Smaller sizes have no targets.

    double secondsPerGigabyte() const { return usage.wallSeconds * 1e9 / double(inputBytes); }
};

/// A line from one of the in-process benchmarks.
struct Reading {
    std::string input;
    std::int64_t inputBytes = 0;
    bool isFullSize = true;
    std::string name;
    double value = 0;
    std::string unit;
    std::optional<double> limit;
};

/// The most that a figure may be.
struct Check {
    double value = 0;
    double limit = 0;
    std::string unit;

    bool met() const { return value <= limit; }
};

/// Prints results as Markdown tables on the standard output, each row as soon as it is known.
class ResultTable {
public:
    ResultTable();

    /// Comes first, if there is a baseline at all.
    void addBaseline(const Result& result);
    void add(const Result& result);
    void add(Reading reading) { m_readings.push_back(std::move(reading)); }
    /// Prints the readings and the tally.
    void finish();

    bool anyFailed() const { return m_failed > 0; }

private:
    std::string judge(const std::vector<Check>& checks);

    std::optional<Result> m_baseline;
    std::vector<Result> m_results;
    std::vector<Reading> m_readings;
    int m_met = 0;
    int m_missed = 0;
    int m_failed = 0;
};

} // namespace stepscope::bench

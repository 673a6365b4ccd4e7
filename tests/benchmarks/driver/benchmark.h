#pragma once

#include "tests/benchmarks/driver/results.h"

#include <map>

namespace stepscope::bench {

struct Options {
    std::vector<int> megabytes{1000};
    int repeats = 3;
    unsigned timeoutSeconds = 600;
    std::vector<std::string> only;                      ///< Names of inputs; empty for the usual ones.
    std::vector<std::string> work;                      ///< Names of work; empty for all.
    std::map<std::string, std::filesystem::path> given; ///< Inputs that are not generated, by name.
    std::filesystem::path baselineInput;
    std::filesystem::path folder;        ///< For inputs, indexes and exports.
    std::filesystem::path programFolder; ///< Where the in-process benchmarks are.
    std::string cli;
    std::string duckdb = "duckdb";
};

/// Times everything that `options` select and prints the tables. Returns false if a timed command failed;
/// throws std::runtime_error if nothing can be timed.
bool runBenchmark(const Options& options);

} // namespace stepscope::bench

#include "tests/benchmarks/driver/benchmark.h"
#include "tests/benchmarks/driver/inputs.h"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <iostream>

using namespace stepscope::bench;
namespace fs = std::filesystem;

namespace {

std::string describeInputs()
{
    std::string text = "Inputs:\n";
    for (const Recipe& recipe : recipes()) {
        std::string line = "  " + std::string(recipe.name);
        line.resize(18, ' ');
        text.append(line).append(recipe.description).append("\n");
    }
    return text;
}

std::map<std::string, fs::path> parseGiven(const std::vector<std::string>& arguments)
{
    std::map<std::string, fs::path> given;
    for (const std::string& argument : arguments) {
        const std::size_t equals = argument.find('=');
        if (equals == std::string::npos || !fs::exists(argument.substr(equals + 1)))
            throw CLI::ValidationError("--input", argument + " is not NAME=PATH with a path that exists");
        given[argument.substr(0, equals)] = fs::absolute(argument.substr(equals + 1));
    }
    return given;
}

} // namespace

int main(int argc, char** argv)
{
    const fs::path here = fs::read_symlink("/proc/self/exe").parent_path();
    Options options{
        .folder = here.parent_path() / "bench", .programFolder = here, .cli = here / "../bin/stepscope-cli"};

    CLI::App app("Times Stepscope on large inputs, beside DuckDB loading an Ascend trace (the baseline, B).\n"
                 "Prints Markdown. Exits with 1 if a command failed; a missed target is only reported.");
    app.footer(describeInputs());
    app.add_option(
           "--megabytes", options.megabytes,
           "Sizes of the generated inputs; with several, growth is checked, and targets at the largest")
        ->delimiter(',')
        ->check(CLI::Range(1, 100'000))
        ->capture_default_str();
    app.add_option("--only", options.only, "Time these inputs")->delimiter(',');
    app.add_option("--work", options.work,
                   "After the import, time only these: summary, a report, sort, filter, sql, compare, "
                   "export-csv, export-trace, export-html or a *_bench program; import for none")
        ->delimiter(',');
    app.add_option("--repeats", options.repeats, "Runs of each command; the median is shown")
        ->check(CLI::Range(1, 100))
        ->capture_default_str();
    app.add_option_function<std::vector<std::string>>(
           "--input", [&options](const auto& arguments) { options.given = parseGiven(arguments); },
           "Time this file or folder instead; under a name listed below, it has that input's targets")
        ->type_name("NAME=PATH");
    app.add_option("--baseline-input", options.baselineInput,
                   "The trace for B; by default the input 'ascend'")
        ->check(CLI::ExistingPath);
    app.add_option("--folder", options.folder, "Where inputs are kept for the next run")
        ->capture_default_str();
    app.add_option("--duckdb", options.duckdb, "DuckDB's command line")->capture_default_str();
    app.add_option("--cli", options.cli, "The stepscope-cli to time");
    app.add_option("--timeout", options.timeoutSeconds, "Seconds after which a command is stopped")
        ->capture_default_str();
    try {
        app.parse(argc, argv);
        std::ranges::sort(options.megabytes);
        return runBenchmark(options) ? 0 : 1;
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 2;
    } catch (const std::exception& error) {
        std::cerr << "stepscope-bench: " << error.what() << "\n";
        return 1;
    }
}

#include "tests/benchmarks/driver/benchmark.h"

#include "tests/benchmarks/driver/inputs.h"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <sstream>

namespace stepscope::bench {
namespace {

namespace fs = std::filesystem;

struct Work {
    std::string name;
    Command before; ///< The arguments before the profile's path.
    Command after;
};

bool contains(const std::vector<std::string>& names, std::string_view name)
{
    return std::ranges::find(names, name) != names.end();
}

const Recipe* findRecipe(std::string_view name)
{
    const auto recipe = std::ranges::find(recipes(), name, &Recipe::name);
    return recipe == recipes().end() ? nullptr : &*recipe;
}

/// The recipes in their order, then the other given inputs.
std::vector<std::string> selectInputs(const Options& options)
{
    for (const std::string& name : options.only) {
        if (!findRecipe(name) && !options.given.contains(name))
            throw std::runtime_error("There is no input named " + name + "; --help lists them.");
    }
    const auto selected = [&options](const std::string& name, bool isDefault) {
        if (!options.only.empty())
            return contains(options.only, name);
        return options.given.empty() ? isDefault : options.given.contains(name);
    };
    std::vector<std::string> names;
    for (const Recipe& recipe : recipes()) {
        if (selected(std::string(recipe.name), recipe.isDefault()))
            names.emplace_back(recipe.name);
    }
    for (const auto& [name, path] : options.given) {
        if (!findRecipe(name) && selected(name, true))
            names.push_back(name);
    }
    return names;
}

/// The help lists each command on a line of its own, indented by two spaces.
std::vector<std::string> reportsIn(const std::vector<std::string>& help)
{
    std::vector<std::string> reports;
    for (const std::string& line : help) {
        if (line.size() < 3 || !line.starts_with("  ") || line[2] < 'a' || line[2] > 'z')
            continue;
        const std::string name = line.substr(2, line.find(' ', 2) - 2);
        if (!contains({"summary", "compare", "sql", "index", "export", "stepscope-cli"}, name))
            reports.push_back(name);
    }
    return reports;
}

std::string sqlText(const std::string& text)
{
    std::ostringstream quoted;
    quoted << std::quoted(text, '\'', '\'');
    return quoted.str();
}

class Benchmark {
public:
    explicit Benchmark(const Options& options)
        : m_options(options), m_inputs(selectInputs(options)),
          m_scratch(options.folder / "stepscope-scratch"), m_index(m_scratch / "index"),
          m_export(m_scratch / "export"), m_runner(m_scratch, options.timeoutSeconds),
          m_reports(reportsIn(m_runner.outputLines({options.cli, "--help"})))
    {
        setenv("STEPSCOPE_INDEX_DIR", m_index.c_str(), 1);
        setenv("QT_QPA_PLATFORM", "offscreen", 1);
        for (const fs::path& file : filesOf(options.programFolder)) {
            if (file.filename().string().ends_with("_bench"))
                m_programs.push_back(file);
        }
        std::ranges::sort(m_programs);
        checkWorkNames();
    }

    bool run()
    {
        // All inputs are made first, so that nothing is timed while they are being written out.
        for (const std::string& name : m_inputs) {
            for (const int megabytes : sizesOf(name))
                pathOf(name, megabytes);
        }
        const std::optional<Result> baseline = timeBaseline();
        ResultTable table;
        if (baseline)
            table.addBaseline(*baseline);
        for (const std::string& name : m_inputs) {
            for (const int megabytes : sizesOf(name))
                timeInput(name, megabytes, table);
        }
        table.finish();
        fs::remove_all(m_scratch);
        return !table.anyFailed();
    }

private:
    std::span<const int> sizesOf(const std::string& input) const
    {
        const std::span all(m_options.megabytes);
        return m_options.given.contains(input) ? all.last(1) : all;
    }

    fs::path pathOf(const std::string& input, int megabytes) const
    {
        const auto given = m_options.given.find(input);
        return given != m_options.given.end() ? given->second
                                              : prepare(*findRecipe(input), m_options.folder, megabytes);
    }

    bool wanted(const std::string& work) const
    {
        return m_options.work.empty() || contains(m_options.work, work);
    }

    void checkWorkNames() const
    {
        std::vector<std::string> known{"import"};
        for (const Work& work : workOnIndex({}))
            known.push_back(work.name);
        for (const fs::path& program : m_programs)
            known.push_back(program.filename());
        for (const std::string& name : m_options.work) {
            if (!contains(known, name))
                throw std::runtime_error("There is no work named " + name + "; --help says what there is.");
        }
    }

    std::vector<Work> workOnIndex(const fs::path& path) const
    {
        std::vector<Work> all{{"summary", {"summary"}}};
        for (const std::string& report : m_reports)
            all.push_back({report, {report}, {"--format", "csv"}});
        all.push_back(
            {"sort", {"compute-detail"}, {"--sort", "duration_us", "--descending", "--limit", "100"}});
        all.push_back({"filter", {"compute-detail"}, {"--where", "type=Add", "--limit", "100"}});
        all.push_back({"sql", {"sql"}, {"SELECT count(*) FROM slices WHERE name = 'aten::add_'"}});
        all.push_back({"compare", {"compare"}, {"--baseline", path}});
        for (const std::string kind : {"csv", "trace", "html"})
            all.push_back({"export-" + kind, {"export", kind}, {"--output", m_export}});
        return all;
    }

    /// Reads every file, which also warms the file cache, and returns their size once decompressed.
    std::int64_t readThrough(const fs::path& path) const
    {
        std::int64_t bytes = 0;
        std::vector<char> buffer(1 << 16);
        for (const fs::path& file : filesOf(path)) {
            std::int64_t size = 0;
            for (std::ifstream stream(file, std::ios::binary); stream;)
                size += stream.read(buffer.data(), std::ssize(buffer)).gcount();
            if (file.extension() == ".gz")
                std::istringstream(m_runner.outputLines({"gzip", "-lq", "--", file}).at(0)) >> size >> size;
            bytes += size;
        }
        return bytes;
    }

    /// The run with the median wall time, or the first that failed. `leftover` is removed before each.
    Usage repeat(const Command& command, const fs::path& leftover) const
    {
        std::vector<Usage> runs;
        for (int run = 0; run < m_options.repeats; ++run) {
            fs::remove_all(leftover);
            if (!runs.emplace_back(m_runner.measure(command)).failure.empty())
                return runs.back();
        }
        std::ranges::sort(runs, {}, &Usage::wallSeconds);
        return runs[runs.size() / 2];
    }

    std::optional<Result> timeBaseline() const
    {
        if (!m_runner.measure({m_options.duckdb, "--version"}).failure.empty()) {
            std::cerr << "The baseline needs DuckDB 1.5.1, and " << m_options.duckdb
                      << " does not run. Get it with\n"
                      << "  micromamba create -p ~/duckdb -c conda-forge duckdb-cli=1.5.1\n"
                      << "and pass --duckdb ~/duckdb/bin/duckdb.\n";
            return std::nullopt;
        }
        const fs::path trace =
            largestFile(m_options.baselineInput.empty() ? pathOf("ascend", m_options.megabytes.back())
                                                        : m_options.baselineInput);
        const std::string query =
            "CREATE TABLE ev AS FROM read_json(" + sqlText(trace) +
            ", format='array', records=true, auto_detect=false, columns={ph:'VARCHAR', cat:'VARCHAR', "
            "name:'VARCHAR', pid:'VARCHAR', tid:'VARCHAR', ts:'DOUBLE', dur:'DOUBLE'});";
        return Result{"baseline", "B: DuckDB loads the Ascend trace", readThrough(trace),
                      repeat({m_options.duckdb, "-c", query}, m_export)};
    }

    void timeInput(const std::string& name, int megabytes, ResultTable& table) const
    {
        const fs::path path = pathOf(name, megabytes);
        const bool isFullSize = megabytes == m_options.megabytes.back();
        const std::int64_t bytes = readThrough(path);
        if (name == "snapshot" &&
            !m_options.given.contains(name)) // Python would run whatever a foreign file names.
            table.add(Result{
                name,
                "pickle.load",
                bytes,
                repeat({"python3", "-c",
                        "import os, pickle, sys; data = pickle.load(open(sys.argv[1], 'rb')); os._exit(0)",
                        largestFile(path)},
                       m_export),
                {},
                isFullSize});
        // All other work needs the index, so the import always runs.
        const Usage import = repeat({m_options.cli, "index", path}, m_index);
        table.add(
            Result{name, "import", bytes, import, fs::exists(m_index) ? sizeOnDisk(m_index) : 0, isFullSize});
        if (!import.failure.empty())
            return;
        const bool hasSlices =
            m_runner
                .outputLines({m_options.cli, "sql", path, "SELECT 1 FROM slices LIMIT 1", "--format", "csv"})
                .size() > 1;
        const auto applies = [&](const std::string& work) {
            return wanted(work) &&
                   (hasSlices || !contains({"export-trace", "timeline_bench", "operators_bench"}, work));
        };
        for (const Work& work : workOnIndex(path)) {
            if (!applies(work.name))
                continue;
            Command command{m_options.cli};
            for (const Command& part : {work.before, Command{path}, work.after})
                command.insert(command.end(), part.begin(), part.end());
            table.add(Result{name, work.name, bytes, repeat(command, m_export), {}, isFullSize});
        }
        for (const fs::path& program : m_programs) {
            try {
                if (applies(program.filename()))
                    addReadings({name, bytes, isFullSize}, m_runner.outputLines({program, path}), table);
            } catch (const std::runtime_error& error) {
                table.add(Result{name, program.filename(), bytes, {.failure = error.what()}});
            }
        }
    }

    static void addReadings(const Reading& blank, const std::vector<std::string>& lines, ResultTable& table)
    {
        for (const std::string& line : lines) {
            std::istringstream fields(line);
            Reading reading = blank;
            std::getline(fields, reading.name, '\t') >> reading.value;
            if (!std::getline(fields.ignore(), reading.unit, '\t'))
                throw std::runtime_error("not a name, a value and a unit: " + line);
            if (double limit = 0; fields >> limit)
                reading.limit = limit;
            table.add(reading);
        }
    }

    const Options& m_options;
    std::vector<std::string> m_inputs;
    fs::path m_scratch;
    fs::path m_index;
    fs::path m_export;
    Runner m_runner;
    std::vector<std::string> m_reports;
    std::vector<fs::path> m_programs;
};

} // namespace

bool runBenchmark(const Options& options)
{
    return Benchmark(options).run();
}

} // namespace stepscope::bench

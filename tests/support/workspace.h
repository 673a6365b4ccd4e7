#pragma once

#include "importers/open_run.h"
#include "model/table/report.h"

#include <QTemporaryDir>
#include <QTest>

#include <nlohmann/json.hpp>

#include <string>
#include <string_view>

namespace stepscope::test {

using Json = nlohmann::json;

/// A temporary folder for made-up profiles, with an index folder of its own.
class Workspace {
public:
    Workspace();

    Path path(std::string_view name = {}) const;
    /// Makes the folders too.
    Path write(std::string_view name, std::string_view bytes) const;
    /// A relative path is within the workspace.
    RunPtr open(const Path& path) const;
    RunPtr openTrace(std::string_view text);

    OpenOptions options;

private:
    QTemporaryDir m_folder;
    int m_traces = 0;
};

std::string readFile(const Path& file);

/// What `stepscope-cli REPORT --format json` prints.
Json rows(const RunPtr& run, std::string_view report, const Scope& scope = {});

/// A `_us` value of a report or of expected values, in nanoseconds.
Nanos nanosOf(const Json& microseconds);

/// Within the folder of real profiles, which need not exist.
Path samplePath(std::string_view name = {});
Json sampleJson(std::string_view name);

struct ProgramResult {
    int exitCode = 0;
    std::string output;
    std::string errors;
};

/// Runs stepscope-cli with the workspace's index folder.
ProgramResult runCli(const Workspace& workspace, const std::vector<std::string>& arguments);
/// Runs a bash script in the workspace, with both programs on its PATH and the workspace's index folder.
ProgramResult runScript(const Workspace& workspace, const std::string& script);

} // namespace stepscope::test

#define REQUIRE_SAMPLES()                                                                                    \
    if (!std::filesystem::exists(stepscope::test::samplePath()))                                             \
    QSKIP("The sample profiles are absent; STEPSCOPE_SAMPLES names their folder.")

/// Fails, with what it printed as errors, unless the script succeeds.
#define RUN_SCRIPT(workspace, script)                                                                        \
    do {                                                                                                     \
        const ProgramResult scriptResult = runScript(workspace, script);                                     \
        QVERIFY2(scriptResult.exitCode == 0, scriptResult.errors.c_str());                                   \
    } while (false)

/// Compares as JSON, and shows both sides on failure.
#define COMPARE_JSON(actual, ...)                                                                            \
    QCOMPARE(QString::fromStdString(stepscope::test::Json(actual).dump()),                                   \
             QString::fromStdString(stepscope::test::Json(__VA_ARGS__).dump()))

#pragma once

#include "tests/support/workspace.h"

// For data-driven tests over the files that a sample folder's expected.json lists.
namespace stepscope::test {

/// Adds a row for each file, or for those whose expected values pass the test.
void addSampleFiles(const std::vector<std::string>& folders,
                    bool (*isWanted)(const Json& expected) = nullptr);

/// The file of the current row, opened.
struct SampleFile {
    SampleFile();

    Workspace workspace;
    Json expected;
    RunPtr run;
};

} // namespace stepscope::test

#pragma once

#include "tests/benchmarks/driver/generators.h"

#include <span>
#include <string_view>
#include <vector>

namespace stepscope::bench {

/// How to make one of the benchmark's own inputs.
struct Recipe {
    std::string_view name;
    std::string_view description;
    Generator* generate;
    double scale = 1; ///< Its size, as a multiple of the size asked for.
    bool gzipped = false;

    /// The tenfold inputs take long and fill a disk, so they run only when named.
    bool isDefault() const { return scale <= 1; }
};

std::span<const Recipe> recipes();

/// The recipe's folder below `workFolder`, made now unless an earlier run left it complete.
std::filesystem::path prepare(const Recipe& recipe, const std::filesystem::path& workFolder, int megabytes);

/// The file itself, or those below the folder.
std::vector<std::filesystem::path> filesOf(const std::filesystem::path& path);
std::int64_t sizeOnDisk(const std::filesystem::path& path);
std::filesystem::path largestFile(const std::filesystem::path& path);

} // namespace stepscope::bench

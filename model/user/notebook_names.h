#pragma once

#include "model/store/run.h"

#include <set>

// Users' marks are found by these names, so none of them may ever change.
namespace stepscope {

/// The name for a capture's notebook: HASH-LENGTH.json, of the first LENGTH inflated bytes of its file. Where
/// the file holds several ranks, -rankN comes before the ending.
std::string notebookNameFor(const Path& file, std::optional<int> rank);

/// From the name that the file has without a rank.
std::string notebookNameOfRank(std::string name, int rank);

/// The folder in which a pack holds its marks, under the names above.
constexpr const char* kPackedMarksFolder = ".stepscope-marks";

/// What a rank's files say of where its notebook is.
struct NotebookNames {
    /// Where a capture's new marks go.
    struct Home {
        std::optional<TimeSpan> span;
        std::string name;
    };
    std::vector<Home> homes;
    std::vector<std::string> others; ///< That one of its files had, also when that was shorter.
    std::vector<std::string> packed; ///< The texts of the notebooks that came with it.

    bool isSound() const;
};

/// For a rank that has loaded, on any host. `others` has only the lengths that occur among `names`.
NotebookNames notebookNamesOf(const RankEntry& entry, const std::set<std::string>& names);
/// The sources that are homes, by their place.
std::vector<std::size_t> markedSourcesOf(const RankEntry& entry);

bool isVersion1Name(std::string_view name);
/// Those of `names` that version 1 gave to the rank, or to some of its captures.
std::vector<std::string> version1NamesOf(const RankEntry& entry, const std::set<std::string>& names);

} // namespace stepscope

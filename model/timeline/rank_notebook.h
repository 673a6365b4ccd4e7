#pragma once

#include "model/core/text.h"
#include "model/core/time.h"

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace stepscope {

struct Mark {
    TimeSpan span; ///< In its rank's own time.
    QString note;

    bool operator==(const Mark&) const = default;
};

/// How the user has arranged one rank. Tracks and processes go by Outline::Entry::key, the rank by kRankKey.
struct TrackSettings {
    static constexpr const char* kRankKey = "rank";

    std::vector<std::string> pinned;
    std::set<std::string> hidden;
    std::map<std::string, bool> collapsed;                 ///< Only what the user has chosen.
    std::map<std::string, std::vector<std::string>> order; ///< The children of a process or of the rank.
    QString filter;                                        ///< The run's, kept with its first rank.

    bool operator==(const TrackSettings&) const = default;
};

/// All that the user has added to one rank's timeline.
struct Notebook {
    std::vector<Mark> marks;
    TrackSettings tracks;

    bool operator==(const Notebook&) const = default;
};

/// A file per Rank::identity(), apart from the index, so that it outlives it.
class NotebookFolder {
public:
    static constexpr int kVersion = 1;

    struct Result {
        Notebook notebook;
        QString problem; ///< For the user, if a file was set aside or could not be read.
    };

    /// Empty: in the user's data folder.
    explicit NotebookFolder(Path path = {});

    Path fileOf(const std::string& identity) const;

    /// A damaged file is set aside under a new name. One from a later release is left alone.
    Result load(const std::string& identity) const;

    /// Applies `change` to what the file holds now, so that two windows keep each other's marks. Throws Error
    /// if it cannot be saved without losing what is there.
    Result update(const std::string& identity, const std::function<void(Notebook&)>& change) const;

private:
    Path m_path;
};

} // namespace stepscope

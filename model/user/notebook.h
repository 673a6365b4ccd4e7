#pragma once

#include "model/core/text.h"
#include "model/core/time.h"
#include "model/store/run.h"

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

/// Where one rank's notebook is kept: a file for each capture, named by how the capture's content starts.
/// So it outlives the index, and does not depend on names, times, compression or on how files form ranks.
/// All of it waits for the disk.
class NotebookFiles {
public:
    static constexpr int kVersion = 2;

    struct Result {
        Notebook notebook;
        QString problem; ///< For the user, if a file was set aside or could not be read.
    };

    /// For a rank that has loaded. Without a folder, in the user's data folder.
    explicit NotebookFiles(const RankEntry& entry, Path folder = {});

    /// Takes in files of version 1, which stay as they are. A damaged file is set aside under a new name. One
    /// from a later release is left alone.
    Result load() const;
    /// Applies what differs between the two to what the files hold now, so that two windows keep each other's
    /// marks. Returns a problem for the user, if any. Throws Error if it cannot save without losing
    /// something.
    QString save(const Notebook& before, const Notebook& after) const;

private:
    class Content;
    /// Where a capture's new marks go.
    struct Home {
        std::optional<TimeSpan> span;
        Path file;
    };

    Path m_folder;
    std::vector<Home> m_homes;
    std::set<Path> m_files; ///< The homes, and files made while a capture was shorter or read otherwise.
    std::vector<Path> m_oldFiles; ///< Of version 1.
    std::vector<std::string> m_packed;
};

/// The rank's marks as a file for a pack. Empty if it has none.
std::string packedMarksOf(const RankEntry& entry);

/// Files version 1's marks of these ranks anew, while their names can still be worked out.
void migrateNotebooks(const std::vector<const RankEntry*>& ranks);

} // namespace stepscope

#pragma once

#include "model/store/rank_writer.h"

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace stepscope {

struct Format;

/// The files of one format that hold one capture of one rank. Sources of the same rank are imported into one
/// index. Those with the same `location` are parts of one capture; otherwise their steps must differ.
struct Source {
    const Format* format = nullptr; ///< Set by the caller of Format::find.
    Path location;                  ///< The rank's folder, or its only file.
    std::vector<Path> files;        ///< All that reading looks at: they are the index's fingerprint.
    std::optional<int> rank;        ///< If it is cheap to tell. The reader may correct it in the summary.
    std::string worker; ///< Without a rank, sources of one worker are one rank. Empty: the location.
    std::string part;   ///< Tells apart ranks that share files, such as by device.
};

/// What is left of a folder for the next format to look at.
struct Folder {
    Path path;
    std::vector<Path> files;      ///< By name.
    std::vector<Path> subfolders; ///< Those left here are searched in turn.
    bool filesWereNamed = false;  ///< The user gave these files and not their folder.

    static Folder list(const Path& path);
    /// Removes and returns the files whose names pass the test.
    std::vector<Path> take(const std::function<bool(const std::string& name)>& test);
};

/// Hands one source to the writer; see RankWriter for the two stages.
class SourceReader {
public:
    virtual ~SourceReader() = default;
    /// Before the tracks are sealed.
    virtual void readEvents(RankWriter& /*writer*/) {}
    /// After.
    virtual void complete(RankWriter& /*writer*/) {}
};

struct Format {
    const char* name;
    const char*
        lookedFor; ///< For the message about a folder with no profile. QT_TRANSLATE_NOOP("Formats", ...).
    /// Adds the sources in or just below this folder, and removes from it what no other format should see.
    /// It runs at every opening, so it reads little.
    void (*find)(Folder& folder, std::vector<Source>& sources);
    std::unique_ptr<SourceReader> (*open)(const Source& source);
};

/// In the order in which they look at a folder.
const std::vector<Format>& allFormats();

} // namespace stepscope

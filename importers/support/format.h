#pragma once

#include "model/store/rank_writer.h"
#include "model/store/run.h"

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace stepscope {

struct Format;

/// Sources of the same rank are imported into one index. Those with the same `location` are parts of one
/// capture; otherwise their steps must differ.
struct Source : SourceFiles {
    const Format* format = nullptr; ///< Set by the search.
    std::optional<int> rank;        ///< If it is cheap to tell. The reader may correct it in the summary.
    bool isRankFromName = false;    ///< So the content may say otherwise.
    bool isExport = false;          ///< Stepscope wrote it.
    std::string worker; ///< Without a rank, sources of one worker are one rank. Empty: the location.
    int worldSize = 0;  ///< If it is stated.
    Path archive;       ///< What it was unpacked from.
    QString failure;    ///< Why it cannot be read, if the search already knows.

    /// A profiler may write one capture in several forms, of which only the fullest is read. They share this
    /// path. One that names only the folder is a form of any capture in it.
    Path capture;
    int fullness = 0;

    static Source at(const Path& location, std::vector<Path> files = {}, std::optional<int> rank = {});
};

/// A file that no format knows by its name.
struct Sighting {
    static constexpr std::size_t kHeadBytes = 4 << 10;
    /// How much of it is worth reading. Most files beside a profile get only a glance.
    enum class Effort { Glance, Thorough, Named };

    const Path& file;
    std::string_view head;
    Effort effort;
};

/// What is left of a folder for the next format to look at.
struct Folder {
    Path path;
    std::vector<Path> files;      ///< By name.
    std::vector<Path> subfolders; ///< Those left here are searched in turn.
    bool filesWereNamed = false;  ///< The user gave these files and not their folder.

    QString failure; ///< Why it could not be listed.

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
    /// It runs at every opening, so it reads little. Null if the format is known by content alone.
    void (*find)(Folder& folder, std::vector<Source>& sources);
    /// The source that a file is by its content. Null if the format is known by names alone.
    std::optional<Source> (*recognise)(const Sighting& sighting);
    /// Whether a member of an archive, which starts so, makes it worth unpacking.
    bool (*suggestsProfile)(const Path& name, std::string_view head);
    /// SourceFiles::mainFile. Null: the first.
    Path (*mainFileOf)(const Source& source);
    std::unique_ptr<SourceReader> (*open)(const Source& source);
    /// Its files stand alone, so only what they hold shows which of them are ranks of one run.
    bool isLoneFile = false;
    /// Its sources may join a rank of any other format, after whose sources they are read.
    bool isSupplement = false;
    /// What a pack holds for one of its files: the file itself, or a copy in `folder` without the job's
    /// environment. Null if the format holds none.
    Path (*withoutEnvironment)(const Path& file, const Path& folder, const ImportContext& context) = nullptr;
};

/// In the order in which they look at a folder.
const std::vector<Format>& allFormats();

/// For the source that a RankSummary names.
AdviceTable adviceFor(std::string_view source);

} // namespace stepscope

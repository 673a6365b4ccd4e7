#pragma once

#include "model/core/error.h"
#include "model/core/file.h"
#include "model/store/rank.h"
#include "model/store/run_memo.h"

#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <vector>

#include <QStringList>
#include <algorithm>
#include <map>

namespace stepscope {

/// The files of one format that hold one capture of one rank.
struct SourceFiles {
    Path location;           ///< The rank's folder, or its only file.
    std::vector<Path> files; ///< All that reading looks at: they are the index's fingerprint.
    Path mainFile;           ///< The one that best tells this capture from others. Marks are filed under it.
    std::string part;        ///< Tells apart ranks that share files, such as by device.
    std::string formatName;
};

/// A rank is pending until it has either data or an error.
struct RankEntry {
    int number = 0;
    Path location;           ///< Its folder or file.
    std::vector<Path> files; ///< What was read.
    std::shared_ptr<const Rank> rank;
    QString error;
    std::vector<SourceFiles> sources;
    bool sharesMainFile = false; ///< With another rank.

    bool isPending() const { return !rank && error.isEmpty(); }
};

struct Run;

/// What goes into an archive for a colleague.
struct PackContent {
    std::vector<int> ranks;           ///< Empty: all, with the companions.
    std::map<int, std::string> marks; ///< By rank, as packedMarksOf() gives them.

    bool holds(int rank) const { return ranks.empty() || std::ranges::contains(ranks, rank); }
};
/// Writes the sources of a run as a .tar.zst.
using Packer = std::function<void(const Run&, const PackContent&, const TextSink&, const std::stop_token&)>;

/// An unchanging snapshot. While a run loads, each finished rank gives a new one.
struct Run {
    std::string name;
    std::vector<Path> paths;      ///< As given to the opener.
    bool madeUp = false;          ///< The demo.
    std::vector<RankEntry> ranks; ///< By number.

    std::vector<RankEntry> companions; ///< For the timeline alone. They are numbered down from -1.
    QStringList remarks;               ///< On what the search for ranks passed over.

    std::optional<StepNumber> onlyStep; ///< Of a baseline: the one step to compare with.

    std::string stepMarker; ///< The range that the user has chosen to mark the steps.
    Packer pack;            ///< Set by whoever opened it, as only they know its formats.
    RunMemo memo;

    /// A rank or a companion.
    const RankEntry* find(int number) const;
    /// The step numbers of any rank, rising.
    std::vector<StepNumber> stepNumbers() const;
};

using RunPtr = std::shared_ptr<const Run>;

/// The paths hold the same rank and steps more than once. Runs are never merged.
class SeveralRuns : public Error {
public:
    struct Choice {
        std::string name;
        std::vector<Path> paths; ///< Open these to get this run.
    };

    explicit SeveralRuns(std::vector<Choice> runs);
    std::vector<Choice> choices;
};

/// Called on the importing threads, one call at a time. Either may be empty.
struct OpenObserver {
    std::function<void(RunPtr)> changed;
    std::function<void(std::uint64_t bytesDone, std::uint64_t bytesInAll)> progressed;
};

/// How the window opens a run without knowing any format. No paths means the demo. It returns once no rank
/// is pending, or throws Error, SeveralRuns or Cancelled.
using RunOpener = std::function<RunPtr(const std::vector<Path>&, const std::string& stepMarker,
                                       const OpenObserver&, const std::stop_token&)>;

/// Throws Error if writing to the path would destroy a profile, be it one of these runs' or any other.
using OutputCheck = std::function<void(const Path&, const std::vector<RunPtr>&)>;

} // namespace stepscope

#pragma once

#include "importers/support/json_file.h"
#include "importers/support/table_reader.h"
#include "model/core/error.h"
#include "model/rank/reported/missing_parts.h"
#include "model/store/rank_writer.h"

#include <functional>
#include <map>
#include <optional>
#include <string_view>

namespace stepscope::mindspore {

enum class FileKind : std::uint8_t {
    Information,
    DynamicShapes,
    StepTable,
    StepPoints,
    MsprofSteps,
    SinkQueue,
    FeedQueue,
    AscendGetNext,
    GpuGetNext,
    PipelineJson,
    PipelineCsv,
    SummaryJson,
    SummaryCsv,
    CpuUse,
    Dataset,
    AiCoreTypes,
    AiCoreDetails,
    Framework,
    AiCpu,
    PyNativeTypes,
    PyNativeDetails,
    GpuTypes,
    GpuDetails,
    GpuKernels,
    CpuTypes,
    CpuDetails,
    Flops,
    FlopsSummary,
    FlopsScopes,
    AscendTimeline,
    AscendTimelineSummary,
    GpuTimeline,
    GpuTimelineSummary,
    Cluster, ///< Several files, for readMindsporeClusterFiles().
};

struct FileName {
    FileKind kind = FileKind::Information;
    std::optional<int> device; ///< Nothing: the file serves every device of its folder.
};

/// Nothing for a file that is not ours.
std::optional<FileName> classify(std::string_view name);

/// One device's files, and what has gone wrong with them.
class ProfileFiles {
public:
    ProfileFiles(const std::vector<Path>& files, RankWriter& writer);

    RankWriter& writer() const { return m_writer; }
    bool has(FileKind kind) const { return m_files.contains(kind); }

    /// Whether any of the files is in a format that only MindSpore writes.
    bool hasOwnFormats() const;

    /// Calls `read` if the file is there. An Error costs only that file: it becomes a note, and the reason
    /// why `part` is missing. Returns whether the file was read.
    bool read(FileKind kind, std::optional<ProfilePart> part, const std::function<void(const Path&)>& read);
    /// The same for a JSON file.
    bool readJson(FileKind kind, std::optional<ProfilePart> part,
                  const std::function<void(const Json&)>& use);

    void throwIfAllFailed() const;

    /// `message` is marked with QT_TRANSLATE_NOOP("Notes", ...).
    void explainAbsence(ProfilePart part, const char* message, std::string detail = {});
    const MissingParts& missing() const { return m_missing; }

    /// A rank has room for one of each result, so that of its first capture stays.
    template <typename T>
    void store(const T& result)
    {
        if (isFirst(m_writer.rank().result<T>() == nullptr))
            m_writer.store(result);
    }

private:
    bool isFirst(bool first);

    RankWriter& m_writer;
    std::map<FileKind, Path> m_files;
    MissingParts m_missing;
    std::optional<Error> m_firstFailure;
    bool m_hasReadAny = false;
    bool m_notedLaterCapture = false;
};

// Each reads its files and stores its results.
void readStepTrace(ProfileFiles& files);
void readInputPipeline(ProfileFiles& files);
void readDatasetStages(ProfileFiles& files);
void readOperators(ProfileFiles& files);

} // namespace stepscope::mindspore

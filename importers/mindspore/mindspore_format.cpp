#include "importers/mindspore/mindspore_format.h"

#include "importers/mindspore/cluster_files.h"
#include "importers/mindspore/profile_finder.h"
#include "importers/mindspore/timeline_files.h"
#include "importers/support/json_file.h"

#include <QCoreApplication>

namespace stepscope {
namespace {

using namespace mindspore;

class MindsporeReader final : public SourceReader {
public:
    explicit MindsporeReader(Source source) : m_source(std::move(source)) {}

    void readEvents(RankWriter& writer) override
    {
        m_files.emplace(m_source.files, writer);
        m_timeline.readEvents(*m_files);
    }

    void complete(RankWriter& writer) override
    {
        ProfileFiles& files = *m_files;
        readStepTrace(files);
        m_timeline.finish(files);
        readOperators(files);
        readInputPipeline(files);
        readDatasetStages(files);
        readMindsporeClusterFiles(m_source.files, writer);
        if (isRankFolder(m_source.location)) {
            if (m_source.location.native().ends_with("_ascend_ms") || files.hasOwnFormats())
                writer.summary().source = "mindspore";
        } else if (!m_source.part.empty()) {
            files.throwIfAllFailed();
            writer.summary().source = "mindspore";
            explainAbsences(readInformation());
        } else if (writer.summary().source.empty()) {
            writer.summary().source = "ascend"; // Only msprof's step trace.
        }
        if (!files.missing().all.empty() && !writer.rank().result<MissingParts>())
            writer.store(files.missing());
    }

private:
    Json readInformation()
    {
        Json information;
        m_files->readJson(FileKind::Information, {}, [&](const Json& json) { information = json; });
        for (const auto& [key, value] : information.items())
            m_files->writer().information().values[key] = value.dump();
        return information;
    }

    void explainAbsences(const Json& information)
    {
        const auto explain = [this](ProfilePart part, const char* message) {
            m_files->explainAbsence(part, message, std::to_string(m_source.rank.value_or(0)));
        };
        if (member(information, "context_mode") == "pynative")
            explain(ProfilePart::StepTrace,
                    QT_TRANSLATE_NOOP("Notes", "MindSpore records no step trace in PyNative mode."));
        else if (m_files->has(FileKind::DynamicShapes))
            explain(ProfilePart::StepTrace,
                    QT_TRANSLATE_NOOP("Notes",
                                      "MindSpore records no step trace for a network with dynamic shapes."));
        else if (member(information, "is_heterogeneous") == true)
            explain(ProfilePart::StepTrace,
                    QT_TRANSLATE_NOOP("Notes", "MindSpore records no step trace for a heterogeneous run."));
        else
            explain(
                ProfilePart::StepTrace,
                QT_TRANSLATE_NOOP(
                    "Notes",
                    "There is no step_trace_raw_%1_detail_time.csv. MindSpore's profiler writes it with op_time=True, when analyse() is called."));
        explain(
            ProfilePart::Queues,
            QT_TRANSLATE_NOOP(
                "Notes",
                "There is no device_queue_profiling_%1.txt or dataset_iterator_profiling_%1.txt. MindSpore's profiler writes one with data_process=True."));
        explain(
            ProfilePart::Pipeline,
            QT_TRANSLATE_NOOP(
                "Notes",
                "There is no pipeline_profiling_%1.json. MindSpore's profiler writes it with data_process=True."));
        explain(
            ProfilePart::Operators,
            QT_TRANSLATE_NOOP(
                "Notes",
                "There is no aicore_intermediate_%1_type.csv, gpu_op_type_info_%1.csv or cpu_op_type_info_%1.csv. MindSpore's profiler writes it with op_time=True, when analyse() is called."));
        explain(
            ProfilePart::Timeline,
            QT_TRANSLATE_NOOP(
                "Notes",
                "There is no ascend_timeline_display_%1.json or gpu_timeline_display_%1.json. MindSpore's profiler writes it with op_time=True, when analyse() is called."));
    }

    Source m_source;
    std::optional<ProfileFiles> m_files;
    TimelineFiles m_timeline;
};

bool suggestsProfile(const Path& name, std::string_view /*head*/)
{
    // Data sets have a dataset.csv too.
    const auto known = classify(name.filename().native());
    return name.native().contains("_ascend_ms/") ||
           (known && (known->kind != FileKind::Dataset || name.parent_path().filename() == "FRAMEWORK"));
}

/// Files that describe the network are the same in every run of it.
Path mainFileOf(const Source& source)
{
    using enum FileKind;
    for (const FileKind kind : {AscendTimeline, GpuTimeline, StepTable, MsprofSteps}) {
        for (const Path& file : source.files) {
            if (const auto name = classify(file.filename().native()); name && name->kind == kind)
                return file;
        }
    }
    return source.files.empty() ? Path() : source.files.front();
}

} // namespace

Format mindsporeFormat()
{
    return {"mindspore",
            QT_TRANSLATE_NOOP("Formats", "MindSpore's profiler folder or *_ascend_ms folders"),
            findProfiles,
            nullptr,
            suggestsProfile,
            mainFileOf,
            [](const Source& source) -> std::unique_ptr<SourceReader> {
                return std::make_unique<MindsporeReader>(source);
            }};
}

} // namespace stepscope

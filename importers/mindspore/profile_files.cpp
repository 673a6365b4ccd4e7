#include "importers/mindspore/profile_files.h"

#include "importers/mindspore/cluster_files.h"
#include "importers/support/optional_file.h"
#include "model/core/bad_content.h"
#include "model/core/decimal.h"

#include <QCoreApplication>

#include <algorithm>
#include <array>

namespace stepscope::mindspore {
namespace {

constexpr NoteKind kLaterCapture{
    "later-capture",
    QT_TRANSLATE_NOOP(
        "Notes",
        "The pipeline figures are those of the rank's first capture. Open this capture alone to see its own.")};

struct Pattern {
    std::string_view name; ///< # stands for the device's number.
    FileKind kind;
};

constexpr auto kPatterns = std::to_array<Pattern>({
    {"profiler_info_#.json", FileKind::Information},
    {"dynamic_shape_info_#.json", FileKind::DynamicShapes},
    {"step_trace_raw_#_detail_time.csv", FileKind::StepTable},
    {"step_trace_point_info_#.json", FileKind::StepPoints},
    {"step_trace_point_info.json", FileKind::StepPoints},
    {"device_queue_profiling_#.txt", FileKind::SinkQueue},
    {"dataset_iterator_profiling_#.txt", FileKind::FeedQueue},
    {"minddata_aicpu_#.txt", FileKind::AscendGetNext},
    {"minddata_getnext_profiling_#.txt", FileKind::GpuGetNext},
    {"pipeline_profiling_#.json", FileKind::PipelineJson},
    {"minddata_pipeline_raw_#.csv", FileKind::PipelineCsv},
    {"minddata_pipeline_summary_#.json", FileKind::SummaryJson},
    {"minddata_pipeline_summary_#.csv", FileKind::SummaryCsv},
    {"minddata_cpu_utilization_#.json", FileKind::CpuUse},
    {"dataset.csv", FileKind::Dataset},
    {"dataset_#.csv", FileKind::Dataset},
    {"aicore_intermediate_#_type.csv", FileKind::AiCoreTypes},
    {"aicore_intermediate_#_detail.csv", FileKind::AiCoreDetails},
    {"framework_raw_#.csv", FileKind::Framework},
    {"aicpu_intermediate_#.csv", FileKind::AiCpu},
    {"pynative_op_intermediate_#_type.csv", FileKind::PyNativeTypes},
    {"pynative_op_intermediate_#_detail.csv", FileKind::PyNativeDetails},
    {"gpu_op_type_info_#.csv", FileKind::GpuTypes},
    {"gpu_op_detail_info_#.csv", FileKind::GpuDetails},
    {"gpu_activity_data_#.csv", FileKind::GpuKernels},
    {"cpu_op_type_info_#.csv", FileKind::CpuTypes},
    {"cpu_op_detail_info_#.csv", FileKind::CpuDetails},
    {"flops_#.txt", FileKind::Flops},
    {"flops_summary_#.json", FileKind::FlopsSummary},
    {"flops_scope_#.json", FileKind::FlopsScopes},
    {"ascend_timeline_display_#.json", FileKind::AscendTimeline},
    {"timeline_display_#.json", FileKind::AscendTimeline},
    {"ascend_timeline_summary_#.json", FileKind::AscendTimelineSummary},
    {"timeline_summary_#.json", FileKind::AscendTimelineSummary},
    {"gpu_timeline_display_#.json", FileKind::GpuTimeline},
    {"cpu_timeline_display_#.json", FileKind::GpuTimeline},
    {"gpu_timeline_summary_#.json", FileKind::GpuTimelineSummary},
    {"step_trace_#_#_#.json", FileKind::MsprofSteps},
});

/// The last number in the name is the device's.
std::optional<FileName> match(std::string_view name, std::string_view pattern, FileKind kind)
{
    FileName found{kind};
    for (const char expected : pattern) {
        std::size_t length = name.starts_with(expected) ? 1 : 0;
        if (expected == '#') {
            length = std::min(name.find_first_not_of("0123456789"), name.size());
            found.device = int(parseInteger(name.substr(0, length)).value_or(0));
        }
        if (length == 0 || length > 9)
            return std::nullopt;
        name.remove_prefix(length);
    }
    return name.empty() ? std::optional(found) : std::nullopt;
}

} // namespace

std::optional<FileName> classify(std::string_view name)
{
    for (const Pattern& pattern : kPatterns) {
        if (const auto found = match(name, pattern.name, pattern.kind))
            return found;
    }
    if (isMindsporeClusterFile(name)) {
        const std::string_view stem = name.substr(0, name.rfind('.'));
        return match(stem.substr(stem.rfind('_') + 1), "#", FileKind::Cluster);
    }
    return std::nullopt;
}

ProfileFiles::ProfileFiles(const std::vector<Path>& files, RankWriter& writer) : m_writer(writer)
{
    for (const Path& file : files) {
        const auto name = classify(file.filename().native());
        if (name && (name->device || !has(name->kind)))
            m_files[name->kind] = file;
    }
}

bool ProfileFiles::hasOwnFormats() const
{
    return std::ranges::any_of(m_files, [](const auto& file) {
        return file.first != FileKind::Information && file.first != FileKind::MsprofSteps;
    });
}

bool ProfileFiles::read(FileKind kind, std::optional<ProfilePart> part,
                        const std::function<void(const Path&)>& read)
{
    if (!has(kind))
        return false;
    const Path& file = m_files.at(kind);
    const auto failure = readOptionalFile(file, &m_writer, [&] {
        try {
            read(file);
        } catch (const BadContent& error) {
            throw Error(file, toQString(error.what()));
        }
    });
    if (!failure) {
        m_hasReadAny = m_hasReadAny || kind != FileKind::Information;
        return true;
    }
    m_firstFailure = m_firstFailure.value_or(*failure);
    if (part)
        m_missing.all.insert(m_missing.all.begin(), {*part, true, "%1", failure->withoutFolder()});
    return false;
}

bool ProfileFiles::readJson(FileKind kind, std::optional<ProfilePart> part,
                            const std::function<void(const Json&)>& use)
{
    return read(kind, part, [&](const Path& file) { use(stepscope::readJson(file, &m_writer)); });
}

void ProfileFiles::throwIfAllFailed() const
{
    if (m_firstFailure && !m_hasReadAny && !has(FileKind::Cluster))
        throw Error(*m_firstFailure);
}

void ProfileFiles::explainAbsence(ProfilePart part, const char* message, std::string detail)
{
    m_missing.all.push_back({part, false, message, std::move(detail)});
}

bool ProfileFiles::isFirst(bool first)
{
    if (!first && !m_files.empty() && !std::exchange(m_notedLaterCapture, true))
        m_writer.note(kLaterCapture, m_files.rbegin()->second);
    return first;
}

} // namespace stepscope::mindspore

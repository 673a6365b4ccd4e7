#include "importers/ascend/ascend_format.h"

#include "importers/ascend/ascend_kernels.h"
#include "importers/ascend/ascend_steps.h"
#include "importers/ascend/ascend_timeline.h"
#include "importers/text/json_file.h"
#include "importers/text/optional_file.h"
#include "model/core/decimal.h"

#include <QRegularExpression>

namespace stepscope {
namespace {

constexpr std::string_view kOutputFolder = "ASCEND_PROFILER_OUTPUT";

/// The name that the exporter gave a file which has perhaps been compressed or renamed in letter case.
std::string exportedName(const Path& file)
{
    return lowerCase((file.extension() == ".gz" ? file.stem() : file.filename()).native());
}

bool isTextExport(const std::string& name)
{
    return isOneOf(exportedName(name), {"trace_view.json", "kernel_details.csv", "step_trace_time.csv"});
}

bool describesRank(const std::string& name)
{
    return name.ends_with(".json") && (name.starts_with("profiler_info") || name == "profiler_metadata.json");
}

std::optional<int> rankNumber(std::optional<std::int64_t> number)
{
    return number >= 0 && std::in_range<int>(*number) ? std::optional(int(*number)) : std::nullopt;
}

std::optional<int> rankOf(const std::vector<Path>& descriptions)
{
    constexpr std::string_view kPrefix = "profiler_info_";
    for (const Path& file : descriptions) {
        const std::string stem = file.stem();
        if (const auto rank = stem.starts_with(kPrefix)
                                  ? rankNumber(parseInteger(stem.substr(kPrefix.size())))
                                  : std::nullopt)
            return rank;
    }
    for (const Path& file : descriptions) {
        const Json json = readOptionalJson(file, nullptr);
        for (const Json* value :
             {&member(json, "rank_id"), &member(member(json, "distributed_args"), "rank")}) {
            if (const auto rank = rankNumber(integerOf(*value)))
                return rank;
        }
    }
    return std::nullopt;
}

void findRanks(Folder& folder, std::vector<Source>& sources)
{
    const auto output = std::ranges::find(folder.subfolders, folder.path / kOutputFolder);
    std::vector<Path> files = (output == folder.subfolders.end() ? folder : Folder::list(*output)).files;
    std::erase_if(files, [](const Path& file) { return !isTextExport(file.filename()); });
    if (files.empty())
        return;
    const Path location = folder.path.filename() == kOutputFolder ? folder.path.parent_path() : folder.path;
    const std::vector<Path> descriptions = Folder::list(location).take(describesRank);
    files.insert(files.end(), descriptions.begin(), descriptions.end());
    sources.push_back({.location = location, .files = files, .rank = rankOf(descriptions)});
    folder.take(isTextExport);
    if (output != folder.subfolders.end()) // The others are the raw input of the export.
        folder.subfolders.clear();
}

class TextExportReader final : public SourceReader {
public:
    explicit TextExportReader(Source source) : m_source(std::move(source)) {}

    void readEvents(RankWriter& writer) override
    {
        writer.stepWindow = StepWindow::Kernels;
        describeRank(writer);
        read("trace_view.json", writer, [&](const Path& file) {
            TraceDialect* const dialect = &m_timeline;
            readTrace(file, writer, {&dialect, 1});
        });
    }

    void complete(RankWriter& writer) override
    {
        std::vector<Kernel>& kernels = writer.kernelTable().kernels;
        const std::size_t first = kernels.size();
        read("kernel_details.csv", writer, [&](const Path& file) {
            const KernelTableFacts facts = readKernelTable(file, writer);
            if (facts.device)
                writer.summary().device = facts.device;
            m_timeline.link(std::span(kernels).subspan(first), !facts.hasSteps, writer);
        });
        if (kernels.size() == first)
            m_timeline.complete(writer);
        if (kernels.size() == first)
            read("step_trace_time.csv", writer, [&](const Path& file) { readReportedSteps(file, writer); });
        if (m_failure && !m_hasReadAny)
            throw Error(*m_failure);
    }

private:
    /// A file that fails becomes a note, as long as another one gives the rank something to show.
    void read(std::string_view name, RankWriter& writer, const std::function<void(const Path&)>& readFile)
    {
        const auto file = std::ranges::find(m_source.files, name, exportedName);
        if (file == m_source.files.end())
            return;
        if (const auto failure = readOptionalFile(*file, &writer, [&] { readFile(*file); }))
            m_failure = m_failure.value_or(*failure);
        else
            m_hasReadAny = true;
    }

    void describeRank(RankWriter& writer) const
    {
        RankSummary& summary = writer.summary();
        if (summary.source.empty())
            summary.source = "ascend";
        static const QRegularExpression original(QStringLiteral(R"(^(.+)_\d+_\d{14,}_ascend_(pt|ms)$)"));
        if (const auto match = original.match(pathText(m_source.location.filename())); match.hasMatch())
            summary.host = match.captured(1).toStdString();
        for (const Path& file : m_source.files) {
            if (!describesRank(file.filename()))
                continue;
            const Json description = readOptionalJson(file, &writer);
            for (const auto& [key, value] : description.items())
                writer.information().values[key] = value.dump();
        }
    }

    Source m_source;
    AscendTimeline m_timeline{true};
    std::optional<Error> m_failure;
    bool m_hasReadAny = false;
};

} // namespace

Format ascendFormat()
{
    return {"ascend",
            QT_TRANSLATE_NOOP("Formats",
                              "Ascend exports: trace_view.json, kernel_details.csv, step_trace_time.csv"),
            findRanks, [](const Source& source) -> std::unique_ptr<SourceReader> {
                return std::make_unique<TextExportReader>(source);
            }};
}

} // namespace stepscope

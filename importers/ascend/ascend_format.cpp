#include "importers/ascend/ascend_format.h"

#include "importers/ascend/ascend_environment.h"
#include "importers/ascend/ascend_files.h"
#include "importers/ascend/ascend_finder.h"
#include "importers/ascend/ascend_kernels.h"
#include "importers/ascend/ascend_memory.h"
#include "importers/ascend/ascend_steps.h"
#include "importers/ascend/ascend_timeline.h"
#include "importers/ascend/cluster_summary.h"
#include "importers/ascend/database_details.h"
#include "importers/ascend/database_events.h"
#include "importers/ascend/hccl_summary.h"
#include "importers/support/export_database.h"
#include "importers/support/json_file.h"
#include "importers/support/optional_file.h"

#include <QRegularExpression>

namespace stepscope {
namespace {

using enum AscendFile;

/// Events come from text or from a database, never both. Each other table comes from whichever file has it.
class ExportReader final : public SourceReader {
public:
    explicit ExportReader(Source source)
        : m_source(std::move(source)), m_choice(DeviceChoice::of(m_source)), m_timeline(true, m_choice.others)
    {
    }

    void readEvents(RankWriter& writer) override
    {
        writer.summary().windowsSpanKernels = true;
        describeRank(writer);
        readTimelines(writer);
        const bool hasTimeline = m_hasReadAny;
        readDatabase(EventDatabase, writer, [&](ExportDatabase& database) {
            readDatabaseIdentity(database, writer);
            if (!hasTimeline)
                m_databaseKernels = readDatabaseEvents(database, m_choice, m_timeline, writer);
        });
    }

    void complete(RankWriter& writer) override
    {
        const std::size_t first = writer.kernelTable().kernels.size();
        const auto own = [&] { return std::span(writer.kernelTable().kernels).subspan(first); };
        writer.addKernels(std::move(m_databaseKernels));

        if (own().empty()) {
            read(Kernels, writer, [&](const Path& file) {
                if (const auto device = readKernelTable(file, m_choice, writer))
                    writer.summary().device = device;
            });
        }
        if (own().empty())
            m_timeline.addKernelsOfSlices(writer);
        else
            m_timeline.link(own(), writer);
        if (own().empty())
            readSteps(writer);
        readCommunication(own(), writer);
        readMemory(writer);
        if (m_failure && !m_hasReadAny)
            throw Error(*m_failure);
    }

private:
    /// A file that fails becomes a note, as long as another one gives the rank something to show.
    void attempt(const Path& file, RankWriter& writer, const std::function<void()>& readFile)
    {
        if (const auto failure = readOptionalFile(file, &writer, readFile))
            m_failure = m_failure.value_or(*failure);
        else
            m_hasReadAny = true;
    }

    void read(AscendFile kind, RankWriter& writer, const std::function<void(const Path&)>& readFile)
    {
        for (const Path& file : filesOfKind(m_source, kind))
            attempt(file, writer, [&] { readFile(file); });
    }

    void readDatabase(AscendFile kind, RankWriter& writer,
                      const std::function<void(ExportDatabase&)>& readTables)
    {
        const std::vector<Path> files = filesOfKind(m_source, kind);
        if (files.empty() || (kind == EventDatabase && m_hasBadDatabase))
            return;
        m_hasBadDatabase = m_hasBadDatabase || kind == EventDatabase;
        attempt(files.front(), writer, [&] {
            ExportDatabase database(files.front(), writer.context().stop);
            readTables(database);
            m_hasBadDatabase = m_hasBadDatabase && kind != EventDatabase;
        });
    }

    void readTimelines(RankWriter& writer)
    {
        TraceDialect* const dialect = &m_timeline;
        const std::vector<Path> files = filesOfKind(m_source, Timeline);
        if (files.size() > 1 && !classifyAscendFile(files.front()).iteration) {
            readSlicedTrace(files, writer, {&dialect, 1});
            m_hasReadAny = true;
            return;
        }
        read(Timeline, writer, [&](const Path& file) {
            const std::optional<StepNumber> iteration = classifyAscendFile(file).iteration;
            m_timeline.setIteration(iteration.value_or(kNoStep));
            readTrace(file, writer, {&dialect, 1});
            if (iteration)
                writer.addStep(*iteration);
        });
    }

    void readSteps(RankWriter& writer)
    {
        std::vector<ReportedStep> steps;
        read(Steps, writer, [&](const Path& file) { steps = readReportedSteps(file, writer); });
        if (steps.empty())
            readDatabase(Analysis, writer, [&](ExportDatabase& database) {
                steps = readReportedSteps(database, "StepTraceTime");
            });
        for (const ReportedStep& row : steps) {
            if (!m_choice.admits(row.device))
                continue;
            addReportedStep(row.step, writer);
            if (row.device)
                writer.summary().device = int(*row.device);
        }
    }

    void readCommunication(std::span<const Kernel> kernels, RankWriter& writer)
    {
        HcclSummaries all;
        HcclSummary& summary = all.byRank[kNoRank];
        if (m_choice.others.empty()) { // These files do not tell devices apart.
            read(Matrix, writer, [&](const Path& file) { all.readMatrix(file, false, writer); });
            const bool needsOperations =
                !m_timeline.hccl().hasTasks() || haveSameAlias(writer.shared<CommunicationDraft>(), summary);
            if (needsOperations)
                read(Communication, writer,
                     [&](const Path& file) { all.readOperations(file, false, writer); });

            if (summary.cells.empty() || (needsOperations && summary.operations.empty())) {
                HcclSummaries other;
                readDatabase(Analysis, writer,
                             [&](ExportDatabase& database) { other.readDatabase(database, false); });
                if (summary.cells.empty())
                    summary.cells = other.byRank[kNoRank].cells;
                if (summary.operations.empty())
                    summary.operations = other.byRank[kNoRank].operations;
            }
        }
        m_timeline.hccl().finish(kernels, summary, writer);
    }

    void readMemory(RankWriter& writer)
    {
        AscendMemory memory(m_choice);
        read(MemoryLevels, writer, [&](const Path& file) { memory.readLevels(file, writer); });
        read(Allocations, writer, [&](const Path& file) { memory.readBlocks(file, writer); });
        read(ComponentLevels, writer, [&](const Path& file) { memory.readLibraries(file, writer); });
        readDatabase(EventDatabase, writer, [&](ExportDatabase& database) { memory.readDatabase(database); });
        memory.finish(writer);
        read(PlannedMemory, writer, [&](const Path& file) { memory.readPlan(file, writer); });
    }

    void describeRank(RankWriter& writer) const
    {
        RankSummary& summary = writer.summary();
        if (summary.source.empty())
            summary.source = "ascend";
        if (m_source.rank)
            summary.number = m_source.rank;
        if (m_choice.device)
            summary.device = m_choice.device;
        static const QRegularExpression original(QStringLiteral(R"(^(.+)_\d+_\d{14,}_ascend_(pt|ms)$)"));
        if (const auto match = original.match(pathText(m_source.location.filename())); match.hasMatch())
            summary.host = match.captured(1).toStdString();
        for (const AscendFile kind : {Description, DeviceDescription}) {
            for (const Path& file : filesOfKind(m_source, kind)) {
                const Json description = readOptionalJson(file, &writer);
                for (const auto& [key, value] : description.items())
                    writer.information().values[key] = value.dump();
                if (const std::string host = textOf(member(description, "hostname")); !host.empty())
                    summary.host = host;
                readParallelMetadata(description, writer);
            }
        }
    }

    Source m_source;
    DeviceChoice m_choice;
    AscendTimeline m_timeline;
    std::vector<Kernel> m_databaseKernels;
    std::optional<Error> m_failure;
    bool m_hasReadAny = false;
    bool m_hasBadDatabase = false;
};

std::optional<Source> recogniseLoneFile(const Sighting& sighting)
{
    const AscendFile kind = sighting.effort == Sighting::Effort::Glance ? None : kindByContent(sighting.head);
    bool isExport = kind == Kernels;
    if (kind == EventDatabase) {
        readOptionalFile(sighting.file, nullptr, [&] {
            ExportDatabase(sighting.file).forEach("sqlite_master", {"name"}, [&](const DatabaseRow& row) {
                isExport = isExport || isOneOf(row.text(0), {"COMPUTE_TASK_INFO", "CANN_API", "NPU_INFO"});
            });
        });
    }
    return isExport ? std::optional(Source::at(sighting.file, {sighting.file})) : std::nullopt;
}

bool suggestsProfile(const Path& name, std::string_view /*head*/)
{
    // Raw data may come long before the export.
    return name.native().contains("_ascend_pt/") || name.native().contains("PROF_") ||
           classifyAscendFile(name).kind != None;
}

Path mainFileOf(const Source& source)
{
    for (const AscendFile kind : {Timeline, EventDatabase, Kernels, Steps}) {
        if (const std::vector<Path> files = filesOfKind(source, kind); !files.empty())
            return files.front();
    }
    return source.files.front();
}

std::unique_ptr<SourceReader> openSource(const Source& source)
{
    if (classifyAscendFile(source.files.front()).kind >= ClusterSteps)
        return openClusterRank(source);
    return std::make_unique<ExportReader>(source);
}

} // namespace

Format ascendFormat()
{
    return {.name = "ascend",
            .lookedFor = QT_TRANSLATE_NOOP(
                "Formats", "Ascend exports: trace_view.json, kernel_details.csv, step_trace_time.csv, "
                           "their SQLite form, msprof's PROF_* folders and cluster_analysis_output"),
            .find = findAscendRanks,
            .recognise = recogniseLoneFile,
            .suggestsProfile = suggestsProfile,
            .mainFileOf = mainFileOf,
            .open = openSource,
            .withoutEnvironment = withoutAscendEnvironment};
}

} // namespace stepscope

#include "importers/ascend/cluster_summary.h"

#include "importers/ascend/ascend_files.h"
#include "importers/ascend/ascend_steps.h"
#include "importers/ascend/hccl.h"
#include "importers/ascend/hccl_summary.h"
#include "importers/support/export_database.h"
#include "importers/support/json_file.h"
#include "importers/support/optional_file.h"
#include "model/core/error.h"
#include "model/rank/communication/placement.h"
#include "model/store/index_folder.h"

#include <QCoreApplication>

#include <mutex>

namespace stepscope {
namespace {

struct Cluster {
    std::map<int, std::vector<Step>> steps;
    std::map<int, Placement> places;
    HcclSummaries communication;
    Json metadata;
    std::vector<Note> notes;
    std::optional<Error> failure;
    std::set<int> unread; ///< The ranks that have not been imported from it yet.
};

void place(Cluster& cluster, const std::vector<ReportedStep>& rows)
{
    std::set<std::vector<int>> stages;
    std::map<int, const ReportedStep*> indexed;
    for (const ReportedStep& row : rows) {
        const std::vector<int> ranks = ranksInList(row.index);
        if (row.type == "stage")
            stages.insert(ranks);
        if (row.type != "rank" || ranks.size() != 1)
            continue;
        cluster.steps[ranks[0]].push_back(row.step);
        if (row.dataIndex && row.pipelineIndex && row.tensorIndex)
            indexed[ranks[0]] = &row;
    }
    for (int stage = 0; const std::vector<int>& ranks : stages) {
        for (const int rank : ranks)
            cluster.places[rank].stage = stage;
        ++stage;
    }
    // The exporter writes 0 for indexes that it does not know.
    std::set<std::array<std::int64_t, 3>> distinct;
    for (const auto& [rank, row] : indexed)
        distinct.insert({*row->dataIndex, *row->pipelineIndex, *row->tensorIndex});
    if (distinct.size() == 1 && indexed.size() > 1)
        return;
    std::map<std::tuple<Axis, std::int64_t, std::int64_t>, int> leaders;
    for (const auto& [rank, row] : indexed) {
        Placement& own = cluster.places[rank];
        own.stage = int(*row->pipelineIndex);
        for (const auto& key : {std::tuple(Axis::Tensor, *row->dataIndex, *row->pipelineIndex),
                                std::tuple(Axis::Pipeline, *row->dataIndex, *row->tensorIndex),
                                std::tuple(Axis::Data, *row->pipelineIndex, *row->tensorIndex)})
            own.leaders[std::get<Axis>(key)] = leaders.try_emplace(key, rank).first->second;
    }
}

/// Each table comes from the text files, or else from the database.
Cluster readCluster(const Source& source, bool wantsCommunication)
{
    Cluster cluster;
    RankWriter noter(nullptr, {});
    noter.beginCapture(source.location);
    const auto read = [&](AscendFile kind, const std::function<void(const Path&)>& readFile) {
        for (const Path& file : filesOfKind(source, kind)) {
            if (const auto failure = readOptionalFile(file, &noter, [&] { readFile(file); }))
                cluster.failure = failure;
        }
    };
    read(AscendFile::ClusterSteps,
         [&](const Path& file) { place(cluster, readReportedSteps(file, noter, true)); });
    read(AscendFile::ClusterDatabase, [&](const Path& file) {
        ExportDatabase database(file);
        if (cluster.steps.empty())
            place(cluster, readReportedSteps(database, "ClusterStepTraceTime"));
        database.forEach("ClusterBaseInfo", {"key", "value"}, [&](const DatabaseRow& row) {
            cluster.metadata[std::string(row.text(0))] = Json::parse(row.text(1), nullptr, false);
        });
    });
    if (wantsCommunication || cluster.steps.empty()) {
        HcclSummaries& all = cluster.communication;
        read(AscendFile::ClusterCommunication,
             [&](const Path& file) { all.readOperations(file, true, noter); });
        read(AscendFile::ClusterMatrix, [&](const Path& file) { all.readMatrix(file, true, noter); });
        read(AscendFile::ClusterGroups, [&](const Path& file) { all.readGroups(file, noter); });
        read(AscendFile::ClusterDatabase, [&](const Path& file) {
            ExportDatabase database(file);
            if (all.byRank.empty())
                all.readDatabase(database, true);
        });
    }
    for (const auto& [rank, steps] : cluster.steps)
        cluster.unread.insert(rank);
    for (const auto& [rank, summary] : cluster.communication.byRank) {
        if (rank != kNoRank && cluster.steps.empty())
            cluster.unread.insert(rank);
    }
    cluster.notes = noter.summary().notes;
    return cluster;
}

/// Every rank needs the same large files, so the parsed ones are kept until the last rank has had them.
std::shared_ptr<const Cluster> clusterFor(const Source& source)
{
    static std::mutex mutex;
    static std::shared_ptr<Cluster> kept;
    static std::string keptFiles;
    const std::string files = source.location.native() + fingerprint(source.location, source.files);
    const std::scoped_lock lock(mutex);
    if (!kept || keptFiles != files) {
        kept = std::make_shared<Cluster>(readCluster(source, true));
        keptFiles = files;
    }
    kept->unread.erase(*source.rank);
    return kept->unread.empty() ? std::exchange(kept, nullptr) : kept;
}

class ClusterReader final : public SourceReader {
public:
    explicit ClusterReader(Source source) : m_source(std::move(source)) {}

    void complete(RankWriter& writer) override
    {
        const int rank = *m_source.rank;
        const std::shared_ptr<const Cluster> cluster = clusterFor(m_source);
        const auto steps = cluster->steps.find(rank);
        const auto summary = cluster->communication.byRank.find(rank);
        if (steps == cluster->steps.end() && summary == cluster->communication.byRank.end())
            throw cluster->failure.value_or(
                Error(m_source.location,
                      QCoreApplication::translate("Ascend", "The cluster's summary lists no rank.")));
        writer.summary().number = rank;
        std::ranges::copy(cluster->notes, std::back_inserter(writer.summary().notes));
        for (const Step& step : steps == cluster->steps.end() ? std::vector<Step>() : steps->second)
            addReportedStep(step, writer);
        if (const auto own = cluster->places.find(rank); own != cluster->places.end())
            writer.shared<Placement>() = own->second;
        readParallelMetadata(cluster->metadata, writer);
        auto& draft = writer.shared<CommunicationDraft>();
        for (const auto& [id, group] : cluster->communication.groups) {
            if (!std::ranges::binary_search(group.members, rank))
                continue;
            const std::uint32_t index = hcclGroup(draft, id);
            draft.result.groups[index].name = group.name;
            draft.result.groups[index].members = group.members;
        }
        if (summary != cluster->communication.byRank.end())
            HcclLog().finish({}, summary->second, writer);
    }

private:
    Source m_source;
};

} // namespace

std::set<int> ranksOfCluster(const Source& source)
{
    return readCluster(source, false).unread;
}

std::unique_ptr<SourceReader> openClusterRank(const Source& source)
{
    return std::make_unique<ClusterReader>(source);
}

} // namespace stepscope

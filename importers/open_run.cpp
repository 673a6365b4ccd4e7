#include "importers/open_run.h"

#include "importers/discovery.h"
#include "importers/pack_sources.h"
#include "importers/rank_evidence.h"
#include "importers/rank_index.h"
#include "importers/rank_plan.h"
#include "model/core/parallel.h"
#include "model/store/decoded_cache.h"
#include "model/store/index_folder.h"
#include "model/user/notebook.h"

#include <stepscope/recorder.h>

#include <QCoreApplication>

#include <chrono>
#include <mutex>

namespace stepscope {
namespace {

// Smaller ranks are imported side by side, one to a thread; larger ones with several threads each.
constexpr std::uint64_t kLargeRankBytes = std::uint64_t(64) << 20;
constexpr int kMostThreadsPerRank = 8;
constexpr auto kUpdateInterval = std::chrono::milliseconds(50);

Path cleanPath(const Path& path)
{
    std::error_code error;
    const Path absolute = std::filesystem::absolute(path, error).lexically_normal();
    return absolute.has_filename() ? absolute : absolute.parent_path();
}

bool isStream(const Path& path)
{
    std::error_code absent;
    return path == "-" || path == "/dev/stdin" || std::filesystem::is_fifo(path, absent);
}

std::vector<RankEntry> entriesFor(const std::vector<RankPlan>& wanted, const std::vector<RankPlan>& all)
{
    std::map<Path, std::set<int>> ranksByMainFile;
    for (const RankPlan& plan : all) {
        for (const Source& source : plan.sources)
            ranksByMainFile[source.mainFile].insert(plan.number);
    }
    std::vector<RankEntry> entries;
    entries.reserve(wanted.size());
    for (const RankPlan& plan : wanted)
        entries.push_back({.number = plan.number,
                           .location = plan.sources.front().location,
                           .files = plan.files(),
                           .error = plan.knownFailure(),
                           .sources = {plan.sources.begin(), plan.sources.end()},
                           .sharesMainFile = ranksByMainFile[plan.sources.front().mainFile].size() > 1});
    return entries;
}

class Opening {
public:
    Opening(const OpenOptions& options, const OpenObserver& observer, const std::stop_token& stop)
        : m_options(options), m_observer(observer), m_stop(stop),
          m_threads(options.threads > 0 ? options.threads : coreCount()), m_folder(options.indexFolder)
    {
    }

    RunPtr open(const std::vector<Path>& paths)
    {
        for (const Path& path : paths)
            m_run.paths.push_back(isStream(path)
                                      ? m_folder.keepStream(path == "-" ? "/dev/stdin" : path, m_stop)
                                      : cleanPath(path));
        m_run.name =
            pathText((m_run.paths.size() == 1 ? m_run.paths.front() : m_run.paths.front().parent_path())
                         .filename())
                .toStdString();
        Discovery found = findSources(m_run.paths, m_folder, m_options.rebuilds, m_stop);
        m_run.remarks = found.remarks;
        m_run.stepMarker = m_options.stepMarker;
        m_run.pack = sourcePacker(m_folder.path());
        m_searched = found.searched;
        dropRepeats(found.sources, m_run.remarks);
        do {
            load(found.sources);
        } while (m_options.shard.count == 1 && weighEvidence(m_plans, m_run, found.sources));
        if (!m_lineages.empty())
            tidy();
        return std::make_shared<const Run>(std::move(m_run));
    }

private:
    void load(const std::vector<Source>& sources)
    {
        m_allPlans = m_plans = planRanks(sources);
        keepShard(m_plans, m_options.shard);
        std::erase_if(m_plans, [&](const RankPlan& plan) {
            return plan.isNumberStated && !m_options.ranks.empty() &&
                   !std::ranges::contains(m_options.ranks, plan.number);
        });
        if (const auto mixed = std::ranges::find_if(m_plans, &RankPlan::mixesFormats); mixed != m_plans.end())
            throw SeveralRuns(splitIntoRuns(m_allPlans, *mixed, m_searched));
        m_run.ranks = entriesFor(m_plans, m_allPlans);
        m_indexes.clear();
        m_indexes.resize(m_plans.size());
        parallelFor(m_plans.size(), m_threads, [this](std::size_t index, int) { openIndexed(index); });

        std::vector<std::size_t> small;
        std::vector<std::size_t> large;
        for (std::size_t index = 0; index < m_plans.size(); ++index) {
            if (m_run.ranks[index].isPending()) {
                (m_plans[index].bytes < kLargeRankBytes ? small : large).push_back(index);
                m_bytesInAll += m_plans[index].bytes;
            }
        }
        if (small.empty() && large.empty())
            return;
        publish();
        importAll(small, m_threads);
        importAll(large, (m_threads + kMostThreadsPerRank - 1) / kMostThreadsPerRank);
    }

    /// A failure is that of the rank, and the others go on.
    void attempt(std::size_t index, const std::function<std::shared_ptr<const Rank>()>& open)
    {
        std::shared_ptr<const Rank> rank;
        QString failure;
        try {
            throwIfStopped(m_stop);
            rank = open();
        } catch (const Cancelled&) {
            throw;
        } catch (const Error& error) {
            failure = toQString(error.what());
        } catch (const std::exception& error) {
            failure = toQString(Error(m_run.ranks[index].location, failureText(error)).what());
        }
        if (rank && rank->summary().holdsSeveralRuns)
            throw SeveralRuns(splitIntoRuns(m_allPlans, m_plans[index], m_searched));
        const std::scoped_lock lock(m_mutex);
        m_run.ranks[index].rank = std::move(rank);
        m_run.ranks[index].error = failure;
    }

    void openIndexed(std::size_t index)
    {
        if (!m_run.ranks[index].isPending())
            return;
        attempt(index, [&] {
            m_indexes[index] =
                std::make_unique<RankIndex>(m_plans[index], m_folder, m_cache, m_options.stepMarker);
            return m_options.rebuilds ? nullptr : m_indexes[index]->find(m_stop);
        });
    }

    void importAll(const std::vector<std::size_t>& indexes, int mostAtOnce)
    {
        constexpr std::size_t kFilesPerImport = 16;
        const auto atOnce =
            int(std::max<std::size_t>(1, std::min({indexes.size(), std::size_t(mostAtOnce),
                                                   platform::openFileLimit() / kFilesPerImport})));
        const ImportContext context{std::max(1, m_threads / atOnce),
                                    m_options.chunkBytes,
                                    m_options.spoolBytes,
                                    m_folder.path(),
                                    m_stop,
                                    [this](std::uint64_t bytes) { advance(bytes); },
                                    m_options.stepMarker};
        parallelFor(indexes.size(), atOnce, [&](std::size_t position, int) {
            const std::size_t index = indexes[position];
            attempt(index, [&] { return m_indexes[index]->import(context); });
            const std::scoped_lock lock(m_mutex);
            m_lineages.insert(m_plans[index].lineage());
            m_imported.insert(m_plans[index].sources.front().location);
            if (m_plans.size() < 64 || std::chrono::steady_clock::now() - m_lastPublished > kUpdateInterval ||
                m_plans[index].bytes >= kLargeRankBytes)
                publish();
        });
    }

    /// After an import.
    void tidy() const
    {
        std::set<Path> inUse;
        for (const Path& path : m_searched)
            inUse.insert({path, path.parent_path()});
        for (const RankEntry& companion : m_run.companions)
            inUse.insert(companion.rank->indexFile());
        std::vector<const RankEntry*> imported;
        for (const RankEntry& entry : m_run.ranks) {
            if (entry.rank)
                inUse.insert(entry.rank->indexFile());
            if (entry.rank && m_imported.contains(entry.location))
                imported.push_back(&entry);
        }
        removeSuperseded(imported, m_lineages, m_folder, inUse);
        m_folder.tidy(inUse);
        migrateNotebooks(imported);
    }

    void advance(std::uint64_t bytes)
    {
        const std::scoped_lock lock(m_mutex);
        m_bytesDone = std::min(m_bytesInAll, m_bytesDone + bytes);
        const auto now = std::chrono::steady_clock::now();
        if (m_observer.progressed && now - m_lastProgressed > kUpdateInterval) {
            m_lastProgressed = now;
            m_observer.progressed(m_bytesDone, m_bytesInAll);
        }
    }

    void publish()
    {
        m_lastPublished = std::chrono::steady_clock::now();
        if (m_observer.changed)
            m_observer.changed(std::make_shared<const Run>(m_run));
    }

    const OpenOptions& m_options;
    const OpenObserver& m_observer;
    const std::stop_token& m_stop;
    int m_threads;
    IndexFolder m_folder;
    std::shared_ptr<DecodedCache> m_cache = std::make_shared<DecodedCache>();
    std::vector<Path> m_searched; ///< The paths, with archives unpacked.
    std::vector<RankPlan> m_allPlans;
    std::vector<RankPlan> m_plans; ///< Those wanted, in step with the run's ranks.
    std::vector<std::unique_ptr<RankIndex>> m_indexes;

    std::mutex m_mutex;
    Run m_run;
    std::set<Path> m_imported;        ///< The ranks' locations.
    std::set<std::string> m_lineages; ///< Of those ranks.
    std::uint64_t m_bytesDone = 0;
    std::uint64_t m_bytesInAll = 0;
    std::chrono::steady_clock::time_point m_lastPublished;
    std::chrono::steady_clock::time_point m_lastProgressed;
};

} // namespace

RunPtr openRun(const std::vector<Path>& paths, const OpenOptions& options, const OpenObserver& observer,
               const std::stop_token& stop)
{
    STEPSCOPE_TASK("open run");
    return Opening(options, observer, stop).open(paths);
}

} // namespace stepscope

#include "importers/open_run.h"

#include "importers/archive.h"
#include "importers/discovery.h"
#include "importers/rank_plan.h"
#include "model/analysis/summaries.h"
#include "model/core/parallel.h"
#include "model/store/decoded_cache.h"
#include "model/store/index_file.h"
#include "model/store/index_folder.h"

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

void writeIndex(const RankPlan& plan, const Path& file, const ImportContext& context)
{
    STEPSCOPE_TASK("import rank", "rank", plan.number);
    RankWriter writer(std::make_shared<IndexFile>(file, IndexFile::Mode::Create), context);
    std::vector<std::unique_ptr<SourceReader>> readers;
    for (const Source& source : plan.sources) {
        if (writer.summary().holdsSeveralRuns)
            break;
        writer.beginCapture(source.location);
        readers.push_back(source.format->open(source));
        readers.back()->readEvents(writer);
    }
    if (!writer.summary().holdsSeveralRuns) {
        writer.sealTracks();
        for (std::size_t i = 0; i < readers.size(); ++i) {
            STEPSCOPE_TASK("complete source");
            writer.beginCapture(plan.sources[i].location);
            std::exchange(readers[i], nullptr)->complete(writer);
        }
        if (writer.summary().source.empty())
            writer.summary().source = plan.sources.front().format->name;
        summarise(writer);
    }
    writer.finish();
}

Path cleanPath(const Path& path)
{
    std::error_code error;
    const Path absolute = std::filesystem::absolute(path, error).lexically_normal();
    return absolute.has_filename() ? absolute : absolute.parent_path();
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
        std::ranges::transform(paths, std::back_inserter(m_run.paths), cleanPath);
        m_run.name =
            (m_run.paths.size() == 1 ? m_run.paths.front() : m_run.paths.front().parent_path()).filename();
        for (const Path& path : m_run.paths)
            m_searched.push_back(isArchive(path) ? unpack(path, m_folder, m_stop) : path);
        m_inUse.insert(m_searched.begin(), m_searched.end());
        std::vector<Source> sources = findSources(m_searched, m_stop);
        do {
            load(sources);
        } while (adoptStatedRanks(sources));
        if (m_hasImported)
            m_folder.tidy(m_inUse);
        return std::make_shared<const Run>(std::move(m_run));
    }

private:
    void load(const std::vector<Source>& sources)
    {
        m_allPlans = m_plans = planRanks(sources);
        keepShard(m_plans, m_options.shard);
        std::erase_if(m_plans, [&](const RankPlan& plan) {
            return plan.isNumberStated && !m_options.ranks.empty() &&
                   std::ranges::count(m_options.ranks, plan.number) == 0;
        });
        if (const auto mixed = std::ranges::find_if(m_plans, &RankPlan::mixesFormats); mixed != m_plans.end())
            throw SeveralRuns(splitIntoRuns(m_allPlans, *mixed, m_searched));
        m_run.ranks.clear();
        for (const RankPlan& plan : m_plans)
            m_run.ranks.push_back({plan.number, plan.sources.front().location, plan.files()});
        m_identities.assign(m_plans.size(), {});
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

    void openIndexed(std::size_t index)
    {
        throwIfStopped(m_stop);
        m_identities[index] = m_plans[index].identity();
        const Path file = m_folder.indexPath(m_identities[index]);
        if (std::error_code ignored; !std::filesystem::exists(file, ignored))
            return;
        try {
            openIndex(index);
            m_folder.markUsed(file);
        } catch (const DamagedIndex&) {
            return; // It is imported again.
        }
    }

    void openIndex(std::size_t index)
    {
        const Path file = m_folder.indexPath(m_identities[index]);
        auto rank = Rank::open(file, m_cache);
        if (rank->summary().holdsSeveralRuns)
            throw SeveralRuns(splitIntoRuns(m_allPlans, m_plans[index], m_searched));
        const std::scoped_lock lock(m_mutex);
        m_run.ranks[index].rank = std::move(rank);
        m_inUse.insert(file);
    }

    void importAll(const std::vector<std::size_t>& indexes, int mostAtOnce)
    {
        const int atOnce = int(std::clamp<std::size_t>(indexes.size(), 1, mostAtOnce));
        parallelFor(indexes.size(), atOnce, [&](std::size_t position, int) {
            const std::size_t index = indexes[position];
            QString failure;
            try {
                import(index, std::max(1, m_threads / atOnce));
            } catch (const SeveralRuns&) {
                throw;
            } catch (const Cancelled&) {
                throw;
            } catch (const Error& error) {
                failure = QString::fromUtf8(error.what());
            } catch (const std::exception& error) {
                failure = QString::fromUtf8(
                    Error(m_run.ranks[index].location, QString::fromUtf8(error.what())).what());
            }
            const std::scoped_lock lock(m_mutex);
            m_run.ranks[index].error = failure;
            m_hasImported = true;
            if (m_plans.size() < 64 || std::chrono::steady_clock::now() - m_lastPublished > kUpdateInterval ||
                m_plans[index].bytes >= kLargeRankBytes)
                publish();
        });
    }

    void import(std::size_t index, int threads)
    {
        const RankPlan& plan = m_plans[index];
        const ImportContext context{threads,
                                    m_options.chunkBytes,
                                    m_options.spoolBytes,
                                    m_folder.path(),
                                    m_stop,
                                    [this](std::uint64_t bytes) { advance(bytes); }};
        bool hasChanged = false;
        const Path made = m_folder.indexPath(m_identities[index]);
        m_folder.makeIndex(made, [&](const Path& file) {
            writeIndex(plan, file, context);
            hasChanged = plan.identity() != m_identities[index];
        });
        if (hasChanged) { // What was read serves this opening, under a name that no later one looks for.
            m_identities[index] = hashText(m_identities[index] + " changed");
            std::filesystem::rename(made, m_folder.indexPath(m_identities[index]));
        }
        openIndex(index);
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

    /// A trace may state its rank only at its end. Returns whether that was news.
    bool adoptStatedRanks(std::vector<Source>& sources) const
    {
        std::map<Path, int> stated;
        for (std::size_t index = 0; index < m_plans.size(); ++index) {
            const auto& rank = m_run.ranks[index].rank;
            if (!rank || !rank->summary().number || m_plans[index].isNumberStated)
                continue;
            for (const Source& source : m_plans[index].sources)
                stated[source.location] = *rank->summary().number;
        }
        bool isNews = false;
        for (Source& source : sources) {
            if (const auto found = stated.find(source.location);
                found != stated.end() && !source.rank && m_options.shard.count == 1) {
                source.rank = found->second;
                isNews = true;
            }
        }
        return isNews;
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
    std::vector<std::string> m_identities;

    std::mutex m_mutex;
    Run m_run;
    std::set<Path> m_inUse;
    bool m_hasImported = false;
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

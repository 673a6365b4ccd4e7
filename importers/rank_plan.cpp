#include "importers/rank_plan.h"

#include "model/core/hash.h"
#include "model/store/index_folder.h"
#include "model/store/sqlite.h"

#include <map>
#include <numeric>
#include <set>

namespace stepscope {
namespace {

bool isWithin(const Path& path, const Path& folder)
{
    return std::ranges::mismatch(folder, path).in1 == folder.end();
}

std::vector<SeveralRuns::Choice> archivesOf(const std::vector<RankPlan>& plans)
{
    std::map<Path, std::vector<Path>> runs;
    for (const RankPlan& plan : plans) {
        for (const Source& source : plan.sources) {
            if (source.archive.empty())
                runs[{}].push_back(source.location);
            else
                runs[source.archive] = {source.archive};
        }
    }
    std::vector<SeveralRuns::Choice> choices;
    choices.reserve(runs.size());
    for (auto& [archive, members] : runs)
        choices.push_back({members.front().filename(), std::move(members)});
    return choices;
}

std::vector<Path> withJournals(const Source& source)
{
    std::vector<Path> files = source.files;
    for (const Path& file : source.files) {
        if (lowerCase(file.extension().native()) == ".db")
            std::ranges::copy(journalsOf(file), std::back_inserter(files));
    }
    return files;
}

} // namespace

std::vector<Path> RankPlan::files() const
{
    std::vector<Path> all;
    for (const Source& source : sources)
        std::ranges::copy(withJournals(source), std::back_inserter(all));
    return all;
}

bool RankPlan::mixesFormats() const
{
    std::map<Path, std::set<const Format*>> captures;
    for (const Source& source : sources)
        if (source.failure.isEmpty() && !source.format->isSupplement)
            captures[source.location].insert(source.format);
    return std::ranges::any_of(captures, [&](const auto& capture) {
        const auto& [firstLocation, firstFormats] = *captures.begin();
        // An export within a profiler's folder is a part of it.
        return !isWithin(capture.first, firstLocation) &&
               std::ranges::find_first_of(capture.second, firstFormats) == capture.second.end();
    });
}

std::string RankPlan::identity(const std::string& stepMarker) const
{
    std::string facts = stepMarker;
    for (const Source& source : sources)
        facts += source.format->name + source.part + fingerprint(source.location, withJournals(source));
    return lineage() + hashText(facts);
}

std::string RankPlan::lineage() const
{
    return hashText(sources.front().location.filename().native() + sources.front().part).substr(0, 8);
}

QString RankPlan::knownFailure() const
{
    const auto failed =
        std::ranges::find_if(sources, [](const Source& each) { return !each.failure.isEmpty(); });
    return failed == sources.end() ? QString() : failed->failure;
}

std::vector<RankPlan> planRanks(const std::vector<Source>& sources)
{
    std::map<Path, std::set<int>> ranksByLocation;
    for (const Source& source : sources) {
        if (source.rank)
            ranksByLocation[source.location].insert(*source.rank);
    }
    std::map<int, RankPlan> plans;
    std::vector<const Source*> unnumbered;
    for (const Source& source : sources) {
        const std::set<int>& beside = ranksByLocation[source.location];
        if (!source.rank && (beside.size() != 1 || !source.part.empty())) {
            unnumbered.push_back(&source);
            continue;
        }
        RankPlan& plan = plans[source.rank.value_or(*beside.begin())];
        plan.isNumberStated = true;
        plan.sources.push_back(source);
    }
    std::map<std::pair<std::string, std::string>, int> numbersByWorker;
    int next = 0;
    for (const Source* source : unnumbered) {
        while (plans.contains(next))
            ++next;
        const std::string worker = source->worker.empty() ? source->location.native() : source->worker;
        plans[numbersByWorker.try_emplace({worker, source->part}, next).first->second].sources.push_back(
            *source);
    }
    std::vector<RankPlan> ordered;
    for (auto& [number, plan] : plans) {
        plan.number = number;
        std::ranges::stable_partition(plan.sources,
                                      [](const Source& each) { return !each.format->isSupplement; });
        for (const Path& file : plan.files()) {
            std::error_code error;
            const auto size = std::filesystem::file_size(file, error);
            plan.bytes += error ? 0 : size;
        }
        ordered.push_back(std::move(plan));
    }
    return ordered;
}

void keepShard(std::vector<RankPlan>& plans, Shard shard)
{
    std::vector<const RankPlan*> largestFirst;
    std::ranges::transform(plans, std::back_inserter(largestFirst),
                           [](const RankPlan& plan) { return &plan; });
    std::ranges::stable_sort(largestFirst, std::greater(), &RankPlan::bytes);
    std::set<std::pair<std::uint64_t, int>> loads;
    for (int index = 0; index < shard.count && std::size_t(index) < plans.size(); ++index)
        loads.emplace(0, index);
    std::set<int> own;
    for (const RankPlan* plan : largestFirst) {
        const auto [load, index] = loads.extract(loads.begin()).value();
        loads.emplace(load + plan->bytes + 1, index);
        if (index == shard.index)
            own.insert(plan->number);
    }
    std::erase_if(plans, [&](const RankPlan& plan) { return !own.contains(plan.number); });
}

std::vector<SeveralRuns::Choice> splitIntoRuns(const std::vector<RankPlan>& plans, const RankPlan& clash,
                                               const std::vector<Path>& paths)
{
    if (clash.sources.front().archive != clash.sources.back().archive)
        return archivesOf(plans);
    Path fork = clash.sources.front().location;
    for (const Source& source : clash.sources) {
        while (!isWithin(source.location, fork))
            fork = fork.parent_path();
    }
    // Each subfolder of the fork is a run. Captures that lie side by side pair up in order of their names.
    std::map<std::pair<Path, std::size_t>, std::vector<Path>> runs;
    for (const RankPlan& plan : plans) {
        std::map<Path, std::set<Path>> seen;
        for (const Source& source : plan.sources) {
            const Path parent = source.location.parent_path();
            const bool isInSubfolder = parent != fork && isWithin(parent, fork);
            const Path folder = isInSubfolder ? fork / *parent.lexically_relative(fork).begin() : parent;
            const bool wasGivenWhole =
                std::ranges::any_of(paths, [&](const Path& path) { return isWithin(folder, path); });
            if (isInSubfolder && wasGivenWhole)
                runs[{folder, 0}] = {folder};
            else if (seen[folder].insert(source.location).second)
                runs[{folder, seen[folder].size()}].push_back(source.location);
        }
    }
    std::vector<SeveralRuns::Choice> choices;
    choices.reserve(runs.size());
    for (auto& [key, members] : runs)
        choices.push_back({(key.first == fork ? members.front() : key.first).filename(), std::move(members)});
    return choices;
}

} // namespace stepscope

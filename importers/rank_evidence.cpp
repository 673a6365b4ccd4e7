#include "importers/rank_evidence.h"

#include "importers/discovery.h"
#include "importers/support/describe_file.h"
#include "importers/support/text_stream.h"
#include "model/core/error.h"
#include "model/core/file.h"
#include "model/core/inflater.h"
#include "model/core/platform.h"
#include "model/core/text.h"

#include <QCoreApplication>
#include <ranges>

namespace stepscope {
namespace {

struct Evidence {
    Q_DECLARE_TR_FUNCTIONS(Evidence)
};

bool isTrace(const Source& source)
{
    return source.formatName == "trace";
}

bool standsAlone(const Source& source)
{
    return source.format->isLoneFile;
}

void dropPoorerForms(std::vector<Source>& sources)
{
    std::map<Path, int> fullest;
    for (const Source& source : sources) {
        for (const Path& key : {source.capture, source.capture.parent_path() / ""}) {
            int& known = fullest.try_emplace(key, source.fullness).first->second;
            known = std::max(known, source.fullness);
        }
    }
    std::erase_if(sources, [&](const Source& source) {
        const bool namesFolder = !source.capture.has_filename();
        return !source.capture.empty() && source.fullness < fullest[source.capture] &&
               (!namesFolder || source.fullness < 0);
    });
}

bool isCopyOf(const Source& copy, const Source& original)
{
    constexpr std::size_t kComparedBytes = 1 << 20;
    const auto isPacked = [](const Source& each) {
        return withoutCompressionEnding(each.location) != each.location;
    };
    const auto own = platform::status(copy.location);
    const auto other = platform::status(original.location);
    return own && other && own->size > 0 &&
           (own->size == other->size || isPacked(copy) != isPacked(original)) &&
           platform::isReadable(copy.location) && platform::isReadable(original.location) &&
           inflatedHead(copy.location, Sighting::kHeadBytes) ==
               inflatedHead(original.location, Sighting::kHeadBytes) &&
           inflatedHead(copy.location, kComparedBytes) == inflatedHead(original.location, kComparedBytes);
}

/// MindSpore writes a capture as PROF_*, as *_ascend_ms and as a timeline beside them.
bool repeatsLayout(const Source& source, const Source& fuller)
{
    if (fuller.formatName != "ascend")
        return false;
    const Path folder = fuller.location.parent_path();
    if (isTrace(source))
        return source.location.filename().native().starts_with("ascend_timeline_display_") &&
               (source.location.parent_path() == folder || source.location.parent_path() == fuller.location);
    return source.formatName == "ascend" && fuller.location.native().ends_with("_ascend_ms") &&
           (source.location == folder || (source.location.parent_path() == folder &&
                                          source.location.filename().native().starts_with("PROF_")));
}

/// A loaded rank that states no number.
struct Unnumbered {
    const RankPlan* plan;
    const RankSummary* summary;

    const Path& file() const { return plan->sources.front().location; }
    TimeSpan span() const
    {
        const TimeSpan own = summary->extent.value_or(TimeSpan());
        return {saturatingSum(own.begin, summary->clockBase), saturatingSum(own.end, summary->clockBase)};
    }
    bool overlaps(const Unnumbered& other) const
    {
        return span().begin <= other.span().end && other.span().begin <= span().end;
    }
};

class Weighing {
public:
    Weighing(const std::vector<RankPlan>& plans, Run& run, std::vector<Source>& sources)
        : m_plans(plans), m_run(run), m_sources(sources)
    {
        for (std::size_t index = 0; index < plans.size(); ++index) {
            if (const auto& rank = run.ranks[index].rank;
                rank && !plans[index].isNumberStated &&
                std::ranges::all_of(plans[index].sources, standsAlone))
                m_unnumbered.push_back({&plans[index], &rank->summary()});
        }
    }

    /// A trace may state its rank only at its end.
    bool adoptStatedRanks()
    {
        std::map<std::pair<Path, std::string>, int> stated;
        for (std::size_t index = 0; index < m_plans.size(); ++index) {
            const auto& rank = m_run.ranks[index].rank;
            for (const Source& source : m_plans[index].sources) {
                if (rank && rank->summary().number &&
                    (!m_plans[index].isNumberStated ||
                     (source.isRankFromName && source.rank != rank->summary().number)))
                    stated[{source.location, source.part}] = *rank->summary().number;
            }
        }
        for (Source& source : m_sources) {
            if (const auto found = stated.find({source.location, source.part}); found != stated.end()) {
                source.rank = found->second;
                source.isRankFromName = false;
            }
        }
        return !stated.empty();
    }

    bool splitFiles()
    {
        bool isNews = false;
        for (std::size_t index = 0; index < m_plans.size(); ++index) {
            const auto& rank = m_run.ranks[index].rank;
            const Source& whole = m_plans[index].sources.front();
            if (!rank || rank->summary().parts.empty() || !standsAlone(whole) || !whole.part.empty())
                continue;
            // A rank with several devices stays one.
            if (isTrace(whole) && !rank->summary().parts.front().rank &&
                (whole.rank || rank->summary().number || m_sources.size() > 1))
                continue;
            std::erase_if(m_sources, [&](const Source& each) { return each.location == whole.location; });
            for (int position = 0; const RankPart& part : rank->summary().parts) {
                Source& source = m_sources.emplace_back(whole);
                source.rank = isTrace(whole) ? part.rank.value_or(position++) : part.rank;
                source.isRankFromName = false;
                source.part = part.part;
            }
            isNews = true;
        }
        return isNews;
    }

    /// A snapshot that states no rank joins the only rank that it can be of, by its time and its device.
    bool joinSupplements()
    {
        const auto isSupplement = [](const RankPlan& plan) {
            return plan.sources.front().format->isSupplement;
        };
        bool isNews = false;
        for (const auto& [own, entry] : std::views::zip(m_plans, m_run.ranks)) {
            if (!isSupplement(own) || !entry.rank)
                continue;
            const Unnumbered snapshot{&own, &entry.rank->summary()};
            std::vector<Unnumbered> fitting;
            for (const auto& [plan, other] : std::views::zip(m_plans, m_run.ranks)) {
                // One that states a rank can only give it to a trace that states none.
                if (other.rank && !isSupplement(plan) && !(own.isNumberStated && plan.isNumberStated) &&
                    plan.sources.front().part.empty() &&
                    (!snapshot.summary->extent || snapshot.overlaps({&plan, &other.rank->summary()})))
                    fitting.push_back({&plan, &other.rank->summary()});
            }
            if (fitting.size() > 1)
                std::erase_if(fitting, [&](const Unnumbered& each) {
                    return each.summary->device != snapshot.summary->device;
                });
            if (fitting.size() != 1)
                continue;
            const RankPlan& trace = *fitting.front().plan;
            const Source& first = trace.sources.front();
            for (Source& source : m_sources) {
                if (source.location != snapshot.file() &&
                    !std::ranges::contains(trace.sources, source.location, &Source::location))
                    continue;
                source.rank = own.isNumberStated     ? own.number
                              : trace.isNumberStated ? std::optional(trace.number)
                                                     : std::nullopt;
                source.worker = first.worker.empty() ? first.location.native() : first.worker;
            }
            isNews = true;
        }
        return isNews;
    }

    bool dropCompanions()
    {
        const bool hasStatedRanks = std::ranges::any_of(m_sources, [](const Source& each) {
            return !each.format->isSupplement && (each.rank || !standsAlone(each));
        });
        // Profilers that follow a job's processes also leave files of its launcher and its loaders.
        const bool followsProcesses = std::ranges::any_of(m_run.ranks, [](const RankEntry& each) {
            return each.rank && each.rank->summary().basis == KernelBasis::Device &&
                   each.sources.front().formatName != "trace";
        });
        const std::size_t known = m_run.companions.size();
        for (const Unnumbered& each : m_unnumbered) {
            const Source& first = each.plan->sources.front();
            const bool isCompanion =
                (hasStatedRanks && isOneOf(first.formatName, {"trace", "perfetto", "snapshot"})) ||
                (followsProcesses && each.summary->basis != KernelBasis::Device && first.part.empty());
            if (!isCompanion)
                continue;
            m_run.companions.push_back(m_run.ranks[each.plan - m_plans.data()]);
            m_run.companions.back().number = -int(m_run.companions.size());
            for (const Source& source : each.plan->sources) {
                m_run.remarks << messageAbout(
                    source.location,
                    Evidence::tr(
                        "This trace is no rank of the run beside it, so it is in no figure. The timeline shows it under Other traces."));
                std::erase_if(m_sources,
                              [&](const Source& other) { return other.location == source.location; });
            }
        }
        return m_run.companions.size() > known;
    }

    /// Files of one process that follow each other are captures of one rank.
    bool joinCaptures()
    {
        std::map<std::tuple<Path, std::string, std::string>, std::vector<Unnumbered>> byProcess;
        for (const Unnumbered& each : m_unnumbered) {
            if (!each.summary->process.empty() && each.plan->sources.front().part.empty())
                byProcess[{each.file().parent_path(), each.summary->host, each.summary->process}].push_back(
                    each);
        }
        std::map<Path, std::string> workers;
        for (auto& [process, captures] : byProcess) {
            std::ranges::sort(captures, {}, [](const Unnumbered& each) { return each.span().begin; });
            if (captures.size() < 2 ||
                std::ranges::adjacent_find(captures, &Unnumbered::overlaps) != captures.end())
                continue;
            for (const Unnumbered& capture : captures) {
                for (const Source& source : capture.plan->sources)
                    workers[source.location] = captures.front().file();
            }
        }
        for (Source& source : m_sources)
            source.worker = workers.contains(source.location) ? workers[source.location] : source.worker;
        return !workers.empty();
    }

    /// Ranks of one run lie side by side and overlap in time. Files that the user names are ranks as given.
    void refuseSeveralRuns() const
    {
        constexpr Nanos kYear2001 = 1'000'000'000'000'000'000;
        const auto isGiven = [this](const Path& path) { return std::ranges::contains(m_run.paths, path); };
        const auto isNamed = [&](const Unnumbered& each) {
            return isGiven(each.file()) || (m_run.paths.size() > 1 && isGiven(each.file().parent_path()));
        };
        if (std::ranges::all_of(m_unnumbered, isNamed))
            return;
        std::vector<std::vector<Unnumbered>> runs;
        for (const Unnumbered& each : m_unnumbered) {
            const auto run = std::ranges::find_if(runs, [&](const std::vector<Unnumbered>& ranks) {
                return std::ranges::any_of(ranks, [&](const Unnumbered& other) {
                    // A trace without events has no time, and only the wall clock tells of other folders.
                    const bool isBeside = each.file().parent_path() == other.file().parent_path();
                    if (each.plan->sources.front().format != other.plan->sources.front().format)
                        return false;
                    return each.file() == other.file() ||
                           (isBeside && !(each.summary->extent && other.summary->extent)) ||
                           (each.overlaps(other) && (isBeside || each.span().begin > kYear2001));
                });
            });
            (run == runs.end() ? runs.emplace_back() : *run).push_back(each);
        }
        if (runs.size() < 2)
            return;
        std::vector<SeveralRuns::Choice> choices;
        for (const std::vector<Unnumbered>& ranks : runs) {
            const Path name = ranks.front().file().lexically_relative(m_run.paths.front());
            SeveralRuns::Choice& choice = choices.emplace_back(SeveralRuns::Choice{
                name.empty() || *name.begin() == ".." || name == "." ? ranks.front().file().filename()
                                                                     : name});
            for (const Unnumbered& rank : ranks)
                std::ranges::transform(rank.plan->sources, std::back_inserter(choice.paths),
                                       &Source::location);
            choice.paths.erase(std::ranges::unique(choice.paths).begin(), choice.paths.end());
        }
        throw SeveralRuns(std::move(choices));
    }

private:
    const std::vector<RankPlan>& m_plans;
    Run& m_run;
    std::vector<Source>& m_sources;
    std::vector<Unnumbered> m_unnumbered;
};

} // namespace

void dropRepeats(std::vector<Source>& sources, QStringList& remarks)
{
    dropPoorerForms(sources);
    const bool hasOriginal = std::ranges::contains(sources, false, &Source::isExport);
    const auto keyOf = [](const Source& source) {
        return std::pair(source.rank,
                         source.rank ? std::string() : withoutCompressionEnding(source.location).native());
    };
    std::map<std::pair<std::optional<int>, std::string>, std::vector<const Source*>> byRank;
    for (const Source& source : sources)
        byRank[keyOf(source)].push_back(&source);
    std::vector<Source> kept;
    for (const Source& source : sources) {
        const std::vector<const Source*>& peers = byRank[keyOf(source)];
        const auto repeats = [&](const Source* other) {
            const bool mayBeCopy = other < &source && standsAlone(source) && source.format == other->format &&
                                   other->location.parent_path() == source.location.parent_path();
            return other != &source &&
                   (repeatsLayout(source, *other) || (mayBeCopy && isCopyOf(source, *other)));
        };
        if (source.isExport && hasOriginal)
            remarks << messageAbout(
                source.location,
                Evidence::tr("Stepscope exported this trace, so it is left out of the run beside it."));
        else if (std::ranges::none_of(peers, repeats))
            kept.push_back(source);
    }
    sources = std::move(kept);
}

bool weighEvidence(const std::vector<RankPlan>& plans, Run& run, std::vector<Source>& sources)
{
    Weighing weighing(plans, run, sources);
    if (weighing.splitFiles() || weighing.adoptStatedRanks() || weighing.joinSupplements() ||
        weighing.dropCompanions() || weighing.joinCaptures())
        return true;
    weighing.refuseSeveralRuns();
    return false;
}

} // namespace stepscope

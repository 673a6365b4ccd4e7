#include "importers/rank_index.h"

#include "model/core/hash.h"
#include "model/rank/summaries.h"
#include "model/store/decoded_cache.h"
#include "model/store/index_file.h"
#include "model/store/provenance.h"

#include <stepscope/recorder.h>

namespace stepscope {
namespace {

void readSources(const RankPlan& plan, RankWriter& writer)
{
    std::vector<std::unique_ptr<SourceReader>> readers;
    for (const Source& source : plan.sources) {
        writer.beginCapture(source.location);
        readers.push_back(source.format->open(source));
        const std::string process = writer.summary().process;
        readers.back()->readEvents(writer);
        std::vector<std::optional<TimeSpan>>& spans = writer.summary().sourceSpans;
        spans.push_back(writer.takeSpanOfNewSlices());
        // Without steps, only the process and the times show that a capture follows another.
        if (spans.size() > 1 && spans.back() && spans.front() && !writer.hasSteps() &&
            source.format->isLoneFile && plan.sources.front().format->isLoneFile &&
            source.format->isSupplement == plan.sources.front().format->isSupplement) {
            const bool overlaps =
                spans.back()->begin < spans.front()->end && spans.front()->begin < spans.back()->end;
            writer.summary().holdsSeveralRuns =
                overlaps || process.empty() || process != writer.summary().process;
        }
        if (writer.summary().holdsSeveralRuns)
            return;
    }
    writer.sealTracks();
    for (std::size_t i = 0; i < readers.size(); ++i) {
        STEPSCOPE_TASK("complete source");
        writer.beginCapture(plan.sources[i].location);
        std::exchange(readers[i], nullptr)->complete(writer);
    }
    if (writer.summary().source.empty())
        writer.summary().source = plan.sources.front().format->name;
    summarise(writer, plan.sources.front().location);
}

/// A sound copy of such files may have the same size, time and ends.
bool showsDamage(const RankSummary& summary)
{
    return std::ranges::any_of(summary.notes, [](const Note& note) {
        return isOneOf(note.kind, {"damaged-gzip", "foreign-text", "damaged-value", "bad-row", "cut-planes",
                                   "cut-snapshot", "unreadable-file"});
    });
}

} // namespace

RankIndex::RankIndex(const RankPlan& plan, const IndexFolder& folder, std::shared_ptr<DecodedCache> cache,
                     const std::string& stepMarker)
    : m_plan(plan), m_folder(folder), m_cache(std::move(cache)), m_files(plan.files()),
      m_stamps(stampsOf(m_files)), m_identity(plan.identity(stepMarker)),
      m_path(IndexFolder::usableName(folder.indexPath(m_identity)))
{
}

std::shared_ptr<const Rank> RankIndex::find(const std::stop_token& stop)
{
    std::error_code absent;
    if (!std::filesystem::exists(m_path, absent))
        return nullptr;
    try {
        auto rank = Rank::open(IndexFile::open(m_path), m_cache, adviceFor);
        if (const auto origin = rank->result<Provenance>(); !origin || !origin->answersFor(m_files, stop))
            return nullptr;
        platform::restrictToReadersOf(m_path, m_files);
        m_folder.markUsed(m_path);
        return rank;
    } catch (const DamagedIndex&) {
        // In a shared folder, only its owner may be able to remove it.
        if (!std::filesystem::exists(m_path, absent) || m_path != m_folder.indexPath(m_identity))
            return nullptr;
        m_path = IndexFolder::ownName(m_path);
        return find(stop);
    }
}

std::shared_ptr<const Rank> RankIndex::import(const ImportContext& context)
{
    STEPSCOPE_TASK("import rank", "rank", m_plan.number);
    bool hasChanged = false;
    m_folder.makeFile(m_path, m_files, [&](const Path& file) {
        RankWriter writer(std::make_shared<IndexFile>(file, IndexFile::Mode::Create), context);
        readSources(m_plan, writer);
        Provenance origin{.stamps = m_stamps};
        for (const Source& source : m_plan.sources)
            origin.places.push_back(hashText(source.location.native() + '\0' + source.part));
        if (showsDamage(writer.summary()) || wereWrittenThisSecond(m_files))
            origin.content = contentOf(m_files, context.stop);
        hasChanged = stampsOf(m_files) != m_stamps;
        writer.store(origin);
        writer.finish();
    });
    if (hasChanged) { // What was read serves this opening, under a name that no later one looks for.
        const Path made = std::exchange(m_path, m_folder.indexPath(m_identity + "-changed"));
        std::filesystem::rename(made, m_path);
    }
    return Rank::open(IndexFile::open(m_path), m_cache, adviceFor);
}

void removeSuperseded(const std::vector<const RankEntry*>& imported, const std::set<std::string>& lineages,
                      const IndexFolder& folder, const std::set<Path>& inUse)
{
    std::map<std::string, std::shared_ptr<const Provenance>> byFirstPlace;
    for (const RankEntry* entry : imported) {
        const auto origin = entry->rank->result<Provenance>();
        byFirstPlace[origin->places.front()] = origin;
    }
    for (const Path& index : folder.indexesStartingWith(lineages)) {
        try {
            const auto earlier =
                inUse.contains(index)
                    ? nullptr
                    : Rank::open(IndexFile::open(index), std::make_shared<DecodedCache>(), adviceFor)
                          ->result<Provenance>();
            const auto later = earlier ? byFirstPlace.find(earlier->places.front()) : byFirstPlace.end();
            if (std::error_code ignored; later != byFirstPlace.end() && later->second->supersedes(*earlier))
                std::filesystem::remove(index, ignored);
        } catch (const Error&) {
            continue; // It is another user's, or has just gone.
        }
    }
}

} // namespace stepscope

#include "model/remote/open_far_run.h"

#include "model/remote/address.h"
#include "model/remote/far_indexes.h"
#include "model/store/decoded_cache.h"

namespace stepscope::remote {
namespace {

Packer packerOver(const std::shared_ptr<Session>& session)
{
    return [session](const Run& run, const PackContent& content, const TextSink& sink,
                     const std::stop_token& stop) {
        session->ask(
            {.name = kPackQuestion, .about = Far(run).about, .arguments = codec::encode(content)}, stop,
            [&](std::string_view piece) { sink(piece.substr(0, piece.size() - codec::kPadding)); },
            [&] {
                throw PassingFailure(
                    Text::tr("The connection to %1 was lost while the archive was on its way.")
                        .arg(toQString(session->host())));
            });
    };
}

/// Makes runs of the outlines that arrive.
class RunMaker {
public:
    RunMaker(const std::shared_ptr<Session>& session, const Opening& opening, const IndexFolder& here,
             AdviceTable (*adviceFor)(std::string_view))
        : m_host(session->host()), m_indexes(std::make_shared<FarIndexes>(session, here)),
          m_adviceFor(adviceFor)
    {
        for (const Path& path : opening.paths)
            m_common.paths.push_back(Address{m_host, path}.text());
        m_common.stepMarker = opening.stepMarker;
        m_common.pack = packerOver(session);
    }

    RunPtr runOf(const RunOutline& outline, const std::stop_token& stop)
    {
        std::vector<std::uint64_t> indexes;
        std::vector<BlobWish> summaries;
        for (const auto* entries : {&outline.ranks, &outline.companions}) {
            for (const RunOutline::Entry& entry : *entries) {
                if (entry.index == 0)
                    continue;
                indexes.push_back(entry.index);
                summaries.push_back(
                    {entry.index, {0, RankSummary::kResultName, codec::kLayout<RankSummary>}});
            }
        }
        m_indexes->list(std::move(indexes));
        m_indexes->fetch(std::move(summaries), stop);
        auto run = std::make_shared<Run>(m_common);
        run->name = outline.name;
        run->remarks = outline.remarks;
        for (const RunOutline::Entry& entry : outline.ranks)
            run->ranks.push_back(entryOf(entry));
        for (const RunOutline::Entry& entry : outline.companions)
            run->companions.push_back(entryOf(entry));
        return run;
    }

    std::set<Path> foldersInUse() const
    {
        std::set<Path> folders;
        for (const auto& [index, rank] : m_ranks)
            folders.insert(rank->indexFile());
        return folders;
    }

private:
    RankEntry entryOf(const RunOutline::Entry& entry)
    {
        if (entry.index != 0 && !m_ranks.contains(entry.index))
            m_ranks.emplace(entry.index, Rank::open(m_indexes->sourceOf(entry.index), m_cache, m_adviceFor));
        return {.number = entry.number,
                .location = Address{m_host, entry.location}.text(),
                .rank = entry.index == 0 ? nullptr : m_ranks[entry.index],
                .error = entry.error};
    }

    std::string m_host;
    std::shared_ptr<FarIndexes> m_indexes;
    AdviceTable (*m_adviceFor)(std::string_view);
    std::shared_ptr<DecodedCache> m_cache = std::make_shared<DecodedCache>();
    std::map<std::uint64_t, std::shared_ptr<const Rank>> m_ranks;
    Run m_common;
};

} // namespace

RunPtr openFarRun(const Route& route, const Opening& opening, const IndexFolder& here,
                  AdviceTable (*adviceFor)(std::string_view), const OpenObserver& observer,
                  const std::stop_token& stop)
{
    const auto session = std::make_shared<Session>(route, stop);
    RunMaker maker(session, opening, here, adviceFor);
    const auto takeNews = [&](std::string_view bytes) {
        const auto news = codec::decode<OpeningNews>(bytes);
        if (news.run && observer.changed)
            observer.changed(maker.runOf(*news.run, stop));
        else if (!news.run && observer.progressed)
            observer.progressed(news.bytesDone, news.bytesInAll);
    };
    try {
        const std::string outline =
            session->ask({.name = kOpenQuestion, .arguments = codec::encode(opening)}, stop, takeNews, {});
        Opening again = opening;
        again.rebuilds = false;
        session->startAgainWith({.name = kOpenQuestion, .arguments = codec::encode(again)});
        RunPtr run = maker.runOf(codec::decode<RunOutline>(outline), stop);
        here.tidy(maker.foldersInUse());
        return run;
    } catch (const codec::Malformed&) {
        throw session->malformed();
    }
}

} // namespace stepscope::remote

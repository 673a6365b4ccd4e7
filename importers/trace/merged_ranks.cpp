#include "importers/trace/merged_ranks.h"

#include "model/core/text.h"
#include "model/rank/communication/communication.h"

#include <QRegularExpression>

namespace stepscope {

std::string partWithout(const Tracks& tracks, const std::set<std::uint32_t>& processes)
{
    std::string part;
    for (const std::uint32_t process : processes)
        part.append(tracks.processes[process].id).append(1, '\n');
    return part;
}

std::set<std::string, std::less<>> processesMissingFrom(std::string_view part)
{
    std::set<std::string, std::less<>> ids;
    for (; !part.empty(); part.remove_prefix(part.find('\n') + 1))
        ids.emplace(part.substr(0, part.find('\n')));
    return ids;
}

void MergedRanks::observe(const TraceEvent& slice, std::uint32_t process)
{
    if (process >= m_processes.size())
        m_processes.resize(process + 1);
    Tally& tally = m_processes[process];
    if (tally.slices++ == 0)
        tally.rank = slice.integerArgument(kKey);
    if (tally.rank && slice.integerArgument(kKey) == tally.rank)
        ++tally.agreeing;
}

std::vector<RankPart> MergedRanks::parts(const Tracks& tracks) const
{
    static const QRegularExpression prefix(QStringLiteral(R"(^\[((?:[A-Z]{2}\d+-?)+)\] )"));
    static const QRegularExpression named(QStringLiteral(R"(^Rank (\d{1,6}): )"));
    // Prefixes such as TP00-DP01 tell ranks apart without numbering them.
    std::map<std::pair<std::optional<int>, QString>, std::set<std::uint32_t>> ranks;
    std::set<std::uint32_t> owned;
    for (std::uint32_t index = 0; index < tracks.processes.size(); ++index) {
        const Tally tally = index < m_processes.size() ? m_processes[index] : Tally();
        if (const auto match = prefix.match(toQString(tracks.processes[index].id)); match.hasMatch())
            ranks[{parseInteger(match.captured(1).mid(2).toStdString()), match.captured(1)}].insert(index);
        else if (const auto name = named.match(toQString(tracks.processes[index].name)); name.hasMatch())
            ranks[{name.captured(1).toInt(), {}}].insert(index);
        else if (tally.agreeing == tally.slices && rankOrNone(tally.rank) != kNoRank)
            ranks[{rankOrNone(tally.rank), {}}].insert(index);
        else if (tally.slices > 1) // Whose it is cannot be told.
            return {};
        else
            continue;
        owned.insert(index);
    }
    std::vector<RankPart> parts;
    for (const auto& [rank, own] : ranks) {
        std::set<std::uint32_t> others;
        std::ranges::set_difference(owned, own, std::inserter(others, others.end()));
        if (!others.empty())
            parts.push_back({rank.first.value_or(int(parts.size())), partWithout(tracks, others)});
    }
    return parts;
}

} // namespace stepscope

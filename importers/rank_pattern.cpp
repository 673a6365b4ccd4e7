#include "importers/rank_pattern.h"

#include "model/core/decimal.h"
#include "model/core/file.h"

namespace stepscope {
namespace {

struct Shape {
    std::string text; ///< With # for each number.
    std::vector<std::optional<std::int64_t>> numbers;

    explicit Shape(const Path& path)
    {
        constexpr std::string_view kDigits = "0123456789";
        const std::string whole = withoutCompressionEnding(path);
        for (std::size_t at = 0; at < whole.size();) {
            const std::size_t end = std::min(whole.find_first_not_of(kDigits, at), whole.size());
            text += end > at ? '#' : whole[at];
            if (end > at)
                numbers.push_back(parseInteger(std::string_view(whole).substr(at, end - at)));
            at = std::max(end, at + 1);
        }
    }
};

Path folderAndEnding(const Path& file)
{
    return file.parent_path() / withoutCompressionEnding(file).extension();
}

} // namespace

RankPattern::RankPattern(const std::vector<Source>& found)
{
    std::set<std::optional<int>> ranks;
    std::set<Path> seen;
    for (const Source& source : found) {
        ranks.insert(source.rank);
        for (Path path = source.mainFile; seen.insert(path).second; path = path.parent_path())
            m_byShape[Shape(path).text].emplace_back(&source, path);
    }
    for (const Source& source : found) {
        if (std::size_t(source.worldSize) > ranks.size() && source.location.has_extension())
            m_byFolderAndEnding[folderAndEnding(source.location)] = &source;
    }
}

const Source* RankPattern::peerOf(const Path& path) const
{
    if (const auto peers = m_byShape.find(Shape(path).text); peers != m_byShape.end()) {
        // A file beside its own compressed copy is no further rank.
        const bool isCopy = std::ranges::any_of(peers->second, [&](const auto& peer) {
            return withoutCompressionEnding(peer.second) == withoutCompressionEnding(path);
        });
        return isCopy ? nullptr : peers->second.front().first;
    }
    const auto beside = m_byFolderAndEnding.find(folderAndEnding(path));
    return beside == m_byFolderAndEnding.end() ? nullptr : beside->second;
}

std::optional<int> RankPattern::rankOf(const Path& path) const
{
    const Shape own(path);
    const auto peers = m_byShape.find(own.text);
    for (std::size_t place = own.numbers.size(); peers != m_byShape.end() && place-- > 0;) {
        const bool holdsRanks = std::ranges::all_of(peers->second, [&](const auto& peer) {
            const auto numbers = Shape(peer.second).numbers;
            return peer.first->rank && place < numbers.size() && numbers[place] == peer.first->rank &&
                   numbers[place] != own.numbers[place];
        });
        if (holdsRanks && own.numbers[place] && std::in_range<int>(*own.numbers[place]))
            return int(*own.numbers[place]);
    }
    return std::nullopt;
}

} // namespace stepscope

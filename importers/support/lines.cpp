#include "importers/support/lines.h"

#include <algorithm>

namespace stepscope {
namespace {

constexpr std::size_t kChunk = std::size_t(64) << 10;
constexpr std::size_t kLongestLine = std::size_t(1) << 20;

} // namespace

void forEachLine(TextStream& stream, std::uint64_t limit,
                 const std::function<bool(std::string_view, std::uint64_t)>& visit)
{
    std::string text;
    std::uint64_t offset = 0;
    for (bool hasMore = true; hasMore && offset < limit;) {
        hasMore = stream.append(text, kChunk);
        std::string_view rest = text;
        while (!rest.empty()) {
            const auto end = std::size_t(
                std::ranges::find_if(rest, [](char c) { return c == '\n' || c == '\r'; }) - rest.begin());
            if (end == rest.size() && hasMore && end < std::min<std::uint64_t>(kLongestLine, limit))
                break;
            if (const std::string_view line = trimmed(rest.substr(0, end));
                !line.empty() && !visit(line, offset))
                return;
            const std::size_t used = std::min(end + 1, rest.size());
            offset += used;
            rest.remove_prefix(used);
        }
        text.erase(0, text.size() - rest.size());
    }
}

} // namespace stepscope

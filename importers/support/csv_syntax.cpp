#include "importers/support/csv_syntax.h"

#include "model/core/text.h"

#include <cstring>

namespace stepscope::csv {
namespace {

bool isLineEnd(char c)
{
    return c == '\n' || c == '\r';
}

/// Moves the quoted text at `next` to `out`.
void unquote(char*& next, const char* end, char*& out)
{
    for (++next; next < end; ++next) {
        if (*next == '"') {
            ++next;
            if (next == end || *next != '"')
                return;
        }
        *out++ = *next;
    }
}

} // namespace

char* splitRow(char* next, char* end, char separator, std::vector<std::string_view>& cells)
{
    cells.clear();
    while (true) {
        while (next < end && *next == ' ')
            ++next;
        char* const begin = next;
        char* out = next;
        const bool isQuoted = next < end && *next == '"';
        if (isQuoted)
            unquote(next, end, out);
        char* const rest = next;
        while (next < end && *next != separator && !isLineEnd(*next))
            ++next;
        if (isQuoted)
            std::memmove(out, rest, next - rest);
        cells.push_back(trimmed({begin, std::size_t(out - begin) + std::size_t(next - rest)}));
        if (next == end)
            return next;
        if (*next++ != separator)
            return next;
    }
}

std::size_t wholeRows(std::string_view text, char separator)
{
    // Only the quotes are visited going forward. The last line end is then looked for between them.
    std::vector<std::pair<std::size_t, std::size_t>> unquoted;
    std::size_t from = 0;
    for (std::size_t quote = text.find('"'); quote != std::string_view::npos;
         quote = text.find('"', quote + 1)) {
        const std::size_t before =
            quote == 0 ? std::string_view::npos : text.find_last_not_of(' ', quote - 1);
        if (before != std::string_view::npos && text[before] != separator && !isLineEnd(text[before]))
            continue;
        unquoted.emplace_back(from, quote);
        quote = text.find('"', quote + 1);
        while (quote < text.size() - 1 && text[quote + 1] == '"')
            quote = text.find('"', quote + 2);
        from = quote = std::min(quote, text.size());
    }
    unquoted.emplace_back(from, text.size());
    for (; !unquoted.empty(); unquoted.pop_back()) {
        const auto [begin, end] = unquoted.back();
        const std::size_t lineEnd = text.substr(begin, end - begin).find_last_of("\r\n");
        if (lineEnd != std::string_view::npos)
            return begin + lineEnd + 1;
    }
    return 0;
}

} // namespace stepscope::csv

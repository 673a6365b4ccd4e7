#include "importers/support/json_outline.h"

#include "model/core/text.h"

namespace stepscope {

JsonOutline jsonOutlineOf(std::string_view head)
{
    head = trimmed(head);
    if (!head.starts_with('{') && !head.starts_with('['))
        return JsonOutline::NotJson;
    const std::string_view inside = trimmed(head.substr(1));
    if (!inside.empty() &&
        !std::string_view(head.front() == '{' ? "\"}" : "{[],\"").contains(inside.substr(0, 1)))
        return JsonOutline::NotJson;
    JsonOutline outline = JsonOutline::Open;
    bool isInString = false;
    int depth = 0;
    for (std::size_t at = 0; at < head.size(); ++at) {
        const char c = head[at];
        if (isInString) {
            at += c == '\\' ? 1 : 0;
            isInString = c != '"';
        } else if (c == '"') {
            isInString = true;
        } else if (c == '{' || c == '[') {
            ++depth;
        } else if (c == '}' || c == ']') {
            if (--depth == 0)
                return JsonOutline::Closed;
            if (depth == 1 && head.front() == '[')
                outline = JsonOutline::FirstHasEnded;
        }
    }
    return outline;
}

} // namespace stepscope

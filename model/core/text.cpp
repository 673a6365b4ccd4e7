#include "model/core/text.h"

#include <algorithm>

namespace stepscope {

std::string lowerCase(std::string_view text)
{
    std::string lower(text);
    for (char& c : lower)
        c = c >= 'A' && c <= 'Z' ? char(c - 'A' + 'a') : c;
    return lower;
}

std::string printable(std::string_view text)
{
    std::string shown;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto byte = static_cast<unsigned char>(text[at]);
        const bool isC1 = byte == 0xC2 && at + 1 < text.size() && (text[at + 1] & 0xE0) == 0x80;
        if (byte < 0x20 || byte == 0x7F) { // Unicode's Control Pictures block.
            shown += "\xE2\x90";
            shown += char(byte == 0x7F ? 0xA1 : 0x80 + byte);
        } else if (isC1) {
            shown += "\uFFFD";
            ++at;
        } else {
            shown += text[at];
        }
    }
    return shown;
}

void appendJsonString(std::string& json, std::string_view text)
{
    const auto needsEscape = [](char c) {
        return static_cast<unsigned char>(c) < 0x20 || c == '"' || c == '\\' || c == 0x7F;
    };
    json += '"';
    while (!text.empty()) {
        const auto plain = std::size_t(std::ranges::find_if(text, needsEscape) - text.begin());
        json.append(text.substr(0, plain));
        if (plain == text.size())
            break;
        const char c = text[plain];
        if (c == '"' || c == '\\')
            json += {'\\', c};
        else
            json += {'\\', 'u', '0', '0', char('0' + (c >> 4)), "0123456789abcdef"[c & 15]};
        text.remove_prefix(plain + 1);
    }
    json += '"';
}

bool naturalLess(std::string_view left, std::string_view right)
{
    const auto digits = [](std::string_view text) {
        return std::size_t(std::ranges::find_if(text, [](char c) { return c < '0' || c > '9'; }) -
                           text.begin());
    };
    while (!left.empty() && !right.empty()) {
        const std::size_t leftDigits = digits(left);
        const std::size_t rightDigits = digits(right);
        const bool numbers = leftDigits > 0 && rightDigits > 0;
        if (numbers && leftDigits != rightDigits)
            return leftDigits < rightDigits;
        const std::size_t length = numbers ? leftDigits : 1;
        if (const int order = left.substr(0, length).compare(right.substr(0, length)); order != 0)
            return order < 0;
        left.remove_prefix(length);
        right.remove_prefix(length);
    }
    return left.size() < right.size();
}

std::string listText(std::span<const std::int64_t> numbers)
{
    std::string text = "[";
    for (const std::int64_t number : numbers)
        text.append(text.size() > 1 ? ", " : "").append(std::to_string(number));
    return text + ']';
}

bool matchesWildcard(std::string_view text, std::string_view pattern)
{
    const std::size_t star = pattern.find('*');
    if (star == std::string_view::npos || !text.starts_with(pattern.substr(0, star)))
        return text == pattern;
    text.remove_prefix(star);
    pattern.remove_prefix(star + 1);
    for (std::size_t next = pattern.find('*'); next != std::string_view::npos; next = pattern.find('*')) {
        const std::size_t found = text.find(pattern.substr(0, next));
        if (found == std::string_view::npos)
            return false;
        text.remove_prefix(found + next);
        pattern.remove_prefix(next + 1);
    }
    return text.ends_with(pattern);
}

} // namespace stepscope

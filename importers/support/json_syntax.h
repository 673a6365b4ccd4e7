#pragma once

#include "model/core/text.h"

#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

// The pieces of JSON's grammar that the strict and the repairing reader share.
namespace stepscope::json_syntax {

constexpr int kDeepestNesting = 256;

inline bool isSpace(char c)
{
    return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}
inline bool isDigit(char c)
{
    return unsigned(c - '0') < 10;
}

/// Where the digits from `at` on end, or null if there are none. It takes eight at a time, up to `limit`.
inline const char* skipDigits(const char* at, const char* limit)
{
    if (!isDigit(*at))
        return nullptr;
    for (std::uint64_t word = 0; limit - at >= 8; at += 8) {
        std::memcpy(&word, at, sizeof word);
        word ^= 0x3030303030303030;
        if (const std::uint64_t others = ((word + 0x7676767676767676) | word) & 0x8080808080808080)
            return at + std::countr_zero(others) / 8;
    }
    while (isDigit(*at))
        ++at;
    return at;
}

/// Where the number, true, false or null at `text` ends, or null if there is none. Something that cannot
/// continue it must follow it, at `limit` or before.
inline const char* skipScalar(const char* text, const char* limit)
{
    if (*text > '9') {
        const char* word = *text == 't' ? "true" : *text == 'f' ? "false" : "null";
        for (; *word != '\0'; ++word, ++text) {
            if (*text != *word)
                return nullptr;
        }
        return text;
    }
    text += *text == '-' ? 1 : 0;
    text = *text == '0' ? text + 1 : skipDigits(text, limit);
    if (text && *text == '.')
        text = skipDigits(text + 1, limit);
    if (text && (*text | 0x20) == 'e')
        text = skipDigits(text + (text[1] == '+' || text[1] == '-' ? 2 : 1), limit);
    return text;
}

/// Whether each backslash in a string's content starts a valid escape.
bool hasValidEscapes(std::string_view content);

/// The text that a string's content stands for.
std::string unescape(std::string_view content);

/// As ==, but without a call for the short texts that keys and ids are.
[[gnu::always_inline]] inline bool isSame(std::string_view left, std::string_view right)
{
    const std::size_t size = left.size();
    const auto endsAgree = [&](auto width) {
        return std::memcmp(&left.front(), &right.front(), width) == 0 &&
               std::memcmp(&left[size - width], &right[size - width], width) == 0;
    };
    if (size != right.size())
        return false;
    if (size >= 8 && size <= 16)
        return endsAgree(std::integral_constant<std::size_t, 8>());
    if (size >= 4 && size < 8)
        return endsAgree(std::integral_constant<std::size_t, 4>());
    return size == 1 ? left[0] == right[0] : left == right;
}

inline bool isEventKey(std::string_view key)
{
    return isOneOf(key, {"ph", "name", "cat", "pid", "tid", "ts", "dur", "id", "args"});
}

} // namespace stepscope::json_syntax

#include "model/core/decimal.h"

#include <array>
#include <charconv>
#include <cmath>
#include <cstring>
#include <limits>
#include <memory>

namespace stepscope {
namespace {

constexpr auto kLargest = std::uint64_t(std::numeric_limits<std::int64_t>::max());
constexpr auto kNoNumber = ~std::uint64_t(0);
constexpr int kSafeDigits = 19; // So many always fit 64 unsigned bits.

bool isDigit(char c)
{
    return unsigned(c - '0') < 10;
}

template <typename Number>
std::optional<Number> parseWhole(std::string_view text)
{
    Number value{};
    const char* end = std::to_address(text.end());
    const auto result = std::from_chars(std::to_address(text.begin()), end, value);
    return result.ec == std::errc() && result.ptr == end ? std::optional(value) : std::nullopt;
}

/// Eight digits at once, as timestamps start with at least so many.
bool readEightDigits(const char* text, std::uint64_t& value)
{
    std::uint64_t word = 0;
    std::memcpy(&word, text, sizeof word);
    word -= 0x3030303030303030;
    if ((((word + 0x7676767676767676) | word) & 0x8080808080808080) != 0)
        return false;
    word = (word * 10 + (word >> 8)) & 0x00FF00FF00FF00FF;
    word = (word * 100 + (word >> 16)) & 0x0000FFFF0000FFFF;
    value = value * 100'000'000 + ((word * 10'000 + (word >> 32)) & 0xFFFFFFFF);
    return true;
}

/// The usual case in one pass: digits, perhaps a point and more digits.
std::uint64_t parsePlain(std::string_view text, int decimals)
{
    std::size_t at = 0;
    std::uint64_t value = 0;
    while (at + 8 <= text.size() && readEightDigits(text.data() + at, value))
        at += 8;
    for (; at < text.size() && isDigit(text[at]); ++at)
        value = value * 10 + unsigned(text[at] - '0');
    if (at == 0 || int(at) + decimals > kSafeDigits || (at < text.size() && text[at] != '.'))
        return kNoNumber;
    at = std::min(at + 1, text.size());
    for (; decimals > 0 && at < text.size() && isDigit(text[at]); ++at, --decimals)
        value = value * 10 + unsigned(text[at] - '0');
    for (; decimals > 0; --decimals)
        value *= 10;
    if (at < text.size() && text[at] >= '5')
        ++value;
    while (at < text.size() && isDigit(text[at]))
        ++at;
    return at == text.size() ? value : kNoNumber;
}

[[gnu::noinline]] std::optional<std::uint64_t> parseScientific(std::string_view text, int decimals)
{
    std::int64_t shift = decimals;
    if (const auto mark = text.find_first_of("eE"); mark != std::string_view::npos) {
        std::string_view exponentText = text.substr(mark + 1);
        if (exponentText.starts_with('+'))
            exponentText.remove_prefix(1);
        const auto exponent = parseWhole<int>(exponentText);
        if (!exponent)
            return std::nullopt;
        shift += *exponent;
        text = text.substr(0, mark);
    }
    std::string digits(text);
    if (const auto point = digits.find('.'); point != std::string::npos) {
        digits.erase(point, 1);
        shift -= std::int64_t(digits.size() - point);
    }
    if (digits.empty() || digits.find_first_not_of("0123456789") != std::string::npos)
        return std::nullopt;
    digits.erase(0, digits.find_first_not_of('0'));
    const std::int64_t wholeDigits = std::int64_t(digits.size()) + shift;
    if (digits.empty() || wholeDigits < 0)
        return 0;
    if (wholeDigits > kSafeDigits)
        return std::nullopt;
    digits.resize(wholeDigits + 1, '0');
    const bool roundsUp = digits.back() >= '5';
    digits.pop_back();
    return parseWhole<std::uint64_t>(digits).value_or(0) + (roundsUp ? 1 : 0);
}

} // namespace

bool decimal_detail::readScaled(std::string_view text, int decimals, std::int64_t& value)
{
    if (text.empty())
        return false;
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+'))
        text.remove_prefix(1);
    std::uint64_t magnitude = parsePlain(text, decimals);
    if (magnitude == kNoNumber)
        magnitude = parseScientific(text, decimals).value_or(kNoNumber);
    if (magnitude > kLargest)
        return false;
    value = negative ? -std::int64_t(magnitude) : std::int64_t(magnitude);
    return true;
}

bool decimal_detail::readInteger(std::string_view text, std::int64_t& value)
{
    const auto parsed = parseWhole<std::int64_t>(text);
    value = parsed.value_or(0);
    return parsed.has_value();
}

std::optional<double> parseReal(std::string_view text)
{
    const auto value = parseWhole<double>(text);
    return value && std::isfinite(*value) ? value : std::nullopt;
}

void appendScaled(std::string& text, std::int64_t value, int decimals)
{
    std::array<char, 48> buffer;
    char* const end = buffer.data() + buffer.size();
    char* first = end;
    std::uint64_t rest = value < 0 ? 0 - std::uint64_t(value) : std::uint64_t(value);
    for (int place = 0; rest > 0 || place <= decimals; ++place, rest /= 10) {
        if (place == decimals && place > 0)
            *--first = '.';
        *--first = char('0' + rest % 10);
    }
    if (value < 0)
        *--first = '-';
    text.append(first, end);
}

} // namespace stepscope

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace stepscope {

// An optional that is returned across a call stalls the processor, which was 3% of an import.
namespace decimal_detail {
bool readScaled(std::string_view text, int decimals, std::int64_t& value);
bool readInteger(std::string_view text, std::int64_t& value);
} // namespace decimal_detail

/// The number in `text` times 10^decimals, taken from the digits and never through a double.
/// Finer digits round to nearest, halves away from zero. Nothing if it is no number or does not fit.
inline std::optional<std::int64_t> parseScaled(std::string_view text, int decimals)
{
    std::int64_t value = 0;
    return decimal_detail::readScaled(text, decimals, value) ? std::optional(value) : std::nullopt;
}

/// Microseconds as text to nanoseconds.
inline std::optional<std::int64_t> parseMicroseconds(std::string_view text)
{
    return parseScaled(text, 3);
}

inline std::optional<std::int64_t> parseInteger(std::string_view text)
{
    std::int64_t value = 0;
    return decimal_detail::readInteger(text, value) ? std::optional(value) : std::nullopt;
}

/// Nothing unless the whole text is a finite number.
std::optional<double> parseReal(std::string_view text);

/// Appends value / 10^decimals exactly, with all the decimals.
void appendScaled(std::string& text, std::int64_t value, int decimals);

} // namespace stepscope

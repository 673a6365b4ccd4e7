#pragma once

#include <array>
#include <charconv>
#include <cstdint>
#include <string>
#include <string_view>

// Nothing here depends on the locale, which belongs to the host program.
namespace stepscope::recorder {

/// `format` is what std::to_chars takes after the value.
template <typename Number, typename... Format>
void appendNumber(std::string& out, Number value, Format... format)
{
    std::array<char, 336> digits; // The largest double, written in full.
    const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), value, format...).ptr;
    out.append(digits.data(), end - digits.data());
}

std::string withDecimals(double value, int decimals);

/// The shortest text that reads back exactly; whole numbers have no exponent.
void appendReal(std::string& out, double value);

/// Nanoseconds, not negative, as microseconds with three decimals.
void appendMicroseconds(std::string& out, std::int64_t nanoseconds);

/// Quoted and escaped. Bytes that are not UTF-8 become U+FFFD.
void appendJsonString(std::string& out, std::string_view text);

/// `text` with `replacement` for each control character and each of `others`.
std::string printable(std::string_view text, char replacement = ' ', std::string_view others = {});

/// Writes to standard error in one piece, so that the lines of threads never interleave.
void printWhole(std::string_view lines);

/// One line on standard error about a problem of the recorder's own.
void report(std::string_view problem);

} // namespace stepscope::recorder

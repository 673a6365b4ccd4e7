#include "text.h"

#include <cerrno>
#include <cmath>
#include <cstdio>

namespace stepscope::recorder {
namespace {

/// The length of the UTF-8 character of several bytes that starts `text`; 0 if it is not one.
std::size_t multibyteLength(std::string_view text)
{
    const auto lead = static_cast<unsigned char>(text[0]);
    const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC2 || lead > 0xF4 || text.size() < length)
        return 0;
    char32_t code = lead & (0x7FU >> length);
    for (const char byte : text.substr(1, length - 1)) {
        if ((byte & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (byte & 0x3F);
    }
    const bool overlong = code < (length == 4 ? 0x10000U : length == 3 ? 0x800U : 0x80U);
    const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return overlong || surrogate || code > 0x10FFFF ? 0 : length;
}

bool isPlainAscii(unsigned char byte)
{
    return byte >= 0x20 && byte < 0x80 && byte != '"' && byte != '\\';
}

/// Appends the first character of `text`, which is not plain, and returns its length.
std::size_t appendSpecial(std::string& out, std::string_view text)
{
    const auto byte = static_cast<unsigned char>(text[0]);
    if (byte < 0x20) {
        out += byte < 0x10 ? "\\u000" : "\\u00";
        appendNumber(out, byte, 16);
    } else if (byte < 0x80) {
        out += {'\\', text[0]};
    } else if (const std::size_t length = multibyteLength(text)) {
        out += text.substr(0, length);
        return length;
    } else {
        out += "\\ufffd";
    }
    return 1;
}

} // namespace

std::string withDecimals(double value, int decimals)
{
    std::string text;
    appendNumber(text, value, std::chars_format::fixed, decimals);
    return text;
}

void appendReal(std::string& out, double value)
{
    if (std::abs(value) < 1e18 && value == std::trunc(value))
        appendNumber(out, static_cast<std::int64_t>(value));
    else
        appendNumber(out, value);
}

void appendMicroseconds(std::string& out, std::int64_t nanoseconds)
{
    appendNumber(out, nanoseconds / 1000);
    const auto digit = [&](int unit) { return char('0' + nanoseconds / unit % 10); };
    out += {'.', digit(100), digit(10), digit(1)};
}

void appendJsonString(std::string& out, std::string_view text)
{
    out += '"';
    while (!text.empty()) {
        std::size_t plain = 0;
        while (plain < text.size() && isPlainAscii(text[plain]))
            ++plain;
        out += text.substr(0, plain);
        text.remove_prefix(plain);
        if (!text.empty())
            text.remove_prefix(appendSpecial(out, text));
    }
    out += '"';
}

std::string printable(std::string_view text, char replacement, std::string_view others)
{
    std::string result(text);
    for (char& byte : result) {
        if (static_cast<unsigned char>(byte) < 0x20 || byte == 0x7F || others.find(byte) != others.npos)
            byte = replacement;
    }
    return result;
}

void printWhole(std::string_view lines)
{
    const int hostErrno = errno;
    std::fwrite(lines.data(), 1, lines.size(), stderr);
    std::fflush(stderr);
    errno = hostErrno;
}

void report(std::string_view problem)
{
    printWhole("Stepscope recorder: " + printable(problem) + '\n');
}

} // namespace stepscope::recorder

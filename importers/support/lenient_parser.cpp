#include "importers/support/lenient_parser.h"

#include "importers/support/json_syntax.h"
#include "importers/support/text_stream.h"
#include "importers/support/trace_notes.h"

#include <algorithm>

namespace stepscope {
namespace {

using namespace json_syntax;

constexpr std::size_t kLongestKey = 256;
// A guess gives up after passing this many things that look like events, which keeps the cost linear.
constexpr int kMostSuspects = 8;

bool isControl(char c)
{
    return static_cast<unsigned char>(c) < 0x20;
}

} // namespace

int LenientParser::peek(std::size_t position)
{
    if (position < m_text.size())
        return static_cast<unsigned char>(m_text[position]);
    sawEnd = true;
    return -1;
}

std::size_t LenientParser::skipSpace(std::size_t position)
{
    while (isSpace(char(peek(position))))
        ++position;
    return position;
}

std::optional<std::string_view> LenientParser::takeKey(std::size_t& position)
{
    if (peek(position) != '"')
        return std::nullopt;
    std::size_t end = position + 1;
    while (peek(end) != '"' && peek(end) >= ' ' && end - position < kLongestKey)
        ++end;
    const std::size_t colon = peek(end) == '"' ? skipSpace(end + 1) : position;
    if (peek(colon) != ':')
        return std::nullopt;
    const std::string_view name = m_text.substr(position + 1, end - position - 1);
    position = colon + 1;
    return name;
}

bool LenientParser::parseEvent(std::size_t& position)
{
    if (!startsWithEventKey(position))
        return event(position, Guess::Nothing);
    return event(position, Guess::Arguments) || event(position, Guess::ArgumentsAndName);
}

bool LenientParser::parseValue(std::size_t& position)
{
    json.clear();
    repairs.clear();
    std::size_t at = skipSpace(position);
    if (!value(at, 1, true))
        return false;
    position = at;
    return true;
}

bool LenientParser::startsWholeEvent(std::size_t position)
{
    LenientParser probe(m_text);
    const bool isWhole = probe.event(position, Guess::Nothing) && probe.hasPhase;
    sawEnd = sawEnd || probe.sawEnd;
    return isWhole;
}

bool LenientParser::startsWithEventKey(std::size_t position)
{
    if (peek(position) != '{')
        return false;
    position = skipSpace(position + 1);
    return isEventKey(takeKey(position).value_or(""));
}

bool LenientParser::event(std::size_t& at, Guess guess)
{
    json.clear();
    repairs.clear();
    hasPhase = false;
    std::size_t next = at;
    const bool isRead = peek(next) == '{' && container(next, '}', [&] {
                            const std::size_t keyBegin = json.size() + 1;
                            if (!key(next))
                                return false;
                            const std::string name = json.substr(keyBegin, json.size() - keyBegin - 2);
                            hasPhase = hasPhase || name == "ph";
                            return name != "traceEvents" && eventMember(name, next, guess);
                        });
    if (isRead)
        at = next;
    return isRead;
}

bool LenientParser::eventMember(std::string_view key, std::size_t& at, Guess guess)
{
    if (key == "name" && guess == Guess::ArgumentsAndName && peek(at) == '"')
        return guessedName(at);
    if (key != "args" || guess == Guess::Nothing)
        return value(at, 1, true);
    const std::size_t begin = at;
    const std::size_t jsonSize = json.size();
    const std::size_t repairCount = repairs.size();
    if (value(at, 1, true)) {
        std::size_t next = skipSpace(at);
        while (peek(next) == ',')
            next = skipSpace(next + 1);
        if (peek(next) <= 0 || peek(next) == '{') // The event is cut, and its arguments are sound.
            return false;
        if (peek(next) == '}' || takeKey(next))
            return true;
    }
    at = begin;
    json.resize(jsonSize);
    repairs.resize(repairCount);
    return rawArguments(at);
}

/// Commas may lead, double or trail, but one must part any two items.
template <typename ReadItem>
bool LenientParser::container(std::size_t& at, char closer, const ReadItem& readItem)
{
    json += m_text[at++];
    bool isParted = true;
    bool isFirst = true;
    for (at = skipSpace(at); peek(at) != closer; at = skipSpace(at)) {
        if (peek(at) == ',') {
            ++at;
            isParted = true;
            continue;
        }
        if (!isFirst)
            json += ',';
        if (!isParted || !readItem())
            return false;
        isParted = isFirst = false;
    }
    json += m_text[at++];
    return true;
}

bool LenientParser::key(std::size_t& at)
{
    if (peek(at) != '"' || !string(at))
        return false;
    at = skipSpace(at);
    if (peek(at) != ':')
        return false;
    json += ':';
    at = skipSpace(at + 1);
    return true;
}

bool LenientParser::value(std::size_t& at, int depth, bool inObject)
{
    const int first = peek(at);
    if (first == '"')
        return string(at);
    if (first != '{' && first != '[')
        return word(at, inObject);
    if (++depth > kDeepestNesting)
        throw TooDeep{at};
    if (first == '[')
        return container(at, ']', [&] { return value(at, depth, false); });
    return container(at, '}', [&] { return key(at) && value(at, depth, true); });
}

bool LenientParser::endsValue(std::size_t at)
{
    const int next = peek(skipSpace(at));
    return next == ',' || next == ':' || next == '}' || next == ']';
}

bool LenientParser::string(std::size_t& at)
{
    const std::size_t begin = at + 1;
    const std::size_t firstQuote = m_text.find('"', begin);
    std::size_t end = firstQuote;
    while (end != std::string_view::npos && (end - m_text.find_last_not_of('\\', end - 1)) % 2 == 0)
        end = m_text.find('"', end + 1);
    const bool isClosed = peek(end) == '"' && endsValue(end + 1);
    const bool isValid = isClosed && hasValidEscapes(m_text.substr(begin, end - begin));
    // With literal backslashes, one may stand right before the closing quote.
    if (!isValid && end != firstQuote && endsValue(firstQuote + 1))
        end = firstQuote;
    else if (!isClosed)
        return false;
    // A string that a torn event left open would run on through the lines of others.
    const std::string_view content = m_text.substr(begin, end - begin);
    if (const auto brace = content.find_last_not_of(" \t\r\n");
        brace != std::string_view::npos && content[brace] == '{' && startsWithEventKey(begin + brace))
        return false;
    appendString(begin, end, !isValid);
    at = end + 1;
    return true;
}

void LenientParser::appendString(std::size_t begin, std::size_t end, bool isLiteral)
{
    const std::string_view written = m_text.substr(begin, end - begin);
    if (std::ranges::all_of(written,
                            [](char c) { return c >= ' ' && c != '"' && c != '\\' && (c & 0x80) == 0; })) {
        json.append(1, '"').append(written) += '"';
        return;
    }
    std::string content(written);
    if (repairUtf8(content))
        repairs.push_back({&trace_note::kInvalidUtf8, begin});
    if (std::ranges::any_of(content, isControl))
        repairs.push_back({&trace_note::kControlCharacters, begin});
    if (isLiteral) {
        repairs.push_back({&trace_note::kBackslashes, begin});
        appendJsonString(json, content);
        return;
    }
    json += '"';
    for (std::size_t at = 0; at < content.size(); ++at) {
        if (content[at] == '"' || isControl(content[at])) {
            std::string escaped;
            appendJsonString(escaped, content.substr(at, 1));
            json.append(escaped, 1, escaped.size() - 2);
        } else {
            json += content[at];
            if (content[at] == '\\')
                json += content[++at];
        }
    }
    json += '"';
}

bool LenientParser::word(std::size_t& at, bool inObject)
{
    const auto wordEnd = [this](std::size_t from) {
        while (peek(from) > ' ' && !std::string_view(",:{}[]\"").contains(m_text.substr(from, 1)))
            ++from;
        return from;
    };
    const auto isScalar = [](const std::string& text) {
        const char* const end = text.c_str() + text.size();
        return skipScalar(text.c_str(), end) == end;
    };
    const std::size_t begin = at;
    at = wordEnd(at);
    std::string text(m_text.substr(begin, at - begin));
    if (text.empty()) {
        repairs.push_back({&trace_note::kBareWord, begin});
        json += "null";
        return inObject && (peek(at) == ',' || peek(at) == '}');
    }
    if (inObject && isDigit(text.back()) && peek(at) == ',' && isDigit(char(peek(at + 1)))) {
        const std::size_t end = wordEnd(at + 1);
        if (std::string pointed = text + '.' + std::string(m_text.substr(at + 1, end - at - 1));
            isScalar(pointed)) {
            repairs.push_back({&trace_note::kDecimalComma, at});
            text = std::move(pointed);
            at = end;
        }
    }
    if (isScalar(text)) {
        json += text;
    } else {
        repairs.push_back({&trace_note::kBareWord, begin});
        repairUtf8(text);
        appendJsonString(json, text);
    }
    return true;
}

bool LenientParser::precedesEventKey(std::size_t at)
{
    at = skipSpace(at);
    if (peek(at) != ',')
        return false;
    at = skipSpace(at + 1);
    return isEventKey(takeKey(at).value_or(""));
}

bool LenientParser::endsEventArray(std::size_t position)
{
    if (peek(position) != ']')
        return false;
    std::size_t at = skipSpace(position + 1);
    if (peek(at) != ',')
        return peek(peek(at) == '}' ? skipSpace(at + 1) : at) <= 0;
    at = skipSpace(at + 1);
    const auto name = takeKey(at);
    return name && !isEventKey(*name);
}

/// Whether what follows the brace at `at` is what follows an event.
bool LenientParser::endsEvent(std::size_t at, bool isSure)
{
    if (peek(at) != '}')
        return false;
    at = skipSpace(at + 1);
    while (peek(at) == ',')
        at = skipSpace(at + 1);
    if (!isSure)
        return startsWholeEvent(at);
    return peek(at) <= 0 || startsWithEventKey(at) || startsWholeEvent(at) || endsEventArray(at);
}

bool LenientParser::wouldSwallowEvent(std::size_t at, int& suspects)
{
    return peek(at) == '{' &&
           (startsWholeEvent(at) || (startsWithEventKey(at) && ++suspects > kMostSuspects));
}

bool LenientParser::guessedName(std::size_t& at)
{
    int suspects = 0;
    for (std::size_t end = at + 1; peek(end) >= 0 && !wouldSwallowEvent(end, suspects); ++end) {
        // What begins like an event and runs into this name's end is a second torn event, and no name.
        if (startsWithEventKey(end) && m_text.compare(skipSpace(end + 1), 4, "\"ph\"") == 0)
            return false;
        if (peek(end) != '"' || !(precedesEventKey(end + 1) || endsEvent(skipSpace(end + 1), true)))
            continue;
        const std::string_view content = m_text.substr(at + 1, end - at - 1);
        if (content.contains("\""))
            repairs.push_back({&trace_note::kQuotes, at + 1});
        appendString(at + 1, end, !hasValidEscapes(content));
        at = end + 1;
        return true;
    }
    return false;
}

bool LenientParser::rawArguments(std::size_t& at)
{
    int suspects = 0;
    int depth = 0;
    for (std::size_t end = at; peek(end) >= 0 && !wouldSwallowEvent(end, suspects); ++end) {
        // Braces in damaged text need not balance, so a doubled one before a whole event ends them too.
        const bool isBalanced = depth <= 0;
        const bool endsArguments = isBalanced && peek(end) == ',' && precedesEventKey(end);
        if (end > at &&
            (endsArguments || ((isBalanced || peek(end - 1) == '}') && endsEvent(end, isBalanced)))) {
            std::string raw(trimmed(m_text.substr(at, end - at)));
            repairUtf8(raw);
            appendJsonString(json, raw);
            repairs.push_back({&trace_note::kRawText, at});
            at = end;
            return true;
        }
        depth += int(peek(end) == '{') - int(peek(end) == '}');
    }
    return false;
}

} // namespace stepscope

#include "importers/support/json_file.h"

#include "importers/support/json_syntax.h"
#include "importers/support/lenient_parser.h"
#include "importers/support/optional_file.h"
#include "importers/support/text_stream.h"
#include "model/core/decimal.h"
#include "model/store/rank_writer.h"

#include <QCoreApplication>

namespace stepscope {
namespace {

using json_syntax::kDeepestNesting;

[[noreturn]] void refuseDepth(const Path& file)
{
    throw Error(file,
                QCoreApplication::translate("Text", "Values nest more than %1 deep, which is the limit.")
                    .arg(kDeepestNesting));
}

/// Throws Json::parse_error.
Json parse(const Path& file, const std::string& text)
{
    // The callback makes parsing slow, and few files have so many brackets open that they need it.
    int open = 0;
    const bool mayBeDeep = std::ranges::any_of(text, [&](char c) {
        open = std::max(0, open + int(c == '[' || c == '{') - int(c == ']' || c == '}'));
        return open > kDeepestNesting;
    });
    const Json::parser_callback_t limitDepth = [&](int depth, Json::parse_event_t, Json&) {
        if (depth > kDeepestNesting)
            refuseDepth(file);
        return true;
    };
    try {
        return Json::parse(text, mayBeDeep ? limitDepth : nullptr, /*allow_exceptions=*/true,
                           /*ignore_comments=*/true);
    } catch (const Json::out_of_range&) {
        throw Error(file, QCoreApplication::translate("Text", "It holds a number that is too large."));
    }
}

/// Nothing unless the whole text is one object or array once repaired.
std::optional<std::string> repair(const Path& file, const std::string& text, RankWriter* writer)
{
    LenientParser parser(text);
    std::size_t position = parser.skipSpace(0);
    try {
        if ((parser.peek(position) != '{' && parser.peek(position) != '[') || !parser.parseValue(position) ||
            parser.skipSpace(position) < text.size() || !Json::accept(parser.json))
            return std::nullopt;
    } catch (const LenientParser::TooDeep&) {
        refuseDepth(file);
    }
    if (writer) {
        for (const Repair& each : parser.repairs)
            writer->note(*each.kind, file, each.position);
    }
    return std::move(parser.json);
}

} // namespace

Json readJson(const Path& file, RankWriter* writer)
{
    const std::string text = readText(file);
    if (trimmed(text).empty())
        throw Error(file, QCoreApplication::translate("Formats", "It is empty."));
    try {
        return parse(file, text);
    } catch (const Json::parse_error& error) {
        if (const auto repaired = repair(file, text, writer))
            return parse(file, *repaired);
        throw Error(file, error.byte - 1,
                    error.byte > text.size()
                        ? QCoreApplication::translate("Text", "The file ends before its JSON does.")
                        : QCoreApplication::translate("Text", "This is not valid JSON."));
    }
}

Json readOptionalJson(const Path& file, RankWriter* writer)
{
    Json value;
    readOptionalFile(file, writer, [&] { value = readJson(file, writer); });
    return value;
}

const Json& member(const Json& value, std::string_view key)
{
    static const Json null;
    const auto found = value.find(key);
    return found == value.end() ? null : *found;
}

std::optional<std::int64_t> integerOf(const Json& value)
{
    if (value.is_number_integer())
        return value.get<std::int64_t>();
    return scaledOf(value, 0);
}

std::optional<std::int64_t> scaledOf(const Json& value, int decimals)
{
    return parseScaled(value.is_number() ? value.dump() : textOf(value), decimals);
}

std::optional<double> realOf(const Json& value)
{
    return value.is_number() ? value.get<double>() : parseReal(textOf(value));
}

std::string textOf(const Json& value)
{
    return value.is_string() ? std::string(trimmed(value.get_ref<const std::string&>())) : std::string();
}

std::string shownTextOf(const Json& value)
{
    return value.is_string() ? textOf(value) : value.dump();
}

} // namespace stepscope

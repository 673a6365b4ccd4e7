#include "importers/text/json_file.h"

#include "importers/text/optional_file.h"
#include "importers/text/text_stream.h"
#include "model/core/decimal.h"

#include <QCoreApplication>

namespace stepscope {
namespace {

constexpr int kDeepest = 256;

} // namespace

Json readJson(const Path& file)
{
    const auto limitDepth = [&](int depth, Json::parse_event_t, Json&) {
        if (depth > kDeepest)
            throw Error(file, QCoreApplication::translate(
                                  "Text", "Values nest more than %1 deep, which is the limit.")
                                  .arg(kDeepest));
        return true;
    };
    const std::string text = readText(file);
    try {
        // The callback makes parsing slow, and few files have so many brackets open that they need it.
        int depth = 0;
        const bool mayBeDeep = std::ranges::any_of(text, [&](char c) {
            depth = std::max(0, depth + int(c == '[' || c == '{') - int(c == ']' || c == '}'));
            return depth > kDeepest;
        });
        return mayBeDeep ? Json::parse(text, limitDepth) : Json::parse(text);
    } catch (const Json::parse_error& error) {
        throw Error(file, error.byte - 1, QCoreApplication::translate("Text", "This is not valid JSON."));
    } catch (const Json::out_of_range&) {
        throw Error(file, QCoreApplication::translate("Text", "It holds a number that is too large."));
    }
}

Json readOptionalJson(const Path& file, RankWriter* writer)
{
    Json value;
    readOptionalFile(file, writer, [&] { value = readJson(file); });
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
    return parseScaled(value.is_number() ? value.dump() : std::string(trimmed(textOf(value))), 0);
}

std::optional<double> realOf(const Json& value)
{
    return value.is_number() ? value.get<double>() : parseReal(trimmed(textOf(value)));
}

std::string textOf(const Json& value)
{
    return value.is_string() ? value.get<std::string>() : std::string();
}

} // namespace stepscope

#pragma once

#include <QString>

#include <filesystem>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

// The model holds text as UTF-8.
namespace stepscope {

using Path = std::filesystem::path;

inline QString toQString(std::string_view text)
{
    return QString::fromUtf8(text.data(), qsizetype(text.size()));
}
inline QString pathText(const Path& path)
{
    return toQString(path.native());
}
inline Path toPath(const QString& text)
{
    return text.toStdString();
}

inline bool isOneOf(std::string_view text, std::initializer_list<std::string_view> choices)
{
    for (const std::string_view choice : choices) {
        if (text == choice)
            return true;
    }
    return false;
}

inline std::string_view trimmed(std::string_view text)
{
    const auto isSpace = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
    while (!text.empty() && isSpace(text.back()))
        text.remove_suffix(1);
    while (!text.empty() && isSpace(text.front()))
        text.remove_prefix(1);
    return text;
}

/// Only ASCII letters change.
std::string lowerCase(std::string_view text);

/// Replaces control characters by visible marks, so that they can neither steer a terminal nor hide.
std::string printable(std::string_view text);

/// Appends `text` as a JSON string, with its quotes.
void appendJsonString(std::string& json, std::string_view text);

/// Orders names as people do: "rank2" before "rank10".
bool naturalLess(std::string_view left, std::string_view right);

/// "[1, 2, 3]".
std::string listText(std::span<const std::int64_t> numbers);

/// In `pattern`, * stands for any text.
bool matchesWildcard(std::string_view text, std::string_view pattern);

} // namespace stepscope

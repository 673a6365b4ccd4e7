#include "importers/support/file_names.h"

#include "model/core/file.h"

#include <QRegularExpression>

namespace stepscope {

std::string plainName(const Path& file)
{
    return lowerCase(withoutCompressionEnding(file.filename()).native());
}

std::optional<int> rankInName(const Path& file)
{
    static const QRegularExpression stated(QStringLiteral(
        R"((?:(?<![a-z])(?<!local.|lora.|low.|node.)rank[-_.]?|timeline_display_|-tp-(?!.*-[dp]p-))(\d{1,6})(?!\d))"));
    static const QRegularExpression folder(QStringLiteral(R"(^rank[-_]?(\d{1,6})$)"));
    auto match = stated.match(toQString(plainName(file)));
    if (!match.hasMatch())
        match = folder.match(toQString(plainName(file.parent_path())));
    return match.hasMatch() ? std::optional(match.captured(1).toInt()) : std::nullopt;
}

Source loneSource(const Path& file)
{
    Source source = Source::at(file, {file}, rankInName(file));
    source.isRankFromName = source.rank.has_value();
    return source;
}

Path captureNamedBy(const Path& file, std::initializer_list<std::string_view> endings)
{
    const std::string name = plainName(file);
    const auto ending =
        std::ranges::find_if(endings, [&](std::string_view each) { return name.ends_with(each); });
    return file.parent_path() / name.substr(0, name.size() - (ending == endings.end() ? 0 : ending->size()));
}

} // namespace stepscope

#include "importers/support/json_syntax.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <algorithm>
#include <cctype>

namespace stepscope::json_syntax {

bool hasValidEscapes(std::string_view content)
{
    for (auto at = content.find('\\'); at != std::string_view::npos; at = content.find('\\', at + 2)) {
        switch (at + 1 < content.size() ? content[at + 1] : '\0') {
        case '"':
        case '\\':
        case '/':
        case 'b':
        case 'f':
        case 'n':
        case 'r':
        case 't':
            continue;
        case 'u':
            if (std::ranges::count_if(content.substr(at + 2, 4),
                                      [](unsigned char c) { return std::isxdigit(c) != 0; }) == 4)
                continue;
            return false;
        default:
            return false;
        }
    }
    return true;
}

std::string unescape(std::string_view content)
{
    if (!content.contains("\\"))
        return std::string(content);
    const QByteArray array = "[\"" + QByteArray(content.data(), qsizetype(content.size())) + "\"]";
    return QJsonDocument::fromJson(array).array().at(0).toString().toStdString();
}

} // namespace stepscope::json_syntax

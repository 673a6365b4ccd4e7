#include "importers/describe_file.h"

#include "importers/text/text_stream.h"

#include <QCoreApplication>
#include <QFile>

namespace stepscope {

QString describeFile(const Path& file)
{
    if (QFile opened(file); !opened.open(QIODevice::ReadOnly))
        return QCoreApplication::translate("Formats", "It cannot be read: %1.").arg(opened.errorString());
    const std::string head = readHead(file, 4096);
    const std::string_view text = trimmed(head);
    if (text.empty())
        return QCoreApplication::translate("Formats", "It is empty.");
    if (text.starts_with('<'))
        return QCoreApplication::translate(
            "Formats", "It seems to be a web page or XML, perhaps saved by a failed download.");
    if (text.starts_with("version https://git-lfs"))
        return QCoreApplication::translate("Formats",
                                           "It seems to be a Git LFS pointer, and not the file itself.");
    if (text.starts_with('{') && contains(text, "\"schema\"") && contains(text, "\"nodes\""))
        return QCoreApplication::translate(
            "Formats", "It seems to be a PyTorch execution trace, which has no timeline.");
    if (text.starts_with('{') || text.starts_with('['))
        return QCoreApplication::translate("Formats",
                                           "It seems to be JSON with neither traceEvents nor events.");
    for (const std::string_view magic : {"\3757zXZ", "BZh9", "\x28\xB5\x2F\xFD", "7z\xBC\xAF", "Rar!"}) {
        if (head.starts_with(magic))
            return QCoreApplication::translate(
                "Formats",
                "It seems to be packed with something other than gzip, zip or tar. Unpack it first.");
    }
    if (text.find('\0') != std::string_view::npos)
        return QCoreApplication::translate("Formats", "It seems to be a binary file.");
    if (contains(lowerCase(file.filename().native()), ".csv"))
        return QCoreApplication::translate(
            "Formats", "Tables are known by the names that profilers give them, such as kernel_details.csv.");
    return QCoreApplication::translate("Formats", "It seems to be text of another kind.");
}

} // namespace stepscope

#include "model/remote/address.h"

#include "model/core/error.h"

#include <QCoreApplication>
#include <QRegularExpression>

namespace stepscope {

std::optional<Address> Address::of(const Path& text)
{
    // ssh may pass a host on to a shell, so only plain names count. None starts as an option does.
    static const QRegularExpression kHost(
        QStringLiteral(R"(^((\w[\w.@-]*@)?(\w[\w.+-]*|\[[0-9A-Fa-f:.]+\])):(?!//))"));
    const QRegularExpressionMatch match = kHost.match(pathText(text));
    std::error_code absent;
    if (!match.hasMatch() || std::filesystem::exists(std::filesystem::symlink_status(text, absent)))
        return std::nullopt;
    return Address{match.captured(1).toStdString(), text.native().substr(match.capturedLength())};
}

std::optional<std::string> hostOf(const std::vector<Path>& paths)
{
    const auto hostIn = [](const Path& path) {
        return Address::of(path).transform([](const Address& address) { return address.host; });
    };
    auto host = paths.empty() ? std::nullopt : hostIn(paths.front());
    if (std::ranges::any_of(paths, [&](const Path& path) { return hostIn(path) != host; }))
        throw UsageError(
            QCoreApplication::translate("Remote", "The paths of one run must all lie on one host."));
    return host;
}

} // namespace stepscope

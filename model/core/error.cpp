#include "model/core/error.h"

#include "model/core/platform.h"

#include <QCoreApplication>

#include <cerrno>

namespace stepscope {

Error::Error(const Path& file, const QString& reason)
    : Error(QStringLiteral("%1: %2").arg(pathText(file), reason))
{
    m_file = file;
}

Error::Error(const Path& file, std::uint64_t offset, const QString& reason)
    : Error(QCoreApplication::translate("Error", "%1, at byte %2: %3")
                .arg(pathText(file), QString::number(offset), reason))
{
    m_file = file;
}

std::string Error::withoutFolder() const
{
    return toQString(what()).replace(pathText(m_file), pathText(m_file.filename())).toStdString();
}

bool isPassing(int error)
{
    constexpr std::array lasting{0, ENOENT, EACCES, EPERM, ELOOP, EISDIR, ENOTDIR, ENAMETOOLONG};
    return !std::ranges::contains(lasting, error);
}

QString failureText(const std::exception& failure)
{
    if (const auto* system = dynamic_cast<const std::filesystem::filesystem_error*>(&failure))
        return toQString(Error(system->path1(), toQString(system->code().message()) + u'.').what());
    if (!dynamic_cast<const std::bad_alloc*>(&failure) && !dynamic_cast<const std::length_error*>(&failure))
        return toQString(failure.what());
    if (const auto limit = platform::memoryLimit())
        return QCoreApplication::translate(
                   "Error", "There is not enough memory within the limit of %1 MiB that ulimit sets.")
            .arg(*limit >> 20);
    return QCoreApplication::translate("Error", "There is not enough memory. Choose fewer ranks or steps.");
}

} // namespace stepscope

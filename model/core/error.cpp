#include "model/core/error.h"

#include <QCoreApplication>

namespace stepscope {

Error::Error(const Path& file, const QString& reason)
    : Error(QStringLiteral("%1: %2").arg(pathText(file), reason))
{
}

Error::Error(const Path& file, std::uint64_t offset, const QString& reason)
    : Error(QCoreApplication::translate("Error", "%1, at byte %2: %3")
                .arg(pathText(file), QString::number(offset), reason))
{
}

} // namespace stepscope

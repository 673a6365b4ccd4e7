#pragma once

#include "model/core/text.h"

#include <QStringList>

#include <vector>

namespace stepscope {

/// What the settings know a run by: its paths, the same however they were typed.
inline QStringList runKey(const std::vector<Path>& paths)
{
    QStringList key;
    for (const Path& path : paths) {
        std::error_code ignored;
        const Path whole = std::filesystem::weakly_canonical(path, ignored);
        // Settings hold only text.
        key << (toPath(pathText(whole)) == whole
                    ? pathText(whole)
                    : "file://" + QString::fromLatin1(QByteArray(whole.c_str()).toPercentEncoding("/")));
    }
    return key;
}

/// Takes a part of a runKey(), or a file's URL.
inline Path pathOfKey(const QString& key)
{
    return key.startsWith(u"file://")
               ? Path(QByteArray::fromPercentEncoding(key.mid(key.indexOf(u'/', 7)).toUtf8()).toStdString())
               : toPath(key);
}

} // namespace stepscope

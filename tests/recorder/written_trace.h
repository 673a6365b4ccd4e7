#pragma once

#include <QJsonObject>
#include <QList>
#include <QString>

namespace stepscope {

/// A trace file, read by a strict JSON parser.
struct WrittenTrace {
    /// With `addBracket`, the file must be an array that lacks only its end.
    explicit WrittenTrace(const QString& path, bool addBracket = false);

    QList<QJsonObject> named(const QString& name) const;
    /// Empty unless exactly one event has the name.
    QJsonObject only(const QString& name) const;
    /// The last `process_name` or `thread_name` that applies to `event`.
    QString trackName(const QString& what, const QJsonObject& event) const;

    QByteArray bytes;
    bool valid = false;
    QList<QJsonObject> events;
};

} // namespace stepscope

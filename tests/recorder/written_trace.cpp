#include "written_trace.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>

namespace stepscope {

WrittenTrace::WrittenTrace(const QString& path, bool addBracket)
{
    QFile file(path);
    if (file.open(QIODevice::ReadOnly))
        bytes = file.readAll();
    const auto document = QJsonDocument::fromJson(addBracket ? bytes + ']' : bytes);
    valid = document.isArray();
    for (const auto& event : document.array())
        events += event.toObject();
}

QList<QJsonObject> WrittenTrace::named(const QString& name) const
{
    QList<QJsonObject> found = events;
    found.removeIf([&](const QJsonObject& event) { return event["name"] != name; });
    return found;
}

QJsonObject WrittenTrace::only(const QString& name) const
{
    const QList<QJsonObject> found = named(name);
    return found.size() == 1 ? found[0] : QJsonObject();
}

QString WrittenTrace::trackName(const QString& what, const QJsonObject& event) const
{
    QString name;
    for (const QJsonObject& record : named(what)) {
        if (record["pid"] == event["pid"] && (what == "process_name" || record["tid"] == event["tid"]))
            name = record["args"]["name"].toString();
    }
    return name;
}

} // namespace stepscope

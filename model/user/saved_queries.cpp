#include "model/user/saved_queries.h"

#include "model/core/error.h"
#include "model/table/table_writers.h"

#include <QCoreApplication>
#include <QDir>
#include <QFile>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStandardPaths>

namespace stepscope {
namespace {

constexpr int kVersion = 1;

} // namespace

SavedQueries::SavedQueries()
    : m_file(toPath(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation)) /
             "stepscope/queries.json")
{
}

QMap<QString, QString> SavedQueries::load() const
{
    QFile file(pathText(m_file));
    if (!file.exists())
        return {};
    if (!file.open(QIODevice::ReadOnly))
        throw Error(m_file, file.errorString());
    const QJsonDocument document = QJsonDocument::fromJson(file.readAll());
    if (document["version"].toInt() > kVersion)
        throw Error(m_file,
                    QCoreApplication::translate("Sql", "These queries were saved by a newer Stepscope."));
    if (document["version"].toInt() != kVersion || !document["queries"].isObject())
        throw Error(m_file, QCoreApplication::translate(
                                "Sql", "This is not a list of saved queries. Repair or remove it."));
    QMap<QString, QString> queries;
    const QJsonObject stored = document["queries"].toObject();
    for (auto query = stored.begin(); query != stored.end(); ++query)
        queries.insert(query.key(), query.value().toString());
    return queries;
}

void SavedQueries::save(const QString& name, const QString& sql) const
{
    auto queries = load();
    queries.insert(name, sql);
    write(queries);
}

void SavedQueries::remove(const QString& name) const
{
    auto queries = load();
    queries.remove(name);
    write(queries);
}

void SavedQueries::write(const QMap<QString, QString>& queries) const
{
    QJsonObject stored;
    for (const auto& [name, sql] : queries.asKeyValueRange())
        stored.insert(name, sql);
    const QByteArray json = QJsonDocument(QJsonObject{{"version", kVersion}, {"queries", stored}}).toJson();
    QDir().mkpath(pathText(m_file.parent_path()));
    saveFile(m_file, [&](const TextSink& sink) { sink(json.toStdString()); });
}

std::vector<ExampleQuery> exampleQueries()
{
    return {
        {QCoreApplication::translate("Sql", "Longest slices"),
         "SELECT rank, name, thread, start_ns, duration_ns\n"
         "FROM slices\n"
         "ORDER BY duration_ns DESC\n"
         "LIMIT 100"},
        {QCoreApplication::translate("Sql", "Self time over all ranks"),
         "SELECT name, category, sum(count) AS calls, sum(self_us) AS self_us\n"
         "FROM operators\n"
         "GROUP BY name, category\n"
         "ORDER BY self_us DESC\n"
         "LIMIT 50"},
        {QCoreApplication::translate("Sql", "Operators that differ between ranks"),
         "SELECT name, min(self_us) AS least_us, max(self_us) AS most_us,\n"
         "       max(self_us) - min(self_us) AS spread_us\n"
         "FROM operators\n"
         "GROUP BY kind, category, name\n"
         "ORDER BY spread_us DESC\n"
         "LIMIT 50"},
        {QCoreApplication::translate("Sql", "Steps against their rank's mean"),
         "SELECT rank, step, span_us,\n"
         "       span_us - avg(span_us) OVER (PARTITION BY rank) AS above_mean_us\n"
         "FROM steps\n"
         "ORDER BY above_mean_us DESC"},
        {QCoreApplication::translate("Sql", "Operators with slow outliers"),
         "SELECT rank, name, count, median_us, p99_us, max_us\n"
         "FROM operator_details\n"
         "WHERE count >= 10 AND max_us > 5 * median_us\n"
         "ORDER BY max_us - median_us DESC"},
        {QCoreApplication::translate("Sql", "Kernels with low occupancy"),
         "SELECT rank, name, start_ns, duration_ns, args ->> '$.grid' AS grid,\n"
         "       args ->> '$.\"est. achieved occupancy %\"' AS occupancy\n"
         "FROM slices\n"
         "WHERE category = 'kernel' AND occupancy < 25\n"
         "ORDER BY duration_ns DESC\n"
         "LIMIT 100"},
        {QCoreApplication::translate("Sql", "Which arguments were recorded"),
         "SELECT category, argument.key, count(*) AS slices\n"
         "FROM slices, json_each(args) AS argument\n"
         "GROUP BY category, argument.key\n"
         "ORDER BY slices DESC"},
    };
}

} // namespace stepscope

#include "importers/ascend/export_database.h"

#include "importers/text/text_stream.h"
#include "model/core/decimal.h"
#include "model/core/error.h"

#include <QStringList>

#include <sqlite3.h>

#include <set>

namespace stepscope {
namespace {

bool isText(const Statement& statement, int column)
{
    return sqlite3_column_type(statement.handle(), column) == SQLITE_TEXT;
}

} // namespace

std::optional<std::int64_t> DatabaseRow::integer(int column) const
{
    if (isText(m_statement, column))
        return parseScaled(trimmed(text(column)), 0);
    return m_statement.isNull(column) ? std::nullopt : std::optional(m_statement.integer(column));
}

std::optional<double> DatabaseRow::real(int column) const
{
    if (isText(m_statement, column))
        return parseReal(trimmed(text(column)));
    return m_statement.isNull(column) ? std::nullopt : std::optional(m_statement.real(column));
}

std::string_view DatabaseRow::text(int column) const
{
    return m_statement.isNull(column) ? std::string_view() : m_statement.bytes(column);
}

std::string_view DatabaseRow::name(int column) const
{
    const std::optional<std::int64_t> id = integer(column);
    const std::string_view value = id ? m_database.string(*id) : text(column);
    return value == "N/A" ? std::string_view() : value;
}

ExportDatabase::ExportDatabase(const Path& file, std::stop_token stop)
    : m_file(file), m_stop(std::move(stop)), m_database(file, Database::Mode::Immutable)
{
}

void ExportDatabase::forEach(std::string_view table, const std::vector<std::string_view>& columns,
                             const std::function<void(const DatabaseRow&)>& visit)
{
    std::set<QString> present;
    Statement description(m_database, "SELECT name FROM pragma_table_info(?)");
    for (description.bind(1, table); description.step();)
        present.insert(toQString(description.bytes(0)).toLower());
    if (present.empty())
        return;
    QStringList selected;
    for (const std::string_view column : columns) {
        const QStringList spellings = toQString(column).toLower().split(u'|');
        const auto found =
            std::ranges::find_if(spellings, [&](const QString& each) { return present.contains(each); });
        selected.append(found == spellings.end() ? QStringLiteral("NULL") : u'"' + *found + u'"');
    }
    Statement rows(m_database, "SELECT " + selected.join(u',').toStdString() + " FROM " + std::string(table));
    while (rows.step()) {
        throwIfStopped(m_stop);
        visit({*this, rows});
    }
}

HashMap<std::int64_t, std::string> ExportDatabase::names(std::string_view table)
{
    HashMap<std::int64_t, std::string> all;
    forEach(table, {"id", "name|value"},
            [&](const DatabaseRow& row) { repairUtf8(all[row.integer(0).value_or(-1)] = row.text(1)); });
    return all;
}

std::string_view ExportDatabase::string(std::int64_t id)
{
    if (!m_strings)
        m_strings = names("STRING_IDS");
    const auto found = m_strings->find(id);
    return found == m_strings->end() ? std::string_view() : found->second;
}

} // namespace stepscope

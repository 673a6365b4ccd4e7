#include "importers/support/export_database.h"

#include "importers/support/text_stream.h"
#include "model/core/decimal.h"
#include "model/core/error.h"

#include <QStringList>

#include <sqlite3.h>

#include <set>

namespace stepscope {
namespace {

/// Gets a table's rows as an aggregate function, which saves several calls into SQLite for each cell.
struct Scan {
    static constexpr const char* kFunction = "stepscope_visit";

    static void step(sqlite3_context* context, int count, sqlite3_value** values)
    {
        Scan& scan = *static_cast<Scan*>(sqlite3_user_data(context));
        try {
            throwIfStopped(scan.stop);
            scan.row.load({values, std::size_t(count)});
            scan.visit(scan.row);
        } catch (...) { // It must not pass through SQLite.
            scan.failure = std::current_exception();
            sqlite3_result_error_code(context, SQLITE_ABORT);
        }
    }

    DatabaseRow row;
    const std::function<void(const DatabaseRow&)>& visit;
    const std::stop_token& stop;
    std::exception_ptr failure;
};

} // namespace

void DatabaseRow::load(std::span<sqlite3_value*> values)
{
    m_cells.resize(values.size());
    for (std::size_t column = 0; column < values.size(); ++column) {
        Cell& cell = m_cells[column];
        cell = {.value = values[column], .type = sqlite3_value_type(values[column])};
        if (cell.type == SQLITE_TEXT) {
            const auto number = parseScaled(trimmed(text(int(column))), 0);
            cell.integer = number.value_or(0);
            cell.hasInteger = number.has_value();
        } else if (cell.type != SQLITE_NULL) {
            cell.integer = sqlite3_value_int64(cell.value);
            cell.hasInteger = true;
        }
    }
}

std::optional<double> DatabaseRow::real(int column) const
{
    const Cell& cell = m_cells[column];
    if (cell.type == SQLITE_TEXT)
        return parseReal(trimmed(text(column)));
    return cell.type == SQLITE_NULL ? std::nullopt : std::optional(sqlite3_value_double(cell.value));
}

std::string_view DatabaseRow::text(int column) const
{
    const auto* bytes = static_cast<const char*>(sqlite3_value_blob(m_cells[column].value));
    return {bytes, std::size_t(sqlite3_value_bytes(m_cells[column].value))};
}

std::string_view DatabaseRow::name(int column) const
{
    const std::optional<std::int64_t> id = integer(column);
    const std::string_view value = id ? m_database.string(*id) : text(column);
    return value == "N/A" ? std::string_view() : value;
}

ExportDatabase::ExportDatabase(const Path& file, std::stop_token stop)
    : m_file(file), m_stop(std::move(stop)), m_database(file, Database::Mode::Source)
{
}

void ExportDatabase::forEach(std::string_view table, const std::vector<std::string_view>& columns,
                             const std::function<void(const DatabaseRow&)>& visit, std::string_view condition)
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
    Scan scan{DatabaseRow(*this), visit, m_stop};
    sqlite3_create_function(m_database.handle(), Scan::kFunction, -1, SQLITE_UTF8 | SQLITE_DIRECTONLY, &scan,
                            nullptr, Scan::step, [](sqlite3_context*) {});
    const std::string query = "SELECT " + std::string(Scan::kFunction) + '(' +
                              selected.join(u',').toStdString() + ") FROM " + quotedName(table) + ' ' +
                              std::string(condition);
    const int status = sqlite3_exec(m_database.handle(), query.c_str(), nullptr, nullptr, nullptr);
    if (scan.failure)
        std::rethrow_exception(scan.failure);
    if (status != SQLITE_OK)
        m_database.fail();
}

ExportDatabase::Names ExportDatabase::names(std::string_view table, std::string_view column)
{
    Names all;
    forEach(table, {"id", column},
            [&](const DatabaseRow& row) { repairUtf8(all[row.integer(0).value_or(-1)] = row.text(1)); });
    return all;
}

std::string_view ExportDatabase::string(std::int64_t id)
{
    if (!m_strings) // This connection is in a scan, and one cannot run within another.
        m_strings = ExportDatabase(m_file, m_stop).names("STRING_IDS");
    return nameIn(*m_strings, id);
}

std::string quotedName(std::string_view name)
{
    return '"' + toQString(name).replace(u'"', QStringLiteral("\"\"")).toStdString() + '"';
}

std::string_view nameIn(const ExportDatabase::Names& names, std::optional<std::int64_t> id)
{
    const auto found = names.find(id.value_or(-1));
    return found == names.end() ? std::string_view() : found->second;
}

} // namespace stepscope

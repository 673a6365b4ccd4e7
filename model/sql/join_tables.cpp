#include "model/sql/join_tables.h"

#include "model/core/text.h"
#include "model/sql/query.h"

#include <QRegularExpression>

#include <sqlite3.h>

namespace stepscope {
namespace {

constexpr std::uint64_t kMostCopiedEvents = 300'000;
/// Streaming them is quicker, except for a join with themselves.
constexpr std::uint64_t kMostSelfJoinedSlices = 3'000'000;

QStringList tokensOf(std::string_view sql)
{
    static const QRegularExpression token(
        QStringLiteral(
            R"re(--[^\n]*|/\*.*?\*/|'(?:[^']|'')*+'|"(?:[^"]|"")*+"|\d[\w.]*|\w+|->>?|[<>!=]=|<>|<<|>>|\|\||\S)re"),
        QRegularExpression::DotMatchesEverythingOption);
    QStringList tokens;
    for (const auto& match : token.globalMatch(toQString(sql))) {
        if (const QString text = match.captured(); !text.startsWith(u"--") && !text.startsWith(u"/*"))
            tokens << text;
    }
    return tokens;
}

/// What stands on one side of the comparison at `at`, without the names of tables. Empty for a constant.
QString operandAt(const QStringList& tokens, qsizetype at, int direction)
{
    static const QStringList ends =
        QStringLiteral(
            ", ; = == and or not on where join left right full inner cross natural group order limit having union except intersect select from case when then else end as")
            .split(u' ');
    QStringList operand;
    int depth = 0;
    for (at += direction; at >= 0 && at < tokens.size(); at += direction) {
        depth += direction * (int(tokens[at] == u'(') - int(tokens[at] == u')'));
        if (depth < 0 || (depth == 0 && ends.contains(tokens[at], Qt::CaseInsensitive)))
            break;
        if (tokens[at] != u'.' && tokens.value(at + 1) != u'.')
            operand.insert(direction > 0 ? operand.size() : 0, tokens[at]);
    }
    const bool hasName = std::ranges::any_of(
        operand, [](const QString& each) { return each[0].isLetter() || each[0] == u'"'; });
    return hasName ? operand.join(u' ') : QString();
}

} // namespace

void copyJoinedTables(Database& database, std::string_view sql, const ColumnsRead& read, const Run& run)
{
    const QStringList tokens = tokensOf(sql);
    std::set<QString> operands;
    std::multiset<std::string> scanned;
    for (qsizetype at = 1; at < tokens.size(); ++at) {
        const std::string word = tokens[at].toLower().remove(u'"').toStdString();
        if (read.contains(word) && isOneOf(tokens[at - 1].toLower().toStdString(), {"from", "join", ","}))
            scanned.insert(word);
        if (isOneOf(word, {"=", "==", "is"})) {
            if (const std::array sides{operandAt(tokens, at, -1), operandAt(tokens, at, 1)};
                !sides[0].isEmpty() && !sides[1].isEmpty())
                operands.insert(sides.begin(), sides.end());
        }
    }
    if (scanned.size() < 2 || (operands.empty() && !tokens.contains(u"using", Qt::CaseInsensitive)))
        return;

    std::uint64_t events = 0;
    for (const RankEntry& entry : run.ranks)
        events += entry.rank ? std::max(entry.rank->summary().slices, entry.rank->summary().kernels) : 0;
    int indexes = 0;
    for (const auto& [table, columns] : read) {
        const bool joinsItself = table == "slices" && scanned.count(table) > 1 && !columns.contains("args");
        if (events > (joinsItself ? kMostSelfJoinedSlices : kMostCopiedEvents) || columns.empty())
            continue;
        // SQLite does not count the columns of USING as read.
        std::string list;
        for (const Column& column : std::ranges::find(sqlTables(), table, &SqlTable::name)->columns) {
            const QString key = toQString(column.key);
            if (columns.contains(column.key) || tokens.contains(key, Qt::CaseInsensitive) ||
                tokens.contains(u'"' + key + u'"', Qt::CaseInsensitive) ||
                tokens.contains(u"natural", Qt::CaseInsensitive))
                list.append(list.empty() ? "\"" : ", \"").append(column.key).append("\"");
        }
        database.execute(std::string("CREATE TEMP TABLE ")
                             .append(table)
                             .append(" AS SELECT ")
                             .append(list)
                             .append(" FROM main.")
                             .append(table)
                             .c_str());
        for (const QString& operand : operands) { // Those of other tables fail, and are not needed.
            const QString create = QStringLiteral("CREATE INDEX temp.joined%1 ON %2(%3)")
                                       .arg(QString::number(++indexes), toQString(table), operand);
            sqlite3_stmt* prepared = nullptr;
            if (sqlite3_prepare_v2(database.handle(), create.toUtf8().constData(), -1, &prepared, nullptr) ==
                SQLITE_OK)
                sqlite3_step(prepared);
            sqlite3_finalize(prepared);
        }
    }
    database.execute("ANALYZE temp");
}

} // namespace stepscope

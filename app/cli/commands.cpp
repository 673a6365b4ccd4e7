#include "app/cli/commands.h"

#include "importers/output_check.h"
#include "model/core/decimal.h"
#include "model/core/platform.h"
#include "model/core/quantities.h"
#include "model/store/far_side.h"
#include "model/table/comparisons.h"

#include <QCoreApplication>
#include <QScopeGuard>

#include <cerrno>
#include <cstdio>
#include <iostream>
#include <ranges>

namespace stepscope::cli {
namespace {

std::string printableLines(std::string_view text)
{
    std::string shown;
    for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
        shown += printable(text.substr(0, end > 0 && text[end - 1] == '\r' ? end - 1 : end)) + '\n';
        text.remove_prefix(end + 1);
    }
    return shown + printable(text);
}

RunPtr openWithProgress(const std::vector<std::string>& paths, const OpenOptions& options)
{
    OpenObserver observer;
    bool isShown = false;
    if (platform::isTerminal(stderr)) {
        observer.progressed = [&](std::uint64_t done, std::uint64_t all) {
            const QString line = QCoreApplication::translate("Cli", "Importing: %1 of %2")
                                     .arg(formatBytes(std::int64_t(done)), formatBytes(std::int64_t(all)));
            std::fprintf(stderr, "\r%s\x1b[K", qUtf8Printable(line));
            isShown = true;
        };
    }
    const auto clear = qScopeGuard([&] { std::fputs(isShown ? "\r\x1b[K" : "", stderr); });
    return makeOpener(options)({paths.begin(), paths.end()}, options.stepMarker, observer, {});
}

bool agreesToCopy(const ProgramMissing& missing)
{
    const QString problem = failureText(missing);
    if (!platform::isTerminal(stdin) || !platform::isTerminal(stderr))
        throw Error(problem + u' ' +
                    QCoreApplication::translate(
                        "Cli", "Add --copy-program to copy this build into your cache folder there."));
    warn(problem + u' ' +
         QCoreApplication::translate("Cli", "Copy this build into your cache folder there? [y/N]"));
    std::string answer;
    std::getline(std::cin, answer);
    return lowerCase(answer).starts_with('y');
}

RunPtr openAnywhere(const std::vector<std::string>& paths, const OpenOptions& options, bool copiesProgram)
{
    try {
        return openWithProgress(paths, options);
    } catch (const ProgramMissing& missing) {
        if (!missing.copy || (!copiesProgram && !agreesToCopy(missing)))
            throw;
        missing.copy({});
    }
    return openWithProgress(paths, options);
}

void reportProblems(const Run& run, const Scope& scope)
{
    constexpr std::size_t kMostNotes = 20;
    std::size_t notes = 0;
    for (const QString& remark : run.remarks)
        warn(QCoreApplication::translate("Cli", "warning: %1").arg(remark));
    for (const RankEntry& entry : run.ranks) {
        if (!entry.error.isEmpty() &&
            (scope.ranks.empty() || std::ranges::contains(scope.ranks, entry.number)))
            warn(QCoreApplication::translate("Cli", "error: rank %1: %2").arg(entry.number).arg(entry.error));
    }
    for (const RankEntry* entry : scope.ranksOf(run)) {
        for (const Note& note : entry->rank->summary().notes) {
            if (++notes > kMostNotes)
                continue;
            const QString where = note.offset
                                      ? QCoreApplication::translate("Cli", " (count %1, first at byte %2)")
                                            .arg(note.count)
                                            .arg(*note.offset)
                                      : QString();
            warn(QCoreApplication::translate("Cli", "warning: rank %1: %2: %3%4")
                     .arg(QString::number(entry->number), toQString(note.file), note.text(), where));
        }
    }
    if (notes > kMostNotes)
        warn(QCoreApplication::translate("Cli", "warning: the report \"notes\" lists all %1 notes.")
                 .arg(notes));
}

/// "0 to 7, 12".
template <typename Numbers>
QString listNumbers(const Numbers& numbers)
{
    QStringList parts;
    for (auto first = numbers.begin(); first != numbers.end();) {
        auto last =
            std::adjacent_find(first, numbers.end(), [](auto left, auto right) { return right != left + 1; });
        last = last == numbers.end() ? std::prev(last) : last;
        parts << (first == last ? QString::number(*first)
                                : QCoreApplication::translate("Cli", "%1 to %2").arg(*first).arg(*last));
        first = std::next(last);
    }
    return parts.isEmpty() ? QCoreApplication::translate("Cli", "none") : parts.join(u", ");
}

std::size_t columnNamed(const Table& table, const std::string& key)
{
    if (const auto column = table.findColumn(key))
        return *column;
    QStringList keys;
    for (const Column& column : table.columns())
        keys << toQString(column.key);
    throw UsageError(QCoreApplication::translate("Cli", "There is no column \"%1\". The columns are: %2.")
                         .arg(toQString(key), keys.join(u", ")));
}

void addCondition(RowQuery& query, const Table& table, const std::string& text)
{
    const std::size_t equals = text.find_first_of("=<>");
    if (equals != std::string::npos && table.findColumn(text.substr(0, equals))) {
        if (const auto range = parseComparison(toQString(text), table))
            return query.ranges.push_back(*range);
    }
    if (equals == std::string::npos || text[equals] != '=')
        throw UsageError(
            QCoreApplication::translate(
                "Cli",
                "--where takes KEY=VALUE, or a comparison of a column of numbers such as KEY>5ms, and not \"%1\".")
                .arg(toQString(text)));
    RowQuery::Condition condition{columnNamed(table, text.substr(0, equals)), text.substr(equals + 1)};
    const Column& column = table.columns()[condition.column];
    if (!condition.value.empty() && column.unit != Unit::Text &&
        (column.unit == Unit::Flag ? !isOneOf(condition.value, {"true", "false"})
                                   : !parseReal(condition.value))) {
        const QString message =
            column.unit == Unit::Flag
                ? QCoreApplication::translate("Cli", "The column %1 is true or false, and never \"%2\".")
                : QCoreApplication::translate("Cli", "The column %1 holds numbers, and \"%2\" is none.");
        throw UsageError(message.arg(toQString(column.key), toQString(condition.value)));
    }
    query.equals.push_back(std::move(condition));
}

} // namespace

TableFormat Request::tableFormat() const
{
    const std::string ending = lowerCase(withoutCompressionEnding(output).extension().native());
    return format.value_or(ending == ".csv"    ? TableFormat::Csv
                           : ending == ".json" ? TableFormat::Json
                                               : TableFormat::Aligned);
}

ExitCode Opened::exitCode() const
{
    const std::size_t wanted = scope.ranks.empty() ? run->ranks.size() : scope.ranks.size();
    const bool hasWholeBaseline =
        !scope.baseline || std::ranges::all_of(scope.baseline->ranks, &QString::isEmpty, &RankEntry::error);
    return scope.ranksOf(*run).size() == wanted && hasWholeBaseline ? Success : UnusableInput;
}

Opened open(const Request& request, Shard shard)
{
    if (request.paths.empty() != request.demo)
        throw UsageError(QCoreApplication::translate("Cli", "Give either a PATH or --demo."));
    if (request.writesFile()) // Before a long import, and again once the run's files are known.
        checkOutput(request.output, {});
    OpenOptions options{.indexFolder = request.indexFolder,
                        .shard = shard,
                        .rebuilds = request.rebuilds,
                        .stepMarker = request.stepMarker};
    if (!request.needsAllRanks)
        options.ranks = request.ranks;
    Opened opened{openAnywhere(request.paths, options, request.copiesProgram),
                  {request.ranks, request.step, request.options}};
    std::ranges::sort(opened.scope.ranks);
    opened.scope.ranks.erase(std::unique(opened.scope.ranks.begin(), opened.scope.ranks.end()),
                             opened.scope.ranks.end());
    for (const int rank : request.ranks) {
        if (!opened.run->find(rank))
            throw UsageError(
                QCoreApplication::translate(
                    "Cli", "There is no rank %1. The report \"ranks\" lists those that there are.")
                    .arg(rank));
    }
    if (opened.run->ranks.size() == 1 && !opened.run->ranks.front().rank)
        throw Error(opened.run->ranks.front().error);
    reportProblems(*opened.run, opened.scope);
    if (!opened.run->ranks.empty() && opened.scope.ranksOf(*opened.run).empty())
        throw Error(QCoreApplication::translate("Cli", "No rank could be read."));
    if (const auto steps = request.step ? opened.run->stepNumbers() : std::vector<StepNumber>();
        request.step && !std::ranges::binary_search(steps, *request.step))
        throw UsageError(QCoreApplication::translate("Cli", "There is no step %1. The steps are: %2.")
                             .arg(*request.step)
                             .arg(listNumbers(steps)));
    if (!request.baseline.empty()) {
        opened.scope.baseline = openAnywhere(request.baseline, options, request.copiesProgram);
        reportProblems(*opened.scope.baseline, {});
    }
    if (request.writesFile())
        checkOutput(request.output, {opened.run, opened.scope.baseline});
    return opened;
}

void printTable(const Table& table, const Request& request)
{
    RowQuery query{.descending = request.descending};
    for (const std::string& condition : request.conditions)
        addCondition(query, table, condition);
    if (!request.sortKey.empty())
        query.sortColumn = columnNamed(table, request.sortKey);
    RowOrder rows = selectRows(table, query);
    rows.resize(std::min(rows.size(), request.limit.value_or(rows.size())));
    const TableOutput output{table, rows, {}, request.tableFormat()};
    if (request.writesFile())
        saveTable(output, request.output);
    else
        writeTable(output, print);
}

void print(std::string_view text)
{
    static const bool isTerminal = platform::isTerminal(stdout);
    const std::string shown = isTerminal ? printableLines(text) : std::string();
    if (isTerminal)
        text = shown;
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
        throw Error(
            QCoreApplication::translate("Cli", "Cannot write the output: %1").arg(qt_error_string(errno)));
}

void warn(const QString& message)
{
    std::fprintf(stderr, "%s\n", printableLines(message.toStdString()).c_str());
}

} // namespace stepscope::cli

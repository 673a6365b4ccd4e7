#include "importers/nsight/nsys_program.h"

#include "importers/nsight/nsight_export.h"
#include "model/core/error.h"
#include "model/store/index_folder.h"

#include <QCoreApplication>
#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTemporaryDir>

#include <format>

namespace stepscope {
namespace {

struct Nsys {
    Q_DECLARE_TR_FUNCTIONS(Nsys)
};

QString shellWord(QString word)
{
    static const QRegularExpression plain(QStringLiteral(R"(\A[\w./+-]+\z)"));
    return plain.match(word).hasMatch() ? word : u'\'' + word.replace(u'\'', QStringLiteral("'\\''")) + u'\'';
}

/// Returns what it printed last if it fails.
std::optional<QString> runExport(const QString& program, const QStringList& arguments, std::uint64_t bytes,
                                 const ImportContext& context)
{
    static const QRegularExpression percentage(QStringLiteral(R"(.*\D(\d{1,3})%)"),
                                               QRegularExpression::DotMatchesEverythingOption);
    constexpr int kPollMilliseconds = 50;
    constexpr qsizetype kKeptOutput = 400;
    QProcess process;
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.setStandardInputFile(QProcess::nullDevice());
    process.start(program, arguments);
    QString output;
    for (std::uint64_t done = 0; process.state() != QProcess::NotRunning;) {
        if (context.stop.stop_requested())
            process.kill();
        process.waitForFinished(kPollMilliseconds);
        output = (output + QString::fromUtf8(process.readAll())).right(kKeptOutput);
        // The export is about half of the wait.
        const std::uint64_t now = std::max(done, bytes * percentage.match(output).captured(1).toUInt() / 200);
        context.advance(now - std::exchange(done, now));
    }
    throwIfStopped(context.stop);
    if (process.error() == QProcess::FailedToStart)
        return process.errorString();
    return process.exitStatus() == QProcess::NormalExit && process.exitCode() == 0
               ? std::nullopt
               : std::optional(output.simplified());
}

/// Removes all that is not read.
std::string secretsRemoval(const Database& database)
{
    using namespace nsight_table;
    std::string script;
    std::string used = "SELECT -1";
    std::set<std::string> tables;
    for (
        Statement each(
            database,
            "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'");
        each.step();) {
        const std::string_view table = each.bytes(0);
        const std::string_view column = each.bytes(1);
        const bool isRead = std::ranges::contains(kAll, table);
        if (tables.emplace(table).second && !isRead && !table.starts_with("sqlite_"))
            script += "DROP TABLE " + quotedName(table) + ';';
        if (isRead && isOneOf(column, {"demangledName", "shortName", "nameId", "textId"}))
            used += std::format(" UNION SELECT {0} FROM {1} WHERE {0} NOT NULL", quotedName(column),
                                quotedName(table));
    }
    if (tables.contains(kSystem)) {
        Statement environment(database,
                              std::format("SELECT value FROM {} WHERE name = 'DeviceEnvironment'", kSystem));
        const auto rank = environment.step() ? rankInVariables(environment.bytes(0)) : std::nullopt;
        script += std::format(
            "DELETE FROM {0} WHERE name NOT IN ('Hostname', 'DeviceEnvironment'); UPDATE {0} SET value = '{1}' WHERE name = 'DeviceEnvironment';",
            kSystem, rank ? std::format("RANK={}", *rank) : "");
    }
    if (tables.contains(kProcesses))
        script +=
            std::format("UPDATE {} SET name = substr(name, 1, instr(name || ' ', ' ') - 1);", kProcesses);
    for (const char* table : kMetadata) {
        if (tables.contains(table))
            script += std::format(
                "DELETE FROM {} WHERE name NOT LIKE '%VERSION' AND name NOT LIKE '%NORMALIZE';", table);
    }
    return script + std::format("DELETE FROM {} WHERE id NOT IN ({});", kStrings, used);
}

} // namespace

Path copyWithoutSecrets(const Path& exported, const Path& folder, const ImportContext& context)
{
    return DatabaseFile(exported, context).copyInto(folder, secretsRemoval);
}

Path exportedReport(const Path& report, const ImportContext& context)
{
    const Path name = Path(report.filename()).replace_extension(".sqlite");
    const auto fill = [&](const Path& folder) {
        const QString program = QStandardPaths::findExecutable(QStringLiteral("nsys"));
        if (program.isEmpty())
            throw Error(
                report,
                Nsys::tr(
                    "Only NVIDIA's nsys can read this report, and it is not in PATH. Where it is installed, run this and open the result: %1")
                    .arg(QStringLiteral("nsys export --type sqlite --include-json true --output %1 %2")
                             .arg(shellWord(pathText(report.parent_path() / name)),
                                  shellWord(pathText(report)))));
        const QTemporaryDir scratch(pathText(folder / "XXXXXX")); // Only the user can read it.
        if (!scratch.isValid())
            throw PassingFailure(folder.parent_path(), scratch.errorString());
        const QString raw = scratch.filePath(QStringLiteral("export.sqlite"));
        const auto attempt = [&](const char* options) {
            return runExport(program,
                             QString::fromLatin1(options).split(u' ')
                                 << pathText(std::filesystem::absolute(toPath(raw))) << pathText(report),
                             std::filesystem::file_size(report), context);
        };
        // Older versions lack the option that keeps NCCL's arguments.
        auto failure = attempt("export --type sqlite --force-overwrite true --include-json true --output");
        if (failure)
            failure = attempt("export --type sqlite --force-overwrite true --output");
        if (failure || !QFile::exists(raw))
            throw Error(report, Nsys::tr("nsys could not export it: %1")
                                    .arg(toQString(printable(failure.value_or(QString()).toStdString()))));
        std::filesystem::rename(copyWithoutSecrets(toPath(raw), folder, context), folder / name);
    };
    return IndexFolder(context.scratchFolder).folderMadeBy(fingerprint(report, {report}), {report}, fill) /
           name;
}

} // namespace stepscope

#include "model/reports/catalog.h"
#include "tests/support/workspace.h"

#include <QProcess>
#include <QRegularExpression>

#include <fstream>

using namespace stepscope;
using namespace stepscope::test;
namespace fs = std::filesystem;

namespace {

Path sourcePath(const Path& name)
{
    return toPath(qEnvironmentVariable("STEPSCOPE_SOURCE", QStringLiteral("."))) / name;
}

std::vector<Path> manualPages()
{
    std::vector<Path> pages{sourcePath("README.md")};
    std::ranges::copy_if(fs::directory_iterator(sourcePath("docs")), std::back_inserter(pages),
                         [](const Path& page) { return page.extension() == ".md"; });
    return pages;
}

std::string tableCell(std::string_view text)
{
    return toQString(text).replace(u'|', QStringLiteral("\\|")).toStdString();
}

std::string reportReference()
{
    std::string text =
        "# Reports\n\nEach report is a command of `stepscope-cli`, a table in SQL and a file of `export csv`. A key's ending gives its unit.\n"
        "This page is made from the reports' declarations by `./dev manual`.\n";
    for (const Report& report : allReports()) {
        text += "\n## " + report.name + "\n\n" + report.description + "\n\n| Key | Meaning |\n|---|---|\n";
        for (const Column& column : report.columns)
            text += "| `" + column.key + "` | " + tableCell(column.definition) + " |\n";
        for (const ReportOption& option : report.options) {
            text += std::string("\n`--") + option.key + "`: " + option.help;
            for (const std::string& choice : option.choices)
                text += (&choice == option.choices.data() ? " One of `" : ", `") + choice + '`';
            text += option.choices.empty() ? "\n" : ".\n";
        }
    }
    return text;
}

} // namespace

class ManualTest : public QObject {
    Q_OBJECT
private slots:
    void reportReferenceIsCurrent()
    {
        if (qEnvironmentVariableIsSet("STEPSCOPE_UPDATE_MANUAL"))
            std::ofstream(sourcePath("docs/reports.md")) << reportReference();
        QVERIFY2(readFile(sourcePath("docs/reports.md")) == reportReference(), "Run ./dev manual.");
    }

    void commandsRun()
    {
        const QRegularExpression command(
            QStringLiteral("^stepscope-cli [^\"\n]*--demo(?:[^\"\n]|\"[^\"]*\")*"),
            QRegularExpression::MultilineOption);
        const Workspace workspace;
        workspace.write("empty", "");
        int count = 0;
        for (const Path& page : manualPages()) {
            for (const QRegularExpressionMatch& match : command.globalMatch(toQString(readFile(page)))) {
                QProcess shell;
                shell.setWorkingDirectory(pathText(workspace.path()));
                shell.start(QStringLiteral("env"),
                            {"STEPSCOPE_INDEX_DIR=" + pathText(workspace.options.indexFolder),
                             "PATH=" PROGRAM_FOLDER ":" + qEnvironmentVariable("PATH"), "sh", "-c",
                             match.captured()});
                QVERIFY2(
                    shell.waitForFinished() && shell.exitCode() == 0,
                    qPrintable(match.captured() + u'\n' + QString::fromUtf8(shell.readAllStandardError())));
                ++count;
            }
        }
        QVERIFY(count > 5);
    }

    void linksLeadSomewhere()
    {
        const QRegularExpression link(QStringLiteral("\\]\\((?!http)([^)# ]+)[)#]"));
        for (const Path& page : manualPages()) {
            for (const QRegularExpressionMatch& match : link.globalMatch(toQString(readFile(page))))
                QVERIFY2(fs::exists(page.parent_path() / toPath(match.captured(1))),
                         qPrintable(pathText(page) + ": " + match.captured(1)));
        }
    }
};

QTEST_GUILESS_MAIN(ManualTest)
#include "manual_test.moc"

#include "tests/support/workspace.h"

#include "model/reports/catalog.h"
#include "model/table/table_writers.h"

#include <QProcess>

#include <cmath>
#include <fstream>
#include <sstream>

namespace stepscope::test {

Workspace::Workspace()
{
    options.indexFolder = toPath(m_folder.filePath(QStringLiteral("index")));
}

Path Workspace::path(std::string_view name) const
{
    return toPath(m_folder.path()) / "files" / name;
}

Path Workspace::write(std::string_view name, std::string_view bytes) const
{
    Path file = path(name);
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary).write(bytes.data(), std::streamsize(bytes.size()));
    return file;
}

RunPtr Workspace::open(const Path& path) const
{
    return openRun({this->path() / path}, options);
}

RunPtr Workspace::openTrace(std::string_view text)
{
    return open(write("trace" + std::to_string(m_traces++) + "/trace.json", text));
}

std::string readFile(const Path& file)
{
    std::ostringstream text;
    text << std::ifstream(file, std::ios::binary).rdbuf();
    return text.str();
}

Json rows(const RunPtr& run, std::string_view report, const Scope& scope)
{
    const TablePtr table = reportNamed(report).rows(run, scope, {});
    std::string text;
    writeTable({*table, selectRows(*table, {}), {}, TableFormat::Json},
               [&](std::string_view piece) { text += piece; });
    return Json::parse(text);
}

Nanos nanosOf(const Json& microseconds)
{
    return std::llround(microseconds.get<double>() * 1000);
}

Path samplePath(std::string_view name)
{
    return std::filesystem::absolute(
               toPath(qEnvironmentVariable("STEPSCOPE_SAMPLES", QStringLiteral("../shared/samples")))) /
           name;
}

Json sampleJson(std::string_view name)
{
    return Json::parse(readFile(samplePath(name)));
}

namespace {

ProgramResult runProgram(const Workspace& workspace, const QString& program, const QStringList& words)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert(QStringLiteral("STEPSCOPE_INDEX_DIR"), pathText(workspace.options.indexFolder));
    environment.insert(QStringLiteral("PATH"),
                       PROGRAM_FOLDER ":" + environment.value(QStringLiteral("PATH")));
    QProcess process;
    process.setProcessEnvironment(environment);
    process.start(program, words);
    const bool exited = process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit;
    return {exited ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

} // namespace

ProgramResult runCli(const Workspace& workspace, const std::vector<std::string>& arguments)
{
    QStringList words;
    for (const std::string& argument : arguments)
        words << toQString(argument);
    return runProgram(workspace, QStringLiteral(PROGRAM_FOLDER "/stepscope-cli"), words);
}

ProgramResult runScript(const Workspace& workspace, const std::string& script)
{
    std::filesystem::create_directories(workspace.path());
    return runProgram(workspace, QStringLiteral("bash"),
                      {QStringLiteral("-ec"), "cd \"$0\"; " + toQString(script), pathText(workspace.path())});
}

} // namespace stepscope::test

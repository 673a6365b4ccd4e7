#include "app/cli/commands.h"
#include "app/common/language.h"
#include "app/common/whole_number.h"
#include "model/core/platform.h"
#include "model/reports/catalog.h"

#include <stepscope/recorder.h>

#include <QCoreApplication>

#include <CLI/CLI.hpp>

#include <set>

namespace stepscope::cli {
namespace {

using Action = std::function<ExitCode(const Request&)>;

ExitCode runReport(const Report& report, Request request)
{
    request.needsAllRanks = !report.isPerRank;
    const Opened opened = open(request);
    STEPSCOPE_TASK("report", "name", report.name);
    const TablePtr table = report.rows(opened.run, opened.scope, {});
    if (const QString remark =
            report.remark && request.isForReading() ? report.remark(opened.run, opened.scope) : QString();
        !remark.isEmpty())
        print(remark.toStdString() + "\n\n");
    printTable(*table, request);
    return opened.exitCode();
}

std::string describeColumns(const Report& report)
{
    std::size_t width = 0;
    for (const Column& column : report.columns)
        width = std::max(width, column.key.size());
    std::string text = "Columns:\n";
    for (const Column& column : report.columns)
        text +=
            "  " + column.key + std::string(width + 2 - column.key.size(), ' ') + column.definition + '\n';
    return text;
}

class CommandLine {
public:
    CommandLine()
    {
        m_program.set_version_flag("--version", "stepscope-cli " STEPSCOPE_VERSION);
        m_program.require_subcommand(0, 1);
        m_program.fallthrough(false);
        m_program.add_option("--index-dir", m_request.indexFolder, kIndexHelp)->type_name("DIR");
        m_program.footer(
            "A PATH is a file, a rank's folder, any folder above, an archive of one, or - for standard input.\n"
            "HOST:PATH opens it on another host, through ssh.\n"
            "stepscope-cli COMMAND --help lists a command's options and columns.\n"
            "Exit codes: 0 done, 1 unusable input or a failed write, 2 wrong usage, 3 slower than --fail-above.");
        addCommands();
        for (const Report& report : allReports()) {
            if (report.baseline != BaselineUse::Needed) // The command compare says more than its rows.
                addReport(report, [&report](const Request& request) { return runReport(report, request); });
        }
    }

    int run(int argc, char** argv)
    {
        try {
            if (argc > 1 && argv[1][0] != '-' &&
                m_program.get_subcommands([&](CLI::App* command) { return command->check_name(argv[1]); })
                    .empty())
                throw CLI::ValidationError("There is no command or report named " + printable(argv[1]) +
                                           ". A command comes first, as in: stepscope-cli summary PATH");
            m_program.parse(argc, argv);
            if (!m_action)
                throw CLI::RequiredError("A command");
        } catch (const CLI::ParseError& error) {
            return m_program.exit(error) == 0 ? Success : WrongUsage;
        }
        // A damaged index has been removed, so trying again imports its rank. Each index gets one such
        // chance.
        for (std::set<std::string> damaged;;) {
            try {
                return m_action(m_request);
            } catch (const DamagedIndex& error) {
                if (!damaged.insert(error.what()).second)
                    throw;
            } catch (const std::bad_alloc& error) {
                throw Error(m_request.paths.empty() ? "--demo" : m_request.paths.front(), failureText(error));
            }
        }
    }

private:
    static constexpr const char* kIndexHelp =
        "Keep indexes here, and not in STEPSCOPE_INDEX_DIR or the user's cache; HOST:DIR for that host's";

    CLI::App& addCommand(CLI::App& parent, const std::string& name, const std::string& description,
                         const Action& action)
    {
        CLI::App& command = *parent.add_subcommand(name, description)->group("Commands")->footer("");
        command.callback([this, action] { m_action = action; });
        command.add_option("PATH", m_request.paths, "The profile")->type_name("");
        command.add_flag("--demo", m_request.demo, "Use the made-up demo run instead of a PATH");
        command.add_option("--index-dir", m_request.indexFolder, kIndexHelp)->type_name("DIR");
        command
            .add_option("--step-marker", m_request.stepMarker,
                        "The host range that marks each step; * stands for any text")
            ->type_name("NAME");
        command.add_flag("--rebuild", m_request.rebuilds, "Read the profile again, even if it has an index");
        command.add_flag("--copy-program", m_request.copiesProgram,
                         "Copy this build to a HOST that lacks it, without asking");
        return command;
    }

    static void addTarget(CLI::App& command, std::string& target, const char* kind)
    {
        command.add_option("--output", target, "Where to write")
            ->required()
            ->check([](const std::string& name) {
                return name.empty() || name == "-" ? "An export needs a name" : "";
            })
            ->type_name(kind);
    }

    CLI::App& addRanks(CLI::App& command)
    {
        command.add_option("--rank", m_request.ranks, "Only these ranks, such as 3 or 0,4")
            ->delimiter(',')
            ->transform(wholeNumber())
            ->allow_extra_args(false)
            ->type_name("R");
        return command;
    }

    CLI::App& addScope(CLI::App& command)
    {
        addRanks(command)
            .add_option("--step", m_request.step, "Only this step")
            ->transform(wholeNumber(true))
            ->type_name("S");
        return command;
    }

    void addBaseline(CLI::App& command)
    {
        command.add_option("--baseline", m_request.baseline, "The profile to compare with")
            ->allow_extra_args(false)
            ->type_name("PATH");
    }

    CLI::App& addRowOptions(CLI::App& command)
    {
        static const std::map<std::string, TableFormat> formats = {{"table", TableFormat::Aligned},
                                                                   {"csv", TableFormat::Csv},
                                                                   {"json", TableFormat::Json},
                                                                   {"columns", TableFormat::Columns}};
        command
            .add_option(
                "--where", m_request.conditions,
                "Only rows with this value, or within bounds such as KEY>5ms or KEY=1..9; may be repeated")
            ->allow_extra_args(false)
            ->type_name("KEY=VALUE");
        CLI::Option* sort =
            command.add_option("--sort", m_request.sortKey, "Sort by this column")->type_name("KEY");
        command.add_flag("--descending", m_request.descending, "Largest first")->needs(sort);
        command.add_option("--limit", m_request.limit, "Only the first N rows")
            ->transform(wholeNumber())
            ->type_name("N");
        command
            .add_option_function<std::string>(
                "--format", [this](const std::string& name) { m_request.format = formats.at(name); },
                "How to print the rows; by default a table, or what --output ends in. Python reads columns")
            ->check(CLI::IsMember({"table", "csv", "json", "columns"}))
            ->type_name("");
        command.add_option("--output", m_request.output, "Write to this file; - is standard output")
            ->type_name("FILE");
        return command;
    }

    CLI::App& addReport(const Report& report, const Action& action)
    {
        CLI::App& command =
            addRowOptions(addScope(addCommand(m_program, report.name, report.description, action)));
        command.group("Reports")->footer(describeColumns(report));
        for (const ReportOption& option : report.options) {
            const auto store = [this, key = option.key](const std::string& value) {
                m_request.options[key] = value;
            };
            CLI::Option* added =
                command.add_option_function<std::string>(std::string("--") + option.key, store, option.help);
            if (option.repeats)
                added->multi_option_policy(CLI::MultiOptionPolicy::Join);
            if (!option.choices.empty())
                added->check(CLI::IsMember(option.choices));
        }
        if (report.baseline != BaselineUse::None)
            addBaseline(command);
        return command;
    }

    void addCommands()
    {
        addRowOptions(addScope(addCommand(
            m_program, "summary", "What the run holds, where its steps' time goes, and why.", runSummary)));
        addCommand(m_program, "index", "Import the run, so that it opens at once later.", runIndex)
            .add_option("--shard", m_request.shard,
                        "Import only share I of N, from 0; under srun or mpirun, the task's share")
            ->type_name("I/N");
        addReport(reportNamed("compare"), runCompare)
            .group("Commands")
            ->add_option("--fail-above", m_request.failAbove,
                         "Exit with 3 if the median step is this much slower")
            ->check(CLI::Number.description(""))
            ->type_name("PERCENT");
        addRowOptions(addCommand(
            m_program, "sql", "Run a read-only query, given after the PATH; every report is a table.",
            [](Request request) {
                if (request.paths.size() < (request.demo ? 1 : 2))
                    throw UsageError(QCoreApplication::translate("Cli", "Give a PATH and a QUERY."));
                request.query = request.paths.back();
                request.paths.pop_back();
                return runSql(request);
            }));

        addTarget(
            addRanks(addCommand(
                m_program, "pack",
                "Write the run's sources and your marks as one .tar.zst, to send to a colleague.", runPack)),
            m_request.output, "FILE");
        // Another Stepscope starts it through ssh, so the help leaves it out.
        m_program.add_subcommand("serve")
            ->group("")
            ->callback([this] { m_action = [this](const Request&) { return runServe(m_language); }; })
            ->add_option("--language", m_language);

        CLI::App& exports =
            *m_program
                 .add_subcommand("export", "Write the run as CSV tables, as one trace or as a web page.")
                 ->group("Commands")
                 ->footer("")
                 ->require_subcommand(1);
        const auto addExport = [&](const char* name, const char* description, const char* target,
                                   const Action& action) -> CLI::App& {
            CLI::App& command = addScope(addCommand(exports, name, description, action));
            addTarget(command, m_request.output, target);
            return command;
        };
        addExport("csv", "A folder with one CSV file for each report that has rows.", "FOLDER", exportCsv);
        addBaseline(addExport("html", "One self-contained page with the findings and the main figures.",
                              "FILE", exportHtml));
        CLI::App& trace =
            addExport("trace", "One trace-event file that other viewers open.", "FILE", exportTrace);
        trace.add_option("--from-ms", m_request.fromMs, "Only from this time after the first event")
            ->check(CLI::Number.description(""))
            ->type_name("MS");
        trace.add_option("--to-ms", m_request.toMs, "Only up to this time after the first event")
            ->check(CLI::Number.description(""))
            ->type_name("MS");
    }

    CLI::App m_program{"Shows where the time of a machine-learning job's steps goes.", "stepscope-cli"};
    Request m_request;
    std::string m_language;
    Action m_action;
};

} // namespace
} // namespace stepscope::cli

int main(int argc, char** argv)
{
    using namespace stepscope;
    int qtArgumentCount = 1;
    const QCoreApplication application(qtArgumentCount, argv);
    installLanguage();
    platform::surviveFileSizeLimit();
    try {
        return cli::CommandLine().run(argc, argv);
    } catch (const std::exception& error) {
        cli::warn(QCoreApplication::translate("Cli", "error: %1").arg(failureText(error)));
        return dynamic_cast<const UsageError*>(&error) ? cli::WrongUsage : cli::UnusableInput;
    }
}

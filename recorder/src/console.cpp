#include "console.h"

#include "call_tree.h"
#include "intern_table.h"
#include "text.h"

namespace stepscope::recorder::console {
namespace {

struct ThreadedName : Interned<ThreadedName> {
    std::atomic<bool> printed{false};
};
InternTable<ThreadedName> threadedNames;

/// The grammar ends a name at the first space.
std::string asWord(std::string_view name)
{
    return name.empty() ? "(unnamed)" : printable(name, '_', " ");
}

std::string asTime(Nanos time)
{
    if (time > 1'000'000'000 || time == 0)
        return withDecimals(double(time) / 1e9, 2) + "s";
    if (time > 1'000'000)
        return withDecimals(double(time) / 1e6, 2) + "ms";
    if (time > 1'000)
        return withDecimals(double(time) / 1e3, 2) + "us";
    return std::to_string(time) + "ns";
}

std::string asPrintedArguments(detail::Arguments arguments)
{
    std::string text = arguments.count > 0 ? " Printed args: " : "";
    for (std::size_t index = 0; index < arguments.count; ++index) {
        const detail::Argument& argument = arguments.first[index];
        text += printable(argument.key, ' ', ";:") + ": " + printable(argument.text, ' ', ";");
        appendScalar(text, argument);
        text += "; ";
    }
    return text;
}

} // namespace

Voice voiceFor(std::string_view name, bool onMainThread)
{
    if (onMainThread)
        return threadedNames.get(nullptr, name, 0) ? Voice::Silent : Voice::Sequential;
    ThreadedName* known = threadedNames.get(nullptr, name);
    return known && (known->printed || known->printed.exchange(true)) ? Voice::Silent : Voice::Threaded;
}

void printBanner()
{
    printWhole("Major version:          " RECORDER_MAJOR "\n"
               "Minor version:          " RECORDER_MINOR "\n"
               "Update version:         " RECORDER_PATCH "\n"
               "Product status:         Product\n"
               "Build:                  " RECORDER_MAJOR "." RECORDER_MINOR "." RECORDER_PATCH "\n"
               "Build revision:         release\n"
               "Name:                   Stepscope recorder\n"
               "Processor optimization: Generic\n\n");
}

void printStart(Voice voice, int level, const detail::Site& site, const Payload& task)
{
    std::string lines(77, '-');
    lines += "\nFile: " + printable(site.file) + ", Line: " + std::to_string(site.line) + '\n';
    if (voice == Voice::Threaded) {
        lines += "THREADING Profiler task started on the main rank: " + asWord(task.name);
    } else {
        if (level == maxLevel)
            lines += printable(site.function) + '\n';
        lines += "Profiler task_name: " + asWord(task.name) + asPrintedArguments(task.arguments);
    }
    printWhole(lines + '\n');
}

void printEnd(Voice voice, std::string_view name, Nanos duration)
{
    const std::string subject =
        voice == Voice::Threaded ? "THREADING " + asWord(name) +
                                       " finished on the main rank(time could be different for other ranks):"
                                 : asWord(name);
    printWhole(subject + ' ' + asTime(duration) + '\n');
}

void printTree()
{
    const std::vector<CallRow> rows = mergedCallTree();
    Nanos total = 0;
    for (const CallRow& row : rows)
        total += row.depth == 0 ? row.time : 0;

    std::string lines = "Algorithm tree analyzer\n";
    for (const CallRow& row : rows) {
        for (int level = 0; level < row.depth; ++level)
            lines += "|  ";
        const double percent = total > 0 ? 100.0 * double(row.time) / double(total) : 0;
        lines += "|-- " + asWord(row.name) + " time: " + asTime(row.time) + ' ' + withDecimals(percent, 2) +
                 "% " + std::to_string(row.count) + " times in a " +
                 (row.parallel ? "parallel" : "sequential") + " region\n";
    }
    printWhole(lines + "|--(end)\nDAAL KERNEL_PROFILER: kernels total time " + asTime(total) + '\n');
    if (const std::uint64_t calls = callsLeftOutOfTree())
        report("calls left out of the tree, which is too deep or too large: " + std::to_string(calls) + '.');
}

} // namespace stepscope::recorder::console

#include "importers/onedal/onedal_format.h"

#include "importers/onedal/onedal_results.h"
#include "importers/support/lines.h"
#include "model/core/error.h"

#include <QCoreApplication>

#include <algorithm>

namespace stepscope {
namespace {

// The program's own output may come first. A file that the user named is worth a longer look.
constexpr std::uint64_t kSearchedInFolder = std::uint64_t(256) << 10;
constexpr std::uint64_t kSearchedIfNamed = std::uint64_t(64) << 20;

constexpr NoteKind kForeignLines{"foreign-lines",
                                 QT_TRANSLATE_NOOP("Notes", "Lines that oneDAL did not print were skipped.")};
constexpr NoteKind kNoTimes{"no-times",
                            QT_TRANSLATE_NOOP("Notes", "The log names its tasks but has no times. "
                                                       "Record with ONEDAL_VERBOSE=4 to get them.")};
constexpr NoteKind kNoTasks{"no-tasks",
                            QT_TRANSLATE_NOOP("Notes", "The log has no tasks. Many algorithms print none, "
                                                       "and level 3 prints them only at a normal exit.")};
constexpr NoteKind kUnfinished{"unfinished",
                               QT_TRANSLATE_NOOP("Notes", "Tasks started and never ended: the process "
                                                          "stopped in %1.")};
constexpr NoteKind kCutTree{"cut-tree",
                            QT_TRANSLATE_NOOP("Notes", "The analyzer's tree is cut short, so its totals "
                                                       "are too low.")};

bool suggestsProfile(const Path& /*name*/, std::string_view head)
{
    for (std::size_t end = 0; !head.empty(); head.remove_prefix(std::min(end + 1, head.size()))) {
        end = std::min(head.find_first_of("\r\n"), head.size());
        if (onedal::isOwnLine(trimmed(head.substr(0, end))))
            return true;
    }
    return false;
}

bool isLog(const Sighting& sighting)
{
    if (suggestsProfile(sighting.file, sighting.head))
        return true;
    const bool wasNamed = sighting.effort == Sighting::Effort::Named;
    const bool isData = sighting.head.starts_with("{\"") || sighting.head.contains('\0');
    if (sighting.effort == Sighting::Effort::Glance || sighting.head.empty() || (isData && !wasNamed))
        return false;
    bool found = false;
    TextStream stream(sighting.file);
    forEachLine(stream, wasNamed ? kSearchedIfNamed : kSearchedInFolder,
                [&](std::string_view line, std::uint64_t) {
                    found = onedal::isOwnLine(line);
                    return !found;
                });
    return found;
}

std::optional<Source> recognise(const Sighting& sighting)
{
    return isLog(sighting) ? std::optional(Source::at(sighting.file, {sighting.file})) : std::nullopt;
}

class LogReader final : public SourceReader {
public:
    explicit LogReader(Path file) : m_file(std::move(file)) {}

    void readEvents(RankWriter& writer) override
    {
        TextStream stream(m_file, &writer.context());
        onedal::LogParser parser;

        forEachLine(stream, kWholeText, [&](std::string_view line, std::uint64_t offset) {
            // Decoding repairs bad bytes. A log that was pasted through a web page has no-break spaces.
            parser.addLine(trimmed(toQString(line).replace(QChar::Nbsp, u' ').toStdString()), offset);
            return true;
        });
        stream.noteDamage(writer);
        const onedal::Log log = parser.finish();
        writer.summary().source = "onedal";
        describe(log, writer);
        onedal::addTimeline(log, writer);
        onedal::storeTotals(log, writer);
    }

private:
    void describe(const onedal::Log& log, RankWriter& writer) const
    {
        if (log.foreign.count > 0)
            writer.note(kForeignLines, m_file, log.foreign.firstOffset, log.foreign.count);
        if (log.cutTrees > 0)
            writer.note(kCutTree, m_file, {}, log.cutTrees);
        bool hasTasks = false;
        for (const onedal::ProcessLog& process : log.processes) {
            for (const auto& [key, value] : process.banner)
                appendJsonString(writer.information().values[key] = {}, value);
            hasTasks = hasTasks || !process.started.empty() || !process.ended.empty() ||
                       !process.trees.empty() || !process.threaded.empty();
            const auto isOpen = [](const onedal::Task& task) { return task.time == kNoTime; };
            const auto last = std::find_if(process.started.rbegin(), process.started.rend(), isOpen);
            if (last != process.started.rend() && process.hasTimes)
                writer.note(kUnfinished, m_file, {}, std::ranges::count_if(process.started, isOpen),
                            log.texts[last->name]);
            else if (last != process.started.rend())
                writer.note(kNoTimes, m_file);
        }
        if (!hasTasks)
            writer.note(kNoTasks, m_file);
    }

    Path m_file;
};

} // namespace

Format onedalFormat()
{
    return {"onedal",
            QT_TRANSLATE_NOOP("Formats", "oneDAL logs recorded with ONEDAL_VERBOSE"),
            nullptr,
            recognise,
            suggestsProfile,
            nullptr,
            [](const Source& source) -> std::unique_ptr<SourceReader> {
                return std::make_unique<LogReader>(source.location);
            }};
}

} // namespace stepscope

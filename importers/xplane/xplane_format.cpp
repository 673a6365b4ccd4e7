#include "importers/xplane/xplane_format.h"

#include "importers/support/file_names.h"
#include "importers/typed/process_ranks.h"
#include "importers/typed/timeline_reader.h"
#include "importers/xplane/xplane_rank.h"
#include "model/core/error.h"
#include "model/core/inflater.h"

#include <QCoreApplication>
#include <ranges>

namespace stepscope {
namespace {

constexpr NoteKind kCutPlanes{
    "cut-planes",
    QT_TRANSLATE_NOOP(
        "Notes",
        "The file is cut short or damaged. Its whole planes were read, so devices or the host may be missing.")};
constexpr NoteKind kRecordersProblem{"recorder-problem",
                                     QT_TRANSLATE_NOOP("Notes", "The profiler reported: %1")};

std::optional<Source> recognise(const Sighting& sighting)
{
    if (!sighting.head.starts_with('\n') || !startsXSpace(inflatedHead(sighting.file, Sighting::kHeadBytes)))
        return std::nullopt;
    Source source = Source::at(sighting.file, {sighting.file});
    source.capture = captureNamedBy(sighting.file, {".xplane.pb"});
    source.fullness = 1;
    return source;
}

bool suggestsProfile(const Path& name, std::string_view head)
{
    return startsXSpace(head) || plainName(name).ends_with(".xplane.pb");
}

void read(const Source& source, RankWriter& writer, std::optional<DeviceTimeline>& timeline)
{
    const SeekableFile file(source.location, writer.context());
    const XSpace space = outlineOf(file, writer.context().stop);
    if (space.isCut &&
        std::ranges::all_of(space.planes, [](const PlaneOutline& plane) { return plane.lines.empty(); }))
        throw Error(
            source.location,
            QCoreApplication::translate(
                "Formats",
                "It is cut short or damaged before the names of its events, which come last in each plane."));
    std::optional<std::int64_t> onlyDevice;
    const auto part = partToRead(source, writer, [&] {
        WorkingProcess process;
        for (const std::int64_t device : devicesWithWork(file, space, writer.context()))
            onlyDevice = process.busy.emplace(device, 1).first->first;
        return WorkingProcesses{{0, process}};
    });
    if (!part)
        return;
    timeline.emplace(writer, source.location, "xplane");
    writer.summary().host = space.host;
    if (space.isCut)
        timeline->note(kCutPlanes);
    timeline->note(kRecordersProblem, space.problems.size(),
                   space.problems | std::views::join_with(std::string_view("; ")) |
                       std::ranges::to<std::string>());
    readXplaneRank(file, space, part->device ? part->device : onlyDevice, *timeline);
}

} // namespace

Format xplaneFormat()
{
    return {.name = "xplane",
            .lookedFor = QT_TRANSLATE_NOOP("Formats", "XPlane files from JAX or TensorFlow"),
            .recognise = recognise,
            .suggestsProfile = suggestsProfile,
            .open = openTimeline<read>,
            .isLoneFile = true};
}

} // namespace stepscope

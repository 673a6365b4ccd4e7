#include "importers/nsight/nsight_format.h"

#include "importers/nsight/nsight_events.h"
#include "importers/nsight/nsys_program.h"
#include "importers/support/file_names.h"
#include "importers/typed/timeline_reader.h"
#include "model/core/file.h"

#include <nlohmann/json.hpp>

namespace stepscope {
namespace {

bool startsReport(std::string_view head)
{
    return head.starts_with("NVIDIA Tegra Profiler Report ");
}

std::optional<Source> recognise(const Sighting& sighting)
{
    const bool isReport = startsReport(sighting.head);
    if (!isReport && !makesTable(schemaOf(sighting.file, sighting.head), nsight_table::kStrings))
        return std::nullopt;
    Source source = loneSource(sighting.file);
    source.capture = captureNamedBy(sighting.file, {".nsys-rep", ".qdrep", ".sqlite", ".sqlite3", ".db"});
    source.fullness = isReport ? 0 : 1;
    return source;
}

bool suggestsProfile(const Path& name, std::string_view head)
{
    return startsReport(head) || plainName(name).ends_with(".sqlite");
}

void read(const Source& source, RankWriter& writer, std::optional<DeviceTimeline>& timeline)
{
    const bool isReport = startsReport(File::toRead(source.location).readAt(0, Sighting::kHeadBytes));
    NsightExport file(isReport ? exportedReport(source.location, writer.context()) : source.location,
                      writer.context());
    const auto part = partToRead(source, writer, [&] { return file.listRanks(); });
    if (!part)
        return;
    timeline.emplace(writer, source.location, "nsight");
    writer.summary().host = file.host;
    if (part->process)
        writer.summary().process = std::to_string(NsightExport::pidOf(*part->process));
    else
        writer.summary().number = file.launchersRank;
    for (const auto& [key, version] : file.versions)
        writer.information().values[key] = Json(toQString(version).toStdString()).dump();
    readHostEvents(file, *part, *timeline);
    readCudaEvents(file, *part, *timeline);
    readGpus(file, *part, *timeline);
    timeline->endEvents();
}

Path withoutEnvironment(const Path& file, const Path& folder, const ImportContext& context)
{
    const bool isReport = startsReport(File::toRead(file).readAt(0, Sighting::kHeadBytes));
    return isReport ? exportedReport(file, context) : copyWithoutSecrets(file, folder, context);
}

} // namespace

Format nsightFormat()
{
    return {.name = "nsight",
            .lookedFor = QT_TRANSLATE_NOOP("Formats", "Nsight Systems reports and their SQLite exports"),
            .recognise = recognise,
            .suggestsProfile = suggestsProfile,
            .open = openTimeline<read>,
            .isLoneFile = true,
            .withoutEnvironment = withoutEnvironment};
}

} // namespace stepscope

#include "importers/rocm/rocm_format.h"

#include "importers/rocm/rocm_readers.h"
#include "importers/support/file_names.h"
#include "importers/typed/process_ranks.h"
#include "model/core/file.h"
#include "model/core/inflater.h"
#include <cstring>
#include <format>

namespace stepscope {
namespace {

/// In the order of reading. The files of one process share what comes before.
constexpr std::array kTableEndings{"kernel_trace.csv",  "memory_copy_trace.csv", "hip_api_trace.csv",
                                   "hsa_api_trace.csv", "rccl_api_trace.csv",    "marker_api_trace.csv"};

bool startsRocmTable(std::string_view head)
{
    if (!head.contains("imestamp") && !head.contains("IMESTAMP"))
        return false;
    std::string text = lowerCase(head);
    std::ranges::replace(text, ' ', '_');
    const std::size_t at = text.find("start_timestamp");
    if (at == std::string::npos)
        return false;
    const std::size_t begin = text.find_last_of("\r\n", at) + 1;
    const std::string_view header =
        std::string_view(text).substr(begin, text.find_first_of("\r\n", at) - begin);
    return header.contains("correlation_id") && !header.contains("counter_name") &&
           header.find_first_of("{(=") == std::string_view::npos &&
           ((header.contains("kernel_name") && header.contains("agent_id")) ||
            (header.contains("domain") && header.contains("function")) ||
            header.contains("destination_agent_id"));
}

Source sourceOfTable(const Path& file)
{
    const std::string name = withoutCompressionEnding(file.filename());
    const auto own =
        std::ranges::find_if(kTableEndings, [&](const char* ending) { return name.ends_with(ending); });
    std::vector<Path> files;
    for (const char* ending : own == kTableEndings.end() ? std::span<const char* const>() : kTableEndings) {
        const std::string sibling =
            file.parent_path() / name.substr(0, name.size() - std::strlen(*own)).append(ending);
        const std::array forms{sibling, sibling + file.filename().native().substr(name.size()),
                               sibling + ".gz"};
        if (const auto found = std::ranges::find_if(
                forms, [](const std::string& each) { return platform::status(each).has_value(); });
            found != forms.end())
            files.emplace_back(*found);
    }
    Source source = loneSource(files.empty() ? file : files.front());
    source.files = files.empty() ? source.files : files;
    source.capture = captureNamedBy(source.location, {"kernel_trace.csv"});
    source.fullness = 1;
    return source;
}

std::optional<Source> recognise(const Sighting& sighting)
{
    if (!startsDatabase(sighting.head))
        return startsRocmTable(sighting.head) ? std::optional(sourceOfTable(sighting.file)) : std::nullopt;
    if (!makesTable(schemaOf(sighting.file, sighting.head), "rocpd_"))
        return std::nullopt;
    Source source = loneSource(sighting.file);
    source.capture = captureNamedBy(sighting.file, {"results.db"});
    source.fullness = 2;
    return source;
}

bool suggestsProfile(const Path& name, std::string_view head)
{
    const std::string plain = plainName(name);
    return startsRocmTable(head) || plain.ends_with(".rpd") || plain.ends_with("results.db") ||
           plain.ends_with("kernel_trace.csv");
}

void read(const Source& source, RankWriter& writer, std::optional<DeviceTimeline>& timeline)
{
    if (!startsDatabase(inflatedHead(source.location, Sighting::kHeadBytes)))
        return readRocmTables(source, writer, timeline);
    DatabaseFile database(source.location, writer.context());
    (database.tables().contains("rocpd_op") ? readRpd : readRocpd)(database, source, writer, timeline);
}

/// The rank's variables stay, and of the command the program's name.
std::string environmentRemoval(const Database& database)
{
    std::string kept;
    for (const char* name : kRankVariables)
        kept += std::format("{}'{}'", kept.empty() ? "" : ", ", name);
    const std::map<std::string_view, std::string> values{
        {"environment",
         std::format(
             "(SELECT json_group_object(key, value) FROM json_each(iif(json_valid(environment), environment, '{{}}')) WHERE key IN ({}))",
             kept)},
        {"command", "substr(command, 1, instr(command || ' ', ' ') - 1)"},
        {"extdata", "'{}'"}};
    std::string script;
    for (
        Statement each(
            database,
            "SELECT t.name, lower(c.name) FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table' AND t.name LIKE 'rocpd_info_process%'");
        each.step();) {
        if (const auto value = values.find(each.bytes(1)); value != values.end())
            script +=
                std::format("UPDATE {} SET {} = {};", quotedName(each.bytes(0)), value->first, value->second);
    }
    return script;
}

Path withoutEnvironment(const Path& file, const Path& folder, const ImportContext& context)
{
    return startsDatabase(inflatedHead(file, Sighting::kHeadBytes))
               ? DatabaseFile(file, context).copyInto(folder, environmentRemoval)
               : file;
}

} // namespace

Format rocmFormat()
{
    return {.name = "rocm",
            .lookedFor = QT_TRANSLATE_NOOP(
                "Formats", "ROCm profiles: rocprofv3's databases and CSV traces, and RPD files"),
            .recognise = recognise,
            .suggestsProfile = suggestsProfile,
            .open = openTimeline<read>,
            .isLoneFile = true,
            .withoutEnvironment = withoutEnvironment};
}

} // namespace stepscope

#include "importers/ascend/ascend_environment.h"

#include "importers/support/database_file.h"
#include "importers/support/file_names.h"
#include "importers/support/format.h"
#include "importers/support/json_file.h"
#include "model/core/inflater.h"
#include "model/core/save_file.h"

#include <nlohmann/json.hpp>

namespace stepscope {

Path withoutAscendEnvironment(const Path& file, const Path& folder, const ImportContext& context)
{
    static const std::string kKey = "ENV_VARIABLES";
    if (plainName(file) == "profiler_metadata.json") {
        Json metadata = readOptionalJson(file, nullptr);
        if (!metadata.is_object() || metadata.erase(kKey) == 0)
            return file;
        Path copy = folder / file.filename();
        saveFile(copy, [&](const TextSink& sink) {
            sink(metadata.dump(-1, ' ', false, Json::error_handler_t::replace));
        });
        return copy;
    }
    if (!startsDatabase(inflatedHead(file, Sighting::kHeadBytes)))
        return file;
    DatabaseFile database(file, context);
    bool holdsIt = false;
    database.forEach("META_DATA", {"name"},
                     [&](const DatabaseRow& row) { holdsIt = holdsIt || row.text(0) == kKey; });
    return holdsIt ? database.copyInto(
                         folder,
                         [](const Database&) { return "DELETE FROM META_DATA WHERE name = '" + kKey + "';"; })
                   : file;
}

} // namespace stepscope

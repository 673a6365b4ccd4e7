#include "importers/output_check.h"

#include "importers/discovery.h"
#include "importers/support/text_stream.h"
#include "model/core/inflater.h"
#include "model/export/earlier_exports.h"

#include <QCoreApplication>

namespace stepscope {
namespace {

struct Text {
    Q_DECLARE_TR_FUNCTIONS(Output)
};

bool readsFile(const Run& run, platform::FileStatus::Identity identity)
{
    const auto isIt = [&](const Path& file) {
        const auto status = platform::status(file);
        return status && status->identity == identity;
    };
    return std::ranges::any_of(run.paths, isIt) ||
           std::ranges::any_of(
               run.ranks, [&](const RankEntry& entry) { return std::ranges::any_of(entry.files, isIt); });
}

/// Profilers also write tables that Stepscope does not read, so any table beside a source's files counts.
bool isInProfilersFolder(const Path& file, std::string_view head)
{
    const bool isTable =
        isOneOf(lowerCase(withoutCompressionEnding(file).extension().native()), {".csv", ".json"});
    const bool looksExported =
        head.starts_with("\xEF\xBB\xBF") || head.starts_with("[\n  {\"") || head == "[]\n";
    Folder folder = Folder::list(file.parent_path());
    std::vector<Source> sources;
    for (const Format& format : allFormats()) {
        if (format.find)
            format.find(folder, sources);
    }
    return std::ranges::any_of(sources, [&](const Source& source) {
        return std::ranges::any_of(source.files, [&](const Path& own) {
            return own == file || (isTable && !looksExported && own.parent_path() == file.parent_path());
        });
    });
}

} // namespace

void checkOutput(const Path& target, const std::vector<RunPtr>& runs)
{
    const auto status = platform::status(target);
    if (!status || !status->isRegular)
        return;
    if (std::ranges::any_of(runs,
                            [&](const RunPtr& run) { return run && readsFile(*run, status->identity); }))
        throw Error(target, Text::tr("This file is part of the profile. Choose another name."));
    if (status->size == 0 || platform::descriptorNamed(target)) // Nothing is lost.
        return;

    const Path file = std::filesystem::canonical(target);
    const std::string bytes = inflatedHead(file, Sighting::kHeadBytes);
    if (bytes.starts_with("\x89PNG") || isEarlierExport(file, bytes))
        return;
    const std::string head = readHead(file, Sighting::kHeadBytes);
    if (recogniseFile(file, head, Sighting::Effort::Thorough) || isInProfilersFolder(file, bytes))
        throw Error(
            target,
            Text::tr("This file is a profile, or part of one. Choose another name, or remove it first."));
    // Archives, databases and the profiles of other tools are binary, and no export other than a picture is.
    if (head.contains('\0') || !QByteArrayView(head.substr(0, head.rfind('\n') + 1)).isValidUtf8())
        throw Error(
            target,
            Text::tr(
                "This is a binary file, and may be a profile. Choose another name, or remove it first."));
}

} // namespace stepscope

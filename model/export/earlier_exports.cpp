#include "model/export/earlier_exports.h"

#include "model/core/hash.h"

#include <QCoreApplication>

namespace stepscope {
namespace {

namespace fs = std::filesystem;

/// It holds a hash of the name and content of each file that was exported into its folder.
constexpr const char* kListName = ".stepscope-exported";

std::string lineFor(const Path& file, std::string_view text)
{
    return hashText(file.filename().native() + '\0' + std::string(text)) + '\n';
}

bool isListed(const Path& file)
{
    constexpr std::uint64_t kLargestListed = 256 << 20;
    const auto list = readIfThere(file.parent_path() / kListName);
    const auto status = platform::status(file);
    return list && status && status->isRegular && status->size < kLargestListed &&
           list->contains(lineFor(file, readIfThere(file).value_or("")));
}

void makeFolder(const Path& folder)
{
    if (std::error_code error; !fs::create_directories(folder, error) && error)
        throw Error(folder, QCoreApplication::translate("Export", "Cannot make the folder: %1.")
                                .arg(toQString(error.message())));
}

} // namespace

bool isEarlierExport(const Path& file, std::string_view head)
{
    return head.starts_with(kExportedTraceStart) || head.starts_with("\xEF\xBB\xBFrank,") ||
           head.starts_with("[\n  {\"rank\": ") || isListed(file);
}

void removeUnlessProtected(const Path& file, const ExportFolder::Check& check)
{
    try {
        check(file);
    } catch (const Error&) {
        return;
    }
    fs::remove(file);
}

ExportFolder::ExportFolder(Path path, Check check) : m_path(std::move(path)), m_check(std::move(check))
{
    makeFolder(m_path);
}

Path ExportFolder::save(const Path& name, const std::string& text)
{
    Path file = m_path / name;
    m_check(file);
    makeFolder(file.parent_path());
    const Path list = file.parent_path() / kListName;
    if (const std::string lines = readIfThere(list).value_or(""); !lines.contains(lineFor(file, text)))
        saveFile(list, [&](const TextSink& sink) { sink(lines + lineFor(file, text)); });
    saveFile(file, [&](const TextSink& sink) { sink(text); });
    m_saved.insert(file);
    return file;
}

void ExportFolder::removeEarlier() const
{
    std::vector<Path> folders;
    std::ranges::copy_if(fs::directory_iterator(m_path), std::back_inserter(folders),
                         [](const Path& each) { return each.filename().native().starts_with("rank_"); });
    folders.push_back(m_path);
    for (const Path& folder : folders) {
        std::error_code ignored;
        if (!fs::exists(folder / kListName, ignored))
            continue;
        bool keepsAny = false;
        for (const Path& file : std::vector<Path>(fs::directory_iterator(folder), {})) {
            if (!isListed(file))
                continue;
            if (!m_saved.contains(file))
                removeUnlessProtected(file, m_check);
            keepsAny = keepsAny || fs::exists(file, ignored);
        }
        if (!keepsAny && fs::remove(folder / kListName, ignored) && folder != m_path)
            fs::remove(folder, ignored); // Only if it is empty.
    }
}

} // namespace stepscope

#include "importers/passed_over.h"

#include "model/core/hash.h"
#include "model/store/index_file.h"

namespace stepscope {
namespace {

constexpr std::size_t kKeyBytes = 16;
constexpr std::size_t kFewestWorthSaving = 16;

} // namespace

PassedOver::PassedOver(const IndexFolder& folder, const std::vector<Path>& paths, bool forgets)
    : m_folder(folder)
{
    std::string facts = std::to_string(platform::userId()) + ' ' + std::to_string(kIndexVersion);
    for (const Path& path : paths)
        facts += '\0' + path.native();
    m_file = folder.path() / (hashText(facts) + ".stepscope-seen");
    const std::string keys = !forgets && platform::isReadable(m_file) ? readIfThere(m_file).value_or("") : "";
    for (std::size_t at = 0; at < keys.size(); at += kKeyBytes)
        m_before.insert(keys.substr(at, kKeyBytes));
}

std::string PassedOver::keyOf(const Path& file, const platform::FileStatus& status, int look)
{
    return hashText(file.native() + '\0' + std::to_string(status.size) + ' ' +
                    std::to_string(status.changedNanos) + ' ' + std::to_string(look))
        .substr(0, kKeyBytes);
}

bool PassedOver::has(const std::string& key)
{
    if (m_before.contains(key))
        add(key);
    return m_now.contains(key);
}

void PassedOver::save() const
{
    if (m_now.size() < kFewestWorthSaving || m_now == m_before)
        return;
    std::string keys;
    for (const std::string& key : m_now)
        keys += key;
    try {
        m_folder.makeFile(m_file, {}, [&](const Path& file) {
            File::toWrite(file, platform::openToAppend(file)).write(keys);
        });
    } catch (const Error&) {
        return; // The index folder may be read-only.
    }
}

} // namespace stepscope

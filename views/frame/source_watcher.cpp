#include "views/frame/source_watcher.h"
#include "model/store/far_side.h"

#include <QHashFunctions>

#include <algorithm>
#include <set>

namespace stepscope {
namespace {

constexpr int kLeastMsBetweenLooks = 2000;

Path kindOf(const Path& path)
{
    std::error_code missing;
    return std::filesystem::is_directory(path, missing) ? Path("/") : path.extension();
}

std::size_t stampOf(const Run& run, const std::stop_token& stop)
{
    std::size_t stamp = 0;
    const auto add = [&](const Path& file) {
        throwIfStopped(stop);
        std::error_code missing;
        stamp = qHashMulti(stamp, std::filesystem::file_size(file, missing),
                           std::filesystem::last_write_time(file, missing).time_since_epoch().count());
    };
    for (const Path& path : run.paths) {
        // An archive. A folder's own time also changes when the user exports into it.
        if (std::error_code missing; !std::filesystem::is_directory(path, missing))
            add(path);
    }
    std::set<std::pair<Path, Path>> neighbourhoods;
    for (const RankEntry& entry : run.ranks) {
        for (const Path& file : entry.files)
            add(file);
        const auto holdsIt = [&](const Path& path) {
            return entry.location.native().starts_with((path / "").native());
        };
        if (std::ranges::any_of(run.paths, holdsIt))
            neighbourhoods.emplace(entry.location.parent_path(), kindOf(entry.location));
    }
    // A further rank or capture appears beside those that are known, and is of their kind.
    for (const auto& [folder, kind] : neighbourhoods) {
        std::error_code missing;
        for (const Path& neighbour : std::filesystem::directory_iterator(folder, missing))
            stamp += kindOf(neighbour) == kind ? std::filesystem::hash_value(neighbour) : 0;
    }
    return stamp;
}

} // namespace

SourceWatcher::SourceWatcher(QObject* parent) : QObject(parent)
{
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, &SourceWatcher::look);
}

void SourceWatcher::watch(RunPtr run)
{
    m_run = std::move(run);
    m_stamp.reset();
    m_timer.stop();
    m_jobs.cancel();
    if (m_run && !m_run->madeUp && !Far(*m_run))
        look();
}

void SourceWatcher::look()
{
    m_jobs.run([run = m_run](const std::stop_token& stop) { return stampOf(*run, stop); },
               [this](std::size_t stamp) {
                   // Less often for a large run, to spare its file server.
                   m_timer.start(kLeastMsBetweenLooks + 20 * int(m_run->ranks.size()));
                   if (std::exchange(m_stamp, stamp).value_or(stamp) != stamp)
                       emit changed();
               });
}

} // namespace stepscope

#include "views/frame/recent_runs.h"

#include "views/look/settings.h"
#include "views/shell/run_key.h"

namespace stepscope {
namespace {

constexpr qsizetype kMostRuns = 8;
constexpr const char* kKey = "recentRuns"; // Of each: its name, and then its paths.

} // namespace

std::vector<RecentRun> recentRuns()
{
    std::vector<RecentRun> runs;
    for (const QVariant& saved : Settings().value(kKey).toList()) {
        QStringList fields = saved.toStringList();
        if (fields.size() < 2)
            continue;
        runs.push_back({fields.takeFirst()});
        for (const QString& path : fields)
            runs.back().paths.push_back(pathOfKey(path));
    }
    return runs;
}

void rememberRun(const RecentRun& run)
{
    const QStringList fields = QStringList(run.name) + runKey(run.paths);
    Settings settings;
    QVariantList saved = settings.value(kKey).toList();
    saved.removeIf([&](const QVariant& other) { return other.toStringList().mid(1) == fields.mid(1); });
    saved.prepend(fields);
    settings.setValue(kKey, saved.mid(0, kMostRuns));
}

void forgetRecentRuns()
{
    Settings().remove(kKey);
}

} // namespace stepscope

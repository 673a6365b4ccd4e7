#include "views/frame/cache_dialog.h"

#include "model/core/quantities.h"
#include "model/store/index_folder.h"
#include "views/frame/dialog.h"
#include "views/shell/job_runner.h"
#include "views/shell/workbench.h"

#include <QLabel>
#include <QPushButton>

#include <set>

namespace stepscope {
namespace {

/// The entries of the index folder that `run` reads: its indexes, and an archive's unpacked files.
void addEntriesOf(const RunPtr& run, const IndexFolder& folder, std::set<Path>& entries)
{
    if (!run)
        return;
    for (const RankEntry& entry : run->ranks) {
        if (entry.rank)
            entries.insert(entry.rank->indexFile());
        if (const Path within = entry.location.lexically_relative(folder.path()); !within.empty())
            entries.insert(folder.path() / *within.begin());
    }
}

} // namespace

void showCache(QWidget* parent, Workbench& bench)
{
    const IndexFolder folder;
    auto* dialog = new Dialog(parent, "cache", Dialog::tr("Index cache"));
    dialog->addText(
        Dialog::tr("Each profile is indexed once, so that it opens quickly afterwards. Clearing the "
                   "cache keeps the open run, and never touches profiles, marks or saved queries."));
    dialog->addText(pathText(folder.path()), TextStyle::Code);
    QLabel* size = dialog->addText(Dialog::tr("Measuring…"), TextStyle::Strong);
    size->setObjectName("size");
    auto* jobs = new JobRunner(dialog, JobRunner::Pool::Long);
    const auto showSize = [size](std::uint64_t bytes) {
        size->setText(Dialog::tr("It takes %1.").arg(formatBytes(std::int64_t(bytes))));
    };
    jobs->run([folder](const std::stop_token&) { return folder.size(); }, showSize);
    QPushButton* clear = dialog->addButton(Dialog::tr("Clear the cache"));
    clear->setObjectName("clear");
    clear->setAutoDefault(false);
    QObject::connect(clear, &QPushButton::clicked, dialog, [=, &bench] {
        std::set<Path> inUse;
        addEntriesOf(bench.run(), folder, inUse);
        addEntriesOf(bench.baseline(), folder, inUse);
        jobs->run(
            [folder, inUse](const std::stop_token&) {
                folder.clear(inUse);
                return folder.size();
            },
            showSize);
    });
    dialog->openAt(520);
}

} // namespace stepscope

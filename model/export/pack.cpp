#include "model/export/pack.h"

#include "model/core/save_file.h"
#include "model/user/notebook.h"

namespace stepscope {

void savePack(const Run& run, const std::vector<int>& ranks, const Path& file, const std::stop_token& stop)
{
    PackContent content{ranks};
    for (const auto* entries : {&run.ranks, &run.companions}) {
        for (const RankEntry& entry : *entries) {
            throwIfStopped(stop);
            if (entry.rank && content.holds(entry.number))
                content.marks[entry.number] = packedMarksOf(entry);
        }
    }
    saveBytes(file, [&](const TextSink& sink) { run.pack(run, content, sink, stop); });
}

} // namespace stepscope

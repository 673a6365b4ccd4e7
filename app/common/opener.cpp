#include "app/common/opener.h"

#include "model/store/index_folder.h"
#include "resources/demo/demo.h"

#include <QCoreApplication>

namespace stepscope {
namespace {

RunPtr asDemo(const RunPtr& run)
{
    auto demo = std::make_shared<Run>(*run);
    demo->name = QCoreApplication::translate("Demo", "Demo").toStdString();
    demo->paths.clear();
    demo->madeUp = true;
    return demo;
}

} // namespace

RunOpener makeOpener(OpenOptions options)
{
    return [common = std::move(options)](const std::vector<Path>& paths, const std::string& stepMarker,
                                         const OpenObserver& observer, const std::stop_token& stop) {
        OpenOptions options = common;
        options.stepMarker = stepMarker;
        if (!paths.empty())
            return openRun(paths, options, observer, stop);
        const Path demo = IndexFolder(options.indexFolder)
                              .folderMadeBy("demo-" STEPSCOPE_VERSION, {}, writeDemo, options.rebuilds);
        OpenObserver labelling = observer;
        if (observer.changed)
            labelling.changed = [&](const RunPtr& run) { observer.changed(asDemo(run)); };
        return asDemo(openRun({demo}, options, labelling, stop));
    };
}

} // namespace stepscope

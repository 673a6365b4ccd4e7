#include "app/common/opener.h"

#include "app/common/language.h"
#include "importers/support/format.h"
#include "model/remote/address.h"
#include "model/remote/open_far_run.h"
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

std::vector<Path> buildFolders()
{
    if (const QByteArray chosen = qgetenv("STEPSCOPE_BUILDS"); !chosen.isEmpty())
        return {chosen.toStdString()};
    const Path top = toPath(QCoreApplication::applicationDirPath()).parent_path();
    return {top / "share/stepscope/builds", top / "packages"}; // Installed, and in the build folder.
}

} // namespace

RunOpener makeOpener(OpenOptions options, FarOptions farOptions)
{
    return [common = std::move(options),
            farOptions = std::move(farOptions)](const std::vector<Path>& paths, const std::string& stepMarker,
                                                const OpenObserver& observer, const std::stop_token& stop) {
        OpenOptions options = common;
        options.stepMarker = stepMarker;
        const auto farFolder = Address::of(options.indexFolder);
        if (farFolder)
            options.indexFolder.clear();
        if (const auto host = hostOf(paths)) {
            remote::Opening opening{
                .ranks = options.ranks, .rebuilds = options.rebuilds, .stepMarker = stepMarker};
            for (const Path& path : paths)
                opening.paths.push_back(Address::of(path)->path);
            if (farFolder && farFolder->host == *host)
                opening.indexFolder = farFolder->path;
            else if (farOptions.indexFolderOn)
                opening.indexFolder = farOptions.indexFolderOn(*host);
            return remote::openFarRun({*host, installedLanguage(), farOptions.askingProgram, buildFolders()},
                                      opening, IndexFolder(options.indexFolder), adviceFor, observer, stop);
        }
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

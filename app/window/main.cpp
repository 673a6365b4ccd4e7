#include "app/common/language.h"
#include "app/common/opener.h"
#include "app/window/options.h"
#include "importers/output_check.h"
#include "model/core/platform.h"
#include "model/remote/address.h"
#include "views/frame/main_window.h"
#include "views/frame/preferences.h"
#include "views/frame/remote_dialogs.h"
#include "views/frame/run_texts.h"
#include "views/shell/image_export.h"

#include <QApplication>
#include <QSettings>
#include <QTemporaryDir>
#include <QTimer>

#include <algorithm>
#include <iostream>

namespace stepscope {
namespace {

void complain(const QString& message)
{
    for (const QString& line : message.split(u'\n'))
        std::cerr << printable(line.toStdString()) << '\n';
}

RunOpener openerFor(const WindowOptions& options, bool rebuilds)
{
    const bool canAsk = options.screenshot.empty();
    return makeOpener({.indexFolder = options.indexFolder, .rebuilds = rebuilds},
                      {canAsk ? toPath(QApplication::applicationFilePath()) : Path(), savedIndexFolderOn});
}

/// Runs until the page is complete. The picture depends on no saved setting, and changes none.
int takeScreenshot(const WindowOptions& options)
{
    const QTemporaryDir settings;
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, settings.path());
    installLanguage(options.language);
    applyTheme(options.theme.value_or(ThemeChoice::Light));

    MainWindow window(openerFor(options, options.rebuilds), checkOutput);
    const auto fail = [](const QString& message) {
        complain(message);
        QApplication::exit(kExitFailure);
    };
    QObject::connect(&window.bench(), &Workbench::failed, fail);
    QObject::connect(&window.runs(), &RunController::choiceNeeded,
                     [&](const auto& choices) { fail(QString::fromUtf8(SeveralRuns(choices).what())); });
    window.resize(options.size.isValid() ? options.size : QSize(1440, 900));
    window.show();
    if (options.request)
        window.open(*options.request);

    // A result may change the layout, and that may start another job.
    constexpr int kQuietLooks = 4;
    QTimer timer;
    timer.callOnTimeout([&, quiet = 0]() mutable {
        quiet = window.isSettled() ? quiet + 1 : 0;
        if (quiet == kQuietLooks)
            QApplication::exit();
    });
    timer.start(15);
    if (const int code = QApplication::exec(); code != 0)
        return code;
    try {
        checkOutput(options.screenshot, {window.bench().run(), window.bench().baseline()});
        savePng(options.screenshot, window.grab().toImage());
    } catch (const std::exception& error) {
        complain(failureText(error));
        return kExitFailure;
    }
    const RunPtr& run = window.bench().run();
    if (!run || std::ranges::any_of(run->ranks, [](const RankEntry& entry) { return bool(entry.rank); }))
        return 0;
    complain(failedRanksText(*run));
    return kExitFailure;
}

/// Replaces `window`, as a change of language also does.
void makeWindow(std::unique_ptr<MainWindow>& window, const WindowOptions& options,
                const std::optional<OpenRequest>& request, QSize size = {})
{
    auto next = std::make_unique<MainWindow>(openerFor(options, options.rebuilds && !window), checkOutput);
    if (request)
        next->open(*request);
    if (window) {
        next->setGeometry(window->normalGeometry());
        next->setWindowState(window->windowState());
    } else if (size.isValid()) {
        next->resize(size);
    }
    next->show();
    window = std::move(next);
    QObject::connect(
        window.get(), &MainWindow::languageChosen, qApp,
        [&window, &options](const QString& language) {
            installLanguage(language);
            makeWindow(window, options,
                       window->bench().run() ? std::optional(window->runs().currentView()) : std::nullopt);
        },
        Qt::QueuedConnection);
}

int showWindow(const WindowOptions& options)
{
    installLanguage(options.language.isEmpty() ? savedLanguage() : options.language);
    applyTheme(options.theme.value_or(savedTheme()));
    std::unique_ptr<MainWindow> window;
    makeWindow(window, options, options.request, options.size);
    return QApplication::exec();
}

int run(const WindowOptions& options, char** argv)
{
    if (!options.indexFolder.empty() && !Address::of(options.indexFolder))
        qputenv("STEPSCOPE_INDEX_DIR", options.indexFolder.c_str());
    if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                            qEnvironmentVariableIsEmpty)) {
        if (options.screenshot.empty()) {
            complain(QStringLiteral(
                "There is no display. Use --screenshot FILE.png, or stepscope-cli summary PATH."));
            return kExitFailure;
        }
        qputenv("QT_QPA_PLATFORM", "offscreen");
    }
    platform::surviveFileSizeLimit();
    int argumentsForQt = 1;
    const QApplication application(argumentsForQt, argv);
    QApplication::setOrganizationName(QStringLiteral("stepscope"));
    QApplication::setApplicationName(QStringLiteral("stepscope"));
    QApplication::setApplicationVersion(QStringLiteral(STEPSCOPE_VERSION));
    QApplication::setDesktopFileName(QStringLiteral("stepscope"));
    if (options.sshPrompt) {
        installLanguage(savedLanguage());
        applyTheme(savedTheme());
        return answerSshPrompt(*options.sshPrompt);
    }
    return options.screenshot.empty() ? showWindow(options) : takeScreenshot(options);
}

} // namespace
} // namespace stepscope

int main(int argc, char** argv)
{
    const auto parsed = stepscope::parseWindowOptions(argc, argv);
    if (const int* exitCode = std::get_if<int>(&parsed))
        return *exitCode;
    return stepscope::run(std::get<stepscope::WindowOptions>(parsed), argv);
}

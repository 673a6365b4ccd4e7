#include "app/window/options.h"

#include "app/common/whole_number.h"
#include "model/remote/ssh.h"
#include "views/frame/page_list.h"

#include <CLI/CLI.hpp>

#include <QRegularExpression>

namespace stepscope {
namespace {

QSize parseSize(const std::string& text)
{
    const auto match = QRegularExpression(QStringLiteral(R"(^(\d{3,4})x(\d{3,4})$)")).match(toQString(text));
    if (!match.hasMatch())
        throw CLI::ValidationError("--size", "Give width and height in pixels, such as 1280x720");
    return {match.captured(1).toInt(), match.captured(2).toInt()};
}

} // namespace

std::variant<WindowOptions, int> parseWindowOptions(int argc, char** argv)
{
    if (qEnvironmentVariableIsSet(remote::kAskingVariable))
        return WindowOptions{.sshPrompt = QString::fromUtf8(argc > 1 ? argv[1] : "")};
    std::vector<std::string> pages;
    for (const PageEntry& page : allPages())
        pages.emplace_back(page.name);
    WindowOptions options;
    OpenRequest request;
    bool demo = false;

    CLI::App app("Shows where the time of a training job goes. For tables in a terminal, see stepscope-cli.",
                 "stepscope");
    const auto addText = [&app](const char* name, const char* type, const char* help,
                                const std::function<void(const std::string&)>& take) {
        return app.add_option_function<std::string>(name, take, help)->type_name(type);
    };
    std::vector<std::string> paths;
    app.set_version_flag("--version", "stepscope " STEPSCOPE_VERSION);
    CLI::Option* pathOption =
        app.add_option("PATH", paths,
                       "A trace, an archive, a rank's folder or any folder above; HOST:PATH on another host")
            ->type_name("");
    app.add_flag("--demo", demo, "Open a small made-up run")->excludes(pathOption);
    addText("--page", "NAME", "The page to show", [&](const auto& name) {
        request.page = toQString(name);
    })->check(CLI::IsMember(pages));
    app.add_option("--rank", request.rank, "The rank to select")->type_name("R")->transform(wholeNumber());
    app.add_option("--step", request.step, "The step to select")
        ->type_name("S")
        ->transform(wholeNumber(true));
    addText("--baseline", "PATH", "A run to compare with",
            [&](const auto& path) { request.baseline = {path}; });
    addText("--theme", "NAME", "The colours, for this start only", [&](const auto& name) {
        options.theme = name == "dark" ? ThemeChoice::Dark : ThemeChoice::Light;
    })->check(CLI::IsMember({"light", "dark"}));
    addText("--language", "CODE", "The language, for this start only", [&](const auto& code) {
        options.language = toQString(code);
    })->check(CLI::IsMember({"en", "zh_CN"}));
    addText(
        "--index-dir", "DIR",
        "Where indexes are kept, instead of STEPSCOPE_INDEX_DIR or the user's cache; HOST:DIR for that host's",
        [&](const auto& folder) { options.indexFolder = folder; });
    addText("--step-marker", "NAME", "The host range that marks each step; * stands for any text",
            [&](const auto& name) { request.stepMarker = name; });
    app.add_flag("--rebuild", options.rebuilds, "Read profiles again, even if they have an index");
    addText("--screenshot", "FILE.png",
            "Save the window once the page is complete, and exit; needs no display",
            [&](const auto& file) { options.screenshot = file; });
    addText("--size", "WxH", "The window's size", [&](const auto& text) { options.size = parseSize(text); });
    try {
        app.parse(argc, argv);
        if (!demo && paths.empty() &&
            (!request.page.isEmpty() || request.rank || request.step || !request.baseline.empty()))
            throw CLI::RequiredError("A PATH or --demo");
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : kExitUsage;
    }
    request.paths.assign(paths.begin(), paths.end());
    if (demo || !paths.empty())
        options.request = request;
    return options;
}

} // namespace stepscope

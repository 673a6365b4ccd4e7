#pragma once

#include "views/frame/run_controller.h"
#include "views/look/theme.h"

#include <QSize>

#include <variant>

namespace stepscope {

constexpr int kExitFailure = 1;
constexpr int kExitUsage = 2;

struct WindowOptions {
    std::optional<OpenRequest> request; ///< Nothing: the start page.
    std::optional<ThemeChoice> theme;
    QString language;
    Path indexFolder;
    bool rebuilds = false;
    Path screenshot;
    QSize size;
    std::optional<QString> sshPrompt; ///< ssh has started the program only to ask the user this.
};

/// The exit code if there is nothing more to do: help or a mistake has been printed.
std::variant<WindowOptions, int> parseWindowOptions(int argc, char** argv);

} // namespace stepscope

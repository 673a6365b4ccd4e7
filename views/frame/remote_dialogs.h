#pragma once

#include "model/store/far_side.h"

class QWidget;

namespace stepscope {

/// Asks for a host, a path there and its index folder, which is remembered for the host.
void askForRemoteRun(QWidget* parent, const QString& title,
                     std::function<void(const std::vector<Path>&)> chosen);
/// Empty if the user has named none. Any thread may call it.
Path savedIndexFolderOn(const std::string& host);

void offerToCopyProgram(QWidget* parent, const ProgramMissing& missing, std::function<void()> accepted);

/// Answers a prompt of ssh's on standard output, and returns the exit code that it expects.
int answerSshPrompt(const QString& prompt);

} // namespace stepscope

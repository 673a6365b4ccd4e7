#pragma once

#include "model/store/run.h"

class QWidget;

// The window's small dialogs. They do not wait for the user.
namespace stepscope {

class Workbench;

void offerRuns(QWidget* parent, const std::vector<SeveralRuns::Choice>& choices,
               std::function<void(const std::vector<Path>&)> chosen);

void showNotes(QWidget* parent, Workbench& bench);

void showAbout(QWidget* parent);

} // namespace stepscope

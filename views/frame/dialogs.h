#pragma once

#include "model/store/run.h"

class QMenuBar;
class QWidget;

// The window's small dialogs. Those that return nothing do not wait for the user.
namespace stepscope {

class Workbench;

/// Empty if the user declines.
std::vector<Path> askForFolder(QWidget* parent, const QString& title);
std::vector<Path> askForFiles(QWidget* parent, const QString& title);

void offerRuns(QWidget* parent, const std::vector<SeveralRuns::Choice>& choices,
               std::function<void(const std::vector<Path>&)> chosen);

void showNotes(QWidget* parent, Workbench& bench);

/// The size of the index folder, with a button that clears it of all but what `bench` has open.
void showCache(QWidget* parent, Workbench& bench);

void showShortcuts(QWidget* parent, const QMenuBar& menus);
void showCommandSearch(QWidget* parent, const QMenuBar& menus);
void showAbout(QWidget* parent);

} // namespace stepscope

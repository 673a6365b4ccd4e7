#pragma once

#include "model/core/text.h"

#include <vector>

class QWidget;

// They start beside `neighbour`, or else where the user last opened something. Empty if the user declines.
namespace stepscope {

std::vector<Path> askForFolder(QWidget* parent, const QString& title, const Path& neighbour = {});
std::vector<Path> askForFiles(QWidget* parent, const QString& title, const Path& neighbour = {});

} // namespace stepscope

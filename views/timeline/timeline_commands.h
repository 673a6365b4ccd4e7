#pragma once

#include "views/shell/page.h"

namespace stepscope {

class DetailsPane;
class StepStrip;
class TimelineCanvas;

/// Gives the page its menu, the canvas its keys and context menu, and both their exports.
void addTimelineCommands(Page& page, Workbench& bench, TimelineCanvas& canvas, StepStrip& steps,
                         DetailsPane& details);

} // namespace stepscope

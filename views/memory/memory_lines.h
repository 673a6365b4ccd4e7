#pragma once

#include "model/rank/memory/memory.h"
#include "views/charts/chart.h"

// What the Memory page draws and says, apart from its widgets.
namespace stepscope {

struct Theme;

struct MemoryPicture {
    std::shared_ptr<const Rank> rank;
    std::shared_ptr<const MemoryUse> use;
    const DeviceMemory* device = nullptr; ///< Null if the rank recorded no memory.
    std::shared_ptr<const MemoryCurves> curves;
    std::shared_ptr<const MemoryBlocks> blocks;
    TimeSpan whole;
    TimeSpan span;    ///< What is shown of it.
    Nanos origin = 0; ///< The time at x = 0.
    Lines lines;
};

/// Of the device with that name, or else the fullest; over `zoom`, or else the step. For any thread.
MemoryPicture pictureOf(const std::shared_ptr<const Rank>& rank, std::string_view device,
                        std::optional<StepNumber> step, std::optional<TimeSpan> zoom, const Theme& theme);

QString peaksText(const DeviceMemory& device, std::optional<StepNumber> step);
/// How the level at the steps' ends moved.
QString changeText(const DeviceMemory& device);
QString positionText(const MemoryPicture& picture, Nanos time);
/// As the reports' options take a moment.
std::string optionText(const MemoryPicture& picture, Nanos time);
/// Who made it, and its life.
QString blockText(const MemoryPicture& picture, const MemoryBlock& block);
QString momentText(const MemoryPicture& picture, Nanos time);

} // namespace stepscope

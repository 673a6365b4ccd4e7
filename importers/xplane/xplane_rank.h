#pragma once

#include "importers/typed/device_timeline.h"
#include "importers/xplane/line_decoder.h"

namespace stepscope {

/// The devices of a file that have work, and so are ranks.
std::vector<std::int64_t> devicesWithWork(const SeekableFile& file, const XSpace& space,
                                          const ImportContext& context);

/// Reads the host's planes, and those of one device or of all.
void readXplaneRank(const SeekableFile& file, const XSpace& space, std::optional<std::int64_t> device,
                    DeviceTimeline& timeline);

} // namespace stepscope

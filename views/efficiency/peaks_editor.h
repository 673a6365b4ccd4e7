#pragma once

#include "model/rank/efficiency/device_peaks.h"

#include <QString>

#include <functional>

class QWidget;

namespace stepscope {

/// What the user has entered for a device of this name. 0 where they have not.
DevicePeaks savedPeaks(const QString& device);

/// Asks for the peaks, with the `known` ones as placeholders, saves them and calls `saved`.
void editPeaks(QWidget* parent, const QString& device, const DevicePeaks& known,
               const std::function<void()>& saved);

} // namespace stepscope

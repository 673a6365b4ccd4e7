#pragma once

#include "model/core/time.h"

#include <QString>

// Numbers for prose and labels, in the user's locale.
namespace stepscope {

/// Three significant digits and a unit: "842 ns", "12.3 µs", "1.50 s".
QString formatDuration(Nanos duration);
/// "512 B", "3.20 GiB".
QString formatBytes(std::int64_t bytes);
/// "12.3%", or "<0.1%", of `part` in `whole`. A dash if `whole` is 0.
QString formatShare(double part, double whole);
/// With grouped digits.
QString formatCount(std::uint64_t count);
/// value / 10^decimals exactly, with grouped digits.
QString formatScaled(std::int64_t value, int decimals);

} // namespace stepscope

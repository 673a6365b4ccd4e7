#pragma once

#include "model/core/events.h"
#include "model/core/intervals.h"

#include <stop_token>
#include <string>
#include <vector>

namespace stepscope {

class Rank;

/// What a launching thread was in: an outermost operator, runtime call or data loader. An empty name is the
/// time outside of all those, as a rule Python.
struct HostActivity {
    std::string name;
    Nanos duration = 0;
    bool isInput = false;
};

/// Longest first.
std::vector<HostActivity> sumByName(std::vector<HostActivity> all);

/// What the thread was doing during `gaps` within `span`, longest first. It reads event blocks.
std::vector<HostActivity> hostActivityDuring(const Rank& rank, TrackId thread, const IntervalSet& gaps,
                                             TimeSpan span, const std::stop_token& stop);

/// The innermost slice of the thread that holds most of `span`, such as a Python frame. Empty if none does.
std::string enclosingName(const Rank& rank, TrackId thread, TimeSpan span, const std::stop_token& stop);

} // namespace stepscope

#pragma once

#include "model/remote/protocol.h"

namespace stepscope::remote {

using LocalOpener = std::function<RunPtr(const Opening&, const OpenObserver&, const std::stop_token&)>;

/// Answers the questions on standard input until that ends.
void serve(const LocalOpener& open);

} // namespace stepscope::remote

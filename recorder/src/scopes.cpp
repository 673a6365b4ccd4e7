#include <stepscope/recorder.h>

namespace stepscope::recorder {

// Nothing opens the gate yet.
std::atomic<unsigned> detail::gate{0};

void detail::begin(SpanStorage&, Site&, bool, std::string_view, std::string_view, Arguments) noexcept {}
void detail::end(SpanStorage&) noexcept {}
void detail::writeMarker(Reach, std::string_view, std::string_view, Arguments) noexcept {}

} // namespace stepscope::recorder

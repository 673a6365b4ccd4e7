#include <stepscope/recorder.h>

namespace stepscope::recorder {

/// STEPSCOPE_TRACE belongs to the user's programs, and may name the very trace that is about to be opened.
const char* detail::variablePrefix()
{
    return "STEPSCOPE_SELF_";
}

} // namespace stepscope::recorder

#include <stepscope/recorder.h>

#include <type_traits>

namespace recorder = stepscope::recorder;

static_assert(std::is_empty_v<recorder::Span> && std::is_trivially_destructible_v<recorder::Span>);

int main()
{
    int evaluated = 0;
    const auto next = [&] { return ++evaluated; };
    recorder::start();
    recorder::Counter counter("counter");
    recorder::Span span;
    const recorder::ScopeName name("scope");

    STEPSCOPE_TASK("task", "n", next());
    STEPSCOPE_OPERATOR("gpu/0", std::to_string(next()));
    STEPSCOPE_START(span, Task, "domain", "task", "n", next());
    STEPSCOPE_MARKER(Global, "marker", "n", next());
    STEPSCOPE_COUNTER_ADD(counter, next());
    span.stop();
    return evaluated == 0 && recorder::statistics().empty() ? 0 : 1;
}

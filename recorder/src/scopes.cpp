// The path that every scope takes. A plain one, with the name its site had first and no arguments, costs
// two clock reads and 24 bytes.
#include "console.h"
#include "state.h"

#include <cstring>
#include <new>

namespace stepscope::recorder {
namespace {

using detail::Label;
constexpr auto relaxed = std::memory_order_relaxed;

/// A running scope. Nothing is initialised before it is needed.
struct OpenScope {
    const Label* label; ///< Null if the payload holds the name.
    Nanos start;
    Nanos recording; ///< The one it began in, or zero.
    std::uint64_t thread;
    std::uint64_t serial;
    std::uint64_t outer;
    Kind kind;
    bool scoped;
    bool observed; ///< By the console or a callback; only then are the next three set.
    console::Voice endVoice;
    CallNode* node;
    const Listener* listener;
    char* payload;
    std::size_t payloadSize;
    std::array<char, 232> smallPayload;
};
static_assert(sizeof(OpenScope) <= sizeof(detail::SpanStorage));

[[gnu::cold]] const Label* makeLabel(detail::Site& site, std::string_view domain, std::string_view name)
{
    auto made = std::make_unique<Label>(Label{site.kind, std::string(domain), std::string(name)});
    const Label* first = nullptr;
    return site.label.compare_exchange_strong(first, made.get()) ? made.release() : first;
}

template <typename Word>
bool sameWordAt(const char* one, const char* other, std::size_t offset)
{
    return std::memcmp(one + offset, other + offset, sizeof(Word)) == 0;
}

/// Compares usual names by their first and last word, which saves a call into the C library.
[[gnu::always_inline]] inline bool same(std::string_view one, std::string_view other)
{
    const std::size_t size = other.size();
    if (one.size() != size || size < 4 || size > 16)
        return one == other;
    const char* left = one.data();
    const char* right = other.data();
    if (size < 8)
        return sameWordAt<std::uint32_t>(left, right, 0) && sameWordAt<std::uint32_t>(left, right, size - 4);
    return sameWordAt<std::uint64_t>(left, right, 0) && sameWordAt<std::uint64_t>(left, right, size - 8);
}

/// The site's label, if it has this domain and name.
const Label* labelFor(detail::Site& site, std::string_view domain, std::string_view name)
{
    const Label* label = site.label.load(std::memory_order_acquire);
    if (!label)
        label = makeLabel(site, domain, name);
    return same(label->name, name) && same(label->domain, domain) ? label : nullptr;
}

void keepPayload(OpenScope& scope, const Payload& task)
{
    scope.payloadSize = task.size();
    const bool fits = scope.payloadSize <= scope.smallPayload.size();
    scope.payload = fits ? scope.smallPayload.data() : new char[scope.payloadSize];
    task.copyTo(scope.payload);
}

ScopeInfo describe(const OpenScope& scope, bool begins)
{
    if (scope.label)
        return {begins, scope.kind, scope.label->domain, scope.label->name};
    PayloadReader payload({scope.payload, scope.payloadSize});
    return {begins, scope.kind, payload.text(), payload.text()};
}

void notify(ThreadState& thread, const OpenScope& scope, bool begins)
{
    thread.inCallback = true; // Scopes in the callback itself are not sent to it.
    scope.listener->callback(describe(scope, begins), scope.listener->context);
    thread.inCallback = false;
}

[[gnu::noinline]] void beginObserved(ThreadState& thread, OpenScope& scope, const detail::Site& site,
                                     const Payload& task)
{
    const int level = switches.level.load(relaxed);
    const bool logs = console::logsStarts(level);
    const bool traces = console::tracesDurations(level);
    const auto voice = logs || traces ? console::voiceFor(task.name, thread.isMain) : console::Voice::Silent;
    if (logs && voice != console::Voice::Silent)
        console::printStart(voice, level, site, task);
    scope.endVoice = traces ? voice : console::Voice::Silent;

    scope.listener = thread.inCallback ? nullptr : switches.listener.load(std::memory_order_acquire);
    if (scope.listener)
        notify(thread, scope, true);

    scope.start = scope.recording || level > 0 ? now() : 0;
    scope.node =
        console::printsTree(level) ? thread.calls.enter(task.name, scope.scoped, scope.start) : nullptr;
}

[[gnu::noinline]] void endObserved(ThreadState& thread, const OpenScope& scope, Nanos duration)
{
    if (scope.node)
        leave(*scope.node, duration);
    if (scope.listener)
        notify(thread, scope, false);
    if (scope.endVoice != console::Voice::Silent)
        console::printEnd(scope.endVoice, describe(scope, false).name, duration);
}

[[gnu::noinline]] void appendInFull(ThreadLog& log, const OpenScope& scope, Nanos end, bool nested)
{
    Detail detail{nested ? Shape::Nested : Shape::Overlapping, scope.kind, {}, 0, 0};
    if (scope.label) {
        log.append(scope.start, end, detail, Payload{scope.label->domain, scope.label->name, {}});
        return;
    }
    detail.payloadSize = scope.payloadSize;
    log.append(scope.start, end, detail,
               [&](char* out) { std::memcpy(out, scope.payload, scope.payloadSize); });
}

void finish(ThreadState& thread, const OpenScope& scope)
{
    const Nanos end = scope.start ? now() : 0;
    // A started scope that outlives its parent or ends before its child cannot lie on the thread's track.
    const bool nested = scope.thread == thread.id && (scope.scoped || thread.innermost == scope.serial);
    if (nested)
        thread.innermost = scope.outer;
    if (scope.recording && scope.recording == switches.recording.load(relaxed)) {
        if (nested && scope.label)
            thread.log.append(scope.label, scope.start, end);
        else
            appendInFull(thread.log, scope, end, nested);
        thread.log.addRunning(-1);
    }
    if (scope.observed)
        endObserved(thread, scope, end - scope.start);
}

} // namespace

void detail::begin(SpanStorage& storage, Site& site, bool scoped, std::string_view domain,
                   std::string_view name, Arguments arguments) noexcept
{
    ThreadState& thread = thisThread();
    OpenScope& scope = *new (storage.bytes) OpenScope;
    // A Payload is built only where it is needed: copying the parameters into one costs several nanoseconds.
    scope.label = arguments.count == 0 ? labelFor(site, domain, name) : nullptr;
    if (!scope.label)
        keepPayload(scope, {domain, name, arguments});
    scope.kind = site.kind;
    scope.scoped = scoped;
    scope.thread = thread.id;
    scope.outer = thread.innermost;
    scope.serial = thread.innermost = ++thread.lastSerial;
    scope.recording = switches.recording.load(relaxed);
    if (scope.recording)
        thread.log.addRunning(1);
    scope.observed = switches.level.load(relaxed) > 0 || switches.listener.load(relaxed);
    if (scope.observed)
        beginObserved(thread, scope, site, {domain, name, arguments});
    else
        scope.start = now();
}

void detail::end(SpanStorage& storage) noexcept
{
    const OpenScope& scope = *std::launder(reinterpret_cast<OpenScope*>(storage.bytes));
    if (!switches.forked.load(relaxed))
        finish(thisThread(), scope);
    if (!scope.label && scope.payload != scope.smallPayload.data())
        delete[] scope.payload;
}

void detail::writeMarker(Reach reach, std::string_view domain, std::string_view name,
                         Arguments arguments) noexcept
{
    const Nanos time = now();
    thisThread().log.append(time, time, {Shape::Marker, Kind::Event, reach, 0, 0},
                            Payload{domain, name, arguments});
}

} // namespace stepscope::recorder

// Records what a C++ program does, as a trace, as statistics or on the console.
//
//     STEPSCOPE_TASK("load");                              // Until the end of the block.
//     STEPSCOPE_TASK("parse", "file", path, "bytes", n);   // Arguments are pairs of key and value.
//
// Names and texts are anything that converts to std::string_view, and are copied. Everything here may be
// called from any thread. Define STEPSCOPE_RECORDER_DISABLED to compile it all out.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

// A compiled-out file must not share symbols with the library, which the same program may link.
#ifdef STEPSCOPE_RECORDER_DISABLED
#define STEPSCOPE_DETAIL_VARIANT disabled
#else
#define STEPSCOPE_DETAIL_VARIANT v1
#endif

namespace stepscope::recorder {
inline namespace STEPSCOPE_DETAIL_VARIANT {

/// What switches on and off separately. All but Service start switched on.
enum class Category : unsigned { General = 1, Operators = 2, ApiCalls = 4, Memory = 8, Service = 16 };

enum class Kind : unsigned char {
    Task,
    UncountedTask, ///< Left out of the statistics.
    ServiceTask,   ///< Recorded only at console level 5, or with Category::Service.
    ApiCall,
    Event,
    Frame,    ///< Shown as a step.
    Operator, ///< Its domain is the device that it runs on.
};

enum class Reach : unsigned char { Thread, Process, Global };

struct Options {
    std::string file;                    ///< `%p` becomes the process id. Empty: statistics only.
    int periodMs = 1000;                 ///< Between continuous dumps; 0 for none.
    std::size_t memoryLimit = 64U << 20; ///< Bytes of events that may wait for the writer.
    int maxWaitMs = 1000;                ///< How long a thread waits at that limit before it drops events.
};

/// Ends any earlier recording and starts one. If the file cannot be opened: says so, and returns false.
bool start(const Options& options = {});
/// Completes the file. Happens by itself at exit.
void stop();
void pause();
void resume();
/// Writes everything that has ended so far. False if there is no file or it could not be written.
bool dump();
/// Events that this recording, or the last, could not keep.
std::uint64_t lostEvents();

void setEnabled(Category category, bool enabled);
void setRank(int rank);
void setThreadName(std::string_view name);
/// The console level, 0 to 5. Any other value is reported and changes nothing.
bool setVerbosity(int level);

enum class Format { Table, Json };
enum class SortKey { Total, Mean, Min, Max, Count };
struct StatisticsOptions {
    Format format = Format::Table;
    SortKey sortKey = SortKey::Total;
    bool ascending = false;
    bool reset = false; ///< Count from zero afterwards.
};
std::string statistics(const StatisticsOptions& options = {});

/// What a callback is told. The texts are followed by a zero byte, and last until the callback returns.
struct ScopeInfo {
    bool begins;
    Kind kind;
    std::string_view domain;
    std::string_view name;
};
using Callback = void (*)(const ScopeInfo& scope, void* context);
/// Null removes the callback. A scope's end goes to the callback that saw its begin.
void setCallback(Callback callback, void* context = nullptr);

namespace detail {

struct Label;
struct Series;

/// What the names of the environment's variables start with. A program's own definition replaces it.
const char* variablePrefix();

/// One use of a macro.
struct Site {
    const char* file;
    const char* function;
    int line;
    Kind kind;
    std::atomic<const Label*> label;
};

struct Argument {
    enum class Type : unsigned char { Text, Signed, Unsigned, Real, Boolean };
    std::string_view key;
    Type type;
    std::string_view text;
    std::uint64_t integer;
    double real;
};

struct Arguments {
    const Argument* first;
    std::size_t count;
};

/// The categories that anything listens to; shifted by `recordingShift`, those being recorded.
extern std::atomic<unsigned> gate;
constexpr unsigned recordingShift = 8;

constexpr unsigned bitOf(Kind kind)
{
    return static_cast<unsigned>(kind == Kind::Operator      ? Category::Operators
                                 : kind == Kind::ApiCall     ? Category::ApiCalls
                                 : kind == Kind::ServiceTask ? Category::Service
                                                             : Category::General);
}

constexpr unsigned recordingBitOf(Category category)
{
    return static_cast<unsigned>(category) << recordingShift;
}

template <typename Value>
Argument toArgument(std::string_view key, const Value& value)
{
    using Type = Argument::Type;
    if constexpr (std::is_same_v<Value, bool>)
        return {key, Type::Boolean, {}, value, 0};
    else if constexpr (std::is_enum_v<Value>)
        return toArgument(key, static_cast<std::underlying_type_t<Value>>(value));
    else if constexpr (std::is_integral_v<Value>)
        return {key, std::is_signed_v<Value> ? Type::Signed : Type::Unsigned, {}, std::uint64_t(+value), 0};
    else if constexpr (std::is_floating_point_v<Value>)
        return {key, Type::Real, {}, 0, static_cast<double>(value)};
    else if constexpr (std::is_pointer_v<Value>)
        return {key, Type::Text, value ? value : "", 0, 0};
    else
        return {key, Type::Text, value, 0, 0};
}

inline void fill(Argument*) {}

template <typename Value, typename... Rest>
void fill(Argument* out, std::string_view key, const Value& value, const Rest&... rest)
{
    static_assert(sizeof...(Rest) % 2 == 0, "Arguments are pairs of key and value");
    *out = toArgument(key, value);
    fill(out + 1, rest...);
}

template <typename... Pairs>
struct ArgumentList {
    explicit ArgumentList(const Pairs&... pairs) { fill(items.data(), pairs...); }
    Arguments view() const { return {items.data(), items.size()}; }
    std::array<Argument, sizeof...(Pairs) / 2> items{};
};

/// Room for the library's record of a running scope.
struct SpanStorage {
    alignas(8) unsigned char bytes[320];
};

void begin(SpanStorage& storage, Site& site, bool scoped, std::string_view domain, std::string_view name,
           Arguments arguments) noexcept;
void end(SpanStorage& storage) noexcept;
void writeMarker(Reach reach, std::string_view domain, std::string_view name, Arguments arguments) noexcept;

template <typename... Pairs>
void mark(Reach reach, std::string_view domain, std::string_view name, const Pairs&... pairs)
{
    writeMarker(reach, domain, name, ArgumentList<Pairs...>(pairs...).view());
}

template <typename... Values>
void ignore(const Values&...)
{
}

} // namespace detail

/// A task, event, frame or operator that STEPSCOPE_START starts. It may be stopped on any thread and in
/// any order, and stops when it is started again or destroyed.
class Span {
public:
    // NOLINTNEXTLINE(modernize-use-equals-default): a defaulted one would let `Span{}` clear the storage.
    Span() {}
    Span(const Span&) = delete;
    Span& operator=(const Span&) = delete;
#ifdef STEPSCOPE_RECORDER_DISABLED
    void stop() {}
#else
    ~Span() { stop(); }

    void stop()
    {
        if (__builtin_expect(m_running, false)) {
            detail::end(m_storage);
            m_running = false;
        }
    }

    /// For the macros.
    template <typename... Pairs>
    void begin(detail::Site& site, bool scoped, std::string_view domain, std::string_view name,
               const Pairs&... pairs)
    {
        detail::begin(m_storage, site, scoped, domain, name, detail::ArgumentList<Pairs...>(pairs...).view());
        m_running = true;
    }

private:
    bool m_running = false;
    detail::SpanStorage m_storage;
#endif
};

/// A value over time. Counters of one domain and name share their value, which is kept up to date also
/// while nothing is recorded. One of Category::Memory also keeps a value for each ScopeName.
class Counter {
public:
    explicit Counter(std::string_view name, Category category = Category::General,
                     std::string_view domain = "counter");

    void set(double value);
    void add(double amount);
    void subtract(double amount) { add(-amount); }
    /// Takes the amount from the scope that added it, as ScopeName::current() gave it then.
    void subtract(double amount, const char* scope);
    double value() const;

    /// For the macros.
    unsigned recordingBit() const { return detail::recordingBitOf(m_category); }

private:
    [[maybe_unused]] detail::Series* m_series = nullptr;
    Category m_category;
};

/// While it lives, its name labels what this thread does to memory counters.
class ScopeName {
public:
    explicit ScopeName(std::string_view name);
    ScopeName(const ScopeName&) = delete;
    ScopeName& operator=(const ScopeName&) = delete;
    ~ScopeName(); // NOLINT(performance-trivially-destructible): only when compiled out.

    /// The innermost name on this thread, or null. It stays valid for ever.
    static const char* current();

private:
    [[maybe_unused]] const char* m_outer = nullptr;
};

} // namespace STEPSCOPE_DETAIL_VARIANT
} // namespace stepscope::recorder

// Each lasts until the end of the block. `...` is a name, then any pairs of key and value.
#define STEPSCOPE_TASK(...) STEPSCOPE_SCOPE(Task, "task", __VA_ARGS__)
#define STEPSCOPE_TASK_IN(domain, ...) STEPSCOPE_SCOPE(Task, domain, __VA_ARGS__)
#define STEPSCOPE_UNCOUNTED_TASK(...) STEPSCOPE_SCOPE(UncountedTask, "task", __VA_ARGS__)
#define STEPSCOPE_SERVICE_TASK(...) STEPSCOPE_SCOPE(ServiceTask, "service", __VA_ARGS__)
#define STEPSCOPE_API_CALL(...) STEPSCOPE_SCOPE(ApiCall, "api", __VA_ARGS__)
#define STEPSCOPE_EVENT(...) STEPSCOPE_SCOPE(Event, "event", __VA_ARGS__)
#define STEPSCOPE_FRAME(...) STEPSCOPE_SCOPE(Frame, "Frames", __VA_ARGS__)
#define STEPSCOPE_OPERATOR(device, ...) STEPSCOPE_SCOPE(Operator, device, __VA_ARGS__)

// `reach` is Thread, Process or Global.
#define STEPSCOPE_MARKER(reach, ...) STEPSCOPE_MARKER_IN("marker", reach, __VA_ARGS__)

// Unlike the Counter's own functions, these do nothing at all while its category is not being recorded.
#define STEPSCOPE_COUNTER_SET(counter, value) STEPSCOPE_DETAIL_COUNT(counter, set(value))
#define STEPSCOPE_COUNTER_ADD(counter, amount) STEPSCOPE_DETAIL_COUNT(counter, add(amount))
#define STEPSCOPE_COUNTER_SUBTRACT(counter, amount) STEPSCOPE_DETAIL_COUNT(counter, subtract(amount))

#ifdef STEPSCOPE_RECORDER_DISABLED
#include "recorder_disabled.h"
#else

// `kind` is the bare name of a Kind.
#define STEPSCOPE_SCOPE(kind, domain, ...)                                                                   \
    STEPSCOPE_DETAIL_SCOPE(STEPSCOPE_DETAIL_JOIN(stepscopeSpan, __COUNTER__), kind, domain, __VA_ARGS__)

#define STEPSCOPE_START(span, kind, domain, ...)                                                             \
    do {                                                                                                     \
        ::stepscope::recorder::Span& stepscopeStarted = (span);                                              \
        stepscopeStarted.stop();                                                                             \
        STEPSCOPE_DETAIL_BEGIN(stepscopeStarted, false, kind, domain, __VA_ARGS__);                          \
    } while (false)

#define STEPSCOPE_MARKER_IN(domain, reach, ...)                                                              \
    (STEPSCOPE_DETAIL_OPEN(                                                                                  \
         ::stepscope::recorder::detail::recordingBitOf(::stepscope::recorder::Category::General))            \
         ? ::stepscope::recorder::detail::mark(::stepscope::recorder::Reach::reach, domain, __VA_ARGS__)     \
         : void())

#define STEPSCOPE_DETAIL_COUNT(counter, call)                                                                \
    (STEPSCOPE_DETAIL_OPEN((counter).recordingBit()) ? (counter).call : void())
#define STEPSCOPE_DETAIL_PASTE(left, right) left##right
#define STEPSCOPE_DETAIL_JOIN(left, right) STEPSCOPE_DETAIL_PASTE(left, right)
#define STEPSCOPE_DETAIL_OPEN(bit)                                                                           \
    __builtin_expect((::stepscope::recorder::detail::gate.load(std::memory_order_relaxed) & (bit)) != 0, 0)
#define STEPSCOPE_DETAIL_SCOPE(span, kind, domain, ...)                                                      \
    ::stepscope::recorder::Span span;                                                                        \
    STEPSCOPE_DETAIL_BEGIN(span, true, kind, domain, __VA_ARGS__)
#define STEPSCOPE_DETAIL_BEGIN(span, scoped, kind, domain, ...)                                              \
    do {                                                                                                     \
        constexpr auto stepscopeKind = ::stepscope::recorder::Kind::kind;                                    \
        if (STEPSCOPE_DETAIL_OPEN(::stepscope::recorder::detail::bitOf(stepscopeKind))) {                    \
            static ::stepscope::recorder::detail::Site stepscopeSite{                                        \
                __FILE__, __PRETTY_FUNCTION__, __LINE__, stepscopeKind, {nullptr}};                          \
            (span).begin(stepscopeSite, scoped, domain, __VA_ARGS__);                                        \
        }                                                                                                    \
    } while (false)

#endif

// Starting, stopping and switching, by the program or by the environment.
#include "console.h"
#include "platform.h"
#include "recording.h"
#include "state.h"
#include "text.h"

#include <climits>
#include <cstdlib>
#include <system_error>
#include <utility>

namespace stepscope::recorder {

// Every macro reads it, so linking any use of the recorder links this file and its start-up function.
std::atomic<unsigned> detail::gate{0};

namespace {

struct Control {
    platform::SignalSafeMutex mutex;
    std::unique_ptr<Recording> recording;
    Recording* abandoned = nullptr; ///< At exit. It stays reachable, for leak checkers.
    Statistics statistics;          ///< While there is a recording, its thread alone touches them.
    std::optional<int> rank;
    const Listener* listeners = nullptr; ///< All there ever were: a running scope may still call one.
    unsigned categories = ~(~0U << detail::recordingShift) & ~static_cast<unsigned>(Category::Service);
    bool paused = false;
    bool startedByEnvironment = false;
    bool bannerPrinted = false;

    void updateGate() const
    {
        const int level = switches.level;
        unsigned open = paused ? 0 : categories;
        if (!paused && level == console::maxLevel)
            open |= static_cast<unsigned>(Category::Service);
        if (switches.recording)
            detail::gate = open | open << detail::recordingShift;
        else
            detail::gate = level > 0 || switches.listener ? open : 0;
    }

    void stop()
    {
        switches.recording = 0;
        updateGate();
        recording.reset();
        startedByEnvironment = false;
    }
};

Control& theControl()
{
    static auto* const state = new Control; // Never destroyed: threads may outlive static objects.
    return *state;
}

/// Runs `action` under the lock and applies what it changed. In a forked child, does nothing.
template <typename Action>
void control(Action action)
{
    if (switches.forked)
        return;
    Control& state = theControl();
    const std::lock_guard lock(state.mutex);
    action(state);
    state.updateGate();
}

std::string withProcessId(std::string path)
{
    for (std::size_t at = path.find("%p"); at != path.npos; at = path.find("%p", at))
        path.replace(at, 2, std::to_string(platform::processId()));
    return path;
}

bool startRecording(Control& state, const Options& options)
{
    state.stop();
    std::unique_ptr<TraceFile> file;
    if (!options.file.empty()) {
        file = TraceFile::create(withProcessId(options.file));
        if (!file)
            return false;
    }
    state.statistics = {};
    try {
        state.recording = std::make_unique<Recording>(options, std::move(file), state.statistics);
    } catch (const std::system_error& error) {
        report(std::string("cannot start its thread: ") + error.what() + ". Nothing is recorded.");
        return false;
    }
    if (state.rank)
        state.recording->setRank(*state.rank);
    switches.recording = state.recording->startTime();
    return true;
}

/// Nothing if the variable is unset or empty, or, after a report, not a number from 0 to `max`.
std::optional<int> numberFromEnvironment(const char* name, int max)
{
    const std::string variable = detail::variablePrefix() + std::string(name);
    const char* const set = std::getenv(variable.c_str());
    const std::string_view text = set ? set : "";
    if (text.empty())
        return std::nullopt;
    int number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error == std::errc() && end == text.data() + text.size() && number >= 0 && number <= max)
        return number;
    report(variable + ("=" + std::string(text)) + " is ignored: it must be a whole number from 0 to " +
           std::to_string(max) + '.');
    return std::nullopt;
}

void shutDown()
{
    control([](Control& state) {
        const int level = switches.level.exchange(0);
        state.abandoned = state.recording.release();
        state.stop();
        if (state.abandoned)
            state.abandoned->abandonAtExit();
        if (console::printsTree(level))
            console::printTree();
    });
    platform::stopWatchingThreads(); // The library may be unloaded next.
}

void silenceForkedChild()
{
    switches.forked = true;
    detail::gate = 0;
}

/// Runs before the program's static constructors, and so shuts down after its static destructors.
[[gnu::constructor(101)]] void startUp()
{
    setUpThreads();
    std::atexit(shutDown);
    platform::atFork(silenceForkedChild);

    if (const auto level = numberFromEnvironment("VERBOSE", console::maxLevel))
        setVerbosity(*level);
    const char* const file = std::getenv((detail::variablePrefix() + std::string("TRACE")).c_str());
    if (!file || !*file)
        return;
    Options options;
    options.file = file;
    options.periodMs = numberFromEnvironment("TRACE_PERIOD_MS", INT_MAX).value_or(options.periodMs);
    control([&](Control& state) { state.startedByEnvironment = startRecording(state, options); });
}

} // namespace

[[gnu::weak]] const char* detail::variablePrefix()
{
    return "STEPSCOPE_";
}

bool v1::start(const Options& options)
{
    if (switches.forked)
        report("cannot record in a child of fork() before it calls exec().");
    bool started = false;
    control([&](Control& state) {
        // A program that only wants statistics must not end the trace that its user asked for.
        started = (options.file.empty() && state.startedByEnvironment) || startRecording(state, options);
        state.paused = false;
    });
    return started;
}

void v1::stop()
{
    control([](Control& state) { state.stop(); });
}

void v1::pause()
{
    control([](Control& state) { state.paused = true; });
}

void v1::resume()
{
    control([](Control& state) { state.paused = false; });
}

bool v1::dump()
{
    bool written = false;
    control([&](Control& state) { written = state.recording && state.recording->dump(); });
    return written;
}

std::uint64_t v1::lostEvents()
{
    return EventLog::instance().lost();
}

void v1::setEnabled(Category category, bool enabled)
{
    const auto bit = static_cast<unsigned>(category);
    control([&](Control& state) { state.categories = (state.categories & ~bit) | (enabled ? bit : 0); });
}

void v1::setRank(int rank)
{
    control([&](Control& state) {
        if (std::exchange(state.rank, rank) != rank && state.recording)
            state.recording->setRank(rank);
    });
}

bool v1::setVerbosity(int level)
{
    if (level < 0 || level > console::maxLevel) {
        report("console level " + std::to_string(level) + " is ignored: it must be from 0 to 5.");
        return false;
    }
    control([&](Control& state) {
        if (level > 0 && !std::exchange(state.bannerPrinted, true))
            console::printBanner();
        switches.level = level;
    });
    return true;
}

std::string v1::statistics(const StatisticsOptions& options)
{
    std::string text;
    control([&](Control& state) {
        const auto format = [&] {
            text = state.statistics.format(options);
            if (options.reset)
                state.statistics = {};
        };
        if (state.recording)
            state.recording->afterDraining(format);
        else
            format();
    });
    return text;
}

void v1::setCallback(Callback callback, void* context)
{
    control([&](Control& state) {
        const Listener* known = state.listeners;
        while (known && (known->callback != callback || known->context != context))
            known = known->older;
        if (callback && !known)
            known = state.listeners = new Listener{callback, context, state.listeners};
        switches.listener = known;
    });
}

} // namespace stepscope::recorder

#pragma once

#include "model/core/decimal.h"
#include "model/store/rank_writer.h"

#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace stepscope {

/// A member of an event's `args`. A string's value is without its quotes; any other is as written.
struct Argument {
    std::string_view key;
    std::string_view value;
};

/// An event on its way to the writer. Its views last for the call that it is passed to.
struct TraceEvent {
    char phase = 0;
    Nanos start = 0;
    Nanos duration = 0;
    EventId id = kNoEvent;
    LabelId label = 0;
    TrackId track = 0;          ///< Of its thread, or for a paired async slice its async track.
    std::uint64_t key = 0;      ///< A hash of what async events and flows match on. 0: it has no id.
    std::uint16_t flags = 0;    ///< SliceFlags.
    std::string_view seriesKey; ///< For a counter: the argument that selects a series and is no value.
    std::span<const Argument> arguments; ///< Those that some dialect asked for. Of a counter, all.
    std::string_view argumentsJson;

    // Inline, so that each comparison is with a constant.
    [[gnu::always_inline]] std::optional<std::string_view> argument(std::string_view name) const
    {
        for (std::size_t index = arguments.size(); index-- > 0;) {
            if (arguments[index].key == name)
                return arguments[index].value;
        }
        return std::nullopt;
    }
    [[gnu::always_inline]] std::optional<std::int64_t> integerArgument(std::string_view name) const
    {
        const auto text = argument(name);
        return text ? parseScaled(*text, 0) : std::nullopt;
    }
};

/// What one producer means by its events. Only the whole file tells who wrote it, so every dialect watches,
/// and the first that claims the trace gives it its meaning. Calls come one at a time.
class TraceDialect {
public:
    virtual ~TraceDialect() = default;

    /// Picked out of `args` while parsing, which costs far less than parsing argumentsJson.
    virtual std::vector<std::string_view> argumentKeys() const { return {}; }

    /// Asked once per label, in order of id: should observe() see its events?
    virtual bool watches(const Label& label) = 0;

    /// In file order, after any metadata before it has been applied. It may change the event, and a phase of
    /// 0 drops it. Begins and ends come again once paired, as an 'X' without arguments.
    virtual void observe(TraceEvent& event, RankWriter& writer) = 0;

    /// After the last event. If the trace is this producer's: sets the summary's source, the roles of labels
    /// and tracks, and the steps, and returns true.
    virtual bool claim(RankWriter& writer) = 0;

    // Only for the dialect that claimed the trace.
    virtual void observeArrow(const Arrow& /*arrow*/, RankWriter& /*writer*/) {}
    /// Called by the SourceReader once the tracks are sealed.
    virtual void complete(RankWriter& /*writer*/) {}
};

/// Reads a trace-event file into the writer, and repairs what it can. Returns the dialect that claimed it,
/// if any. Throws Error if the file is no trace. `part` is a RankPart's, or empty for the whole file.
TraceDialect* readTrace(const Path& file, RankWriter& writer, std::span<TraceDialect* const> dialects = {},
                        std::string_view part = {});

/// The same for one trace that is sliced into several files, with pairs and flows across them.
TraceDialect* readSlicedTrace(std::span<const Path> files, RankWriter& writer,
                              std::span<TraceDialect* const> dialects, std::string_view part = {});

} // namespace stepscope

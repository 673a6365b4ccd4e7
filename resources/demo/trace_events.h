#pragma once

#include "resources/demo/capture.h"
#include "resources/demo/text_file.h"

namespace stepscope::demo {

struct Track {
    std::int64_t pid = 0;
    std::int64_t tid = 0;
};

/// Writes the elements of a trace-event array. Names must need no escaping.
class TraceEvents {
public:
    struct Style {
        std::string_view separator;
        std::string_view timeQuote; ///< Ascend's exporters write `ts` as a string.
        Nanos origin = 0;           ///< Taken off every time.
    };

    TraceEvents(TextFile& file, Style style) : m_file(file), m_style(style) {}

    /// These three end inside `args`: the caller writes its members and then "}}".
    TextFile& slice(std::string_view category, std::string_view name, Track track, Span span);
    TextFile& instant(std::string_view category, std::string_view name, Track track, Nanos time);
    TextFile& counter(std::string_view name, Track track, Nanos time);

    void flow(std::string_view category, std::string_view name, std::int64_t id, Track source, Nanos start,
              Track target, Nanos end);
    void nameProcess(std::int64_t pid, std::string_view name, std::string_view label, int sortIndex);
    void nameThread(Track track, std::string_view name);

    /// The ranges, autograd nodes and forward-to-backward flows, which all PyTorch profilers write alike.
    void frameworkEvents(const Capture& capture, std::string_view annotationCategory);

private:
    TextFile& open(std::string_view phase, std::string_view category, std::string_view name, Track track);
    TextFile& at(Nanos time);

    TextFile& m_file;
    Style m_style;
    bool m_started = false;
};

} // namespace stepscope::demo

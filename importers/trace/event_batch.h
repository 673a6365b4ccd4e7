#pragma once

#include "importers/trace/dialect.h"

#include "model/store/arguments.h"

#include <deque>

namespace stepscope {

/// An event whose names are still local to its batch.
struct DecodedEvent {
    Nanos start = kNoTime;
    Nanos duration = 0;
    std::uint64_t key = 0; ///< As TraceEvent::key; for a slice, of its bind_id.
    std::string_view id;
    std::string_view argumentsJson;
    std::uint32_t offset = 0; ///< In the batch's text.
    std::uint32_t label = 0;
    std::uint32_t thread = 0;
    std::uint32_t firstArgument = 0;
    std::uint32_t argumentCount = 0;
    std::uint16_t flags = 0;
    char phase = 0;
    bool bindsEnclosing : 1 = false;
    bool flowsIn : 1 = false;
    bool flowsOut : 1 = false;
};

/// The events of one stretch of valid JSON. Its views point into that text.
struct EventBatch {
    static constexpr std::string_view kUnnamed = "(unnamed)";
    struct Thread {
        std::string_view process;
        std::string_view thread;
    };

    std::vector<DecodedEvent> events;
    std::vector<Argument> arguments;
    std::vector<LabelKey> labels;
    std::vector<Thread> threads;       ///< Still escaped.
    std::deque<std::string> unescaped; ///< Holds the texts of labels that were written with escapes.
    std::string compressedArguments;
};

} // namespace stepscope

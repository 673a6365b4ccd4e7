#pragma once

#include "importers/trace/dialect.h"
#include "model/core/string_pool.h"
#include "model/store/arguments.h"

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
    static constexpr char kJoint =
        '\n'; ///< Joins two texts in a pool. Valid JSON has no raw one in a string.

    std::vector<DecodedEvent> events;
    std::vector<Argument> arguments;
    StringPool labels;  ///< Category and name, still escaped.
    StringPool threads; ///< pid and tid.
    std::string compressedArguments;
};

} // namespace stepscope

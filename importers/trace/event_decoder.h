#pragma once

#include "importers/trace/event_batch.h"

#include <memory>

namespace stepscope {

/// The strict reader, for one thread.
class EventDecoder {
public:
    /// A text must be followed in memory by this many bytes, the first of them NUL.
    static constexpr std::size_t kPadding = 64;

    explicit EventDecoder(const std::vector<std::string_view>& argumentKeys);
    ~EventDecoder();
    Q_DISABLE_COPY_MOVE(EventDecoder)

    /// False unless `text` is wholly valid JSON objects, with nothing but commas and space between them.
    bool decode(std::string_view text, EventBatch& batch);

private:
    class Walker;
    std::unique_ptr<Walker> m_walker;
};

} // namespace stepscope

#pragma once

#include "importers/support/text_stream.h"

#include <memory>
#include <string_view>

namespace stepscope {

/// A part of a trace's text, followed in memory by the padding that EventDecoder needs.
class TraceChunk {
public:
    std::string_view text() const { return {m_bytes.get(), m_size}; }

    std::uint64_t offset = 0;

private:
    friend class TraceChunker;
    void reserve(std::size_t size);

    std::unique_ptr<char[]> m_bytes;
    std::size_t m_size = 0;
    std::size_t m_capacity = 0;
};

/// Cuts a trace where an event seems to start. A wrong guess costs only speed: the strict reader then rejects
/// the chunk before it. The container's start and end get small chunks of their own.
class TraceChunker {
public:
    TraceChunker(TextStream& stream, std::size_t chunkBytes) : m_stream(stream), m_chunkBytes(chunkBytes) {}

    /// False at the end.
    bool next(TraceChunk& chunk);

private:
    TextStream& m_stream;
    std::size_t m_chunkBytes;
    std::string m_carried;
    std::uint64_t m_offset = 0;
    bool m_mayGrow = false; ///< Not in text that has shown no boundary for long.
};

} // namespace stepscope

#include "importers/trace/trace_chunks.h"

#include "importers/support/json_syntax.h"
#include "importers/trace/event_decoder.h"

namespace stepscope {
namespace {

constexpr std::size_t kHeadBytes = 32 << 10;
constexpr std::size_t kMostGrowth = 64;
constexpr auto kNotFound = std::string_view::npos;

bool seemsToStartEvent(std::string_view text, std::size_t brace)
{
    const std::size_t before = brace == 0 ? kNotFound : text.find_last_not_of(" \t\r\n,", brace - 1);
    const std::size_t key = text.find_first_not_of(" \t\r\n", brace + 1);
    if (before == kNotFound || text[before] != '}' || key == kNotFound || text[key] != '"')
        return false;
    const std::string_view rest = text.substr(key + 1, 8);
    return json_syntax::isEventKey(rest.substr(0, rest.find('"')));
}

std::size_t firstBoundary(std::string_view text)
{
    const std::size_t events = text.find("\"traceEvents\"");
    std::size_t brace = text.find('{', events == kNotFound ? 0 : events);
    while (brace != kNotFound && !seemsToStartEvent(text, brace))
        brace = text.find('{', brace + 1);
    return brace;
}

std::size_t lastBoundary(std::string_view text)
{
    std::size_t brace = text.rfind('{');
    while (brace != kNotFound && !seemsToStartEvent(text, brace))
        brace = brace == 0 ? kNotFound : text.rfind('{', brace - 1);
    return brace;
}

} // namespace

void TraceChunk::reserve(std::size_t size)
{
    if (size <= m_capacity && m_bytes)
        return;
    m_capacity = size + size / 8;
    m_bytes = std::make_unique_for_overwrite<char[]>(m_capacity + EventDecoder::kPadding);
}

bool TraceChunker::next(TraceChunk& chunk)
{
    std::size_t wanted = m_offset == 0 ? std::min(m_chunkBytes, kHeadBytes) : m_chunkBytes;
    std::string_view text;
    std::size_t boundary = kNotFound;
    // An event that is cut in two would go to the repairing reader, which is several times slower.
    for (bool readsOn = true; readsOn; wanted = text.size()) {
        chunk.reserve(m_carried.size() + wanted);
        char* const bytes = chunk.m_bytes.get();
        const std::size_t kept = m_carried.copy(bytes, m_carried.size());
        text = {bytes, kept + m_stream.read(bytes + kept, wanted)};
        boundary = m_offset == 0 ? firstBoundary(text) : lastBoundary(text);
        readsOn = boundary == kNotFound && m_mayGrow && text.size() == kept + wanted &&
                  text.size() < kMostGrowth * m_chunkBytes;
        m_carried = text.substr(readsOn ? 0 : std::min(text.size(), boundary));
    }
    m_mayGrow = boundary != kNotFound || m_offset == 0;
    chunk.m_size = std::min(text.size(), boundary);
    std::fill_n(chunk.m_bytes.get() + chunk.m_size, EventDecoder::kPadding, '\0');
    chunk.offset = m_offset;
    m_offset += chunk.m_size;
    return chunk.m_size > 0;
}

} // namespace stepscope

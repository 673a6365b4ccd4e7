#include "importers/typed/typed_batch.h"

#include "importers/support/text_stream.h"
#include "importers/support/trace_notes.h"

#include <simdjson.h>

namespace stepscope {

void TypedBatch::add(const Name& name, TypedEvent event, std::string_view arguments)
{
    const std::string_view category = name.category.substr(0, name.category.find('\0'));
    m_key.assign(1, char(name.kind)).append(category).append(1, '\0').append(name.text);
    event.label = m_names.intern(m_key);
    events.push_back(event);
    m_arguments.add(arguments);
}

TypedBatch::Name TypedBatch::nameAt(std::size_t index) const
{
    const std::string_view key = m_names[index];
    const std::size_t between = key.find('\0', 1);
    return {EventKind(key.front()), key.substr(1, between - 1), key.substr(between + 1)};
}

std::optional<TimeSpan> TypedBatch::spanOf(std::optional<Nanos> start, std::optional<Nanos> end, Nanos zero)
{
    const auto fits = [](std::optional<Nanos> time) {
        return time > -kLatestTime / 2 && time < kLatestTime / 2;
    };
    if (!fits(start) || !fits(zero) || !fits(*start + zero)) {
        note(trace_note::kBadTime);
        return std::nullopt;
    }
    if (!fits(end) || end < start) {
        note(trace_note::kBadDuration);
        end = start;
    }
    return TimeSpan{*start + zero, *end + zero};
}

void TypedBatch::close()
{
    if (!simdjson::validate_utf8(m_arguments.texts)) {
        note(trace_note::kInvalidUtf8);
        const ArgumentBlock raw = std::exchange(m_arguments, {});
        for (std::size_t at = 0; const std::uint32_t size : raw.sizes) {
            std::string text = raw.texts.substr(std::exchange(at, at + size), size);
            repairUtf8(text);
            m_arguments.add(text);
        }
    }
    if (!events.empty())
        compressedArguments = m_arguments.compress();
}

void TypedBatch::clear()
{
    events.clear();
    notes.clear();
    m_names.clear();
    m_arguments.clear();
}

} // namespace stepscope

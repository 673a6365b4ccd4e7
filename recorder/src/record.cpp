#include "record.h"

#include "text.h"

#include <cstring>

namespace stepscope::recorder {
namespace {

using Type = detail::Argument::Type;

template <typename Value>
Value take(std::string_view& bytes)
{
    Value value;
    bytes.copy(reinterpret_cast<char*>(&value), sizeof value);
    bytes.remove_prefix(sizeof value);
    return value;
}

/// Calls `put(bytes, size)` for each piece of the payload, so that its size and its copy cannot disagree.
template <typename Put>
void serialise(const Payload& payload, Put put)
{
    const auto putValue = [&](const auto& value) { put(&value, sizeof value); };
    const auto putText = [&](std::string_view text) {
        putValue(text.size());
        if (!text.empty())
            put(text.data(), text.size());
        putValue('\0');
    };
    putText(payload.domain);
    putText(payload.name);
    for (std::size_t index = 0; index < payload.arguments.count; ++index) {
        const detail::Argument& argument = payload.arguments.first[index];
        putText(argument.key);
        putValue(argument.type);
        if (argument.type == Type::Text)
            putText(argument.text);
        else if (argument.type == Type::Real)
            putValue(argument.real);
        else
            putValue(argument.integer);
    }
}

} // namespace

std::size_t Payload::size() const
{
    std::size_t total = 0;
    serialise(*this, [&](const void*, std::size_t size) { total += size; });
    return total;
}

void Payload::copyTo(char* out) const
{
    serialise(*this, [&](const void* bytes, std::size_t size) {
        std::memcpy(out, bytes, size);
        out += size;
    });
}

std::string_view PayloadReader::text()
{
    const auto size = take<std::size_t>(m_rest);
    const std::string_view result = m_rest.substr(0, size);
    m_rest.remove_prefix(size + 1);
    return result;
}

detail::Argument PayloadReader::argument()
{
    detail::Argument result{};
    result.key = text();
    result.type = take<Type>(m_rest);
    if (result.type == Type::Text)
        result.text = text();
    else if (result.type == Type::Real)
        result.real = take<double>(m_rest);
    else
        result.integer = take<std::uint64_t>(m_rest);
    return result;
}

Event takeEvent(std::string_view& bytes)
{
    const auto head = take<Head>(bytes);
    if (head.label)
        return {head, {Shape::Nested, head.label->kind, {}, 0, 0}, head.label->domain, head.label->name, {}};

    const auto detail = take<Detail>(bytes);
    PayloadReader payload(bytes.substr(0, detail.payloadSize));
    bytes.remove_prefix(detail.payloadSize);
    const std::string_view domain = payload.text();
    const std::string_view name = payload.text();
    return {head, detail, domain, name, payload};
}

void appendScalar(std::string& out, const detail::Argument& argument)
{
    if (argument.type == Type::Signed)
        appendNumber(out, static_cast<std::int64_t>(argument.integer));
    else if (argument.type == Type::Unsigned)
        appendNumber(out, argument.integer);
    else if (argument.type == Type::Real)
        appendReal(out, argument.real);
    else if (argument.type == Type::Boolean)
        out += argument.integer ? "true" : "false";
}

} // namespace stepscope::recorder

#pragma once

#include <optional>
#include <protozero/pbf_reader.hpp>
#include <string_view>

namespace stepscope {

/// Walks a message's fields. Switch on tag_and_type(), as it checks wire types only by assertions.
using Protobuf = protozero::pbf_reader;
using ProtobufFault = protozero::exception;

constexpr std::uint32_t varintField(std::uint32_t number)
{
    return number << 3;
}
constexpr std::uint32_t wordField(std::uint32_t number)
{
    return number << 3 | 1;
}
constexpr std::uint32_t bytesField(std::uint32_t number)
{
    return number << 3 | 2;
}

inline Protobuf protobufOf(std::string_view bytes)
{
    return {bytes.data(), bytes.size()};
}

inline std::string_view takeBytes(Protobuf& message)
{
    const protozero::data_view view = message.get_view();
    return {view.data(), view.size()};
}

/// What precedes a field's bytes, for fields that are too large to hold or that may be cut short.
struct FieldHead {
    static constexpr std::size_t kLongest = 20;

    std::uint64_t key = 0;
    std::uint64_t value = 0;  ///< Of a varint.
    std::uint64_t length = 0; ///< Of the bytes that follow.
    std::size_t size = 0;     ///< Its own.
};

/// Nothing if `bytes` do not start with a whole one.
inline std::optional<FieldHead> fieldHeadOf(std::string_view bytes)
{
    const char* at = bytes.data();
    const char* const end = at + bytes.size();
    FieldHead head;
    try {
        head.key = protozero::decode_varint(&at, end);
        switch (head.key < 8 ? 7 : head.key & 7) {
        case 0:
            head.value = protozero::decode_varint(&at, end);
            break;
        case 1:
            head.length = 8;
            break;
        case 2:
            head.length = protozero::decode_varint(&at, end);
            break;
        case 5:
            head.length = 4;
            break;
        default:
            return std::nullopt;
        }
    } catch (const ProtobufFault&) {
        return std::nullopt;
    }
    head.size = std::size_t(at - bytes.data());
    return head;
}

} // namespace stepscope

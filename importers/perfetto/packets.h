#pragma once

#include "importers/support/protobuf.h"
#include "model/core/inflater.h"
#include "model/store/import_context.h"

#include <deque>

namespace stepscope {

/// The fields of a TracePacket that are read. They may come in any order, so they are gathered first.
struct Packet {
    std::optional<std::uint64_t> timestamp;
    std::optional<std::uint32_t> clock;
    std::uint32_t sequence = 0;
    bool clearsState = false;
    bool needsState = false;
    bool followsLoss = false;
    bool hasOtherContent = false;
    bool isZstd = false;
    std::optional<std::string_view> event;
    std::optional<std::string_view> stage; ///< Work of a GPU.
    std::optional<std::string_view> descriptor;
    std::optional<std::string_view> snapshot;
    std::optional<std::string_view> interned;
    std::optional<std::string_view> defaults;
    std::optional<std::string_view> compressed;
};

/// Gives a file's packets in order, with those that are compressed in their place.
class PacketReader {
public:
    /// `onRead` is told of the file's own bytes.
    PacketReader(const Path& file, std::function<void(std::size_t)> onRead);

    /// Its views last until the next call. Throws Error past a limit.
    std::optional<Packet> next();

    bool isCut() const { return m_isCut || m_input.damagedAt(); }
    std::uint64_t damagedPackets() const { return m_damaged; }

private:
    struct Level {
        std::string bytes;
        std::size_t at = 0;
    };

    std::optional<std::string_view> nextBytes();
    bool refill(std::size_t wanted);
    void inflate(const Packet& packet);

    Inflater m_input;
    std::deque<Level> m_levels{1}; ///< The file, and then the compressed packets that are being read.
    std::uint64_t m_compressedBytes = 0;
    std::uint64_t m_inflatedBytes = 0;
    std::uint64_t m_damaged = 0;
    bool m_isCut = false;
};

/// Its first byte is also a line end, and starts many other protobuf files.
bool startsPackets(std::string_view head);

/// Calls `take` with each number of a repeated field, packed or not. False if the field is another.
template <typename Take>
bool takeNumbers(Protobuf& message, std::uint32_t field, bool isFixed, const Take& take)
{
    if (message.tag_and_type() == (isFixed ? wordField(field) : varintField(field)))
        take(isFixed ? message.get_fixed64() : message.get_uint64());
    else if (message.tag_and_type() != bytesField(field))
        return false;
    else if (isFixed)
        for (const std::uint64_t number : message.get_packed_fixed64())
            take(number);
    else
        for (const std::uint64_t number : message.get_packed_uint64())
            take(number);
    return true;
}

} // namespace stepscope

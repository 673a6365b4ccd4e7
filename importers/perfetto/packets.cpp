#include "importers/perfetto/packets.h"

#include "model/core/error.h"

#include <QCoreApplication>

#include <isa-l/igzip_lib.h>
#include <zstd.h>

namespace stepscope {
namespace {

constexpr std::size_t kLargestPacket = 256 << 20;
constexpr std::size_t kDeepestCompression = 4;

[[noreturn]] void refuseLongPacket(const Path& file)
{
    throw Error(file,
                QCoreApplication::translate("Formats", "A packet is longer than %1 MiB, which is the limit.")
                    .arg(kLargestPacket >> 20));
}

Packet packetFrom(std::string_view bytes)
{
    Packet packet;
    for (Protobuf message = protobufOf(bytes); message.next();) {
        switch (message.tag_and_type()) {
        case varintField(8):
            packet.timestamp = message.get_uint64();
            break;
        case varintField(58):
            packet.clock = message.get_uint32();
            break;
        case varintField(10):
            packet.sequence = message.get_uint32();
            break;
        case varintField(13): {
            const std::uint32_t flags = message.get_uint32();
            packet.clearsState = packet.clearsState || (flags & 1U) != 0;
            packet.needsState = (flags & 2U) != 0;
            break;
        }
        case varintField(41):
            packet.clearsState = message.get_uint64() != 0 || packet.clearsState;
            break;
        case varintField(42):
            packet.followsLoss = message.get_uint64() != 0;
            break;
        case bytesField(11):
            packet.event = takeBytes(message);
            break;
        case bytesField(53):
            packet.stage = takeBytes(message);
            break;
        case bytesField(60):
            packet.descriptor = takeBytes(message);
            break;
        case bytesField(6):
            packet.snapshot = takeBytes(message);
            break;
        case bytesField(12):
            packet.interned = takeBytes(message);
            break;
        case bytesField(59):
            packet.defaults = takeBytes(message);
            break;
        case bytesField(50):
        case bytesField(133):
            packet.isZstd = message.tag() == 133;
            packet.compressed = takeBytes(message);
            break;
        case bytesField(
            33): // The tracing service's own: configuration, statistics, marker, system, events, id.
        case bytesField(35):
        case bytesField(36):
        case bytesField(45):
        case bytesField(69):
        case bytesField(89):
            message.skip();
            break;
        default:
            packet.hasOtherContent =
                packet.hasOtherContent || message.wire_type() == protozero::pbf_wire_type::length_delimited;
            message.skip();
        }
    }
    return packet;
}

/// `step` fills what it can of a buffer, and returns its length and whether more follows.
template <typename Step>
std::string inflatedBy(const Path& file, const Step& step)
{
    constexpr std::size_t kPiece = 256 << 10;
    std::string bytes;
    for (bool goesOn = true; goesOn;) {
        const std::size_t size = bytes.size();
        if (size > kLargestPacket)
            refuseLongPacket(file);
        bytes.resize(size + kPiece);
        std::size_t added = 0;
        std::tie(added, goesOn) = step(bytes.data() + size, kPiece);
        bytes.resize(size + added);
    }
    return bytes;
}

} // namespace

PacketReader::PacketReader(const Path& file, std::function<void(std::size_t)> onRead)
    : m_input(file, std::move(onRead))
{
}

bool PacketReader::refill(std::size_t wanted)
{
    constexpr std::size_t kPiece = 256 << 10;
    Level& level = m_levels.front();
    level.bytes.erase(0, std::exchange(level.at, 0));
    // It grows with what the file holds, and not with what a length claims.
    const std::size_t size = level.bytes.size();
    level.bytes.resize(size + std::max(kPiece, std::min(size, wanted)));
    level.bytes.resize(size + m_input.read(level.bytes.data() + size, level.bytes.size() - size));
    return level.bytes.size() > size;
}

std::optional<std::string_view> PacketReader::nextBytes()
{
    while (true) {
        Level& level = m_levels.back();
        const std::string_view rest = std::string_view(level.bytes).substr(level.at);
        const auto head = fieldHeadOf(rest);
        const bool isPacket = head && head->key == bytesField(1);
        if (isPacket && head->length <= rest.size() - head->size) {
            level.at += head->size + head->length;
            return rest.substr(head->size, head->length);
        }
        if (m_levels.size() > 1) {
            m_damaged += rest.empty() ? 0 : 1;
            m_levels.pop_back();
            continue;
        }
        if (isPacket && rest.size() > kLargestPacket)
            refuseLongPacket(m_input.path());
        const bool isAtEnd = rest.empty();
        if ((!isPacket && rest.size() >= FieldHead::kLongest) || !refill(isPacket ? head->length : 0)) {
            m_isCut = !isAtEnd;
            return std::nullopt;
        }
    }
}

void PacketReader::inflate(const Packet& packet)
{
    if (m_levels.size() > kDeepestCompression)
        throw Error(m_input.path(),
                    QCoreApplication::translate(
                        "Formats", "Compressed packets nest more than %1 deep, which is the limit.")
                        .arg(kDeepestCompression));
    const std::string_view input = *packet.compressed;
    bool isWhole = false;
    std::string bytes;
    if (packet.isZstd) {
        const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> state(ZSTD_createDCtx(), ZSTD_freeDCtx);
        ZSTD_inBuffer in{input.data(), input.size(), 0};
        bytes = inflatedBy(m_input.path(), [&](char* buffer, std::size_t size) {
            ZSTD_outBuffer out{buffer, size, 0};
            const std::size_t status = ZSTD_decompressStream(state.get(), &out, &in);
            isWhole = status == 0;
            return std::pair(out.pos, ZSTD_isError(status) == 0 &&
                                          (in.pos < in.size || (!isWhole && out.pos == size)));
        });
    } else {
        const auto state = std::make_unique<inflate_state>();
        isal_inflate_init(state.get());
        state->crc_flag = ISAL_ZLIB;
        state->next_in = reinterpret_cast<std::uint8_t*>(const_cast<char*>(input.data()));
        state->avail_in = std::uint32_t(input.size());
        bytes = inflatedBy(m_input.path(), [&](char* buffer, std::size_t size) {
            state->next_out = reinterpret_cast<std::uint8_t*>(buffer);
            state->avail_out = std::uint32_t(size);
            const bool isSound = isal_inflate(state.get()) == ISAL_DECOMP_OK;
            isWhole = isSound && state->block_state == ISAL_BLOCK_FINISH;
            return std::pair(size - state->avail_out, isSound && !isWhole && state->avail_out == 0);
        });
    }
    m_compressedBytes += m_levels.size() == 1 ? input.size() : 0;
    checkExpansion(m_input.path(), m_compressedBytes, m_inflatedBytes += bytes.size());
    m_damaged += isWhole ? 0 : 1;
    if (isWhole)
        m_levels.push_back({std::move(bytes)});
}

std::optional<Packet> PacketReader::next()
{
    while (const auto bytes = nextBytes()) {
        try {
            const Packet packet = packetFrom(*bytes);
            if (!packet.compressed)
                return packet;
            inflate(packet);
        } catch (const ProtobufFault&) {
            ++m_damaged;
        }
    }
    return std::nullopt;
}

bool startsPackets(std::string_view head)
{
    constexpr int kLookedAt = 8;
    if (std::ranges::none_of(
            head, [](char byte) { return std::uint8_t(byte) < '\t'; })) // Text can parse by chance.
        return false;
    bool isTelling = false;
    for (int count = 0; count < kLookedAt; ++count) {
        const auto field = fieldHeadOf(head);
        if (!field || field->key != bytesField(1))
            return isTelling && head.size() < FieldHead::kLongest;
        head.remove_prefix(field->size);
        if (field->length > head.size()) {
            // Of a packet that reaches beyond the head, only compressed content tells.
            const auto first = fieldHeadOf(head);
            return isTelling || (first && first->size + first->length == field->length &&
                                 (first->key == bytesField(50) || first->key == bytesField(133)));
        }
        try {
            const Packet packet = packetFrom(head.substr(0, field->length));
            isTelling = isTelling || packet.sequence != 0 || packet.descriptor || packet.compressed ||
                        (packet.event && packet.timestamp);
        } catch (const ProtobufFault&) {
            return false;
        }
        head.remove_prefix(field->length);
    }
    return isTelling;
}

} // namespace stepscope

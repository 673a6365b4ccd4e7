#include "model/store/codec.h"

#include "model/core/large_vector.h"

#include <zstd.h>

#include <memory>
#include <new>

namespace stepscope::codec {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::uint64_t kMostExpansion = 32 << 10; // A block of 128 KiB takes at least four bytes.

} // namespace

void ColumnCoder::encode(std::string& bytes, std::size_t count)
{
    const std::uint64_t first = m_values[0];
    std::uint64_t previous = first;
    std::uint64_t allBits = 0;
    for (std::size_t row = 0; row < count; ++row) {
        const auto difference = std::int64_t(m_values[row] - previous);
        previous = m_values[row];
        m_values[row] = (std::uint64_t(difference) << 1) ^ std::uint64_t(difference >> 63);
        allBits |= m_values[row];
    }
    const std::size_t width = (std::bit_width(allBits) + 7) / 8;
    const std::size_t begin = bytes.size();
    const std::size_t size = kHeaderBytes + count * width;
    bytes.resize(begin + size + kPadding);
    char* next = bytes.data() + begin;
    *next++ = char(width);
    std::memcpy(next, &first, sizeof first);
    next += sizeof first;
    for (std::size_t row = 0; width > 0 && row < count; ++row, next += width)
        std::memcpy(next, &m_values[row], sizeof(std::uint64_t));
    bytes.resize(begin + size);
}

void ColumnCoder::decode(std::string_view& rest, std::size_t count)
{
    const std::size_t width = rest.empty() ? 0 : static_cast<unsigned char>(rest.front());
    if (width > sizeof(std::uint64_t) || rest.size() < kHeaderBytes + count * width)
        throw Malformed();
    std::uint64_t value = 0;
    std::memcpy(&value, rest.data() + 1, sizeof value);
    const char* data = rest.data() + kHeaderBytes;
    rest.remove_prefix(kHeaderBytes + count * width);
    const std::uint64_t mask = width == 8 ? ~std::uint64_t(0) : (std::uint64_t(1) << (8 * width)) - 1;
    for (std::size_t row = 0; row < count; ++row, data += width) {
        std::uint64_t zigzag = 0;
        std::memcpy(&zigzag, data, sizeof zigzag);
        zigzag &= mask;
        value += (zigzag >> 1) ^ (0 - (zigzag & 1));
        m_values[row] = value;
    }
}

std::string_view Encoder::passParts(std::string_view more)
{
    takePart(bytes);
    bytes.clear();
    for (; more.size() >= kPartBytes; more.remove_prefix(kPartBytes))
        takePart(more.substr(0, kPartBytes));
    return more;
}

std::string compress(std::string_view bytes, int level)
{
    thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                                    ZSTD_freeCCtx);
    if (!context)
        throw std::bad_alloc();
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, level);

    const std::size_t bound = ZSTD_compressBound(bytes.size());
    const auto buffer = std::make_unique_for_overwrite<char[]>(bound);
    const std::size_t size = ZSTD_compress2(context.get(), buffer.get(), bound, bytes.data(), bytes.size());
    if (ZSTD_isError(size))
        throw std::bad_alloc();
    return {buffer.get(), size};
}

std::optional<std::string> decompress(std::span<const std::string> parts, std::size_t mostEach)
{
    thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                                    ZSTD_freeDCtx);
    const auto sizeOf = [](const std::string& part) {
        return ZSTD_getFrameContentSize(part.data(), part.size());
    };
    std::size_t total = 0;
    for (const std::string& part : parts) {
        if (sizeOf(part) > std::min(mostEach, part.size() * kMostExpansion))
            return std::nullopt;
        total += sizeOf(part);
    }
    std::string bytes;
    reserveLarge(bytes, total + kPadding);
    bytes.resize(total + kPadding);
    char* next = bytes.data();
    for (const std::string& part : parts) {
        const std::size_t size = sizeOf(part);
        if (!context)
            throw std::bad_alloc();
        if (ZSTD_decompressDCtx(context.get(), next, size, part.data(), part.size()) != size)
            return std::nullopt;
        next += size;
    }
    return bytes;
}

} // namespace stepscope::codec

#include "model/core/inflater.h"

#include <QCoreApplication>

#include <archive.h>
#include <isa-l/igzip_lib.h>

namespace stepscope {
namespace {

constexpr std::size_t kMagicBytes = 10;
constexpr std::size_t kFirstInputBytes = 2 << 10;
constexpr std::size_t kInputBytes = 64 << 10;
constexpr std::string_view kGzipMagic = "\x1f\x8b";
// Real traces inflate 10 to 60 times; deflate's own bound is 1,032.
constexpr std::uint64_t kMostExpansion = 500;
constexpr std::uint64_t kFreeExpansionBytes = std::uint64_t(1) << 30;

} // namespace

/// ISA-L is several times as fast as zlib, and checks each member's CRC, which libarchive does not.
class Inflater::Gzip {
public:
    explicit Gzip(Inflater& source) : m_source(source) { beginMember(); }

    std::size_t read(char* buffer, std::size_t size)
    {
        std::string_view& unread = m_source.m_unread;
        m_state.next_out = reinterpret_cast<std::uint8_t*>(buffer);
        m_state.avail_out = std::uint32_t(size);
        while (m_state.avail_out > 0 && !m_ended) {
            const bool hasInput = !unread.empty() || m_source.refill();
            const std::uint32_t room = m_state.avail_out;
            m_state.next_in = reinterpret_cast<std::uint8_t*>(const_cast<char*>(unread.data()));
            m_state.avail_in = std::uint32_t(unread.size());
            const bool failed = !advance();
            unread.remove_prefix(unread.size() - m_state.avail_in);
            if (!failed && m_state.block_state == ISAL_BLOCK_FINISH)
                endMember();
            else if (failed || (!hasInput && m_state.avail_out == room))
                m_ended = isDamaged = true;
        }
        return size - m_state.avail_out;
    }

    bool isDamaged = false;

private:
    void beginMember()
    {
        const auto output = std::pair(m_state.next_out, m_state.avail_out);
        isal_inflate_init(&m_state);
        std::tie(m_state.next_out, m_state.avail_out) = output;
        m_header = {};
        m_isInHeader = true;
    }

    void endMember()
    {
        if (m_source.startsGzipMember())
            return beginMember();
        m_ended = true;
        isDamaged = !m_source.m_unread.empty();
    }

    /// isal_inflate() would forget a header that straddles two calls.
    bool advance()
    {
        if (!m_isInHeader)
            return isal_inflate(&m_state) == ISAL_DECOMP_OK;
        m_state.crc_flag = ISAL_GZIP_NO_HDR_VER;
        const int status = isal_read_gzip_header(&m_state, &m_header);
        m_isInHeader = status != ISAL_DECOMP_OK;
        return m_isInHeader ? status == ISAL_END_INPUT : advance();
    }

    Inflater& m_source;
    inflate_state m_state{};
    isal_gzip_header m_header{};
    bool m_isInHeader = true;
    bool m_ended = false;
};

/// The other kinds of compression, through libarchive.
class Inflater::Filter {
public:
    explicit Filter(Inflater& source) : m_source(source)
    {
        archive_read_support_filter_zstd(m_archive.get());
        archive_read_support_filter_xz(m_archive.get());
        archive_read_support_filter_bzip2(m_archive.get());
        archive_read_support_format_raw(m_archive.get());
        archive_read_support_format_empty(m_archive.get());
        archive_entry* entry = nullptr;
        int status = archive_read_open(m_archive.get(), this, nullptr, supply, nullptr);
        if (status == ARCHIVE_OK)
            status = archive_read_next_header(m_archive.get(), &entry);
        if (m_failure)
            std::rethrow_exception(m_failure);
        if (status < 0)
            throw Error(source.path(),
                        QCoreApplication::translate("File", "Its compressed data is cut short or damaged."));
        m_ended = status == ARCHIVE_EOF;
    }

    std::size_t read(char* buffer, std::size_t size)
    {
        std::size_t count = 0;
        while (count < size && !m_ended) {
            if (m_block.empty())
                nextBlock();
            const std::size_t taken = m_block.copy(buffer + count, size - count);
            m_block.remove_prefix(taken);
            count += taken;
        }
        return count;
    }

    bool isDamaged = false;

private:
    void nextBlock()
    {
        const void* data = nullptr;
        std::size_t size = 0;
        la_int64_t offset = 0;
        const int status = archive_read_data_block(m_archive.get(), &data, &size, &offset);
        if (m_failure)
            std::rethrow_exception(m_failure);
        m_ended = status != ARCHIVE_OK;
        isDamaged = status < 0;
        if (!m_ended)
            m_block = {static_cast<const char*>(data), size};
    }

    static la_ssize_t supply(archive* /*archive*/, void* data, const void** bytes)
    {
        Filter& filter = *static_cast<Filter*>(data);
        try {
            if (filter.m_source.m_unread.empty())
                filter.m_source.refill();
            *bytes = filter.m_source.m_unread.data();
            return la_ssize_t(std::exchange(filter.m_source.m_unread, {}).size());
        } catch (...) { // It must not pass through libarchive.
            filter.m_failure = std::current_exception();
            return ARCHIVE_FATAL;
        }
    }

    Inflater& m_source;
    std::unique_ptr<archive, int (*)(archive*)> m_archive{archive_read_new(), archive_read_free};
    std::string_view m_block;
    std::exception_ptr m_failure;
    bool m_ended = false;
};

Inflater::Inflater(const Path& path, std::function<void(std::size_t)> onRead)
    : m_file(File::toRead(path)), m_onRead(std::move(onRead)), m_input(kMagicBytes, '\0')
{
    m_input.resize(readFile(m_input.data(), m_input.size()));
    m_unread = m_input;
    if (m_unread.starts_with(kGzipMagic))
        m_gzip = std::make_unique<Gzip>(*this);
    else if (isCompressed(m_unread))
        m_filter = std::make_unique<Filter>(*this);
}

Inflater::~Inflater() = default;

std::size_t Inflater::read(char* buffer, std::size_t size)
{
    if (!m_gzip && !m_filter) {
        const std::size_t count = m_unread.copy(buffer, size);
        m_unread.remove_prefix(count);
        return count + readFile(buffer + count, size - count);
    }
    const std::size_t count = m_gzip ? m_gzip->read(buffer, size) : m_filter->read(buffer, size);
    m_bytesOut += count;
    if (m_gzip ? m_gzip->isDamaged : m_filter->isDamaged)
        m_damagedAt = m_bytesOut;
    checkExpansion(path(), m_bytesIn, m_bytesOut);
    return count;
}

std::size_t Inflater::readFile(char* buffer, std::size_t size)
{
    const std::size_t count = m_file.read(buffer, size);
    m_bytesIn += count;
    if (m_onRead)
        m_onRead(count);
    return count;
}

bool Inflater::refill()
{
    m_input = std::string(m_unread);
    const std::size_t kept = m_input.size();
    m_input.resize(kept + std::clamp<std::size_t>(m_bytesIn, kFirstInputBytes, kInputBytes));
    m_input.resize(kept + readFile(m_input.data() + kept, m_input.size() - kept));
    m_unread = m_input;
    return m_input.size() > kept;
}

bool Inflater::startsGzipMember()
{
    if (m_unread.size() < kGzipMagic.size())
        refill();
    return m_unread.starts_with(kGzipMagic);
}

bool isCompressed(std::string_view head)
{
    const bool isBzip2 =
        head.starts_with("BZh") && head.size() >= kMagicBytes && head.substr(4, 6) == "1AY&SY";
    const bool isSkippedFrame = head.starts_with("\x50\x2A\x4D\x18"); // pzstd starts with one.
    return head.starts_with(kGzipMagic) || head.starts_with("\x28\xB5\x2F\xFD") || isSkippedFrame ||
           head.starts_with("\3757zXZ") || isBzip2;
}

std::string inflatedHead(const Path& file, std::size_t size)
{
    std::string head(size, '\0');
    head.resize(Inflater(file).read(head.data(), size));
    return head;
}

void checkExpansion(const Path& file, std::uint64_t bytesIn, std::uint64_t bytesOut)
{
    if (bytesOut > kFreeExpansionBytes && bytesOut / kMostExpansion > bytesIn)
        throw Error(file, QCoreApplication::translate(
                              "Text", "It inflates to more than %1 times its size, which is the limit.")
                              .arg(kMostExpansion));
}

} // namespace stepscope

#include "importers/text/text_stream.h"

#include "model/core/error.h"
#include "model/store/rank_writer.h"

#include <QCoreApplication>
#include <QFile>
#include <QStringDecoder>

#include <isa-l/igzip_lib.h>

#include <cstring>

namespace stepscope {
namespace {

constexpr NoteKind kDamagedGzip{
    "damaged-gzip",
    QT_TRANSLATE_NOOP(
        "Notes",
        "The compressed data is cut short, damaged or followed by other bytes. All text before the fault was read.")};

constexpr std::size_t kInputBytes = 64 << 10;
constexpr std::size_t kLargestWholeText = std::size_t(1) << 30;
constexpr std::string_view kGzipMagic = "\x1f\x8b";
// Real traces inflate 10 to 60 times; deflate's own bound is 1,032.
constexpr std::uint64_t kMostExpansion = 500;
constexpr std::uint64_t kFreeExpansionBytes = std::uint64_t(1) << 30;

/// Moves bytes from the front of `pending`.
std::size_t drain(std::string_view& pending, char* buffer, std::size_t size)
{
    const std::size_t count = pending.copy(buffer, size);
    pending.remove_prefix(count);
    return count;
}

/// A file's bytes, inflated if they are gzip.
class Inflater {
public:
    Inflater(const Path& path, const ImportContext* context) : m_path(path), m_file(path), m_context(context)
    {
        if (!m_file.open(QIODevice::ReadOnly | QIODevice::Unbuffered))
            fail();
        if (!startsMember())
            return;
        m_gzip = std::make_unique_for_overwrite<inflate_state>();
        isal_inflate_init(m_gzip.get());
        m_gzip->crc_flag = ISAL_GZIP;
    }

    std::size_t read(char* buffer, std::size_t size)
    {
        if (m_gzip)
            return inflate(buffer, size);
        const std::size_t count = drain(m_unread, buffer, size);
        return count + readFile(buffer + count, size - count);
    }

    const Path& path() const { return m_path; }
    std::optional<std::uint64_t> damagedAt;

private:
    [[noreturn]] void fail() const
    {
        throw Error(
            m_path,
            QCoreApplication::translate("Text", "Cannot read the file: %1").arg(m_file.errorString()));
    }

    std::size_t readFile(char* buffer, std::size_t size)
    {
        const qint64 count = m_file.read(buffer, qint64(size));
        if (count < 0)
            fail();
        m_bytesIn += count;
        if (m_context) {
            throwIfStopped(m_context->stop);
            m_context->advance(count);
        }
        return count;
    }

    bool refill()
    {
        m_input = std::string(m_unread);
        const std::size_t kept = m_input.size();
        m_input.resize(kept + (m_gzip ? kInputBytes : kGzipMagic.size()));
        m_input.resize(kept + readFile(m_input.data() + kept, m_input.size() - kept));
        m_unread = m_input;
        return m_input.size() > kept;
    }

    bool startsMember()
    {
        if (m_unread.size() < kGzipMagic.size())
            refill();
        return m_unread.starts_with(kGzipMagic);
    }

    std::size_t inflate(char* buffer, std::size_t size)
    {
        std::size_t count = 0;
        while (count < size && !m_ended) {
            const bool hasInput = !m_unread.empty() || refill();
            m_gzip->next_in =
                reinterpret_cast<std::uint8_t*>(m_input.data() + (m_input.size() - m_unread.size()));
            m_gzip->avail_in = std::uint32_t(m_unread.size());
            m_gzip->next_out = reinterpret_cast<std::uint8_t*>(buffer + count);
            m_gzip->avail_out = std::uint32_t(size - count);
            const bool failed = isal_inflate(m_gzip.get()) != ISAL_DECOMP_OK;
            const std::size_t made = size - count - m_gzip->avail_out;
            m_unread.remove_prefix(m_unread.size() - m_gzip->avail_in);
            count += made;
            m_bytesOut += made;
            if (failed || (!hasInput && made == 0 && m_gzip->block_state != ISAL_BLOCK_FINISH))
                end(true);
            else if (m_gzip->block_state == ISAL_BLOCK_FINISH)
                nextMember();
        }
        checkExpansion(m_path, m_bytesIn, m_bytesOut);
        return count;
    }

    void nextMember()
    {
        if (!startsMember()) {
            end(!m_unread.empty());
            return;
        }
        isal_inflate_reset(m_gzip.get());
        m_gzip->crc_flag = ISAL_GZIP;
    }

    void end(bool damaged)
    {
        m_ended = true;
        if (damaged)
            damagedAt = m_bytesOut;
    }

    Path m_path;
    QFile m_file;
    const ImportContext* m_context;
    std::string m_input;
    std::string_view m_unread;
    std::unique_ptr<inflate_state> m_gzip;
    std::uint64_t m_bytesIn = 0;
    std::uint64_t m_bytesOut = 0;
    bool m_ended = false;
};

} // namespace

struct TextStream::State {
    State(const Path& file, const ImportContext* context) : bytes(file, context)
    {
        if (take(4); const auto encoding = QStringConverter::encodingForData(text)) {
            if (*encoding == QStringConverter::Utf8)
                pending.remove_prefix(3);
            else
                decoder.emplace(*encoding);
            decode();
        }
    }

    bool take(std::size_t size)
    {
        text.resize(size);
        text.resize(bytes.read(text.data(), size));
        pending = text;
        return !text.empty();
    }

    void decode()
    {
        if (decoder)
            pending = text = QString(decoder->decode(text)).toStdString();
    }

    Inflater bytes;
    std::optional<QStringDecoder> decoder; ///< Unless it is UTF-8 already.
    std::string text;
    std::string_view pending;
};

TextStream::TextStream(const Path& file, const ImportContext* context)
    : m_state(std::make_unique<State>(file, context))
{
}

TextStream::~TextStream() = default;

std::size_t TextStream::read(char* buffer, std::size_t size)
{
    std::size_t count = drain(m_state->pending, buffer, size);
    if (!m_state->decoder)
        return count + m_state->bytes.read(buffer + count, size - count);
    while (count < size && m_state->take(kInputBytes)) {
        m_state->decode();
        count += drain(m_state->pending, buffer + count, size - count);
    }
    return count;
}

bool TextStream::append(std::string& text, std::size_t size)
{
    const std::size_t before = text.size();
    text.resize(before + size);
    text.resize(before + read(text.data() + before, size));
    return text.size() > before;
}

void TextStream::noteDamage(RankWriter& writer) const
{
    if (m_state->bytes.damagedAt)
        writer.note(kDamagedGzip, m_state->bytes.path(), m_state->bytes.damagedAt);
}

std::string readHead(const Path& file, std::size_t size)
{
    std::string head;
    try {
        TextStream(file).append(head, size);
    } catch (const Error&) {
        head.clear();
    }
    return head;
}

std::string readText(const Path& file)
{
    TextStream stream(file);
    std::string text;
    while (stream.append(text, kInputBytes)) {
        if (text.size() > kLargestWholeText)
            throw Error(file,
                        QCoreApplication::translate(
                            "Text", "It is larger than 1 GiB, which is the limit for this kind of file."));
    }
    repairUtf8(text);
    return text;
}

void checkExpansion(const Path& file, std::uint64_t bytesIn, std::uint64_t bytesOut)
{
    if (bytesOut > kFreeExpansionBytes && bytesOut / kMostExpansion > bytesIn)
        throw Error(file, QCoreApplication::translate(
                              "Text", "It inflates to more than %1 times its size, which is the limit.")
                              .arg(kMostExpansion));
}

bool repairUtf8(std::string& text)
{
    if (QByteArrayView(text).isValidUtf8())
        return false;
    text = toQString(text).toStdString();
    return true;
}

} // namespace stepscope

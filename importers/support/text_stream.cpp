#include "importers/support/text_stream.h"

#include "model/core/error.h"
#include "model/core/inflater.h"
#include "model/store/rank_writer.h"

#include <QCoreApplication>
#include <QStringDecoder>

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
/// Moves bytes from the front of `pending`.
std::size_t drain(std::string_view& pending, char* buffer, std::size_t size)
{
    const std::size_t count = pending.copy(buffer, size);
    pending.remove_prefix(count);
    return count;
}

std::function<void(std::size_t)> progressOf(const ImportContext* context)
{
    return [context](std::size_t bytes) {
        if (context) {
            throwIfStopped(context->stop);
            context->advance(bytes);
        }
    };
}

} // namespace

struct TextStream::State {
    State(const Path& file, const ImportContext* context) : bytes(file, progressOf(context))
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
    if (const auto offset = m_state->bytes.damagedAt())
        writer.note(kDamagedGzip, m_state->bytes.path(), offset);
}

std::string readHead(const Path& file, std::size_t size)
{
    std::string head;
    try {
        TextStream(file).append(head, size);
    } catch (const PassingFailure&) {
        throw;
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

bool repairUtf8(std::string& text)
{
    if (QByteArrayView(text).isValidUtf8())
        return false;
    text = toQString(text).toStdString();
    return true;
}

} // namespace stepscope

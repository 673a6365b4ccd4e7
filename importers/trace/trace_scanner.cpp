#include "importers/trace/trace_scanner.h"

#include "importers/support/json_syntax.h"
#include "importers/support/text_stream.h"
#include "importers/support/trace_notes.h"
#include "model/core/error.h"

#include <QCoreApplication>

namespace stepscope {
namespace {

constexpr std::size_t kLargestValue = std::size_t(128) << 20;
constexpr std::string_view kEventsKey = "traceEvents";

bool isFiller(int c)
{
    return c == ',' || c == '\0' || json_syntax::isSpace(char(c));
}

bool startsEventsKey(LenientParser& parser, std::size_t at)
{
    return parser.takeKey(at) == kEventsKey;
}

} // namespace

const TraceScanner::Output& TraceScanner::scan(std::string_view text, std::uint64_t offset, bool isLast)
{
    m_output.text.clear();
    m_output.offsets.clear();
    m_offset = offset - m_pending.size();
    m_pending += text;
    m_isLast = isLast;
    if (m_pending.size() < m_retrySize && !isLast)
        return m_output;

    LenientParser parser(m_pending);
    try {
        for (m_at = 0; m_at < m_pending.size(); parser.sawEnd = false) {
            throwIfStopped(m_writer.context().stop);
            if (m_place != Place::ForeignText && isFiller(m_pending[m_at]))
                ++m_at;
            else if (!(m_place == Place::Events ? stepInEvents(parser)
                       : m_place == Place::Keys ? stepInKeys(parser)
                                                : stepInForeignText(parser)))
                break;
        }
    } catch (const LenientParser::TooDeep& deep) {
        throw Error(m_file, m_offset + deep.position,
                    QCoreApplication::translate("Trace", "Values nest more than %1 deep, which is the limit.")
                        .arg(json_syntax::kDeepestNesting));
    }
    if (isLast)
        finish();
    m_pending.erase(0, m_at);
    if (m_pending.size() > kLargestValue)
        throw Error(
            m_file, m_offset + m_at,
            QCoreApplication::translate(
                "Trace",
                "One event, value or stretch of other text is larger than 128 MiB, which is the limit."));
    m_retrySize =
        std::min(kLargestValue, m_pending.size() * 2); // So that a large value is not parsed over and over.
    return m_output;
}

bool TraceScanner::stepInEvents(LenientParser& parser)
{
    const char next = m_pending[m_at];
    if (next == '{')
        return readEvent(parser);
    if (next == '[' && !m_inArray) {
        std::size_t first = m_at + 1;
        while (isFiller(parser.peek(first)))
            ++first;
        if (needsMore(parser))
            return false;
        m_isTrace = m_isTrace || parser.peek(first) == ']' || parser.peek(first) < 0;
        m_inArray = true;
    } else if (next == ']' && (m_inArray || m_isTrace)) {
        if (!m_inArray)
            note(trace_note::kStartMissing, 0 - m_offset);
        m_place = m_inDocument || !m_inArray ? Place::Keys : Place::Events;
        m_inArray = false;
    } else {
        enterForeignText(false);
        return true;
    }
    ++m_at;
    return true;
}

bool TraceScanner::readEvent(LenientParser& parser)
{
    std::size_t end = m_at;
    const bool isRead = parser.parseEvent(end);
    const bool isCut = !isRead && parser.sawEnd;
    const bool mayBeDocument = !isRead && !m_inArray && (!m_isTrace || !parser.startsWithEventKey(m_at));
    if (needsMore(parser))
        return false;
    if (isRead) {
        noteRepairs(parser);
        m_isTrace = m_isTrace || parser.hasPhase;
        m_output.offsets.emplace_back(std::uint32_t(m_output.text.size()), m_offset + m_at);
        m_output.text += parser.json;
        m_at = end;
    } else if (mayBeDocument && (parser.json.ends_with("\"traceEvents\":") || !parser.hasPhase)) {
        m_place = Place::Keys;
        m_inDocument = true;
        ++m_at;
    } else {
        enterForeignText(isCut);
    }
    return true;
}

bool TraceScanner::stepInKeys(LenientParser& parser)
{
    if (m_pending[m_at] == '}') {
        m_place = Place::Events;
        m_inDocument = false;
        ++m_at;
        return true;
    }
    std::size_t at = m_at;
    const auto key = parser.takeKey(at);
    const int first = parser.peek(at = parser.skipSpace(at));
    if (needsMore(parser))
        return false;
    if (!key) {
        enterForeignText(false);
    } else if (*key == kEventsKey && first == '[') {
        m_place = Place::Events;
        m_inArray = m_inDocument = m_isTrace = true;
        m_at = at + 1;
    } else {
        return readInformation(parser, *key, at);
    }
    return true;
}

bool TraceScanner::readInformation(LenientParser& parser, std::string_view key, std::size_t at)
{
    std::size_t end = at;
    bool isRead = parser.parseValue(end);
    if (isRead) {
        const int next = parser.peek(parser.skipSpace(end));
        isRead = next == ',' || next == '}' || next == '"' || next <= 0;
    }
    if (!isRead) { // It is raw text up to the next key outside its brackets, or up to the events.
        int depth = 0;
        for (end = at; parser.peek(end) >= 0 && !startsEventsKey(parser, end) &&
                       (parser.peek(end) != '{' || !parser.startsWholeEvent(end));
             ++end) {
            const int c = parser.peek(end);
            std::size_t following = c == ',' && depth == 0 ? parser.skipSpace(end + 1) : at;
            depth += int(c == '{' || c == '[') - int(c == '}' || c == ']');
            if ((c == '}' && depth < 0) || (following != at && parser.takeKey(following)))
                break;
        }
    }
    if (needsMore(parser))
        return false;
    std::string name(key);
    repairUtf8(name);
    std::string& stored = m_writer.information().values[name];
    if (isRead) {
        noteRepairs(parser);
        stored = parser.json;
    } else {
        note(trace_note::kRawText, at);
        std::string raw = m_pending.substr(at, end - at);
        repairUtf8(raw);
        stored.clear();
        appendJsonString(stored, raw);
    }
    m_at = end;
    return true;
}

void TraceScanner::enterForeignText(bool isCutEvent)
{
    m_place = Place::ForeignText;
    m_foreignTextIsCutEvent = isCutEvent;
}

bool TraceScanner::stepInForeignText(LenientParser& parser)
{
    std::size_t eventsEnd = std::string::npos;
    std::size_t at = m_at;
    Place next = Place::Events;
    for (; parser.peek(at) >= 0 && !needsMore(parser); ++at) {
        const char c = m_pending[at];
        std::size_t end = at;
        if (c == '{' && parser.parseEvent(end) && parser.hasPhase)
            break;
        if (c == '"' && at > m_at && startsEventsKey(parser, at)) {
            next = Place::Keys;
            break;
        }
        // Torn arguments have such brackets too; the real one usually starts a line or follows a brace.
        if (c == ']' && at > m_at && eventsEnd == std::string::npos &&
            std::string_view("}\n\r\t ").contains(m_pending.substr(at - 1, 1)) && parser.endsEventArray(at))
            eventsEnd = at;
    }
    if (needsMore(parser))
        return false;
    if (at == m_pending.size() && eventsEnd != std::string::npos && m_isTrace)
        at = eventsEnd;
    const bool isCut = at == m_pending.size() && m_foreignTextIsCutEvent;
    if (at > m_at)
        note(isCut ? trace_note::kCutEvent : trace_note::kForeignText, m_at);
    m_inArray = m_inArray || (next == Place::Events && m_pending.find('[', m_at) < at);
    m_inDocument = m_inDocument && !isCut;
    m_place = next;
    m_at = at;
    return true;
}

void TraceScanner::note(const NoteKind& kind, std::size_t position)
{
    m_writer.note(kind, m_file, m_offset + position);
}

void TraceScanner::noteRepairs(const LenientParser& parser)
{
    for (const Repair& repair : parser.repairs)
        note(*repair.kind, repair.position);
}

void TraceScanner::finish()
{
    if (m_inDocument)
        note(trace_note::kNeverClosed, m_pending.size());
}

} // namespace stepscope

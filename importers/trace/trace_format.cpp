#include "importers/trace/trace_format.h"

#include "importers/support/json_outline.h"
#include "importers/support/text_stream.h"
#include "model/core/error.h"
#include "model/core/inflater.h"
#include "model/export/earlier_exports.h"

#include "importers/support/file_names.h"
#include <QRegularExpression>

namespace stepscope {
namespace {

using Effort = Sighting::Effort;

constexpr std::size_t kLongestHead = std::size_t(64) << 20;

bool matches(const QRegularExpression& pattern, std::string_view text)
{
    return pattern.match(QString::fromLatin1(text.data(), qsizetype(text.size()))).hasMatch();
}

bool marksTrace(std::string_view text)
{
    static const QRegularExpression events(QStringLiteral(R"("traceEvents"\s*:\s*\[)"));
    static const QRegularExpression phase(QStringLiteral(R"("ph"\s*:\s*"[A-Za-z()=]")"));
    return (text.contains("\"traceEvents\"") && matches(events, text)) ||
           (text.contains("\"ph\"") && matches(phase, text));
}

/// Keys that producers write before their events.
bool hasHeaderKey(std::string_view head)
{
    static const QRegularExpression key(QStringLiteral(
        R"re("(deviceProperties|distributedInfo|displayTimeUnit|baseTimeNanoseconds|otherData|systemTraceEvents|stackFrames)"\s*:)re"));
    return matches(key, head);
}

/// A script may quote an event, but its lines do not start with events that have times.
bool hasLinesOfEvents(std::string_view head)
{
    static const QRegularExpression line(
        QStringLiteral(R"(^[,\[]?\{(?=.*"ph"\s*:\s*")(?=.*"ts"\s*:\s*"?\d))"),
        QRegularExpression::MultilineOption);
    return matches(line, head);
}

/// The start of the file, if it is a trace. Other keys of an object may come before the events, at any
/// length. Other text may come before them too, or the start may be missing.
std::optional<std::string> traceHead(const Sighting& sighting)
{
    static const QRegularExpression telling(QStringLiteral("trace|profil|timeline"));
    constexpr std::size_t kLongestForeignStart = 16 << 10;
    const std::string name = plainName(sighting.file);
    std::string head(sighting.head);
    JsonOutline outline = jsonOutlineOf(head);
    const bool isTelling = sighting.effort != Effort::Glance || matches(telling, name);
    if (outline == JsonOutline::NotJson) {
        if (isTelling && head.size() == Sighting::kHeadBytes)
            head = readHead(sighting.file, kLongestForeignStart);
        const bool isTrusted = sighting.effort == Effort::Named || name.ends_with(".json");
        return (isTrusted ? marksTrace(head) : hasLinesOfEvents(head)) ? std::optional(head) : std::nullopt;
    }
    for (std::size_t size = Sighting::kHeadBytes; !marksTrace(head); outline = jsonOutlineOf(head)) {
        const bool mayFollow = outline == JsonOutline::Open && (isTelling || hasHeaderKey(sighting.head)) &&
                               !sighting.head.substr(0, 32).contains("\"schema\":");
        if (!mayFollow || head.size() < size || size >= kLongestHead)
            return std::nullopt;
        head = readHead(sighting.file, size *= 4);
    }
    return head;
}

std::optional<int> distributedNumber(std::string_view head, const QString& key)
{
    const std::size_t info = head.find("\"distributedInfo\"");
    if (info == std::string_view::npos)
        return std::nullopt;
    static const QRegularExpression number(QStringLiteral(R"re("(\w+)"\s*:\s*"?(\d{1,9})\D)re"));
    const std::string_view members = head.substr(info, 256);
    for (const auto& match : number.globalMatch(toQString(members.substr(0, members.find_first_of("[]"))))) {
        if (match.captured(1) == key)
            return match.captured(2).toInt();
    }
    return std::nullopt;
}

/// A repeating schedule writes WORKER.TIME.pt.trace.json for each capture.
std::string workerOf(const Path& file)
{
    static const QRegularExpression repeated(QStringLiteral(R"(^(.*)\.\d{10,}\.pt\.trace\.json$)"));
    return repeated.match(QString::fromLatin1(withoutCompressionEnding(file).c_str()))
        .captured(1)
        .toStdString();
}

/// Such a file is meant as a trace, so reading it should say what is wrong with it.
bool isMeantAsTrace(const Sighting& sighting)
{
    constexpr std::size_t kTinyBytes = 64; // Too short to show any event, as an empty trace is.
    const std::string_view head = trimmed(sighting.head);
    if (sighting.effort == Effort::Named && ((head.size() < kTinyBytes && head.starts_with('[')) ||
                                             (head.starts_with('{') && head.contains("\"traceEvents\""))))
        return true;
    return plainName(sighting.file).ends_with(".trace.json") ||
           (jsonOutlineOf(head) == JsonOutline::Open && head.contains("\"schemaVersion\"") &&
            hasHeaderKey(head));
}

std::optional<Source> recognise(const Sighting& sighting)
{
    const auto whole = traceHead(sighting);
    if (!whole && !isMeantAsTrace(sighting))
        return std::nullopt;
    const std::string_view head = whole ? *whole : sighting.head;
    Source source = loneSource(sighting.file);
    if (const auto stated = distributedNumber(head, QStringLiteral("rank"))) {
        source.rank = stated;
        source.isRankFromName = false;
    }
    source.worldSize = distributedNumber(head, QStringLiteral("world_size")).value_or(0);
    source.worker = workerOf(sighting.file);
    source.isExport = head.starts_with(kExportedTraceStart);
    // JAX writes both beside its XPlane.
    source.capture = captureNamedBy(sighting.file, {"perfetto_trace.json", ".trace.json"});
    source.fullness = plainName(sighting.file) == "perfetto_trace.json" ? -1 : 0;
    return source;
}

bool suggestsProfile(const Path& name, std::string_view head)
{
    if (isCompressed(head))
        return plainName(name).ends_with(".json");
    return plainName(name).ends_with(".trace.json") ||
           (jsonOutlineOf(head) != JsonOutline::NotJson && (marksTrace(head) || hasHeaderKey(head)));
}

class TraceReader final : public SourceReader {
public:
    explicit TraceReader(const Source& source) : m_file(source.location), m_part(source.part) {}

    void readEvents(RankWriter& writer) override
    {
        m_dialects = allDialects(writer);
        std::vector<TraceDialect*> watching;
        std::ranges::transform(m_dialects, std::back_inserter(watching), &std::unique_ptr<TraceDialect>::get);
        const TraceDialect* claiming = readTrace(m_file, writer, watching, m_part);
        std::erase_if(m_dialects, [&](const auto& dialect) { return dialect.get() != claiming; });
    }

    void complete(RankWriter& writer) override
    {
        for (const auto& dialect : m_dialects)
            dialect->complete(writer);
    }

private:
    Path m_file;
    std::string m_part;
    std::vector<std::unique_ptr<TraceDialect>> m_dialects;
};

} // namespace

Format traceFormat()
{
    return {"trace",
            QT_TRANSLATE_NOOP(
                "Formats", "trace-event JSON from PyTorch, MXNet or any other producer, plain or compressed"),
            nullptr,
            recognise,
            suggestsProfile,
            nullptr,
            [](const Source& source) -> std::unique_ptr<SourceReader> {
                return std::make_unique<TraceReader>(source);
            },
            true};
}

} // namespace stepscope

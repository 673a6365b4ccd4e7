#include "importers/trace/trace_format.h"

#include "importers/text/text_stream.h"
#include "model/core/error.h"

#include <QRegularExpression>

namespace stepscope {
namespace {

constexpr std::size_t kHeadBytes = 16 << 10;
constexpr std::size_t kLongestHead = std::size_t(64) << 20;

bool marksTrace(std::string_view text)
{
    static const QRegularExpression phase(QStringLiteral(R"("ph"\s*:\s*")"));
    return contains(text, "\"traceEvents\"") ||
           (contains(text, "\"ph\"") && phase.match(toQString(text)).hasMatch());
}

/// The start of the file, if it is a trace. Other keys of an object may come before the events, at any
/// length.
std::optional<std::string> traceHead(const Path& file)
{
    for (std::size_t size = kHeadBytes; size <= kLongestHead; size *= 16) {
        std::string head = readHead(file, size);
        if (marksTrace(head))
            return head;
        std::string brackets = head.substr(0, 256);
        std::erase_if(brackets, [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; });
        const bool mayFollow = (brackets.starts_with("{\"") || brackets.starts_with("[{")) &&
                               !brackets.starts_with("{\"schema\":");
        if (head.size() < size || !mayFollow)
            break;
    }
    return std::nullopt;
}

std::optional<int> rankIn(std::string_view head)
{
    static const QRegularExpression rank(QStringLiteral(R"re(^[^\[\]]*?"rank"\s*:\s*"?(\d{1,9})\D)re"));
    const std::size_t info = head.find("\"distributedInfo\"");
    const auto match =
        rank.match(info == std::string_view::npos ? QString() : toQString(head.substr(info, 256)));
    return match.hasMatch() ? std::optional(match.captured(1).toInt()) : std::nullopt;
}

/// A repeating schedule writes WORKER.TIME.pt.trace.json for each capture.
std::string workerOf(const Path& file)
{
    static const QRegularExpression repeated(QStringLiteral(R"(^(.*)\.\d{10,}\.pt\.trace\.json(\.gz)?$)"));
    return repeated.match(pathText(file)).captured(1).toStdString();
}

/// An array too short to show any event, as an empty trace is.
bool isTinyArray(const Path& file)
{
    constexpr std::size_t kTinyBytes = 64;
    const std::string head = readHead(file, kTinyBytes);
    return head.size() < kTinyBytes && trimmed(head).starts_with('[');
}

void findTraces(Folder& folder, std::vector<Source>& sources)
{
    std::erase_if(folder.files, [&](const Path& file) {
        const auto head = traceHead(file);
        // Such a file is meant as a trace, so reading it should say what is wrong with it.
        const std::string name = file.filename();
        const bool isMeant = contains(name, ".trace.json") || (folder.filesWereNamed && isTinyArray(file));
        if (!head && !isMeant)
            return false;
        sources.push_back(
            {.location = file, .files = {file}, .rank = rankIn(head.value_or("")), .worker = workerOf(file)});
        return true;
    });
}

class TraceReader final : public SourceReader {
public:
    explicit TraceReader(Path file) : m_file(std::move(file)) {}

    void readEvents(RankWriter& writer) override
    {
        m_dialects = allDialects(writer);
        std::vector<TraceDialect*> watching;
        std::ranges::transform(m_dialects, std::back_inserter(watching), &std::unique_ptr<TraceDialect>::get);
        const TraceDialect* claiming = readTrace(m_file, writer, watching);
        std::erase_if(m_dialects, [&](const auto& dialect) { return dialect.get() != claiming; });
    }

    void complete(RankWriter& writer) override
    {
        for (const auto& dialect : m_dialects)
            dialect->complete(writer);
    }

private:
    Path m_file;
    std::vector<std::unique_ptr<TraceDialect>> m_dialects;
};

} // namespace

Format traceFormat()
{
    return {"trace",
            QT_TRANSLATE_NOOP("Formats",
                              "trace-event JSON from PyTorch, MXNet or any other producer, plain or gzipped"),
            findTraces, [](const Source& source) -> std::unique_ptr<SourceReader> {
                return std::make_unique<TraceReader>(source.location);
            }};
}

} // namespace stepscope

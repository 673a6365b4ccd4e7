#include "resources/demo/trace_events.h"

#include <utility>

namespace stepscope::demo {

TextFile& TraceEvents::open(std::string_view phase, std::string_view category, std::string_view name,
                            Track track)
{
    if (std::exchange(m_started, true))
        m_file << m_style.separator;
    m_file << R"({"ph":")" << phase;
    if (!category.empty())
        m_file << R"(","cat":")" << category;
    return m_file << R"(","name":")" << name << R"(","pid":)" << track.pid << R"(,"tid":)" << track.tid;
}

TextFile& TraceEvents::at(Nanos time)
{
    return m_file << R"(,"ts":)" << m_style.timeQuote << Micros{time - m_style.origin} << m_style.timeQuote;
}

TextFile& TraceEvents::slice(std::string_view category, std::string_view name, Track track, Span span)
{
    open("X", category, name, track);
    return at(span.start) << R"(,"dur":)" << Micros{span.duration()} << R"(,"args":{)";
}

TextFile& TraceEvents::instant(std::string_view category, std::string_view name, Track track, Nanos time)
{
    open("i", category, name, track);
    return at(time) << R"(,"s":"t","args":{)";
}

TextFile& TraceEvents::counter(std::string_view name, Track track, Nanos time)
{
    open("C", {}, name, track);
    return at(time) << R"(,"args":{)";
}

void TraceEvents::flow(std::string_view category, std::string_view name, std::int64_t id, Track source,
                       Nanos start, Track target, Nanos end)
{
    open("s", category, name, source);
    at(start) << R"(,"id":)" << id << "}";
    open("f", category, name, target);
    at(end) << R"(,"id":)" << id << R"(,"bp":"e"})";
}

void TraceEvents::nameProcess(std::int64_t pid, std::string_view name, std::string_view label, int sortIndex)
{
    open("M", {}, "process_name", {pid}) << R"(,"args":{"name":")" << name << R"("}})";
    open("M", {}, "process_labels", {pid}) << R"(,"args":{"labels":")" << label << R"("}})";
    open("M", {}, "process_sort_index", {pid}) << R"(,"args":{"sort_index":)" << sortIndex << "}}";
}

void TraceEvents::nameThread(Track track, std::string_view name)
{
    open("M", {}, "thread_name", track) << R"(,"args":{"name":")" << name << R"("}})";
    open("M", {}, "thread_sort_index", track) << R"(,"args":{"sort_index":)" << track.tid << "}}";
}

void TraceEvents::frameworkEvents(const Capture& capture, std::string_view annotationCategory)
{
    const Track main{capture.pid, capture.pid};
    for (const Range& range : capture.ranges) {
        if (range.kind != RangeKind::PythonFrame) {
            slice(annotationCategory, range.name, main, range.span) << "}}";
            continue;
        }
        slice("python_function", range.name, main, range.span)
            << R"("Python id":)" << &range - capture.ranges.data() << R"(,"Python parent id":)";
        (range.parentFrame < 0 ? m_file << "null" : m_file << range.parentFrame) << "}}";
    }
    std::string name;
    for (const Call& call : capture.calls) {
        if (call.op->autogradNode.empty())
            continue;
        const Track thread{capture.pid, capture.threadOf(call)};
        name.assign("autograd::engine::evaluate_function: ").append(call.op->autogradNode);
        slice("cpu_op", name, thread, call.node()) << R"("Sequence number":)" << call.forward << "}}";
        flow("fwdbwd", "fwdbwd", call.forward, main, capture.calls[call.forward].host.start, thread,
             call.node().start);
    }
}

} // namespace stepscope::demo

#include "model/rank/operators/call_arguments.h"

#include "model/core/decimal.h"

#include <simdjson.h>

#include <algorithm>

namespace stepscope {
namespace {

constexpr std::string_view kShapesKey = "Input Dims";

/// False for what identifies a call, and for what already has a column.
bool isMetric(std::string_view key)
{
    const std::string lower = lowerCase(key);
    if (lower.ends_with(" id") || lower.ends_with("_id") || lower.starts_with("input ") ||
        lower.starts_with("output ") || lower.starts_with("process group"))
        return false;
    return !isOneOf(lower, {"id", "correlation", "stream", "device", "context", "queued", "seq", "name",
                            "type", "start time(us)", "duration(us)", "wait time(us)"});
}

enum class MetricKind : std::uint8_t { None, Amount, Ratio };

MetricKind metricKindOf(std::string_view key)
{
    const std::string lower = lowerCase(key);
    const bool isRatio =
        std::ranges::any_of(std::array{"ratio", "_rate", "utili", "occupancy", "bandwidth", "_bw", "%"},
                            [&](const char* part) { return lower.contains(part); });
    return !isMetric(key)                           ? MetricKind::None
           : isRatio && !lower.contains("duration") ? MetricKind::Ratio
                                                    : MetricKind::Amount;
}

std::string textOf(simdjson::dom::element value)
{
    return value.is_string() ? std::string(value.get_string().value_unsafe()) : simdjson::minify(value);
}

} // namespace

struct CallArguments::Parser {
    simdjson::dom::parser json;
    std::map<std::string, MetricKind, std::less<>> metricKeys;
};

CallArguments::CallArguments(const Rank& rank) : m_reader(rank), m_parser(std::make_unique<Parser>()) {}

CallArguments::~CallArguments() = default;

std::string CallArguments::inputShapes(const Label& label, EventId event)
{
    if (label.group.size() < label.name.size())
        return std::string(trimmed(label.name.substr(label.group.size())));
    const std::string json = m_reader.json(event);
    simdjson::dom::element shapes;
    if (!json.contains(kShapesKey) || m_parser->json.parse(json)[kShapesKey].get(shapes) != simdjson::SUCCESS)
        return {};
    return textOf(shapes);
}

void CallArguments::addMetrics(const Kernel& kernel, std::map<std::string, OperatorMetric>& metrics)
{
    const std::string json = m_reader.json(kernel.measured());
    simdjson::dom::object arguments;
    if (m_parser->json.parse(json).get(arguments) != simdjson::SUCCESS)
        return;
    for (const auto [key, value] : arguments) {
        auto known = m_parser->metricKeys.find(key);
        if (known == m_parser->metricKeys.end())
            known = m_parser->metricKeys.emplace(key, metricKindOf(key)).first;
        std::string_view text;
        if (known->second == MetricKind::None || value.is_null() ||
            (value.get(text) == simdjson::SUCCESS && isOneOf(text, {"", "N/A"})))
            continue;
        OperatorMetric& metric = metrics[known->first];
        if (const auto number = value.is_number() ? value.get_double().value_unsafe() : parseReal(text)) {
            const double weight =
                known->second == MetricKind::Ratio ? double(std::max<Nanos>(1, kernel.duration)) : 1;
            metric.sum += *number * weight;
            metric.weight += weight;
        } else if (kernel.duration > metric.textDuration) {
            metric.text = textOf(value);
            metric.textDuration = kernel.duration;
        }
    }
}

} // namespace stepscope

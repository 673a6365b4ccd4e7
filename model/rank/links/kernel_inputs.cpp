#include "model/rank/links/kernel_inputs.h"

#include "model/core/error.h"
#include "model/core/text.h"
#include "model/store/arguments.h"

#include <simdjson.h>

namespace stepscope {
namespace {

/// Kineto writes lists, and torch_npu text with a line for each tensor.
std::string joinedTensors(simdjson::simdjson_result<simdjson::dom::element> value)
{
    std::string text;
    if (std::string_view written; value.get(written) == simdjson::SUCCESS) {
        text = written;
    } else if (simdjson::dom::array list; value.get(list) == simdjson::SUCCESS) {
        for (const char* between = ""; const simdjson::dom::element tensor : list) {
            const std::string json = simdjson::minify(tensor);
            text.append(std::exchange(between, ";"))
                .append(json.size() < 2 ? json : json.substr(1, json.size() - 2));
        }
    }
    std::erase_if(text, [](char letter) { return letter == '\r' || letter == '\n'; });
    return text;
}

} // namespace

std::pair<std::string, std::string> inputTextsOf(const std::string& json)
{
    if (!json.contains("\"Input "))
        return {};
    thread_local simdjson::dom::parser parser;
    const auto arguments = parser.parse(json);
    return {joinedTensors(arguments["Input Dims"]), joinedTensors(arguments["Input type"])};
}

KernelInputs::KernelInputs(const Rank& rank, std::span<const Kernel* const> kernels,
                           const std::stop_token& stop)
    : m_table(rank.kernels()), m_origins(rank.result<KernelOrigins>())
{
    std::vector<EventId> operators;
    for (const Kernel* kernel : kernels) {
        if (const EventId id = m_origins->of(*m_table, *kernel).op;
            id != kNoEvent && m_table->specOf(*kernel).inputShapes == 0)
            operators.push_back(id);
    }
    std::ranges::sort(operators);
    ArgumentReader reader(rank);
    for (const EventId id : operators) {
        throwIfStopped(stop);
        if (!m_byOperator.contains(id)) {
            const auto [shapes, types] = inputTextsOf(reader.json(id));
            m_byOperator[id] = {m_texts.intern(shapes), m_texts.intern(types)};
        }
    }
}

std::string_view KernelInputs::text(const Kernel& kernel, TextId KernelSpec::* own,
                                    std::uint32_t Texts::* operators) const
{
    const TextId id = m_table->specOf(kernel).*own;
    const auto found = id == 0 ? m_byOperator.find(m_origins->of(*m_table, kernel).op) : m_byOperator.end();
    return found == m_byOperator.end() ? m_table->texts[id] : m_texts[found->second.*operators];
}

} // namespace stepscope

#include "model/core/decimal.h"
#include "model/core/tensors.h"
#include "model/core/text.h"
#include "model/rank/efficiency/operator_costs.h"

#include <simdjson.h>

#include <algorithm>

namespace stepscope {
namespace {

void setType(Tensor& tensor, std::string_view type)
{
    if (const auto element = elementTypeOf(type)) {
        tensor.bits = element->bits;
        tensor.isInteger = element->kind == ElementType::Kind::Integer;
    }
}

using Element = simdjson::simdjson_result<simdjson::dom::element>;

Tensor torchTensor(Element sides, Element strides)
{
    Tensor tensor{.stored = 1};
    simdjson::dom::array list;
    if (sides.get(list) != simdjson::SUCCESS)
        return {};
    for (const simdjson::dom::element each : list) {
        std::int64_t side = 0;
        std::int64_t stride = 1;
        if (each.get(side) != simdjson::SUCCESS || side < 0)
            return {};
        if (strides.at(tensor.sides.size()).get(stride) != simdjson::SUCCESS || stride != 0)
            tensor.stored *= double(side);
        tensor.sides.push_back(side);
    }
    tensor.isPresent = !tensor.sides.empty();
    return tensor.isPresent ? tensor : Tensor();
}

std::string_view takePart(std::string_view& rest, char separator)
{
    const std::string_view part = rest.substr(0, rest.find(separator));
    rest.remove_prefix(std::min(rest.size(), part.size() + 1));
    return part;
}

std::vector<Tensor> tensorsIn(std::string_view shapes, std::string_view types, std::string_view formats)
{
    std::vector<Tensor> tensors;
    while (!shapes.empty()) {
        Tensor& tensor = tensors.emplace_back();
        for (std::string_view sides = takePart(shapes, ';'); !sides.empty();)
            tensor.sides.push_back(parseInteger(trimmed(takePart(sides, ','))).value_or(-1));
        setType(tensor, takePart(types, ';'));
        std::vector<std::int64_t>& sides = tensor.sides;
        tensor.isPresent = !sides.empty() && std::ranges::min(sides) >= 0 &&
                           std::ranges::max(sides) <= std::numeric_limits<std::int32_t>::max();
        // Blocks [a, b, c, d] are a padded matrix [b c, a d].
        if (const std::size_t count = sides.size();
            takePart(formats, ';') == "FRACTAL_NZ" && count >= 4 && tensor.isPresent) {
            const std::int64_t columns = sides[count - 4] * sides[count - 1];
            sides[count - 4] = sides[count - 3] * sides[count - 2];
            sides[count - 3] = columns;
            sides.resize(count - 2);
        }
        tensor.stored = tensor.elements();
    }
    return tensors;
}

} // namespace

double Tensor::elements() const
{
    double count = isPresent ? 1 : 0;
    for (const std::int64_t side : sides)
        count *= double(side);
    return count;
}

CallInputs torchInputs(std::string_view json)
{
    simdjson::dom::parser parser;
    Element arguments = parser.parse(json.data(), json.size());
    simdjson::dom::array all;
    CallInputs call;
    if (arguments["Input Dims"].get(all) != simdjson::SUCCESS)
        return call;
    for (const simdjson::dom::element sides : all) {
        const std::size_t index = call.inputs.size();
        const auto textAt = [&](const char* key) {
            std::string_view text;
            return arguments[key].at(index).get(text) == simdjson::SUCCESS ? text : std::string_view();
        };
        Element strides = arguments["Input Strides"].at(index);
        setType(call.inputs.emplace_back(torchTensor(simdjson::dom::element(sides), strides)),
                textAt("Input type"));
        call.scalars.emplace_back(textAt("Concrete Inputs"));
        std::vector<Tensor>& list = call.lists.emplace_back();
        while (sides.at(list.size()).is_array())
            list.push_back(torchTensor(sides.at(list.size()), strides.at(list.size())));
    }
    return call;
}

CallCost compiledCost(WorkClass kind, std::string_view json)
{
    simdjson::dom::parser parser;
    Element arguments = parser.parse(json.data(), json.size());
    const auto stated = [&](const char* key) {
        double value = 0;
        return arguments[key].get(value) == simdjson::SUCCESS && value > 0 ? std::optional(value)
                                                                           : std::nullopt;
    };
    // Matrix units round their inputs to 16 bits by default. A copy may cross a link of unknown speed.
    return {.flops = multipliesMatrices(kind) ? stated("flops") : std::nullopt,
            .bytes = kind == WorkClass::Copy ? std::nullopt : stated("bytes_accessed"),
            .precision = Precision::Half};
}

CallInputs kernelInputs(const KernelTable& table, const KernelSpec& spec)
{
    const TextList& texts = table.texts;
    return {tensorsIn(texts[spec.inputShapes], texts[spec.inputTypes], texts[spec.inputFormats]),
            tensorsIn(texts[spec.outputShapes], texts[spec.outputTypes], texts[spec.outputFormats])};
}

} // namespace stepscope

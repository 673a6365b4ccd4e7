#include "model/rank/efficiency/operator_costs.h"

#include "model/core/decimal.h"
#include "model/core/text.h"

#include <QStringList>

#include <algorithm>
#include <cmath>

namespace stepscope {
namespace {

/// A call's arguments by number. One that is not there has no sides.
class Operands {
public:
    explicit Operands(const CallInputs& call) : m_call(call) {}

    const Tensor& operator[](std::size_t index) const
    {
        return index < m_call.inputs.size() ? m_call.inputs[index] : m_absent;
    }
    std::string_view scalar(std::size_t index) const
    {
        return index < m_call.scalars.size() ? std::string_view(m_call.scalars[index]) : "";
    }
    bool isTrue(std::size_t index) const { return isOneOf(scalar(index), {"True", "1", "2"}); }
    /// The items of "[2, 2]" or "[True, False]".
    std::vector<double> list(std::size_t index) const
    {
        std::vector<double> items;
        for (const QString& item :
             toQString(scalar(index)).remove(u'[').remove(u']').split(u',', Qt::SkipEmptyParts))
            items.push_back(item.trimmed() == u"True" ? 1 : item.toDouble());
        return items;
    }
    double bytes() const
    {
        double sum = 0;
        for (const Tensor& tensor : m_call.inputs)
            sum += tensor.bytes();
        return sum;
    }

private:
    const CallInputs& m_call;
    Tensor m_absent;
};

/// Counted from the last, which is 1. A side that is not there is 1.
double sideOf(const Tensor& tensor, std::size_t fromEnd)
{
    return fromEnd <= tensor.sides.size() ? double(tensor.sides[tensor.sides.size() - fromEnd]) : 1;
}

Precision precisionOf(const Tensor& tensor)
{
    return tensor.bits == 64   ? Precision::Double
           : tensor.bits == 32 ? Precision::Float
           : tensor.bits == 16 ? Precision::Half
           : tensor.bits == 8  ? Precision::Byte
                               : Precision::Unknown;
}

CallCost sizesOf(const CallInputs& call)
{
    CallCost cost;
    for (const std::vector<Tensor>* tensors : {&call.inputs, &call.outputs}) {
        for (const Tensor& tensor : *tensors) {
            if (tensor.stored > cost.largest)
                cost = {.largest = tensor.stored, .bits = tensor.bits};
            if (tensor.stored == cost.largest && tensor.isPresent) {
                cost.bits = tensor.bits >= 16 ? std::min(cost.bits, tensor.bits) : cost.bits;
                cost.operands += tensors == &call.inputs ? 1 : 0;
            }
        }
    }
    return cost;
}

void setProduct(CallCost& cost, const Tensor& left, const Tensor& right, double flops, double bytes)
{
    cost.flops = flops;
    cost.bytes = left.bits > 0 ? std::optional(bytes) : std::nullopt;
    cost.precision = precisionOf(left);
    for (const double side : {sideOf(left, 1), sideOf(left, 2), sideOf(right, 1), sideOf(right, 2)})
        cost.oddSide = std::fmod(side, 8) != 0 ? std::max(cost.oddSide, std::int64_t(std::min(side, 1e15)))
                                               : cost.oddSide;
}

void costProduct(CallCost& cost, std::string_view name, const Operands& in)
{
    const std::size_t first = isOneOf(name, {"addmm", "baddbmm", "_addmm_activation", "addmv"}) ? 1 : 0;
    const Tensor& left = in[first];
    const Tensor& right = in[first + 1];
    const bool isLinear = name == "linear";
    const double depth = right.sides.size() == 1 || isLinear ? sideOf(right, 1) : sideOf(right, 2);
    if (!left.isPresent || !right.isPresent || depth != sideOf(left, 1) || depth == 0)
        return;
    const double columns = right.sides.size() == 1 ? 1 : sideOf(right, isLinear ? 2 : 1);
    // Against one shared matrix, each group takes its own columns of it.
    const bool splitsColumns = name.contains("grouped") && right.sides.size() == 2;
    const double results = (splitsColumns ? sideOf(left, 2) : left.elements() / depth) * columns;
    const int resultBits = left.bits == 8 ? 16 : left.bits;
    setProduct(cost, left, right, 2 * results * depth,
               (first == 1 ? in[0].bytes() : 0) + left.bytes() + right.bytes() + results * resultBits / 8);
    cost.largest = std::max(cost.largest, results);
}

void costConvolution(CallCost& cost, std::string_view name, const Operands& in)
{
    const bool isBackward = name == "convolution_backward";
    const Tensor& input = in[isBackward ? 1 : 0];
    const Tensor& weight = in[isBackward ? 2 : 1];
    if (input.sides.size() < 3 || weight.sides.size() != input.sides.size() || input.sides[1] == 0)
        return;
    const double inputPositions = input.elements() / double(input.sides[1]);
    if (isBackward) {
        const std::vector<double> mask = in.list(10);
        const double positions =
            in.isTrue(7) ? inputPositions : in[0].elements() / sideOf(in[0], input.sides.size() - 1);
        if (mask.size() >= 2)
            setProduct(cost, input, weight, 2 * positions * weight.elements() * (mask[0] + mask[1]),
                       in.bytes() + mask[0] * input.bytes() + mask[1] * weight.bytes());
        cost.oddSide = 0;
        return;
    }
    struct Places {
        std::size_t stride, padding, dilation;
    };
    const Places at = name.ends_with("convolution_add_relu") ? Places{5, 6, 7}
                      : name.ends_with("convolution_relu")   ? Places{3, 4, 5}
                      : name == "cudnn_convolution"          ? Places{3, 2, 4}
                      : name.starts_with("miopen")           ? Places{4, 3, 5}
                      : name.contains("depthwise")           ? Places{4, 5, 6}
                                                             : Places{3, 4, 5};
    const bool isTransposed =
        name.contains("transpose") || (isOneOf(name, {"convolution", "_convolution"}) && in.isTrue(6));
    auto positions = isTransposed ? inputPositions : double(input.sides[0]);
    const std::array lists{in.list(at.stride), in.list(at.padding), in.list(at.dilation)};
    for (std::size_t side = 2; side < input.sides.size() && !isTransposed; ++side) {
        if (std::ranges::any_of(lists, &std::vector<double>::empty))
            return;
        const auto setting = [&](std::size_t which) {
            return lists.at(which)[std::min(side - 2, lists.at(which).size() - 1)];
        };
        positions *= std::floor((double(input.sides[side]) + 2 * setting(1) -
                                 setting(2) * double(weight.sides[side] - 1) - 1) /
                                std::max(1.0, setting(0))) +
                     1;
    }
    setProduct(cost, input, weight, 2 * positions * weight.elements(),
               in.bytes() + positions * double(weight.sides[0]) * input.bits / 8);
    cost.oddSide = 0;
}

void costAttention(CallCost& cost, std::string_view name, const Operands& in)
{
    struct Form {
        std::string_view name;
        std::size_t causal;
        bool hasHeadsFirst;
    };
    static constexpr Form kForms[] = {{"_flash_attention_forward", 8, false},
                                      {"_flash_attention_backward", 11, false},
                                      {"_efficient_attention_forward", 9, false},
                                      {"_efficient_attention_backward", 14, false},
                                      {"_cudnn_attention_forward", 10, true},
                                      {"_cudnn_attention_backward", 14, true},
                                      {"_scaled_dot_product_flash_attention", 4, true},
                                      {"_scaled_dot_product_flash_attention_backward", 11, true},
                                      {"_scaled_dot_product_efficient_attention", 6, true},
                                      {"_scaled_dot_product_efficient_attention_backward", 11, true},
                                      {"_scaled_dot_product_cudnn_attention", 6, true},
                                      {"_scaled_dot_product_cudnn_attention_backward", 14, true},
                                      {"scaled_dot_product_attention", 5, true}};
    const Form* form = std::ranges::find(kForms, name, &Form::name);
    const bool isBackward = name.ends_with("backward");
    const Tensor& query = in[isBackward ? 1 : 0];
    const Tensor& key = in[isBackward ? 2 : 1];
    const Tensor& value = in[isBackward ? 3 : 2];
    // Packed sequences have three sides, and lengths that are not recorded.
    if (form == std::end(kForms) || query.sides.size() != 4 || key.sides.size() != 4 || sideOf(query, 1) == 0)
        return;
    const std::size_t sequence = form->hasHeadsFirst ? 2 : 3;
    const double rows = query.elements() / sideOf(query, 1);
    const double pairs =
        rows * sideOf(key, sequence) /
        (in.isTrue(form->causal) && sideOf(query, sequence) == sideOf(key, sequence) ? 2 : 1);
    const double depth =
        isBackward ? 3 * sideOf(query, 1) + 2 * sideOf(value, 1) : sideOf(query, 1) + sideOf(value, 1);
    const double bytes =
        query.bytes() + key.bytes() + value.bytes() + rows * sideOf(value, 1) * query.bits / 8;
    setProduct(cost, query, key, 2 * pairs * depth, bytes * (isBackward ? 2 : 1));
    cost.oddSide = 0;
}

/// The element type of a list is not recorded. Parameters and their state are nearly always 32-bit.
std::optional<double> bytesOfLists(std::string_view name, const CallInputs& call)
{
    const auto bytesOf = [](const std::vector<Tensor>& list) {
        double sum = 0;
        for (const Tensor& tensor : list)
            sum += 4 * tensor.stored;
        return sum;
    };
    const double first = bytesOf(call.lists.front());
    double all = name.contains("norm") ? 0 : first;
    for (const std::vector<Tensor>& list : call.lists)
        all += bytesOf(list);
    return first == 0
               ? std::nullopt
               : std::optional(name.starts_with("_fused_") ? first * (name.contains("sgd") ? 5 : 7) : all);
}

/// Here the kernel's name has the size of an element.
std::optional<double> bytesOfConcatenation(std::string_view kernel, const std::vector<Tensor>& list)
{
    constexpr std::string_view kType = "OpaqueType<";
    const std::size_t at = kernel.find(kType);
    const auto size =
        at == std::string_view::npos ? std::nullopt : parseInteger(kernel.substr(at + kType.size(), 1));
    double elements = 0;
    for (const Tensor& tensor : list)
        elements += tensor.stored;
    return size && elements > 0 ? std::optional(2 * elements * double(*size)) : std::nullopt;
}

double bytesOfElementwise(std::string_view name, const CallInputs& call)
{
    const Operands in(call);
    if (isOneOf(name, {"copy_", "fill_", "zero_"}))
        return in.bytes();
    std::vector<double> sides;
    int bits = 0;
    for (const Tensor& tensor : call.inputs) {
        sides.resize(std::max(sides.size(), tensor.sides.size()), 1);
        for (std::size_t fromEnd = 1; fromEnd <= tensor.sides.size(); ++fromEnd)
            sides[fromEnd - 1] = std::max(sides[fromEnd - 1], sideOf(tensor, fromEnd));
        bits = tensor.isPresent ? std::max(bits, tensor.bits) : bits;
    }
    double results = 1;
    for (const double side : sides)
        results *= side;
    const bool compares = isOneOf(name, {"eq", "ne", "lt", "le", "gt", "ge", "isnan", "isinf"});
    return in.bytes() + results * (compares ? 8 : name.ends_with('_') ? in[0].bits : bits) / 8;
}

} // namespace

CallCost torchCost(std::string_view name, std::string_view kernel, WorkClass kind, const CallInputs& call)
{
    CallCost cost = sizesOf(call);
    const Operands in(call);
    if (name.starts_with("triton_") && !multipliesMatrices(kind) && in.bytes() > 0)
        cost.bytes = in.bytes(); // It lists its outputs too.
    if (!name.starts_with("aten::") || call.inputs.empty())
        return cost;
    name.remove_prefix(6);
    if (name.contains("attention"))
        costAttention(cost, name, in);
    else if (name.contains("conv") && !name.contains("convert"))
        costConvolution(cost, name, in);
    else if (name.ends_with("mm") || isOneOf(name, {"linear", "mv", "addmv", "_addmm_activation"}))
        costProduct(cost, name, in);
    else if (name.starts_with("_foreach_") || name.starts_with("_fused_adam") ||
             name.starts_with("_fused_sgd"))
        cost.bytes = bytesOfLists(name, call);
    else if (name == "cat")
        cost.bytes = bytesOfConcatenation(kernel, call.lists.front());
    else if (in.bytes() == 0)
        return cost;
    else if (kind == WorkClass::Normalisation)
        cost.bytes = in[0].bytes() * (name.contains("backward") ? 3 : 2);
    else if (kind == WorkClass::Reduction)
        cost.bytes = in.bytes();
    else if (kind == WorkClass::Elementwise || kind == WorkClass::Optimizer)
        cost.bytes = bytesOfElementwise(name, call);
    return cost;
}

CallCost ascendCost(std::string_view type, WorkClass kind, const CallInputs& call)
{
    CallCost cost = sizesOf(call);
    const Operands in(call);
    if (call.outputs.empty() || kind >= WorkClass::Copy)
        return cost;
    const Tensor& result = call.outputs.front();
    double bytes = in.bytes();
    for (const Tensor& output : call.outputs)
        bytes += output.bytes();
    if (type.starts_with("MatMul") || type.starts_with("BatchMatMul")) {
        // Either input may be transposed, but all three matrices together hold each side twice.
        const auto area = [](const Tensor& tensor) { return sideOf(tensor, 1) * sideOf(tensor, 2); };
        if (in[0].isPresent && in[1].isPresent && result.elements() > 0)
            setProduct(cost, in[0], in[1],
                       2 * std::round(std::sqrt(area(in[0]) * area(in[1]) / area(result))) *
                           result.elements(),
                       bytes);
    } else if (type == "FlashAttentionScore" || type == "FlashAttentionScoreGrad") {
        const bool isBackward = type.ends_with("Grad");
        const Tensor& maxima = isBackward ? in[5] : result; // [batch, heads, queries, 8]
        const auto place = std::ranges::find(in[0].sides, maxima.sides.size() == 4 ? maxima.sides[2] : -1);
        if (place == in[0].sides.end() || in[1].sides.size() != in[0].sides.size())
            return cost;
        const std::int64_t keys = in[1].sides[place - in[0].sides.begin()];
        // A causal mask is passed in this compressed form.
        const bool isCausal =
            in[isBackward ? 4 : 6].sides == std::vector<std::int64_t>{2048, 2048} && keys > 2048;
        setProduct(cost, in[0], in[1],
                   (isBackward ? 10 : 4) * in[0].elements() * double(keys) / (isCausal ? 2 : 1), bytes);
        cost.oddSide = 0;
    } else if (!multipliesMatrices(kind) && bytes > 0) {
        // A slice reads only what it writes.
        cost.bytes = type.contains("Slice") ? 2 * result.bytes() : bytes;
    }
    return cost;
}

} // namespace stepscope

#include "model/core/tensors.h"

#include "model/core/text.h"

namespace stepscope {

std::optional<ElementType> elementTypeOf(std::string_view name)
{
    using enum ElementType::Kind;
    // The first part that the name contains decides.
    static constexpr std::pair<std::string_view, int> kBits[] = {
        {"x2", 8},     {"2x4", 8},  {"128", 128}, {"64", 64},     {"32", 32},   {"16", 16},    {"8", 8},
        {"float4", 4}, {"fp4", 4},  {"int4", 4},  {"double", 64}, {"long", 64}, {"short", 16}, {"half", 16},
        {"char", 8},   {"byte", 8}, {"bool", 8},  {"float", 32},  {"int", 32}};
    const std::string text = lowerCase(name.substr(name.starts_with("c10::") ? 5 : 0));
    const auto size =
        std::ranges::find_if(kBits, [&](const auto& each) { return text.contains(each.first); });
    if (size == std::end(kBits))
        return std::nullopt;
    if (text.contains("complex")) { // "complex64" states the whole, and "ComplexHalf" one of two parts.
        const bool statesWhole = text.find_first_of("0123456789") != std::string::npos;
        return ElementType{Complex, size->second * (statesWhole ? 1 : 2)};
    }
    const bool isReal = std::ranges::any_of(std::array{"float", "fp", "bf", "half", "double"},
                                            [&](const char* part) { return text.contains(part); });
    return ElementType{isReal ? Real : text.contains("bool") ? Boolean : Integer, size->second};
}

std::int64_t tensorBytes(std::int64_t count, std::string_view type)
{
    constexpr std::int64_t kLargestCount = std::int64_t(1) << 40;
    const auto element = elementTypeOf(type);
    return element && count >= 0 && count <= kLargestCount ? (count * element->bits + 7) / 8 : kNoBytes;
}

} // namespace stepscope

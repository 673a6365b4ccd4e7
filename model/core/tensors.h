#pragma once

#include "model/core/time.h"

#include <optional>
#include <string_view>

namespace stepscope {

constexpr std::int64_t kNoBytes = kNoTime;

struct ElementType {
    enum class Kind : std::uint8_t { Integer, Real, Complex, Boolean };
    Kind kind = Kind::Real;
    int bits = 0; ///< Of one element as its framework counts them, which for a packed type is the pack.

    bool operator==(const ElementType&) const = default;
};

/// From any framework's name, such as "Float", "BFP16", "c10::Half" or "Float8_e4m3fn".
std::optional<ElementType> elementTypeOf(std::string_view name);

/// Of `count` elements of that type, or kNoBytes.
std::int64_t tensorBytes(std::int64_t count, std::string_view type);

} // namespace stepscope

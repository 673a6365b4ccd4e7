#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace stepscope {

struct ArgumentText {
    std::string key; ///< Of nested objects, joined by dots.
    std::string value;

    bool operator==(const ArgumentText&) const = default;
};

/// An event's arguments for reading: in their order, strings without quotes and numbers as written. What is
/// no JSON object is one value without a key.
std::vector<ArgumentText> listArguments(std::string_view json);

} // namespace stepscope

#pragma once

#include "model/core/decimal.h"

#include <CLI/CLI.hpp>

namespace stepscope {

/// For Option::transform(). CLI11 alone reads 010 as 8, and an empty value as 0.
inline CLI::Validator wholeNumber(bool mayBeNegative = false)
{
    return {[mayBeNegative](std::string& text) {
                const auto number = parseInteger(text);
                if (!number || (*number < 0 && !mayBeNegative))
                    return '"' + text + "\" is not a whole number" + (mayBeNegative ? "" : " from 0 up");
                text = std::to_string(*number);
                return std::string();
            },
            ""};
}

} // namespace stepscope

#pragma once

#include "model/core/text.h"

#include <charconv>
#include <cmath>
#include <optional>

namespace stepscope {

/// Writes one JSON object after another into the same memory. Empty values are left out.
class JsonMembers {
public:
    /// Keys are as they stand between quotes.
    JsonMembers& add(std::string_view key, std::string_view text)
    {
        if (!text.empty())
            appendJsonString(begin(key), text);
        return *this;
    }
    JsonMembers& add(std::string_view key, std::optional<std::int64_t> number)
    {
        return number ? addNumber(key, *number) : *this;
    }
    JsonMembers& add(std::string_view key, double number)
    {
        return std::isfinite(number) ? addNumber(key, number) : *this;
    }

    /// Ends the object. Valid until the next member is added.
    std::string_view take()
    {
        if (std::exchange(m_isEmpty, true))
            return {};
        return m_text += '}';
    }

private:
    std::string& begin(std::string_view key)
    {
        if (std::exchange(m_isEmpty, false))
            m_text = '{';
        else
            m_text += ',';
        return (((m_text += '"') += key) += '"') += ':';
    }

    template <typename Number>
    JsonMembers& addNumber(std::string_view key, Number number)
    {
        char digits[32];
        begin(key).append(digits, std::to_chars(digits, std::end(digits), number).ptr - digits);
        return *this;
    }

    std::string m_text;
    bool m_isEmpty = true;
};

} // namespace stepscope

#pragma once

#include "model/core/text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <optional>

namespace stepscope {

template <typename Number>
void appendNumber(std::string& text, Number number)
{
    char digits[32];
    text.append(digits, std::to_chars(digits, std::end(digits), number).ptr - digits);
}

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

    JsonMembers& addJson(std::string_view key, std::string_view json)
    {
        if (!json.empty())
            begin(key) += json;
        return *this;
    }
    /// Three numbers as a list, if all are there.
    JsonMembers& add(std::string_view key, const std::array<std::optional<std::int64_t>, 3>& numbers)
    {
        if (std::ranges::contains(numbers, std::optional<std::int64_t>()))
            return *this;
        begin(key);
        for (char before = '['; const auto& number : numbers)
            appendNumber(m_text += std::exchange(before, ','), *number);
        m_text += ']';
        return *this;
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
        appendNumber(begin(key), number);
        return *this;
    }

    std::string m_text;
    bool m_isEmpty = true;
};

} // namespace stepscope

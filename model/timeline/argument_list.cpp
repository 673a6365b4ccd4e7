#include "model/timeline/argument_list.h"

#include <nlohmann/json.hpp>

namespace stepscope {
namespace {

/// A parsed document would round numbers that have more digits than a double.
class Lister final : public nlohmann::json_sax<nlohmann::json> {
public:
    std::vector<ArgumentText> arguments;

    bool null() override { return add("null"); }
    bool boolean(bool value) override { return add(value ? "true" : "false"); }
    bool number_integer(number_integer_t value) override { return add(std::to_string(value)); }
    bool number_unsigned(number_unsigned_t value) override { return add(std::to_string(value)); }
    bool number_float(number_float_t /*value*/, const string_t& text) override { return add(text); }
    bool string(string_t& text) override { return add(m_inline > 0 ? '"' + text + '"' : text); }
    bool binary(binary_t& /*bytes*/) override { return false; }

    bool start_object(std::size_t /*size*/) override
    {
        if (m_inline > 0)
            return openInline("{");
        if (!m_key.empty())
            m_key += '.';
        m_prefixes.push_back(m_key.size());
        return true;
    }
    bool key(string_t& text) override
    {
        if (m_inline == 0) {
            m_key.resize(m_prefixes.back());
            m_key += text;
        } else {
            add(text + ": ");
            m_needsComma = false;
        }
        return true;
    }
    bool end_object() override
    {
        if (m_inline > 0)
            return closeInline('}');
        m_prefixes.pop_back();
        return true;
    }
    bool start_array(std::size_t /*size*/) override { return openInline("["); }
    bool end_array() override { return closeInline(']'); }
    bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                     const nlohmann::json::exception& /*error*/) override
    {
        return false;
    }

private:
    bool add(const std::string& text)
    {
        if (m_inline == 0)
            arguments.push_back({m_key, text});
        else
            arguments.back().value += m_needsComma ? ", " + text : text;
        m_needsComma = true;
        return true;
    }
    bool openInline(const char* bracket)
    {
        add(bracket);
        ++m_inline;
        m_needsComma = false;
        return true;
    }
    bool closeInline(char bracket)
    {
        arguments.back().value += bracket;
        --m_inline;
        m_needsComma = true;
        return true;
    }

    std::string m_key;
    std::vector<std::size_t> m_prefixes; ///< How much of the key belongs to each open object.
    int m_inline = 0;                    ///< How deep inside an array, which stays one value.
    bool m_needsComma = false;
};

} // namespace

std::vector<ArgumentText> listArguments(std::string_view json)
{
    Lister lister;
    if (json.empty() || nlohmann::json::sax_parse(json, &lister))
        return std::move(lister.arguments);
    return {{{}, std::string(json)}};
}

} // namespace stepscope

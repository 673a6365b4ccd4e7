#pragma once

#include "importers/support/json_syntax.h"

#include <simdjson.h>

#include <cstring>
#include <memory>

namespace stepscope {

/// simdjson's first stage finds the tokens and checks UTF-8 and control characters. This walks the tokens and
/// checks the rest: On-Demand does not validate what it skips, and the DOM loses digits. Each read gives
/// false where the text is not valid.
class JsonTokens {
public:
    using Mark = const std::uint32_t*;

    /// The text is followed by simdjson's padding, of which the first byte is NUL.
    bool start(std::string_view text)
    {
        if (!m_tokenizer || m_tokenizer->capacity() < text.size()) {
            if (simdjson::get_active_implementation()->create_dom_parser_implementation(
                    text.size() + text.size() / 4 + 64, 1, m_tokenizer) != simdjson::SUCCESS)
                throw std::bad_alloc();
        }
        const auto status = m_tokenizer->stage1(reinterpret_cast<const std::uint8_t*>(text.data()),
                                                text.size(), simdjson::stage1_mode::regular);
        m_text = text.data();
        m_end = m_text + text.size();
        m_token = m_lastToken = m_tokenizer->structural_indexes.get();
        if (status != simdjson::SUCCESS)
            return status == simdjson::EMPTY;
        m_lastToken += m_tokenizer->n_structural_indexes;
        m_nextBackslash = findBackslash(m_text);
        // With a brace or comma last, every string and scalar ends inside the text. Past the last token comes
        // the NUL, which nothing accepts.
        const char last = m_text[m_lastToken[-1]];
        return last == '}' || last == ',';
    }

    bool atEnd() const { return m_token >= m_lastToken; }
    /// Points to the next token's offset in the text.
    Mark mark() const { return m_token; }
    void moveTo(Mark mark) { m_token = mark; }
    /// Of the string that was read last.
    bool hasEscapes(std::string_view content) const
    {
        return m_nextBackslash < content.data() + content.size();
    }

    const char* position() const { return m_text + *m_token; }

    bool accept(char symbol)
    {
        if (*position() != symbol)
            return false;
        ++m_token;
        return true;
    }

    bool readValue(std::string_view& value, int depth)
    {
        const char* begin = position();
        if (*begin == '"')
            return readString(value);
        if (*begin != '{' && *begin != '[') {
            const char* end = json_syntax::skipScalar(begin, m_end);
            if (!end)
                return false;
            value = takeToken();
            return end == value.data() + value.size();
        }
        if (!skipContainer(depth + 1))
            return false;
        value = textSince(begin);
        return true;
    }

    std::string_view textSince(const char* begin) const
    {
        return {begin, std::size_t(m_text + m_token[-1] + 1 - begin)};
    }

    /// readMember(key) passes the value.
    template <typename ReadMember>
    bool readObject(const ReadMember& readMember)
    {
        if (!accept('{'))
            return false;
        if (accept('}'))
            return true;
        do {
            std::string_view key;
            if (*position() != '"' || !readString(key) || !accept(':') ||
                !readMember(std::string_view(key.data() + 1, key.size() - 2)))
                return false;
        } while (accept(','));
        return accept('}');
    }

private:
    /// Passes a token, and gives it without the space that follows.
    std::string_view takeToken()
    {
        const char* begin = position();
        const char* end = m_text + *++m_token;
        while (static_cast<unsigned char>(end[-1]) <= ' ' && json_syntax::isSpace(end[-1]))
            --end;
        return {begin, std::size_t(end - begin)};
    }

    bool readString(std::string_view& value)
    {
        value = takeToken();
        if (m_nextBackslash < value.data())
            m_nextBackslash = findBackslash(&value.front());
        return m_nextBackslash >= value.data() + value.size() || json_syntax::hasValidEscapes(value);
    }

    const char* findBackslash(const char* from) const
    {
        const auto* found = static_cast<const char*>(std::memchr(from, '\\', m_end - from));
        return found ? found : m_end;
    }

    [[gnu::noinline]] bool skipContainer(int depth)
    {
        std::string_view value;
        if (depth > json_syntax::kDeepestNesting)
            return false;
        if (!accept('['))
            return readObject([&](std::string_view) { return readValue(value, depth); });
        if (accept(']'))
            return true;
        do {
            if (!readValue(value, depth))
                return false;
        } while (accept(','));
        return accept(']');
    }

    std::unique_ptr<simdjson::internal::dom_parser_implementation> m_tokenizer;
    const char* m_text = nullptr;
    const char* m_end = nullptr;
    Mark m_token = nullptr;
    Mark m_lastToken = nullptr;
    const char* m_nextBackslash = nullptr; ///< Strings before it need no look at their escapes.
};

} // namespace stepscope

#pragma once

#include "model/core/rank_summary.h"

#include <string>
#include <string_view>
#include <vector>

namespace stepscope {

struct Repair {
    const NoteKind* kind = nullptr;
    std::size_t position = 0;
};

/// Reads damaged JSON and writes what was meant as valid JSON. Valid JSON keeps its meaning.
///
/// It sees a part of a file. Whenever it looks at the end of that part it sets `sawEnd`; unless the file ends
/// there too, the caller then tries again with more text, so that no result depends on where a part ends.
class LenientParser {
public:
    /// Values nest past the limit.
    struct TooDeep {
        std::size_t position;
    };

    /// A NUL must follow `text` in memory.
    explicit LenientParser(std::string_view text) : m_text(text) {}

    /// The character at `position`, or -1 at the end.
    int peek(std::size_t position);
    std::size_t skipSpace(std::size_t position);
    /// If a plain key and its colon are at `position`, gives the key and passes both.
    std::optional<std::string_view> takeKey(std::size_t& position);

    // Each of these replaces `json` and `repairs`, and on success passes what it has read.
    bool parseEvent(std::size_t& position);
    bool parseValue(std::size_t& position);

    /// Whether an object with a phase starts here, and needs no guess at where a damaged part of it ends.
    bool startsWholeEvent(std::size_t position);
    bool startsWithEventKey(std::size_t position);
    /// Whether a bracket is here that the end of the file, or another key of the document, follows.
    bool endsEventArray(std::size_t position);

    std::string json;
    std::vector<Repair> repairs;
    bool hasPhase = false; ///< Of the last event parsed.
    bool sawEnd = false;

private:
    enum class Guess { Nothing, Arguments, ArgumentsAndName };

    bool event(std::size_t& at, Guess guess);
    bool eventMember(std::string_view key, std::size_t& at, Guess guess);
    bool value(std::size_t& at, int depth, bool inObject);
    template <typename ReadItem>
    bool container(std::size_t& at, char closer, const ReadItem& readItem);
    bool key(std::size_t& at);
    bool string(std::size_t& at);
    bool word(std::size_t& at, bool inObject);
    bool guessedName(std::size_t& at);
    bool rawArguments(std::size_t& at);
    void appendString(std::size_t begin, std::size_t end, bool isLiteral);
    bool endsValue(std::size_t at);
    bool precedesEventKey(std::size_t at);
    bool endsEvent(std::size_t at, bool isSure);
    bool wouldSwallowEvent(std::size_t at, int& suspects);

    std::string_view m_text;
};

} // namespace stepscope

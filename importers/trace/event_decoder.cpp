#include "importers/trace/event_decoder.h"

#include "importers/trace/json_syntax.h"
#include "model/core/decimal.h"

#include <simdjson.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <array>
#include <cstring>
#include <utility>

namespace stepscope {
namespace {

using namespace json_syntax;

static_assert(EventDecoder::kPadding >= simdjson::SIMDJSON_PADDING);

/// A key of up to eight bytes as a number, to switch on.
constexpr std::uint64_t packed(std::string_view key)
{
    std::uint64_t bits = 0;
    for (std::size_t at = 0; at < key.size(); ++at)
        bits |= std::uint64_t(static_cast<unsigned char>(key[at])) << (8 * at);
    return bits;
}

std::uint64_t packedFromPadded(std::string_view key)
{
    std::uint64_t bits = 0;
    std::memcpy(&bits, key.data(), sizeof bits);
    return key.size() < sizeof bits ? bits & ((std::uint64_t(1) << (8 * key.size())) - 1)
                                    : (key.size() == sizeof bits ? bits : 0);
}

std::string_view unquoted(std::string_view value)
{
    return value.starts_with('"') ? value.substr(1, value.size() - 2) : value;
}

/// Of a string of one letter; otherwise NUL.
char letterOf(std::string_view value)
{
    return value.size() == 3 && value[0] == '"' ? value[1] : '\0';
}

/// Strings and other scalars as text. Null, and what is no scalar, count as missing.
std::string_view scalarText(std::string_view value)
{
    return value.empty() || value[0] == 'n' || value[0] == '{' || value[0] == '[' ? std::string_view()
                                                                                  : unquoted(value);
}

/// Hashes so that ids which count up give keys which count up: their points then come nearly sorted.
std::uint64_t keyOf(std::initializer_list<std::string_view> scope, std::string_view id)
{
    std::uint64_t key = 0;
    for (const std::string_view part : scope)
        key = part.empty() ? key + 1 : XXH3_64bits_withSeed(part.data(), part.size(), key);
    const auto number = id.size() == 1 || (!id.empty() && id[0] > '0') ? parseInteger(id) : std::nullopt;
    key = number ? XXH3_64bits(&key, sizeof key) + std::uint64_t(*number)
                 : XXH3_64bits_withSeed(id.data(), id.size(), key);
    return key == 0 ? 1 : key;
}

/// An event's members as written. Empty: absent.
struct Members {
    std::string_view phase, name, category, process, thread, start, duration, id, scope, reach, binding,
        bindId, arguments;
    bool idIsGlobal = false;
    bool flowsIn = false;
    bool flowsOut = false;
    const std::uint32_t* argumentTokens = nullptr;
};

} // namespace

/// simdjson's first stage finds the tokens and checks UTF-8 and control characters. This walks the tokens and
/// checks the rest: On-Demand does not validate what it skips, and the DOM loses digits.
class EventDecoder::Walker {
public:
    explicit Walker(const std::vector<std::string_view>& argumentKeys) : m_wantedKeys(argumentKeys)
    {
        for (const std::string_view key : argumentKeys)
            m_wantedFilter[filterSlot(key)] = true;
    }

    bool decode(std::string_view text, EventBatch& batch)
    {
        batch.events.clear();
        batch.arguments.clear();
        batch.labels.clear();
        batch.threads.clear();
        m_block.clear();
        m_lastProcess = m_lastThread = {};
        m_batch = &batch;
        const auto status = tokenize(text);
        if (status != simdjson::SUCCESS)
            return status == simdjson::EMPTY;
        m_nextBackslash = findBackslash(m_text);
        while (m_token < m_lastToken) {
            if (!accept(',') && !readEvent())
                return false;
        }
        batch.compressedArguments = m_block.compress();
        return true;
    }

private:
    simdjson::error_code tokenize(std::string_view text)
    {
        if (!m_tokenizer || m_tokenizer->capacity() < text.size()) {
            if (simdjson::get_active_implementation()->create_dom_parser_implementation(
                    text.size() + text.size() / 4 + 64, 1, m_tokenizer) != simdjson::SUCCESS)
                throw std::bad_alloc();
        }
        const auto status = m_tokenizer->stage1(reinterpret_cast<const std::uint8_t*>(text.data()),
                                                text.size(), simdjson::stage1_mode::regular);
        m_text = text.data();
        m_token = m_tokenizer->structural_indexes.get();
        m_lastToken = m_token + m_tokenizer->n_structural_indexes;
        if (status != simdjson::SUCCESS)
            return status;
        // With a brace or comma last, every string and scalar ends inside the text. Past the last token comes
        // the text's end, where the caller has put a NUL, which nothing accepts.
        const char last = m_text[m_lastToken[-1]];
        return last == '}' || last == ',' ? simdjson::SUCCESS : simdjson::TAPE_ERROR;
    }

    const char* position() const { return m_text + *m_token; }

    bool accept(char symbol)
    {
        if (*position() != symbol)
            return false;
        ++m_token;
        return true;
    }

    /// Passes a token, and gives it without the space that follows.
    std::string_view takeToken()
    {
        const char* begin = position();
        const char* end = m_text + *++m_token;
        while (static_cast<unsigned char>(end[-1]) <= ' ' && isSpace(end[-1]))
            --end;
        return {begin, std::size_t(end - begin)};
    }

    bool readString(std::string_view& value)
    {
        value = takeToken();
        if (m_nextBackslash < value.data())
            m_nextBackslash = findBackslash(&value.front());
        return m_nextBackslash >= value.data() + value.size() || hasValidEscapes(value);
    }

    const char* findBackslash(const char* from) const
    {
        const char* end = m_text + *m_lastToken;
        const auto* found = static_cast<const char*>(std::memchr(from, '\\', end - from));
        return found ? found : end;
    }

    bool readValue(std::string_view& value, int depth)
    {
        const char* begin = position();
        if (*begin == '"')
            return readString(value);
        if (*begin != '{' && *begin != '[') {
            const char* end = skipScalar(begin);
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

    [[gnu::noinline]] bool skipContainer(int depth)
    {
        std::string_view value;
        if (depth > kDeepestNesting)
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

    static std::size_t filterSlot(std::string_view key)
    {
        return key.empty() ? 0 : (key.size() * 31 + static_cast<unsigned char>(key[0])) % 512;
    }

    bool readArguments(Members& members, bool wantsAll)
    {
        m_batch->arguments.resize(m_firstArgument);
        const char* begin = position();
        members.argumentTokens = nullptr;
        if (*begin != '{')
            return readValue(members.arguments, 1);
        members.argumentTokens = wantsAll ? nullptr : m_token;
        const bool isValid = readObject([&](std::string_view key) {
            std::string_view value;
            if (!readValue(value, 2))
                return false;
            if (wantsAll || (m_wantedFilter[filterSlot(key)] &&
                             std::ranges::any_of(m_wantedKeys, [key](std::string_view wanted) {
                                 return isSame(wanted, key);
                             })))
                m_batch->arguments.push_back({key, unquoted(value)});
            return true;
        });
        members.arguments = textSince(begin);
        return isValid;
    }

    bool readScopedId(Members& members)
    {
        if (*position() != '{')
            return readValue(members.id, 1);
        return readObject([&](std::string_view key) {
            members.idIsGlobal = key == "global";
            return readValue(members.id, 2);
        });
    }

    static bool usesAllArguments(std::string_view phase)
    {
        return letterOf(phase) == 'C' || letterOf(phase) == 'M';
    }

    bool readMember(std::string_view key, Members& members)
    {
        std::string_view other;
        std::string_view* target = &other;
        std::uint64_t word = packedFromPadded(key);
        if (m_nextBackslash < key.data() + key.size())
            word = packedKey(key);
        switch (word) {
        case packed("ph"):
            target = &members.phase;
            break;
        case packed("name"):
            target = &members.name;
            break;
        case packed("cat"):
            target = &members.category;
            break;
        case packed("pid"):
            target = &members.process;
            break;
        case packed("tid"):
            target = &members.thread;
            break;
        case packed("ts"):
            target = &members.start;
            break;
        case packed("dur"):
            target = &members.duration;
            break;
        case packed("id"):
            target = &members.id;
            break;
        case packed("scope"):
            target = &members.scope;
            break;
        case packed("s"):
            target = &members.reach;
            break;
        case packed("bp"):
            target = &members.binding;
            break;
        case packed("bind_id"):
            target = &members.bindId;
            break;
        case packed("flow_in"):
            members.flowsIn = *position() == 't';
            break;
        case packed("flow_out"):
            members.flowsOut = *position() == 't';
            break;
        case packed("id2"):
            return readScopedId(members);
        case packed("args"):
            return readArguments(members, usesAllArguments(members.phase));
        default:
            if (key == "traceEvents") // A whole document, and no event.
                return false;
        }
        return readValue(*target, 1);
    }

    static std::uint64_t packedKey(std::string_view escaped)
    {
        const std::string key = unescape(escaped);
        return key.size() > sizeof(std::uint64_t) ? 0 : packed(key);
    }

    [[gnu::flatten]] bool readEvent()
    {
        const std::uint32_t* const first = m_token;
        m_firstArgument = m_batch->arguments.size();
        Members members;
        if (!readObject([&](std::string_view key) { return readMember(key, members); }))
            return false;
        if (members.argumentTokens && usesAllArguments(members.phase)) { // The phase came after them.
            const std::uint32_t* const after = std::exchange(m_token, members.argumentTokens);
            readArguments(members, true);
            m_token = after;
        }
        if (m_token - first > 2) // Some producers end with {}.
            addEvent(members, *first);
        return true;
    }

    std::uint32_t intern(StringPool& pool, std::string_view first, std::string_view second)
    {
        const std::size_t size = first.size() + 1 + second.size();
        if (m_joined.size() < size)
            m_joined.resize(size * 2);
        first.copy(m_joined.data(), first.size());
        m_joined[first.size()] = EventBatch::kJoint;
        second.copy(m_joined.data() + first.size() + 1, second.size());
        return pool.intern({m_joined.data(), size});
    }

    void addEvent(const Members& members, std::uint32_t offset)
    {
        DecodedEvent& event = m_batch->events.emplace_back();
        event.offset = offset;
        event.phase = letterOf(members.phase);
        event.start = parseMicroseconds(unquoted(members.start)).value_or(kNoTime);
        event.firstArgument = std::uint32_t(m_firstArgument);
        event.argumentCount = std::uint32_t(m_batch->arguments.size() - m_firstArgument);
        event.argumentsJson = members.arguments;
        event.id = scalarText(members.id);

        const auto orZero = [](std::string_view value) {
            return scalarText(value).data() ? unquoted(value) : "0";
        };
        const std::string_view process = orZero(members.process);
        const std::string_view thread = orZero(members.thread);
        if (!m_lastThread.data() || !isSame(thread, m_lastThread) || !isSame(process, m_lastProcess)) {
            m_lastThreadId = intern(m_batch->threads, process, thread);
            m_lastProcess = process;
            m_lastThread = thread;
        }
        event.thread = m_lastThreadId;

        const std::string_view name = scalarText(members.name);
        const std::string_view category = scalarText(members.category);
        const bool isFlow = event.phase == 's' || event.phase == 't' || event.phase == 'f';
        event.label = intern(m_batch->labels, category, isFlow ? "" : name);
        if (event.phase == 'X' || event.phase == 'B') {
            event.key = members.bindId.empty() ? 0 : keyOf({"bind_id"}, unquoted(members.bindId));
            event.flowsIn = members.flowsIn;
            event.flowsOut = members.flowsOut;
        } else if (event.id.data()) {
            event.key = keyOf(
                {category, scalarText(members.scope), isFlow ? name : (members.idIsGlobal ? "" : process)},
                event.id);
        }
        event.bindsEnclosing = letterOf(members.binding) == 'e';
        if (const char reach = letterOf(members.reach); reach == 'g' || reach == 'p')
            event.flags = reach == 'g' ? GlobalReach : ProcessReach;
        if (event.phase == 'X' && !readDuration(members.duration, event))
            m_block.add(withWrittenDuration(members));
        else
            m_block.add(event.phase == 'C' || (members.arguments.size() == 2 && members.arguments[0] == '{')
                            ? ""
                            : members.arguments);
    }

    static bool readDuration(std::string_view text, DecodedEvent& event)
    {
        const Nanos duration = parseMicroseconds(unquoted(text)).value_or(-1);
        const bool isUsable = duration >= 0 && event.start <= kLatestTime - duration;
        event.duration = isUsable ? duration : 0;
        event.flags = isUsable ? 0 : BadDuration;
        return isUsable;
    }

    static std::string withWrittenDuration(const Members& members)
    {
        const std::string written =
            "{\"dur as written\":" + std::string(members.duration.empty() ? "null" : members.duration);
        const std::string_view arguments = members.arguments;
        if (!arguments.starts_with('{'))
            return written + (arguments.empty() ? "" : ",\"args\":") + std::string(arguments) + '}';
        return written + (trimmed(arguments.substr(1)) == "}" ? "" : ",") + std::string(arguments.substr(1));
    }

    std::unique_ptr<simdjson::internal::dom_parser_implementation> m_tokenizer;
    const char* m_text = nullptr;
    const std::uint32_t* m_token = nullptr;
    const std::uint32_t* m_lastToken = nullptr;
    const char* m_nextBackslash = nullptr; ///< Strings before it need no look at their escapes.
    std::vector<std::string_view> m_wantedKeys;
    std::array<bool, 512> m_wantedFilter{};
    EventBatch* m_batch = nullptr;
    std::size_t m_firstArgument = 0;
    ArgumentBlock m_block;
    std::string m_joined;
    std::string_view m_lastProcess;
    std::string_view m_lastThread;
    std::uint32_t m_lastThreadId = 0;
};

EventDecoder::EventDecoder(const std::vector<std::string_view>& argumentKeys)
    : m_walker(std::make_unique<Walker>(argumentKeys))
{
}

EventDecoder::~EventDecoder() = default;

bool EventDecoder::decode(std::string_view text, EventBatch& batch)
{
    return m_walker->decode(text, batch);
}

} // namespace stepscope

#include "importers/trace/event_decoder.h"

#include "importers/support/json_tokens.h"
#include "model/core/decimal.h"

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

/// As scalarText(), but tools that hold numbers as doubles write the id 9000 as 9000.0.
std::string_view idText(std::string_view value)
{
    return value.ends_with(".0") ? value.substr(0, value.size() - 2) : scalarText(value);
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
    JsonTokens::Mark argumentTokens = nullptr;
};

/// The argument keys that dialects ask for. Most keys are turned away without a comparison.
class KeySet {
public:
    explicit KeySet(const std::vector<std::string_view>& keys)
    {
        for (const std::string_view key : keys)
            m_slots[slotOf(key)] = key;
    }

    bool contains(std::string_view key) const { return !key.empty() && !m_slots[slotOf(key)].empty(); }

private:
    /// The key's own slot, or else an empty one.
    std::size_t slotOf(std::string_view key) const
    {
        auto slot = std::uint8_t(key.size() * 31 + std::size_t(key.front()) * 7 + std::size_t(key.back()));
        while (!m_slots[slot].empty() && !isSame(m_slots[slot], key))
            ++slot;
        return slot;
    }

    std::array<std::string_view, 256> m_slots;
};

} // namespace

/// Picks each event's members out of the tokens, and adds it to a batch.
class EventDecoder::Walker {
public:
    explicit Walker(const std::vector<std::string_view>& argumentKeys) : m_wantedKeys(argumentKeys) {}

    bool decode(std::string_view text, EventBatch& batch)
    {
        batch.events.clear();
        batch.arguments.clear();
        batch.labels.clear();
        batch.threads.clear();
        batch.unescaped.clear();
        m_labelIds.clear();
        m_threadIds.clear();
        m_block.clear();
        m_batch = &batch;
        if (!m_json.start(text))
            return false;
        while (!m_json.atEnd()) {
            if (!m_json.accept(',') && !readEvent())
                return false;
        }
        for (LabelKey& label : batch.labels) {
            if (label.name.contains("\\") || label.category.contains("\\"))
                label = {batch.unescaped.emplace_back(unescape(label.name)),
                         batch.unescaped.emplace_back(unescape(label.category))};
        }
        batch.compressedArguments = m_block.compress();
        return true;
    }

private:
    bool readArguments(Members& members, bool wantsAll)
    {
        m_batch->arguments.resize(m_firstArgument);
        const char* begin = m_json.position();
        members.argumentTokens = nullptr;
        if (*begin != '{')
            return m_json.readValue(members.arguments, 1);
        members.argumentTokens = wantsAll ? nullptr : m_json.mark();
        const bool isValid = m_json.readObject([&](std::string_view key) {
            std::string_view value;
            if (!m_json.readValue(value, 2))
                return false;
            if (wantsAll || m_wantedKeys.contains(key))
                m_batch->arguments.push_back({key, unquoted(value)});
            return true;
        });
        members.arguments = m_json.textSince(begin);
        return isValid;
    }

    bool readScopedId(Members& members)
    {
        if (*m_json.position() != '{')
            return m_json.readValue(members.id, 1);
        return m_json.readObject([&](std::string_view key) {
            members.idIsGlobal = key == "global";
            return m_json.readValue(members.id, 2);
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
        if (m_json.hasEscapes(key))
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
            members.flowsIn = *m_json.position() == 't';
            break;
        case packed("flow_out"):
            members.flowsOut = *m_json.position() == 't';
            break;
        case packed("id2"):
            return readScopedId(members);
        case packed("args"):
            return readArguments(members, usesAllArguments(members.phase));
        default:
            if (key == "traceEvents") // A whole document, and no event.
                return false;
        }
        return m_json.readValue(*target, 1);
    }

    static std::uint64_t packedKey(std::string_view escaped)
    {
        const std::string key = unescape(escaped);
        return key.size() > sizeof(std::uint64_t) ? 0 : packed(key);
    }

    [[gnu::flatten]] bool readEvent()
    {
        const JsonTokens::Mark first = m_json.mark();
        m_firstArgument = m_batch->arguments.size();
        Members members = m_noMembers;
        if (!m_json.readObject([&](std::string_view key) { return readMember(key, members); }))
            return false;
        if (members.argumentTokens && usesAllArguments(members.phase)) { // The phase came after them.
            const JsonTokens::Mark after = m_json.mark();
            m_json.moveTo(members.argumentTokens);
            readArguments(members, true);
            m_json.moveTo(after);
        }
        if (m_json.mark() - first > 2) // Some producers end with {}.
            addEvent(members, *first);
        return true;
    }

    std::uint32_t labelOf(const LabelKey& key)
    {
        std::vector<LabelKey>& known = m_batch->labels;
        const std::uint32_t id = m_labelIds.idOf(key.hash, [&](std::uint32_t other) {
            return isSame(known[other].name, key.name) && isSame(known[other].category, key.category);
        });
        if (id == known.size())
            known.push_back(key);
        return id;
    }

    std::uint32_t threadOf(std::string_view process, std::string_view thread)
    {
        std::vector<EventBatch::Thread>& known = m_batch->threads;
        const auto isIt = [&](std::uint32_t id) {
            return isSame(known[id].thread, thread) && isSame(known[id].process, process);
        };
        if (known.empty() || !isIt(m_lastThread))
            m_lastThread = m_threadIds.idOf(hashOf(process, thread), isIt);
        if (m_lastThread == known.size())
            known.push_back({process, thread});
        return m_lastThread;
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
        event.id = idText(members.id);

        const auto orZero = [](std::string_view value) {
            const std::string_view id = idText(value);
            return id.data() ? id : "0";
        };
        const std::string_view process = orZero(members.process);
        event.thread = threadOf(process, orZero(members.thread));

        const std::string_view name = scalarText(members.name);
        const std::string_view category = scalarText(members.category);
        const bool isFlow = event.phase == 's' || event.phase == 't' || event.phase == 'f';
        event.label = labelOf({isFlow ? "" : (name.empty() ? EventBatch::kUnnamed : name), category});
        if (event.phase == 'X' || event.phase == 'B') {
            event.key = members.bindId.empty() ? 0 : keyOf({"bind_id"}, idText(members.bindId));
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

    JsonTokens m_json;
    KeySet m_wantedKeys;
    Members m_noMembers; ///< Copying it is quicker than the string instruction that GCC clears one with.
    EventBatch* m_batch = nullptr;
    std::size_t m_firstArgument = 0;
    ArgumentBlock m_block;
    IdTable m_labelIds;
    IdTable m_threadIds;
    std::uint32_t m_lastThread = 0;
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

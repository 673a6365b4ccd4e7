#include "model/store/arguments.h"

#include "model/core/decimal.h"
#include "model/store/rank.h"
#include "model/store/scratch_file.h"

#include <QDir>

#include <nlohmann/json.hpp>

#include <numeric>

namespace stepscope {
namespace {

// A track's slices of different categories lie far apart in the file, so a scan alternates between blocks.
constexpr std::size_t kOpenBlocks = 12;
// Inflating a block costs about as much as this many reads from a scratch file.
constexpr std::uint64_t kLookUpsPerReread = 200;
constexpr std::uint64_t kFreeRereads = 256;

/// JSON has no numbers such as .5, 5. and 007.
bool isJsonNumber(std::string_view text)
{
    const std::size_t first = text.starts_with('-') ? 1 : 0;
    const auto isDigitAt = [text](std::size_t at) {
        return at < text.size() && unsigned(text[at] - '0') < 10;
    };
    const std::size_t point = text.find('.');
    return isDigitAt(first) && (text[first] != '0' || !isDigitAt(first + 1)) &&
           (point == std::string_view::npos || isDigitAt(point + 1)) && parseReal(text);
}

std::string keyedJson(const std::vector<std::string>& keys, std::string_view values)
{
    std::string json;
    for (const std::string& key : keys) {
        const std::string_view value = values.substr(0, values.find(ArgumentBlock::kSeparator));
        values.remove_prefix(std::min(values.size(), value.size() + 1));
        if (value.empty())
            continue;
        json += json.empty() ? '{' : ',';
        appendJsonString(json, key);
        json += ':';
        if (isJsonNumber(value))
            json += value;
        else
            appendJsonString(json, value);
    }
    return json.empty() ? json : json + '}';
}

std::string merged(const std::string& begin, const std::string& end)
{
    auto first = nlohmann::ordered_json::parse(begin, nullptr, false);
    const auto second = nlohmann::ordered_json::parse(end, nullptr, false);
    if (first.is_discarded() || second.is_discarded())
        return begin.empty() ? end : begin;
    if (!first.is_object() || !second.is_object())
        return nlohmann::ordered_json{{"begin", first}, {"end", second}}.dump();
    first.update(second);
    return first.dump();
}

} // namespace

std::string ArgumentBlock::compress() const
{
    return codec::compress(codec::encode(*this));
}

ArgumentReader::ArgumentReader(const Rank& rank) : m_rank(rank), m_directory(rank.result<ArgumentDirectory>())
{
}

ArgumentReader::~ArgumentReader() = default;

std::string ArgumentReader::json(EventId event)
{
    if (!m_directory || event == kNoEvent)
        return {};
    const auto pair =
        std::ranges::lower_bound(m_directory->pairs, event, {}, &ArgumentDirectory::Pair::begin);
    if (pair != m_directory->pairs.end() && pair->begin == event)
        return merged(ownJson(event), ownJson(pair->end));
    return ownJson(event);
}

std::string ArgumentReader::ownJson(EventId event)
{
    const auto after =
        std::ranges::upper_bound(m_directory->blocks, event, {}, &ArgumentDirectory::Block::first);
    if (after == m_directory->blocks.begin())
        return {};
    ++m_lookUps;
    const OpenBlock& block = open(std::size_t(after - m_directory->blocks.begin()) - 1);
    const EventId place = event - std::prev(after)->first;
    if (place + 1 >= block.offsets.size())
        return {};
    std::string text(block.offsets[place + 1] - block.offsets[place], '\0');
    if (!block.content.texts.empty())
        block.content.texts.copy(text.data(), text.size(), block.offsets[place]);
    else if (!text.empty())
        m_spill->read(block.spilledAt + block.offsets[place], text.data(), text.size());
    return block.content.keys.empty() ? text : keyedJson(block.content.keys, text);
}

const ArgumentReader::OpenBlock& ArgumentReader::open(std::size_t index)
{
    if (m_spill && m_spilled[index])
        return *m_spilled[index];
    auto block = std::ranges::find(m_open, index, &OpenBlock::index);
    if (block == m_open.end()) {
        OpenBlock fresh{index};
        m_rank.readBlob(m_directory->blocks[index].blob, fresh.content);
        const std::vector<std::uint32_t> sizes = std::exchange(fresh.content.sizes, {});
        fresh.offsets.resize(sizes.size() + 1);
        std::inclusive_scan(sizes.begin(), sizes.end(), fresh.offsets.begin() + 1);
        if (isThrashing(index)) {
            if (!m_spill) {
                m_spilled.resize(m_wasRead.size());
                m_spill = std::make_unique<ScratchFile>(toPath(QDir::tempPath()));
            }
            const std::string texts = std::exchange(fresh.content.texts, {});
            fresh.spilledAt = m_spill->append(texts.data(), texts.size());
            return *(m_spilled[index] = std::make_unique<OpenBlock>(std::move(fresh)));
        }
        m_open.resize(std::min(m_open.size() + 1, kOpenBlocks));
        block = std::prev(m_open.end());
        *block = std::move(fresh);
    }
    std::rotate(m_open.begin(), block, std::next(block));
    return m_open.front();
}

bool ArgumentReader::isThrashing(std::size_t reading)
{
    m_wasRead.resize(m_directory->blocks.size());
    if (!m_wasRead[reading]) {
        m_wasRead[reading] = true;
        return false;
    }
    return ++m_rereads > kFreeRereads + m_lookUps / kLookUpsPerReread;
}

} // namespace stepscope

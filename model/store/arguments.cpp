#include "model/store/arguments.h"

#include "model/core/decimal.h"
#include "model/store/rank.h"

#include <nlohmann/json.hpp>

#include <numeric>

namespace stepscope {
namespace {

// A track's slices of different categories lie far apart in the file, so a scan alternates between blocks.
constexpr std::size_t kOpenBlocks = 12;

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
        if (parseReal(value) && nlohmann::json::accept(value))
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
    const ArgumentDirectory::Block& stored = *std::prev(after);
    auto open = std::ranges::find(m_open, stored.first, &OpenBlock::first);
    if (open == m_open.end()) {
        if (m_open.size() < kOpenBlocks)
            m_open.emplace_back();
        open = std::prev(m_open.end());
        open->first = stored.first;
        m_rank.readBlob(stored.blob, open->block);
        open->offsets.resize(open->block.sizes.size());
        std::exclusive_scan(open->block.sizes.begin(), open->block.sizes.end(), open->offsets.begin(), 0U);
    }
    std::rotate(m_open.begin(), open, std::next(open));
    const auto& [first, block, offsets] = m_open.front();
    if (event - first >= offsets.size())
        return {};
    const auto text =
        std::string_view(block.texts).substr(offsets[event - first], block.sizes[event - first]);
    return block.keys.empty() ? std::string(text) : keyedJson(block.keys, text);
}

} // namespace stepscope

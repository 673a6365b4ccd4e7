#include "model/core/string_pool.h"

#include "model/core/large_vector.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <utility>

namespace stepscope {

void TextList::growAndAdd(std::string_view text)
{
    const std::string kept(text); // It may be one of these texts.
    growLarge(bytes, kept.size());
    growLarge(ends, 1);
    bytes.append(kept);
    ends.push_back(bytes.size());
}

std::uint32_t hashOf(std::string_view text)
{
    return std::uint32_t(XXH3_64bits(text.data(), text.size()));
}

std::uint32_t hashOf(std::string_view first, std::string_view second)
{
    return std::uint32_t(XXH3_64bits(first.data(), first.size()) ^
                         (XXH3_64bits(second.data(), second.size()) >> 32));
}

void IdTable::clear()
{
    m_count = 0;
    std::ranges::fill(m_slots, Slot{});
}

void IdTable::grow()
{
    const std::vector<Slot> old = std::exchange(m_slots, {});
    reserveLarge(m_slots, old.size() * 2);
    m_slots.resize(old.size() * 2);
    const std::size_t mask = m_slots.size() - 1;
    for (const Slot slot : old) {
        if (slot.idPlusOne == 0)
            continue;
        std::size_t at = slot.hash & mask;
        while (m_slots[at].idPlusOne != 0)
            at = (at + 1) & mask;
        m_slots[at] = slot;
    }
}

std::uint32_t StringPool::intern(std::string_view text)
{
    const std::uint32_t id =
        m_ids.idOf(hashOf(text), [&](std::uint32_t known) { return m_texts[known] == text; });
    if (id == size())
        m_texts.add(text);
    return id;
}

void StringPool::clear()
{
    m_texts.clear();
    m_ids.clear();
}

} // namespace stepscope

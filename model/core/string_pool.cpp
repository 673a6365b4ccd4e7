#include "model/core/string_pool.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <utility>

namespace stepscope {

std::uint32_t StringPool::intern(std::string_view text)
{
    const auto hash = std::uint32_t(XXH3_64bits(text.data(), text.size()));
    const std::size_t mask = m_slots.size() - 1;
    std::size_t at = hash & mask;
    for (; m_slots[at].idPlusOne != 0; at = (at + 1) & mask) {
        if (m_slots[at].hash == hash && m_texts[m_slots[at].idPlusOne - 1] == text)
            return m_slots[at].idPlusOne - 1;
    }
    m_texts.add(text);
    m_slots[at] = {hash, std::uint32_t(size())};
    if (size() * 2 > m_slots.size())
        grow();
    return std::uint32_t(size() - 1);
}

void StringPool::clear()
{
    m_texts.clear();
    std::ranges::fill(m_slots, Slot{});
}

void StringPool::grow()
{
    const std::vector<Slot> old = std::exchange(m_slots, std::vector<Slot>(m_slots.size() * 2));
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

} // namespace stepscope

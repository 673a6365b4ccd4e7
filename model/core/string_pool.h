#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace stepscope {

/// Texts back to back in one buffer, numbered from 0.
struct TextList {
    std::string bytes;
    std::vector<std::uint64_t> ends;

    bool isSound() const
    {
        return ends.empty() || (ends.back() <= bytes.size() && std::ranges::is_sorted(ends));
    }
    std::size_t size() const { return ends.size(); }
    std::string_view operator[](std::size_t index) const
    {
        const std::uint64_t begin = index == 0 ? 0 : ends[index - 1];
        return {bytes.data() + begin, ends[index] - begin};
    }
    void add(std::string_view text)
    {
        if (ends.size() == ends.capacity() || bytes.size() + text.size() > bytes.capacity())
            return growAndAdd(text);
        bytes.append(text);
        ends.push_back(bytes.size());
    }
    void growAndAdd(std::string_view text);
    void clear()
    {
        bytes.clear();
        ends.clear();
    }
};

std::uint32_t hashOf(std::string_view text);
std::uint32_t hashOf(std::string_view first, std::string_view second);

/// Numbers things from 0, in order of first appearance. The caller keeps the things.
class IdTable {
public:
    /// `isIt(id)` tells whether a known thing with this hash is the one meant.
    template <typename IsIt>
    std::uint32_t idOf(std::uint32_t hash, const IsIt& isIt)
    {
        const std::size_t mask = m_slots.size() - 1;
        std::size_t at = hash & mask;
        for (; m_slots[at].idPlusOne != 0; at = (at + 1) & mask) {
            if (m_slots[at].hash == hash && isIt(m_slots[at].idPlusOne - 1))
                return m_slots[at].idPlusOne - 1;
        }
        m_slots[at] = {hash, ++m_count};
        if (std::size_t(m_count) * 3 > m_slots.size() * 2)
            grow();
        return m_count - 1;
    }

    void prefetch(std::uint32_t hash) const { __builtin_prefetch(&m_slots[hash & (m_slots.size() - 1)]); }
    void clear();

private:
    struct Slot {
        std::uint32_t hash = 0;
        std::uint32_t idPlusOne = 0;
    };
    void grow();

    std::vector<Slot> m_slots = std::vector<Slot>(16);
    std::uint32_t m_count = 0;
};

/// Numbers distinct texts from 0, in order of first appearance. Views last until the next intern().
class StringPool {
public:
    std::uint32_t intern(std::string_view text);
    std::string_view operator[](std::size_t id) const { return m_texts[id]; }
    std::size_t size() const { return m_texts.size(); }
    const TextList& texts() const { return m_texts; }
    void clear();

private:
    TextList m_texts;
    IdTable m_ids;
};

} // namespace stepscope

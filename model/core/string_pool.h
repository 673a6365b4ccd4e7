#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace stepscope {

/// Texts back to back in one buffer, numbered from 0.
struct TextList {
    std::string bytes;
    std::vector<std::uint64_t> ends;

    std::size_t size() const { return ends.size(); }
    std::string_view operator[](std::size_t index) const
    {
        const std::uint64_t begin = index == 0 ? 0 : ends[index - 1];
        return {bytes.data() + begin, ends[index] - begin};
    }
    void add(std::string_view text)
    {
        bytes.append(text);
        ends.push_back(bytes.size());
    }
    void clear()
    {
        bytes.clear();
        ends.clear();
    }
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
    struct Slot {
        std::uint32_t hash = 0;
        std::uint32_t idPlusOne = 0;
    };
    void grow();

    TextList m_texts;
    std::vector<Slot> m_slots = std::vector<Slot>(16);
};

} // namespace stepscope

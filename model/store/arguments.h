#pragma once

#include "model/core/events.h"
#include "model/core/tracks.h"

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace stepscope {

class Rank;

/// The arguments of consecutive events, in file order.
struct ArgumentBlock {
    static constexpr char kSeparator = '\x1f';

    /// If empty, each text is JSON. Otherwise it is one plain value per key, each followed by kSeparator.
    std::vector<std::string> keys;
    std::vector<std::uint32_t> sizes;
    std::string texts;

    void add(std::string_view text)
    {
        sizes.push_back(std::uint32_t(text.size()));
        texts.append(text);
    }
    void clear()
    {
        sizes.clear();
        texts.clear();
    }
    /// The slow part of storing it, for any thread.
    std::string compress() const;
};

struct ArgumentDirectory {
    static constexpr const char* kResultName = "arguments";
    struct Block {
        EventId first = 0;
        BlobId blob = 0;
    };
    struct Pair {
        static constexpr bool kColumnar = true;
        EventId begin = 0;
        EventId end = 0;
    };
    std::vector<Block> blocks;
    std::vector<Pair> pairs; ///< Slices whose end event has arguments too, by begin.
};

/// Reads arguments on one thread. It is quickest for ids that lie close together.
class ArgumentReader {
public:
    explicit ArgumentReader(const Rank& rank);

    /// JSON, nearly always an object. Empty if the event has none.
    std::string json(EventId event);

private:
    std::string ownJson(EventId event);

    const Rank& m_rank;
    std::shared_ptr<const ArgumentDirectory> m_directory;
    struct OpenBlock {
        EventId first = 0;
        ArgumentBlock block;
        std::vector<std::uint32_t> offsets;
    };
    std::vector<OpenBlock> m_open; ///< Most recently used first.
};

} // namespace stepscope

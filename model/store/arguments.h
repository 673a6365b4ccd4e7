#pragma once

#include "model/core/events.h"
#include "model/core/tracks.h"

#include <QtGlobal>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace stepscope {

class Rank;
class ScratchFile;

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

/// Reads arguments on one thread. It is quickest for ids that lie close together. Where they jump about, as
/// in a shuffled trace, it keeps the blocks that it has inflated in a scratch file.
class ArgumentReader {
public:
    explicit ArgumentReader(const Rank& rank);
    ~ArgumentReader();
    Q_DISABLE_COPY_MOVE(ArgumentReader)

    /// JSON, nearly always an object. Empty if the event has none.
    std::string json(EventId event);

private:
    struct OpenBlock {
        std::size_t index = 0;
        ArgumentBlock content;
        std::vector<std::uint32_t> offsets; ///< Of each text, and of their end.
        std::uint64_t spilledAt = 0;        ///< Where the texts are in m_spill, if they are there.
    };

    std::string ownJson(EventId event);
    const OpenBlock& open(std::size_t index);
    bool isThrashing(std::size_t reading);

    const Rank& m_rank;
    std::shared_ptr<const ArgumentDirectory> m_directory;
    std::vector<OpenBlock> m_open;                     ///< Most recently used first.
    std::vector<bool> m_wasRead;                       ///< By block.
    std::vector<std::unique_ptr<OpenBlock>> m_spilled; ///< By block, once there is an m_spill.
    std::unique_ptr<ScratchFile> m_spill;
    std::uint64_t m_lookUps = 0;
    std::uint64_t m_rereads = 0;
};

} // namespace stepscope

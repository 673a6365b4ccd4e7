#pragma once

#include "model/core/string_pool.h"
#include "model/core/time.h"

#include <optional>
#include <string>
#include <vector>

namespace stepscope {

/// What a snapshot of PyTorch's allocator holds, as compact records.
struct SnapshotData {
    struct Frame {
        std::uint32_t file = 0; ///< Into `texts`, like the next.
        std::uint32_t name = 0;
        std::int64_t line = 0;
    };
    enum class Action : std::uint8_t { Other, Allocate, Release, Reuse, Take, Return, Map, Unmap, Fail };
    struct Entry {
        std::uint64_t address = 0;     ///< For Fail: what the driver had left, plus one, or 0.
        std::int64_t bytes = 0;        ///< Of a block: as requested.
        std::int64_t microseconds = 0; ///< Unix time. 0: not recorded.
        std::uint32_t stack = 0;
        std::uint16_t stream = 0; ///< Into `streams`.
        Action action = Action::Other;
    };
    struct Block {
        std::uint64_t address = 0; ///< 0: it follows the block before.
        std::int64_t bytes = 0;
        std::int64_t requested = 0;
        std::uint32_t stack = 0;
        bool isActive = false;
        bool isReleased = false; ///< Another stream still uses it.
    };
    struct Segment {
        std::int64_t device = 0;
        std::uint64_t address = 0;
        std::int64_t bytes = 0;
        std::uint64_t stream = 0;
        std::string pool; ///< Empty: the default.
        bool isSmall = false;
        bool isExpandable = false;
        std::vector<Block> blocks;
    };
    struct Annotation {
        std::uint32_t name = 0;
        bool isEnd = false;
        std::int64_t microseconds = 0;
    };

    StringPool texts;
    std::vector<Frame> frames;
    StringPool stacks; ///< The bytes of each one's frame numbers, innermost first. 0 is empty.
    std::vector<std::uint64_t> streams;
    std::vector<Segment> segments; ///< At the dump.
    std::vector<Entry> entries;
    std::vector<std::vector<std::uint32_t>> histories; ///< By device, into `entries`.
    std::vector<Annotation> annotations;
    bool hasSettings = false;
    std::optional<std::int64_t> largestSplit;
    bool isCut = false;
};

} // namespace stepscope

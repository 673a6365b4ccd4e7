#pragma once

#include "importers/snapshot/snapshot.h"
#include "model/core/hash_map.h"

#include <span>

namespace stepscope {

/// A value of a pickle. A container becomes the record that it stands for as soon as it is filled, as keeping
/// them all takes many times the file's size.
struct Pickled {
    enum Type : std::uint8_t {
        Nothing,
        Integer,
        Text,
        EmptyDictionary,
        EmptyList,
        Dictionary,
        List,
        Frame,
        Stack,
        Entry,
        Block,
        Segment,
        Annotation,
        LargeInteger
    };
    static constexpr std::uint32_t kNoMemo = ~std::uint32_t(0);

    Type type = Nothing;
    std::uint32_t memo = kNoMemo; ///< Where it is stored, which must follow when it is filled.
    std::int64_t value = 0;       ///< The integer, or an index among those of its type.
};

/// Fills a pickle's containers. It throws BadContent for what makes no sense.
class PickleRecords {
public:
    PickleRecords();

    Pickled text(std::string_view bytes);
    void append(Pickled& list, std::span<const Pickled> items);
    /// `isBatch`: they are all the pairs that a small dictionary gets.
    void set(Pickled& dictionary, std::span<const Pickled> pairs, bool isBatch);

    /// For the memo, which has an entry for every container.
    std::uint64_t pack(const Pickled& value);
    Pickled unpack(std::uint64_t packed) const;

    SnapshotData finish(const Pickled& top) &&;

private:
    class Fields;

    /// The record that the pairs make, or Nothing.
    Pickled recordOf(std::span<const Pickled> pairs);
    /// A dictionary that was filled pair by pair is known only when it is used.
    Pickled settled(const Pickled& value);
    Pickled entryOf(const Fields& fields);
    Pickled segmentOf(const Fields& fields);
    std::vector<Pickled> itemsOf(const Pickled& list);

    SnapshotData m_data;
    std::vector<std::uint8_t> m_meanings; ///< Of the texts.
    std::vector<std::vector<Pickled>> m_dictionaries;
    std::vector<std::vector<std::uint64_t>> m_lists;
    std::vector<std::int64_t> m_largeIntegers;
    std::vector<SnapshotData::Block> m_blocks;
    std::vector<SnapshotData::Segment> m_segments;
    HashMap<std::tuple<std::uint32_t, std::uint32_t, std::int64_t>, std::uint32_t> m_frames;
    HashMap<std::uint64_t, std::uint16_t> m_streams;
    std::string m_stack;
    std::uint64_t m_copied = 0; ///< Items of lists, which references let a small file use many times.
};

} // namespace stepscope

#pragma once

#include <cstddef>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <tuple>

namespace stepscope {

/// Decoded blocks and results of all ranks of a run, within a budget. The least recently used go first.
class DecodedCache {
public:
    using Key = std::tuple<const void*, std::int64_t, std::string>; ///< Rank, blob and result name.

    std::shared_ptr<const void> find(const Key& key);
    void insert(const Key& key, std::shared_ptr<const void> value, std::size_t bytes);
    void forget(const void* rank);

private:
    struct Entry {
        Key key;
        std::shared_ptr<const void> value;
        std::size_t bytes;
    };
    void erase(std::list<Entry>::iterator entry);

    std::mutex m_mutex;
    std::list<Entry> m_entries; ///< Most recently used first.
    std::map<Key, std::list<Entry>::iterator> m_byKey;
    std::size_t m_bytes = 0;
};

} // namespace stepscope

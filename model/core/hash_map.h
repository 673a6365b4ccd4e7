#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include <string_view>

namespace stepscope {

/// Open addressing: references do not survive an insertion.
template <typename Key, typename Value>
using HashMap = boost::unordered_flat_map<Key, Value>;

} // namespace stepscope

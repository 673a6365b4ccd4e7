#pragma once

#include <string_view>

namespace stepscope {

/// What the brackets at the start of a text say, at no more cost than a pass over it.
enum class JsonOutline {
    NotJson,
    Open,          ///< Its first object has not ended.
    FirstHasEnded, ///< Its first object has, within an array that has not.
    Closed,        ///< Its first value has ended.
};

JsonOutline jsonOutlineOf(std::string_view head);

} // namespace stepscope

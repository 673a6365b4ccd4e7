#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace stepscope {

/// 128 bits as 32 hexadecimal digits. Marks are filed by it, so it never changes.
std::string hashText(std::string_view text);

/// hashText() of all the pieces so far.
class RunningHash {
public:
    RunningHash();
    void add(std::string_view piece);
    std::string text() const;

private:
    std::shared_ptr<void> m_state;
};

} // namespace stepscope

#pragma once

#include <string_view>

namespace stepscope {

/// A C++ function's name without return type, namespaces, template arguments and parameters.
std::string_view shortKernelName(std::string_view name);

} // namespace stepscope

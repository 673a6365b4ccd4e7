#pragma once

#include "model/core/kernels.h"

#include <string>
#include <string_view>

namespace stepscope {

/// A C++ function's name without return type, namespaces, template arguments and parameters.
std::string_view shortKernelName(std::string_view name);

/// The name as C++ spells it, if it is mangled.
std::string demangled(std::string_view name);

/// A short name that tells a kernel from its neighbours: "MulFunctor (elementwise_kernel)" for a template
/// that runs any functor, and AMD's products without their tuning parameters. Other names stay whole.
std::string distinctKernelName(std::string_view name);

/// The type where the profile states one, and else the distinct name.
std::string shortNameOf(const KernelTable& table, const KernelSpec& spec);

} // namespace stepscope

#pragma once

#include "model/core/place.h"
#include "model/store/rank.h"

#include <string>
#include <vector>

namespace stepscope {

/// The device work of a module with all within it, or of a line of Python.
struct ModuleTotal {
    std::string name; ///< Of a module, its path. Empty: the work that belongs to none.
    int depth = 0;
    std::uint64_t calls = 0; ///< Of its forward pass.
    Nanos forward = 0;       ///< All that is neither of the next two.
    Nanos backward = 0;
    Nanos recomputed = 0;
    Nanos self = 0; ///< Outside the modules within it.
    Place longest;

    Nanos total() const { return forward + backward + recomputed; }
};

enum class ModuleKey : std::uint8_t { Module, Source };

/// Numbered siblings are merged. Each module comes before those within it, and the longest of siblings first.
std::vector<ModuleTotal> moduleTotals(const Rank& rank, ModuleKey key, std::optional<StepNumber> step,
                                      bool countedOnly);

/// The path without the numbers of siblings.
std::string mergedModulePath(std::string_view path);

} // namespace stepscope

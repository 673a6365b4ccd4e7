#pragma once

#include "model/rank/graph/graph.h"
#include "model/run/collectives.h"

#include <functional>
#include <string>

namespace stepscope {

/// The causes that a what-if can take away.
enum class StepCause : std::uint8_t { Loader, Host, Syncs, Copies, Communication };
constexpr std::array<std::string_view, 5> kCauseKeys{"loader", "host", "syncs", "copies", "communication"};

/// Scales the device work beneath all that has this name or, where there is none, its own time.
struct Scale {
    std::string name; ///< * stands for any text.
    double factor = 1;
    std::vector<int> ranks; ///< Empty: all.
    bool isOfHost = false;  ///< It scales their own time in any case, and need not match.

    bool operator==(const Scale&) const = default;
};

/// From such as "0,4-7", rising. Nothing if it is no such list.
std::optional<std::vector<int>> parseRanks(std::string_view list);
/// From "NAME=FACTOR[@RANKS]", where RANKS is such as "0,4-7". Throws UsageError.
Scale parseScale(std::string_view text);
std::string scaleText(const Scale& scale);

/// What is different in a replay. All its parts combine.
struct WhatIf {
    static constexpr bool kUnstored = true; ///< Its factors are code.

    /// A piece of work as a factor sees it.
    struct Work {
        int rank;
        const GraphNode& node;
        const Collective* collective; ///< Of a transfer, or null.
    };
    using Factor = std::function<double(const Work&)>;
    enum class Syncs : std::uint8_t { Kept, OnlyClosing, None };

    std::vector<Scale> scales;
    std::vector<Factor> factors;
    std::map<std::string, double, std::less<>> kernelFactors; ///< By a kernel's whole name.
    Syncs syncs = Syncs::Kept;
    std::map<int, double> uncapturedWaits; ///< Factors on the waits for these ranks.

    static WhatIf without(StepCause cause);
    WhatIf& operator+=(const WhatIf& other);
    bool isEmpty() const;
    bool needsNames() const { return !scales.empty() || !kernelFactors.empty(); }
};

inline WhatIf operator+(WhatIf left, const WhatIf& right)
{
    return left += right;
}

/// The factor for each of a rank's contexts. Marks in `matched` the scales that name one of them.
std::vector<double> contextFactors(const GraphNames& names, int rank, const WhatIf& change,
                                   std::vector<char>& matched);

} // namespace stepscope

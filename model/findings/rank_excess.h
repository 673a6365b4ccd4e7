#pragma once

#include "model/findings/facts.h"

namespace stepscope {

/// How much longer a rank works than its peers. Steps are compared piece by piece between their
/// communications, as a rank that is slow in one piece may be quick in another.
struct RankExcess {
    static constexpr std::size_t kKinds = std::size_t(PathKind::Transfer);
    template <typename T>
    using ByKind = std::array<T, kKinds>;

    const RankFacts* rank = nullptr;
    const RankFacts* peer = nullptr;     ///< A usual one.
    ByKind<Nanos> byKind{};              ///< A step.
    std::vector<ByKind<double>> factors; ///< By section: what would make it like its peers.

    Nanos total() const;
};

/// Of those among `peers` that stand out from the rest by `least` or more, largest first.
std::vector<RankExcess> excessesOf(const Facts& facts, const Facts::Ranks& peers, Nanos least);

/// Makes these ranks work like their peers.
WhatIf likePeers(std::span<const RankExcess> ranks);

} // namespace stepscope

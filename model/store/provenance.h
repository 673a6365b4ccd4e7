#pragma once

#include "model/core/text.h"

#include <stop_token>
#include <vector>

namespace stepscope {

/// Which files an index was made from, beyond what its name says.
struct Provenance {
    static constexpr const char* kResultName = "provenance";

    std::vector<std::string> places; ///< A hash of each source's path on the machine that imported it.
    std::string stamps;              ///< stampsOf() the files.
    /// contentOf() the files, where others with their fingerprint may differ: they were damaged in the
    /// middle, or may have been written again within the same second.
    std::string content;

    /// Whether the index is right for these files, which have its fingerprint.
    bool answersFor(const std::vector<Path>& files, const std::stop_token& stop) const;
    /// Whether this is of the same paths as `earlier`, and perhaps of further captures.
    bool supersedes(const Provenance& earlier) const;
};

/// Changes with any write to the files, and also when they are copied or mounted elsewhere.
std::string stampsOf(const std::vector<Path>& files);
/// A hash of every byte.
std::string contentOf(const std::vector<Path>& files, const std::stop_token& stop);
bool wereWrittenThisSecond(const std::vector<Path>& files);

} // namespace stepscope

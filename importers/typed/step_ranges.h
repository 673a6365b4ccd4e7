#pragma once

#include "model/store/rank_writer.h"

#include <map>

namespace stepscope {

/// The numbered ranges that may mark a capture's steps.
class StepRanges {
public:
    /// `isStated`: the profiler says that it is a step, so that one is enough.
    void add(const std::string& word, bool isStated, StepNumber number, const NewSlice& slice);
    bool isEmpty() const { return m_byWord.empty(); }
    /// Makes steps of the word with the most ranges. Each reaches back to the one before, as such ranges
    /// often leave out the wait for data.
    void addTo(RankWriter& writer);

private:
    using Ranges = std::vector<std::pair<NewSlice, StepNumber>>;
    std::map<std::pair<bool, std::string>, Ranges> m_byWord;
};

} // namespace stepscope

#pragma once

#include "model/store/rank.h"

#include <QString>

namespace stepscope {

/// One of the few figures that sum a step up.
struct KeyFigure {
    QString value;
    QString caption;
    QString definition;
};

/// The step time, then the share of each of its parts. Empty if the rank has no such step.
std::vector<KeyFigure> keyFiguresOf(const Rank& rank, std::optional<StepNumber> step);

} // namespace stepscope

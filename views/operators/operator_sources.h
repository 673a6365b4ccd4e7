#pragma once

#include "model/rank/operators/operators.h"
#include "model/rank/reported/operator_types.h"
#include "views/operators/ranked_bars.h"

namespace stepscope {

/// One tab of the Operators page.
struct OperatorSource {
    enum class Form { Calls, Reported, Flops, Counters, Aggregate };

    Form form = Form::Calls;
    QString title;
    WorkKind kind = WorkKind::Other; ///< Of calls.
    UnitTypes unit;                  ///< Of a reported table.
    QString chartTitle;
    QString summary;
    QString remark;
    std::vector<RankedBar> bars;
};

struct OperatorSources {
    std::vector<OperatorSource> all;
    std::vector<Operator> operators; ///< By name, in all steps.
};

/// What the rank has recorded in any step, with the figures of `step`. It reads events only for a step.
OperatorSources sourcesOf(const Rank& rank, std::optional<StepNumber> step, bool compares,
                          const std::stop_token& stop);

} // namespace stepscope

#pragma once

#include "importers/trace/dialect.h"
#include "model/store/rank_writer.h"

// What PyTorch's host events mean, under Kineto and under torch_npu alike.
namespace stepscope {

/// The N of "ProfilerStep#N".
std::optional<StepNumber> torchStepNumber(std::string_view name);

/// Sets the role and phase of a host event's label. False if its category is not PyTorch's.
bool describeTorchHostLabel(Label& label);

/// The label of the arrows from a forward operator to its backward one.
bool marksBackwardArrow(const Label& label);

/// Reads from the names of a server's ranges what their steps work on.
void nameIterations(RankWriter& writer);

/// Collects the host's step ranges until it is known whose trace it is.
class TorchSteps {
public:
    static bool marksStep(const Label& label);
    void observe(const NewSlice& slice, const Label& label);
    void addTo(RankWriter& writer) const;

private:
    std::vector<std::pair<StepNumber, TimeSpan>> m_ranges;
};

} // namespace stepscope

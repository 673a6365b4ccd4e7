#include "importers/pytorch/torch_names.h"

#include "model/core/decimal.h"

namespace stepscope {
namespace {

Phase phaseOf(std::string_view name)
{
    if (torchStepNumber(name))
        return Phase::Step;
    if (name.starts_with("enumerate(DataLoader)#") || name.starts_with("enumerate(DataPipe)#"))
        return Phase::Input;
    if (name.starts_with("autograd::engine::evaluate_function"))
        return Phase::Backward;
    if (name.starts_with("Optimizer.step#"))
        return Phase::Optimizer;
    return name.ends_with("DataParallel.forward") ? Phase::Forward : Phase::None;
}

} // namespace

std::optional<StepNumber> torchStepNumber(std::string_view name)
{
    constexpr std::string_view kPrefix = "ProfilerStep#";
    return name.starts_with(kPrefix) ? parseInteger(name.substr(kPrefix.size())) : std::nullopt;
}

bool describeTorchHostLabel(Label& label)
{
    if (label.category == "python_function") {
        label.role = Role::PythonFrame;
        return true;
    }
    if (!isOneOf(label.category, {"cpu_op", "Operator", "user_annotation"}))
        return false;
    // Older PyTorch, and torch_npu, file annotations under the operators' category.
    label.phase = phaseOf(label.name);
    const bool annotates =
        label.category == "user_annotation" || (label.phase != Phase::None && label.phase != Phase::Backward);
    label.role = annotates ? Role::Annotation : Role::HostOperator;
    if (label.name.starts_with("gloo:"))
        label.role = Role::HostCommunication;
    return true;
}

bool TorchSteps::marksStep(const Label& label)
{
    return torchStepNumber(label.name) && label.category != "gpu_user_annotation";
}

void TorchSteps::observe(const TraceEvent& event, const Label& label)
{
    if (event.phase == 'X' && marksStep(label))
        m_ranges.emplace_back(*torchStepNumber(label.name),
                              TimeSpan{event.start, event.start + event.duration});
}

void TorchSteps::addTo(RankWriter& writer) const
{
    for (const auto& [number, range] : m_ranges)
        writer.addStep(number, range);
}

} // namespace stepscope

#include "importers/pytorch/torch_names.h"

#include "model/core/decimal.h"
#include "model/rank/steps/inferred_steps.h"

#include <QRegularExpression>

namespace stepscope {
namespace {

/// SGLang's "step[DECODE bs=16]", and vLLM's "execute_context_0(0)_generation_32(32)", which counts requests.
std::optional<IterationFacts> servingFactsOf(std::string_view name)
{
    if (!name.starts_with("step[") && !name.starts_with("execute_"))
        return std::nullopt;
    static const QRegularExpression sglang(QStringLiteral(R"(^step\[([A-Z_0-9]+)(?: bs=(\d{1,9}))?)"));
    static const QRegularExpression vllm(
        QStringLiteral(R"(^execute_(?:\d+_)?(?:context|new)_(\d{1,9}).*_(?:generation|cached)_(\d{1,9}))"));
    if (const auto match = sglang.match(toQString(name)); match.hasMatch()) {
        const QString mode = match.captured(1);
        const StepKind kind = mode == u"DECODE" || mode == u"TARGET_VERIFY"    ? StepKind::Decode
                              : mode == u"MIXED"                               ? StepKind::Mixed
                              : mode == u"EXTEND" || mode.contains(u"PREFILL") ? StepKind::Prefill
                                                                               : StepKind::Plain;
        return IterationFacts{kind, parseInteger(match.captured(2).toStdString())};
    }
    const auto match = vllm.match(toQString(name));
    if (!match.hasMatch())
        return std::nullopt;
    const int prefilling = match.captured(1).toInt();
    const int decoding = match.captured(2).toInt();
    return IterationFacts{prefilling == 0 ? StepKind::Decode
                          : decoding == 0 ? StepKind::Prefill
                                          : StepKind::Mixed,
                          prefilling + decoding};
}

Phase phaseOfLightning(std::string_view name)
{
    if (name.ends_with("_dataloader_next"))
        return Phase::Input;
    return name.ends_with("run_training_batch") ? Phase::Iteration : Phase::None;
}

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
    if (name.starts_with("[pl]"))
        return phaseOfLightning(name);
    if (servingFactsOf(name))
        return Phase::Iteration;
    return name.ends_with("DataParallel.forward") ? Phase::Forward : Phase::None;
}

/// Frames are named "FILE(LINE): FUNCTION", with the file counted from the nearest folder of sys.path.
void describeFrame(Label& label)
{
    const std::string_view name = label.name;
    const std::string_view first = name.substr(0, name.find_first_of("/("));
    label.role = Role::PythonFrame;
    if (name.starts_with("nn.Module: ")) {
        label.frame = Frame::Module;
    } else if (name.contains("): ")) {
        const bool isLibrarys = name.starts_with('<') || name.contains("/site-packages/torch") ||
                                isOneOf(first, {"torch", "torch_npu", "triton", "numpy", "threading.py",
                                                "contextlib.py", "runpy.py", "functools.py", "typing.py",
                                                "multiprocessing", "concurrent", "asyncio"});
        label.frame = isLibrarys ? Frame::Library : Frame::User;
    }
    if ((name.contains("megatron/") && name.ends_with("): train_step")) ||
        (name.contains("deepspeed/") && name.ends_with("): train_batch")) ||
        (name.contains("model_runner.py(") && name.ends_with("): execute_model")))
        label.phase = Phase::Iteration;
}

} // namespace

std::optional<StepNumber> torchStepNumber(std::string_view name)
{
    constexpr std::string_view kPrefix = "ProfilerStep#";
    return name.starts_with(kPrefix) ? parseInteger(name.substr(kPrefix.size())) : std::nullopt;
}

bool describeTorchHostLabel(Label& label)
{
    if (marksBackwardArrow(label)) {
        label.phase = Phase::Backward;
        return true;
    }
    if (label.category == "python_function") {
        describeFrame(label);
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
    if (label.name.starts_with("Torch-Compiled Region"))
        label.phase = Phase::Replay;
    return true;
}

bool marksBackwardArrow(const Label& label)
{
    return label.name.empty() && isOneOf(label.category, {"fwdbwd", "forward_backward"});
}

void nameIterations(RankWriter& writer)
{
    for (LabelId id = 0; id < writer.labels().size(); ++id) {
        const Label label = writer.labels().at(id);
        if (const auto facts = label.phase == Phase::Iteration ? servingFactsOf(label.name) : std::nullopt)
            writer.shared<IterationNames>().byLabel[id] = *facts;
    }
}

bool TorchSteps::marksStep(const Label& label)
{
    return torchStepNumber(label.name) && label.category != "gpu_user_annotation";
}

void TorchSteps::observe(const NewSlice& slice, const Label& label)
{
    if (marksStep(label))
        m_ranges.emplace_back(*torchStepNumber(label.name), TimeSpan{slice.start, slice.end()});
}

void TorchSteps::addTo(RankWriter& writer) const
{
    for (const auto& [number, range] : m_ranges)
        writer.addStep(number, range);
}

} // namespace stepscope

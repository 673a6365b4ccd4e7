#include "model/rank/device/work_class.h"

#include "model/core/text.h"
#include "model/rank/device/kernel_names.h"

#include <QCoreApplication>

#include <algorithm>

namespace stepscope {
namespace {

bool holdsAny(std::string_view text, std::string_view parts)
{
    for (std::size_t at = 0; at < parts.size();) {
        const std::size_t end = std::min(parts.size(), parts.find(' ', at));
        if (text.contains(parts.substr(at, end - at)))
            return true;
        at = end + 1;
    }
    return false;
}

/// Operators whose names are too short to look for within others.
WorkClass classOfShortName(std::string_view name)
{
    name = name.substr(name.starts_with("aten::") ? 6 : name.starts_with("aclnn") ? 5 : 0);
    name = name.substr(name.starts_with("inplace") ? 7 : 0);
    name = name.substr(0, name.find_first_of("._-0123456789", 1));
    if (name.ends_with('v'))
        name.remove_suffix(name == "div" || name.ends_with("div") ? 0 : 1);
    if (isOneOf(name, {"dot", "mm", "bmm", "addmm", "baddbmm", "mv", "addmv", "linear", "dense"}))
        return WorkClass::MatrixProduct;
    if (isOneOf(name,
                {"sum", "mean", "max", "min", "amax", "amin", "norm", "any", "all", "prod", "var", "std"}))
        return WorkClass::Reduction;
    return isOneOf(name,
                   {"add",     "adds", "addn",    "sub",     "subs",       "rsub",   "mul",     "muls",
                    "div",     "divs", "realdiv", "pow",     "pows",       "neg",    "abs",     "exp",
                    "log",     "sin",  "cos",     "tanh",    "erf",        "sqrt",   "rsqrt",   "square",
                    "cat",     "copy", "cast",    "fill",    "zero",       "where",  "clamp",   "clone",
                    "slice",   "tile", "pack",    "select",  "equal",      "less",   "greater", "maximum",
                    "minimum", "lerp", "addcmul", "addcdiv", "reciprocal", "assign", "axpy",    "range"})
               ? WorkClass::Elementwise
               : WorkClass::Other;
}

} // namespace

WorkClass classOfName(std::string_view name)
{
    using enum WorkClass;
    // Generated kernels are named after all the operators fused into them, and after their neighbours.
    if (name.starts_with("triton_") && name.contains("_fused")) {
        if (name.starts_with("triton_tem"))
            return name.contains("attention") ? Attention : MatrixProduct;
        const bool reduces = name.starts_with("triton_red") || name.starts_with("triton_per");
        return !reduces ? Elementwise : holdsAny(name, "norm softmax rsqrt") ? Normalisation : Reduction;
    }
    // The first that matches decides.
    static constexpr std::pair<WorkClass, std::string_view> kParts[] = {
        {Elementwise, "nchwtonhwc nhwctonchw transdata tensortransform"},
        {Attention,
         "attention attn flash_fwd flash_bwd flashfwd flashbwd fmha sdpa batchprefill batchdecode bwd_kernel_d bwd_preprocess"},
        {Optimizer, "adam sgd rmsprop adagrad adadelta applymomentum applylamb lambstage"},
        {Convolution,
         "convolution convolve conv1d conv2d conv3d conv_ _conv< sp3asmconv fprop dgrad wgrad winograd scudnn igemm im2col col2im"},
        {MatrixProduct,
         "gemm gemv matmul mul_mat dot_general nvjet cijk_ _scaled_mm grouped_mm splitkreduce marlin fused_moe"},
        {Reduction, "lpnorm vector_norm foreach_norm normtwoops"},
        {Normalisation,
         "layernorm layer_norm rmsnorm rms_norm batchnorm batch_norm groupnorm group_norm instancenorm bn_fw bn_bw bntraining softmax gammabeta rowwisemoments"},
        {Other, "index scatter gather sort embedding"},
        {Reduction, "reduce argmax argmin pool topk scan cumsum nll_loss nllloss crossentropy"},
        {Elementwise,
         "elementwise catarray multi_tensor_apply _foreach_ concat relu gelu silu swiglu geglu swish sigmoid dropout rotary rope transpose "
         "tensormove zeroslike oneslike stridedslice broadcastto masked_fill maskedfill act_and_mul _to_copy biasadd"},
    };
    // A signature's parameters say nothing of its work.
    const std::string text = lowerCase(distinctKernelName(name));
    const auto found =
        std::ranges::find_if(kParts, [&](const auto& each) { return holdsAny(text, each.second); });
    if (found == std::end(kParts) && text.starts_with("loop_") && text.contains("fusion")) // XLA's.
        return Elementwise;
    if (found == std::end(kParts))
        return classOfShortName(text);
    return found->first == Other && text.contains("vectorized_elementwise") ? Elementwise : found->first;
}

WorkClass classOfKernel(const KernelTable& table, const KernelSpec& spec, std::string_view op, Phase phase)
{
    using enum WorkClass;
    if (spec.kind != KernelClass::Compute || (spec.traits & CarriesCollective) != 0)
        return spec.kind == KernelClass::Copy ? Copy : Communication;
    // Ascend's names are paths of scopes, and its types are exact.
    const std::string_view name = table.texts[spec.name];
    const std::string_view type = table.texts[spec.type];
    const bool isSignature = type.empty() || name.ends_with(')') || name.starts_with("_Z");
    const WorkClass own = classOfName(isSignature ? name : type);
    const WorkClass outer = op.empty() ? Other : classOfName(op);
    if (own == Other || (own == MatrixProduct && multipliesMatrices(outer)))
        return phase == Phase::Optimizer && outer == Other ? Optimizer : outer;
    return phase == Phase::Optimizer && !multipliesMatrices(own) ? Optimizer : own;
}

std::string_view classKey(WorkClass kind)
{
    constexpr std::array keys{"matrix product", "convolution", "attention", "normalisation", "elementwise",
                              "reduction",      "optimizer",   "copy",      "communication", "other"};
    return keys.at(std::size_t(kind));
}

QString classTitle(WorkClass kind)
{
    constexpr std::array titles{
        QT_TRANSLATE_NOOP("Classes", "Matrix products"),  QT_TRANSLATE_NOOP("Classes", "Convolutions"),
        QT_TRANSLATE_NOOP("Classes", "Attention"),        QT_TRANSLATE_NOOP("Classes", "Normalisation"),
        QT_TRANSLATE_NOOP("Classes", "Elementwise work"), QT_TRANSLATE_NOOP("Classes", "Reductions"),
        QT_TRANSLATE_NOOP("Classes", "Optimizer"),        QT_TRANSLATE_NOOP("Classes", "Copies"),
        QT_TRANSLATE_NOOP("Classes", "Communication"),    QT_TRANSLATE_NOOP("Classes", "Other kernels")};
    return QCoreApplication::translate("Classes", titles.at(std::size_t(kind)));
}

int bitsOfProductKernel(std::string_view name)
{
    if (holdsAny(name, "e4m3 e5m2 fp8 int8 _i8"))
        return 0; // Such products mix widths.
    if (holdsAny(name, "bf16 bfloat16 f16 fp16 half hgemm h1688 h884 nvjet_t nvjet_h"))
        return 16;
    return holdsAny(name, "sgemm scudnn tf32 f32f32") ? 32 : holdsAny(name, "dgemm") ? 64 : 0;
}

Cores coresOfKernel(std::string_view name)
{
    if (holdsAny(name, "simt _sgemm scudnn gemv gemmk1 ffma"))
        return Cores::Plain;
    const bool isTensor =
        holdsAny(name, "tensorop wmma s16816 s1688 s884 h884 h1688 hmma xmma tf32 nvjet_ flash_ fmha xdl") ||
        (name.starts_with("Cijk_") && name.contains("_MI"));
    return isTensor ? Cores::Tensor : Cores::Unknown;
}

} // namespace stepscope

#include "model/rank/device/kernel_names.h"

#include "model/core/text.h"

#include <boost/core/demangle.hpp>

#include <algorithm>
#include <cctype>

namespace stepscope {

namespace {

/// The first name among a template's arguments that is no namespace, type or mere wrapper.
std::string_view functorIn(std::string_view arguments)
{
    const auto isLetter = [](char letter) {
        return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
    };
    for (auto at = arguments.begin(); at != arguments.end();) {
        const auto begin = std::find_if(at, arguments.end(), isLetter);
        at = std::find_if_not(begin, arguments.end(), isLetter);
        const std::string_view word(begin, at);
        const bool isCalled = at != arguments.end() && (*at == '<' || *at == '(');
        const bool isWrapper = word.starts_with("gpu_") || word.starts_with("TensorList") ||
                               word.starts_with("FusedOptimizerTensorList") ||
                               word.ends_with("naryFunctor") || word.starts_with("BinaryOp") ||
                               word.starts_with("UnaryOp") || word.starts_with("Pointwise") ||
                               isOneOf(word, {"ReduceOp", "func_wrapper_t", "operator", "lambda", "array",
                                              "Array", "complex", "OpaqueType", "enable_sm90_or_later"});
        if (isCalled && !isWrapper)
            return word;
    }
    return {};
}

} // namespace

std::string_view shortKernelName(std::string_view name)
{
    constexpr std::string_view kAnonymous = "(anonymous namespace)";
    std::size_t begin = 0;
    std::size_t end = name.size();
    int depth = 0;
    for (std::size_t at = 0; at < name.size(); ++at) {
        const std::string_view rest = name.substr(at);
        if (rest.starts_with(kAnonymous)) {
            at += kAnonymous.size() - 1;
        } else if (name[at] == '<' || name[at] == '(') {
            end = std::min(end, at);
            if (depth++ == 0 && name[at] == '(')
                break;
        } else if (name[at] == '>' || name[at] == ')') {
            --depth;
        } else if (depth == 0 && (rest.starts_with("::") ||
                                  (name[at] == ' ' && (end < at || name.substr(0, at) == "void")))) {
            at += name[at] == ':' ? 1 : 0;
            begin = at + 1;
            end = name.size();
        }
    }
    const std::string_view shortName = trimmed(name.substr(begin, end - begin));
    // CUTLASS names all its kernels alike, and tells them apart by the template's argument.
    if (const std::size_t close = name.rfind(">(");
        isOneOf(shortName, {"Kernel", "Kernel2"}) && close != std::string_view::npos && end < close &&
        !name.substr(end + 1, close - end - 1).contains("Kernel<") &&
        !name.substr(end + 1).contains("Kernel2<"))
        return shortKernelName(name.substr(end + 1, close - end - 1));
    return shortName.empty() ? name : shortName;
}

std::string demangled(std::string_view name)
{
    constexpr std::size_t kLongest = 1000; // A crafted name can unfold to gigabytes.
    const std::string text(name);
    return name.starts_with("_Z") && name.size() <= kLongest ? boost::core::demangle(text.c_str()) : text;
}

std::string distinctKernelName(std::string_view name)
{
    if (name.starts_with("Cijk_")) {
        const std::size_t tile = name.find("_MT");
        return tile == std::string_view::npos
                   ? std::string(name)
                   : std::string(name.substr(0, std::min(tile, name.find('_', 15))))
                         .append(name.substr(tile, name.find('_', tile + 1) - tile));
    }
    std::string whole = demangled(name);
    if (!whole.ends_with(')') || !(whole.contains('<') || whole.contains("::") ||
                                   whole.starts_with("void ") || whole.starts_with("nccl")))
        return whole;
    const std::string_view function = shortKernelName(whole);
    const bool runsFunctor = function.contains("elementwise_kernel") ||
                             isOneOf(function, {"reduce_kernel", "multi_tensor_apply_kernel", "kentry",
                                                "device_kernel", "triton_"});
    const std::string_view functor =
        runsFunctor
            ? functorIn(std::string_view(whole).substr(function.data() + function.size() - whole.data()))
            : "";
    return functor.empty() ? std::string(function) : std::string(functor).append(" (").append(function) + ')';
}

std::string shortNameOf(const KernelTable& table, const KernelSpec& spec)
{
    const std::string_view name = table.texts[spec.name];
    const std::string distinct = distinctKernelName(name);
    return spec.type == 0 || distinct != name ? distinct : std::string(table.texts[spec.type]);
}

} // namespace stepscope

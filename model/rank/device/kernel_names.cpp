#include "model/rank/device/kernel_names.h"

#include "model/core/text.h"

namespace stepscope {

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
        !contains(name.substr(end + 1, close - end - 1), "Kernel<") &&
        !contains(name.substr(end + 1), "Kernel2<"))
        return shortKernelName(name.substr(end + 1, close - end - 1));
    return shortName.empty() ? name : shortName;
}

} // namespace stepscope

#include "importers/snapshot/snapshot_stacks.h"

#include "model/core/text.h"

#include <cstring>
#include <format>
#include <ranges>

namespace stepscope {
namespace {

/// A frame of Python.
struct PythonLine {
    std::string path; ///< With forward slashes.
    std::string_view function;
    std::int64_t line = 0;

    bool isLibrarys() const
    {
        return path.starts_with('<') ||
               std::ranges::any_of(std::array{"-packages/", "/lib/python", "/Lib/", "/torch/", "/torch_npu/"},
                                   [&](const char* part) { return path.contains(part); });
    }
    /// As PyTorch's profiler writes it: from the package on, or else with one folder.
    std::string text() const
    {
        const std::size_t packages = path.rfind("-packages/");
        const std::size_t file = path.rfind('/');
        const std::size_t start = packages != std::string::npos            ? path.find('/', packages) + 1
                                  : file == std::string::npos || file == 0 ? 0
                                                                           : path.rfind('/', file - 1) + 1;
        std::string shown = std::format("{}({}): {}", path.substr(start), line, function);
        std::ranges::replace(shown, ';', ',');
        return shown;
    }
    std::string moduleName() const
    {
        const std::string stem = Path(path).stem();
        return isLibrarys() ? stem : std::format("{}:{}", stem, line);
    }
};

/// "aten::mul" for "at::_ops::mul_Tensor::call(…)". Empty for any other function.
std::string operatorOfSymbol(std::string_view symbol)
{
    constexpr std::string_view kStart = "at::_ops::";
    if (!symbol.starts_with(kStart) || !symbol.contains("::call("))
        return {};
    std::string_view name = symbol.substr(kStart.size(), symbol.find("::call(") - kStart.size());
    const auto overload = std::ranges::adjacent_find(
        name, [](char left, char right) { return left == '_' && right >= 'A' && right <= 'Z'; });
    return "aten::" + std::string(name.begin(), overload);
}

BlockOrigin originOfLines(const std::vector<PythonLine>& lines, BlockOrigin native)
{
    const auto has = [&](const auto& test) { return std::ranges::any_of(lines, test); };
    // Wrappers for distributed jobs enclose everything, so only the innermost frame tells.
    const std::string_view innermost = lines.empty() ? std::string_view() : lines.back().path;
    const bool exchanges =
        !lines.empty() &&
        (innermost.ends_with("parallel/distributed.py") ||
         (innermost.contains("distributed/") &&
          std::ranges::any_of(
              std::array{"gather", "reduce", "all_to_all", "scatter", "broadcast", "alloc_storage"},
              [&](const char* word) { return lines.back().function.contains(word); })));
    if (exchanges || native == BlockOrigin::Communication)
        return BlockOrigin::Communication;
    if (has([](const PythonLine& each) { return each.function == "step" && each.path.contains("optim"); }) &&
        !has(
            [](const PythonLine& each) { return each.function == "forward" || each.function == "backward"; }))
        return BlockOrigin::Optimizer;
    if (native == BlockOrigin::Backward || has([](const PythonLine& each) {
            return isOneOf(each.function, {"backward", "recompute_fn", "unpack_hook"});
        }))
        return BlockOrigin::Backward;
    if (has([](const PythonLine& each) {
            return each.function == "forward" || each.path.ends_with("nn/functional.py");
        }))
        return BlockOrigin::Forward;
    const bool builds = has([](const PythonLine& each) {
        return isOneOf(each.function, {"_apply", "load_state_dict", "from_pretrained", "to_empty"}) ||
               (each.function == "__init__" && each.path.contains("nn/modules/"));
    });
    return builds ? BlockOrigin::Setup : BlockOrigin::Unknown;
}

} // namespace

SnapshotStacks::SnapshotStacks(const SnapshotData& data, MemoryDraft::Device& device)
    : m_data(data), m_device(device), m_known(data.stacks.size())
{
    m_known.front() = Known();
}

SnapshotStacks::Known SnapshotStacks::of(std::uint32_t stack)
{
    if (!m_known[stack])
        m_known[stack] = describe(stack);
    return *m_known[stack];
}

SnapshotStacks::Known SnapshotStacks::ofBackwardPass()
{
    if (!m_backward) {
        m_backward = {std::uint32_t(m_device.stacks.size()), m_device.makers.intern("(backward pass)")};
        m_device.stacks.push_back({.origin = BlockOrigin::Backward});
    }
    return *m_backward;
}

SnapshotStacks::Known SnapshotStacks::describe(std::uint32_t stack)
{
    constexpr std::size_t kLongestName = 512;
    std::vector<std::uint32_t> frames(m_data.stacks[stack].size() / sizeof(std::uint32_t));
    std::memcpy(frames.data(), m_data.stacks[stack].data(), m_data.stacks[stack].size());
    std::vector<PythonLine> lines; // Outermost first.
    std::string maker;
    BlockOrigin native = BlockOrigin::Unknown;
    for (const std::uint32_t number : frames | std::views::reverse) {
        const SnapshotData::Frame& frame = m_data.frames[number];
        const std::string_view name = m_data.texts[frame.name].substr(0, kLongestName);
        std::string path(m_data.texts[frame.file].substr(0, kLongestName));
        std::ranges::replace(path, '\\', '/');
        if (path.ends_with(".py") || path.starts_with('<') ||
            (frame.line > 0 && !Path(path).extension().native().starts_with(".c") && !path.ends_with(".h"))) {
            lines.push_back({std::move(path), name, frame.line});
            maker.clear(); // An operator further out has called back into Python.
        } else if (name.contains("autograd::Engine::") || name.starts_with("c10d::")) {
            native = name.starts_with("c10d::") ? BlockOrigin::Communication : BlockOrigin::Backward;
        } else if (maker.empty()) {
            maker = operatorOfSymbol(name);
        }
    }
    const auto own = std::ranges::find_last_if_not(lines, &PythonLine::isLibrarys);
    const PythonLine* source = !own.empty() ? &own.front() : lines.empty() ? nullptr : &lines.back();
    std::string all;
    std::string owns;
    std::string module;
    const auto add = [](std::string& text, const char* between, std::string_view part) {
        text.append(text.empty() || part.empty() ? "" : between).append(part);
    };
    for (const PythonLine& line : lines) {
        add(all, ";", line.text());
        if (!line.isLibrarys() || own.empty() || (&line == &lines.back() && maker.empty()))
            add(owns, ";", line.text());
        if (line.function == "forward")
            add(module, "/", line.moduleName());
    }
    add(all, ";", maker);
    add(owns, ";", maker);
    const auto intern = [](StringPool& pool, std::string_view text) {
        return pool.intern(toQString(text).toStdString());
    };
    StringPool& texts = m_device.texts;
    m_device.stacks.push_back({intern(texts, all), intern(texts, owns),
                               intern(texts, source ? source->text() : ""), intern(texts, module),
                               originOfLines(lines, native)});
    return {std::uint32_t(m_device.stacks.size() - 1),
            intern(m_device.makers, maker.empty() && !lines.empty() ? lines.back().function : maker)};
}

} // namespace stepscope

#include "model/rank/efficiency/module_totals.h"

#include "model/rank/efficiency/device_operators.h"
#include "model/store/far_side.h"

#include <algorithm>
#include <ranges>

namespace stepscope {
namespace {

std::string_view outerModule(std::string_view path)
{
    const std::size_t slash = path.rfind('/');
    return path.substr(0, slash == std::string_view::npos ? 0 : slash);
}

class ModuleTree {
public:
    ModuleTree(const Rank& rank, ModuleKey key)
        : m_origins(rank.result<KernelOrigins>()), m_labels(rank.labels()), m_key(key)
    {
        rowNamed({});
    }

    void add(const KernelTable& table, const Kernel& kernel)
    {
        const KernelOrigin origin = m_origins->of(table, kernel);
        const bool isBackward = origin.phase == Phase::Backward;
        const std::uint32_t place = m_key == ModuleKey::Module ? origin.module : origin.source;
        const auto [known, isNew] = m_chains.try_emplace({place, isBackward});
        if (isNew)
            known->second = chainOf(place, isBackward);
        const Chain& chain = known->second;
        for (std::size_t depth = 0; depth < chain.size(); ++depth) {
            ModuleTotal& row = m_rows[chain[depth].row];
            (origin.isRecomputed ? row.recomputed
             : isBackward        ? row.backward
                                 : row.forward) += kernel.duration;
            row.calls +=
                !isBackward && (depth >= m_open.size() || m_open[depth].instance != chain[depth].instance)
                    ? 1
                    : 0;
            if (kernel.duration > row.longest.span.length())
                row.longest = {0, {kernel.start, kernel.end()}, kernel.track};
        }
        m_rows[chain.back().row].self += kernel.duration;
        m_open = isBackward ? Chain() : chain;
    }

    std::vector<ModuleTotal> inOrder() &&
    {
        std::vector<std::pair<std::vector<std::pair<Nanos, std::uint32_t>>, std::uint32_t>> keys;
        for (std::uint32_t row = 0; row < m_rows.size(); ++row) {
            auto& key = keys.emplace_back(std::vector<std::pair<Nanos, std::uint32_t>>(), row).first;
            for (std::string_view path = m_rows[row].name; !path.empty();
                 path = m_key == ModuleKey::Module ? outerModule(path) : "")
                key.insert(key.begin(), {-m_rows[m_names.intern(path)].total(), m_names.intern(path)});
            if (key.empty())
                key.emplace_back(1, 0);
        }
        std::ranges::sort(keys);
        std::vector<ModuleTotal> rows;
        for (const auto& [key, row] : keys) {
            if (m_rows[row].total() > 0)
                rows.push_back(m_rows[row]);
        }
        return rows;
    }

private:
    struct Level {
        std::uint32_t row = 0;
        std::uint32_t instance = 0;
    };
    using Chain = std::vector<Level>;

    std::uint32_t rowNamed(std::string_view name)
    {
        const std::uint32_t row = m_names.intern(name);
        if (row == m_rows.size())
            m_rows.push_back(
                {std::string(name), m_key == ModuleKey::Module ? int(std::ranges::count(name, '/')) : 0});
        return row;
    }

    /// Recomputation starts at the checkpointed module, so its path lacks the modules around that.
    std::string wholePath(std::string_view path) const
    {
        const std::string head = '/' + std::string(path.substr(0, path.find('/'))) + '/';
        for (std::size_t index = 1; index < m_origins->modules.size(); ++index) {
            const std::string other = std::string(m_origins->modules[index]) + '/';
            if (const std::size_t at = other.find(head); at != std::string::npos)
                return other.substr(0, at + 1).append(path);
        }
        return std::string(path);
    }

    Chain chainOf(std::uint32_t place, bool isBackward)
    {
        if (m_key == ModuleKey::Source)
            return {{place == kNoLabel ? 0 : rowNamed(m_labels->names[place]), place}};
        if (place == 0)
            return {{}};
        const std::string whole =
            isBackward ? wholePath(m_origins->modules[place]) : std::string(m_origins->modules[place]);
        Chain chain;
        for (std::string_view path = whole; !path.empty(); path = outerModule(path))
            chain.insert(chain.begin(), {rowNamed(mergedModulePath(path)), m_instances.intern(path) + 1});
        return chain.empty() ? Chain(1) : chain;
    }

    std::shared_ptr<const KernelOrigins> m_origins;
    std::shared_ptr<const Labels> m_labels;
    ModuleKey m_key;
    StringPool m_names;
    StringPool m_instances;
    std::vector<ModuleTotal> m_rows;
    HashMap<std::pair<std::uint32_t, bool>, Chain> m_chains;
    Chain m_open;
};

struct ModuleQuestion {
    ModuleKey key = ModuleKey::Module;
    std::optional<StepNumber> step;
    bool countedOnly = false;
};

const FarWork<ModuleQuestion, std::vector<ModuleTotal>>
    kFarModules("modules", [](const RunPtr& run, const ModuleQuestion& asked, const std::stop_token&) {
        return moduleTotals(onlyRankOf(run), asked.key, asked.step, asked.countedOnly);
    });

} // namespace

std::string mergedModulePath(std::string_view path)
{
    std::string merged;
    for (const auto part : std::views::split(path, '/'))
        merged.append(merged.empty() ? "" : "/").append(withoutSiblingNumber({part.begin(), part.end()}));
    return merged;
}

std::vector<ModuleTotal> moduleTotals(const Rank& rank, ModuleKey key, std::optional<StepNumber> step,
                                      bool countedOnly)
{
    if (const Far far{rank})
        return kFarModules.ask(far, {key, step, countedOnly});
    if (rank.summary().basis == KernelBasis::None)
        return {};
    const auto table = rank.kernels();
    const KernelScope scope(rank.summary(), step, countedOnly);
    ModuleTree tree(rank, key);
    for (const Kernel& kernel : table->kernels) {
        if (scope.holds(kernel))
            tree.add(*table, kernel);
    }
    std::vector<ModuleTotal> rows = std::move(tree).inOrder();
    return rows.size() == 1 && rows.front().name.empty() ? std::vector<ModuleTotal>() : rows;
}

} // namespace stepscope

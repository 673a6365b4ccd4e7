#include "model/rank/device/kernel_totals.h"

#include <map>

namespace stepscope {

KernelNameTotals totalsByName(const KernelTable& table)
{
    std::vector<std::pair<std::uint64_t, Nanos>> bySpec(table.specs.size());
    for (const Kernel& kernel : table.kernels) {
        ++bySpec[kernel.spec].first;
        bySpec[kernel.spec].second += kernel.duration;
    }
    KernelNameTotals totals;
    std::map<std::tuple<TextId, TextId, KernelClass>, std::size_t> positions;
    for (std::size_t id = 0; id < bySpec.size(); ++id) {
        const KernelSpec& spec = table.specs[id];
        if (bySpec[id].first == 0)
            continue;
        const TextId name = spec.kind == KernelClass::Communication && spec.type != 0 ? spec.type : spec.name;
        const auto [position, isNew] = positions.try_emplace({name, spec.core, spec.kind}, totals.all.size());
        if (isNew)
            totals.all.push_back({std::string(table.texts[name]), std::string(table.texts[spec.type]),
                                  std::string(table.texts[spec.core]), spec.kind, spec.traits});
        totals.all[position->second].count += bySpec[id].first;
        totals.all[position->second].duration += bySpec[id].second;
    }
    std::ranges::sort(totals.all, [](const KernelNameTotal& left, const KernelNameTotal& right) {
        return std::tie(right.duration, left.name, left.core) <
               std::tie(left.duration, right.name, right.core);
    });
    return totals;
}

} // namespace stepscope

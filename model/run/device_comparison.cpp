#include "model/run/device_comparison.h"

#include "model/rank/efficiency/efficiency.h"
#include "model/rank/efficiency/module_totals.h"

#include <algorithm>

namespace stepscope {

std::vector<OperatorChange> deviceChanges(const RankSelection& baseline, const RankSelection& current,
                                          DeviceKey key, const std::stop_token& stop)
{
    std::vector<OperatorChange> changes;
    StringPool identities;
    for (const RankSelection* side : {&current, &baseline}) {
        const bool isCurrent = side == &current;
        constexpr Nanos kPrecision = 1'000'000'000'000;
        const double perStep = double(side->perStep(kPrecision)) / kPrecision;
        const auto add = [&](OperatorKey what, std::uint64_t calls, Nanos time) {
            what.kind = WorkKind::Device;
            const std::uint32_t row = identities.intern(what.identity());
            if (row == changes.size())
                changes.push_back({{}, std::move(what)});
            OperatorChange& change = changes[row];
            (isCurrent ? change.inCurrent : change.inBaseline) = true;
            (isCurrent ? change.current : change.baseline) += time;
            (isCurrent ? change.currentCalls : change.baselineCalls) += double(calls) * perStep;
        };
        for (const Rank* rank : side->ranks) {
            throwIfStopped(stop);
            if (key == DeviceKey::Module || key == DeviceKey::ModuleName) {
                for (const ModuleTotal& each : moduleTotals(*rank, ModuleKey::Module, side->step, true)) {
                    const bool isWhole = key == DeviceKey::Module;
                    add({.name = isWhole ? each.name : each.name.substr(each.name.rfind('/') + 1)},
                        each.calls, isWhole ? each.total() : each.self);
                }
                continue;
            }
            const Efficiency all = efficiencyOf(*rank, side->step, true);
            for (const OperatorEfficiency& each : all.operators) {
                const DeviceOperator& op = *each.op;
                // Releases add scalar arguments, and so semicolons.
                const std::string shapes = op.shapes.substr(0, op.shapes.find_last_not_of(';') + 1);
                const Role role = op.kind == WorkClass::Communication ? Role::Communication : Role::Compute;
                add(key == DeviceKey::Class
                        ? OperatorKey{.name = std::string(classKey(op.kind)), .role = role}
                        : OperatorKey{.name = role == Role::Compute ? op.name : collectiveName(op.name),
                                      .shapes = shapes,
                                      .role = role},
                    each.use.calls, each.use.time);
            }
        }
    }
    for (OperatorChange& change : changes) {
        change.current = current.perStep(change.current);
        change.baseline = baseline.perStep(change.baseline);
    }
    sortLargestFirst(changes);
    return changes;
}

} // namespace stepscope

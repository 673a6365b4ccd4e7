#include "model/core/median.h"
#include "model/findings/rules.h"
#include "model/run/comparison.h"

namespace stepscope {
namespace {

constexpr std::size_t kFewestLevels = 3;

struct Growth {
    const RankFacts* rank = nullptr;
    const DeviceMemory* device = nullptr;
    std::vector<std::int64_t> levels; ///< At the end of each step.
    std::int64_t perStep = 0;
};

/// The median rise, if the level rises in four steps of five and has not settled by the last.
std::int64_t steadyRise(const std::vector<std::int64_t>& levels)
{
    std::vector<std::int64_t> rises;
    for (std::size_t index = 1; index < levels.size(); ++index)
        rises.push_back(levels[index] - levels[index - 1]);
    const auto rising = std::ranges::count_if(rises, [](std::int64_t rise) { return rise > 0; });
    const std::size_t middle = (levels.size() - 1) / 2;
    const std::int64_t late = (levels.back() - levels[middle]) / std::int64_t(levels.size() - 1 - middle);
    const std::int64_t median = lowerMedian(rises);
    return 5 * rising >= 4 * std::ssize(rises) && late >= median / 2 ? median : 0;
}

Finding describe(const Growth& growth)
{
    const DeviceMemory& device = *growth.device;
    const QString name = toQString(device.name);
    // The first step also allocates what is meant to last, such as the optimizer's state.
    const auto levels =
        std::span(growth.levels).subspan(growth.levels[1] - growth.levels[0] > 2 * growth.perStep ? 1 : 0);
    Finding finding{
        .severity = Severity::Problem,
        .rank = growth.rank->number,
        .subject = device.name,
        .title = Findings::tr("Memory grows in every step"),
        .message = Findings::tr("Memory on %1 of rank %2 grows by %3 a step.")
                       .arg(name, QString::number(growth.rank->number), formatBytes(growth.perStep)),
        .detail =
            Findings::tr("Over %1 steps the level at their end rises from %2 to %3, by %4 bytes in each.")
                .arg(formatCount(levels.size()), formatBytes(levels.front()),
                     formatBytes(growth.levels.back()), formatCount(growth.perStep)),
        .advice = growth.rank->advice(Topic::FixLeak),
        .evidence = {"memory", device.name, growth.rank->number}};
    finding.bytes = levels.back() - levels.front();
    // Blocks of the last step are alive at the end too, so only a maker that keeps some in most steps counts.
    if (const auto kept = std::ranges::find_if(device.kept,
                                               [&](const KeptMemory& each) {
                                                   return 2 * each.steps > growth.levels.size() &&
                                                          !each.maker.empty() && each.bytes >= growth.perStep;
                                               });
        kept != device.kept.end()) {
        finding.subject = kept->maker;
        finding.bytes = kept->bytes;
        finding.detail = joined(finding.detail, Findings::tr("%1 allocates %2 that is never freed.")
                                                    .arg(device.allocator ? toQString(printable(kept->maker))
                                                                          : operatorTitle(kept->maker),
                                                         formatBytes(kept->bytes)));
    }
    if (device.capacity && device.peaks.allocated && *device.capacity > device.peaks.allocated->bytes) {
        finding.detail = joined(
            finding.detail,
            Findings::tr("At this rate the device is full in about %1 steps.")
                .arg(formatCount((*device.capacity - device.peaks.allocated->bytes) / growth.perStep)));
    }
    return finding;
}

} // namespace

void checkMemoryGrowth(Inquiry& inquiry)
{
    const Facts& facts = inquiry.facts;
    Growth worst;
    std::set<int> growing;
    bool isRecorded = false;
    bool isChecked = false;
    for (const RankFacts& rank : facts.ranks) {
        for (const DeviceMemory& device :
             rank.memory ? std::span(rank.memory->devices) : std::span<const DeviceMemory>()) {
            Growth growth{&rank, &device};
            for (const StepMemory& step : device.steps) {
                if (step.atEnd.allocated != kNoLevel && (device.hasOwnSteps || rank.find(step.step)))
                    growth.levels.push_back(step.atEnd.allocated);
            }
            isRecorded = isRecorded || !device.planned;
            if (device.planned || growth.levels.size() < kFewestLevels)
                continue;
            isChecked = true;
            growth.perStep = steadyRise(growth.levels);
            if (growth.perStep > 0)
                growing.insert(rank.number);
            if (growth.perStep > worst.perStep)
                worst = std::move(growth);
        }
    }
    if (!isChecked)
        return inquiry.cannotCheck(
            facts.ranks.front().advice(isRecorded ? Topic::RecordSteps : Topic::RecordMemory));
    if (!worst.rank)
        return;
    Finding finding = describe(worst);
    // Two rises may be chance, and a few scalars kept for a log take millions of steps to matter.
    constexpr std::int64_t kHarmless = 16 * 1024;
    if (worst.levels.size() == kFewestLevels || worst.perStep < kHarmless)
        finding.severity = Severity::Hint;
    if (growing.size() > 1)
        finding.detail = joined(
            finding.detail,
            Findings::tr("It grows on %1 of the %2 ranks.").arg(growing.size()).arg(facts.ranks.size()));
    inquiry.add(finding);
}

} // namespace stepscope

#include "model/core/quantities.h"
#include "model/rank/device/kernel_names.h"
#include "model/rank/device/work_class.h"
#include "model/run/comparison.h"
#include "model/run/device_comparison.h"
#include "model/table/declare.h"

#include <QCoreApplication>

#include <cmath>

namespace stepscope {
namespace {

struct Compare {
    Q_DECLARE_TR_FUNCTIONS(Compare)
};

std::string_view verdictOf(const OperatorChange& change)
{
    if (change.inBaseline != change.inCurrent)
        return change.inCurrent ? "added" : "removed";
    if (change.isNoise())
        return "noise";
    return change.delta() > 0 ? "slower" : "faster";
}

struct Row {
    OperatorChange change;
    bool isPart = false;

    Cell calls(double count) const { return isPart ? Cell() : Cell(std::round(count * 100) / 100); }
};

std::vector<Field<Row>> fields()
{
    return {
        {"name", QT_TRANSLATE_NOOP("Reports", "Name"),
         QT_TRANSLATE_NOOP("Reports", "The operator, or the part of the step."), Unit::Text,
         [](const Row& row) { return textCell(row.change.key.name); }},
        {"kind", QT_TRANSLATE_NOOP("Reports", "Kind"),
         QT_TRANSLATE_NOOP("Reports",
                           "Where it runs. Host and device work overlap, so their changes do not add up."),
         Unit::Text, [](const Row& row) { return row.isPart ? Cell() : Cell(kindKey(row.change.key.kind)); }},
        {"baseline_us", QT_TRANSLATE_NOOP("Reports", "Baseline"),
         QT_TRANSLATE_NOOP("Reports", "Its own time in a step of one rank of the baseline."),
         Unit::Microseconds, [](const Row& row) { return numberCell(row.change.baseline); }},
        {"current_us", QT_TRANSLATE_NOOP("Reports", "Current"),
         QT_TRANSLATE_NOOP("Reports", "Its own time in a step of one rank."), Unit::Microseconds,
         [](const Row& row) { return numberCell(row.change.current); }},
        {"delta_us", QT_TRANSLATE_NOOP("Reports", "Difference"),
         QT_TRANSLATE_NOOP("Reports", "Current less baseline: above zero is slower."), Unit::Microseconds,
         [](const Row& row) { return numberCell(row.change.delta()); }},
        {"change", QT_TRANSLATE_NOOP("Reports", "Change"),
         QT_TRANSLATE_NOOP(
             "Reports",
             "One of slower, faster, added, removed, and noise for a difference within the noise."),
         Unit::Text, [](const Row& row) { return Cell(verdictOf(row.change)); }},
        {"noise_us", QT_TRANSLATE_NOOP("Reports", "Noise"),
         QT_TRANSLATE_NOOP(
             "Reports",
             "The difference that its spread from step to step could explain; it takes three steps."),
         Unit::Microseconds, [](const Row& row) { return numberCell(row.change.noise); }},
        {"baseline_calls", QT_TRANSLATE_NOOP("Reports", "Baseline calls"),
         QT_TRANSLATE_NOOP("Reports", "Calls in a step of the baseline."), Unit::Real,
         [](const Row& row) { return row.calls(row.change.baselineCalls); }},
        {"current_calls", QT_TRANSLATE_NOOP("Reports", "Current calls"),
         QT_TRANSLATE_NOOP("Reports", "Calls in a step."), Unit::Real,
         [](const Row& row) { return row.calls(row.change.currentCalls); }},
        {"input_shapes", QT_TRANSLATE_NOOP("Reports", "Input shapes"),
         QT_TRANSLATE_NOOP("Reports", "Of a device operator."), Unit::Text,
         [](const Row& row) { return textCell(row.change.key.shapes); }},
    };
}

/// Where the kernels have other names, as on another device, only what they compute can be compared.
bool hasOtherKernels(const Comparison& comparison)
{
    Nanos all = 0;
    Nanos unmatched = 0;
    for (const OperatorChange& change : comparison.operators) {
        if (change.key.kind == WorkKind::Device && !change.waits()) {
            all += change.baseline + change.current;
            unmatched += change.inBaseline && change.inCurrent ? 0 : change.baseline + change.current;
        }
    }
    return !comparison.classes.empty() &&
           (comparison.baselineDevice != comparison.currentDevice || unmatched > all / 3);
}

QString changesByClass(const Comparison& comparison)
{
    QStringList sentences;
    for (const bool isSlower : {true, false}) {
        const auto change = std::ranges::find_if(
            comparison.classes, [&](const OperatorChange& each) { return (each.delta() > 0) == isSlower; });
        if (change == comparison.classes.end() ||
            std::abs(change->delta()) < comparison.meanStep.value_or(Difference()).baseline / 100)
            continue;
        std::size_t kind = 0;
        while (classKey(WorkClass(kind)) != change->key.name)
            ++kind;
        sentences << (isSlower ? Compare::tr("Slower: %1, %2 a step against %3.")
                               : Compare::tr("Faster: %1, %2 a step against %3."))
                         .arg(classTitle(WorkClass(kind)).toLower(), formatDuration(change->current),
                              formatDuration(change->baseline));
        const auto module = std::ranges::find_if(comparison.modules, [&](const OperatorChange& each) {
            return !each.key.name.empty() && each.inBaseline && each.inCurrent &&
                   (each.delta() > 0) == isSlower;
        });
        if (module != comparison.modules.end() && std::abs(module->delta()) > std::abs(change->delta()) / 2)
            sentences << Compare::tr("%1 layers take %2 against %3.")
                             .arg(operatorTitle(module->key.name), formatDuration(module->current),
                                  formatDuration(module->baseline));
    }
    return sentences.join(u' ');
}

QString largestChange(const Comparison& comparison)
{
    const std::vector<StepPartChange>& parts = comparison.parts;
    const std::vector<OperatorChange>& operators = comparison.operators;
    const std::optional<Difference>& mean = comparison.meanStep;
    const bool faster = comparison.isFaster();
    // When the device computes longer, the host operator that waits for it grows as much.
    const bool onDevice = !parts.empty() && !parts.front().isNoise() &&
                          2 * std::abs(parts.front().delta()) > std::abs(mean->delta()) &&
                          std::ranges::any_of(operators, [](const OperatorChange& each) {
                              return each.key.kind == WorkKind::Device;
                          });
    const OperatorChange* largest = nullptr;
    const auto sizeOf = [faster](const OperatorChange& change) {
        return faster ? -change.delta() : change.delta();
    };
    for (const OperatorChange& change : operators) {
        if (onDevice && (change.key.kind != WorkKind::Device || change.waits()))
            continue;
        if (!change.isNoise() && sizeOf(change) > (largest ? sizeOf(*largest) : 0))
            largest = &change;
    }
    if (!largest || (mean && sizeOf(*largest) < mean->baseline / 100))
        return {};
    return (faster ? Compare::tr("The largest gain is in %1, from %2 to %3 a step.")
                   : Compare::tr("The largest slowdown is in %1, from %2 to %3 a step."))
        .arg(operatorTitle(largest->key.name), formatDuration(largest->baseline),
             formatDuration(largest->current));
}

} // namespace

QString Comparison::headline() const
{
    if (!memory.isEmpty())
        return memory;
    if (!medianStep)
        return Compare::tr("There are no step times to compare with those of %1.").arg(baselineName);
    const Nanos size = std::abs(medianStep->delta());
    if (size == 0)
        return Compare::tr("The median step takes %1, as in %2.")
            .arg(formatDuration(medianStep->current), baselineName);
    const QString text =
        isNoise()
            ? Compare::tr("The median step differs from that of %3 by %1 (%2), which is within the noise.")
        : medianStep->delta() > 0 ? Compare::tr("The median step is %1 (%2) slower than in %3.")
                                  : Compare::tr("The median step is %1 (%2) faster than in %3.");
    // Where a loader stalls every other step, the median is either kind of step by chance.
    const Nanos apart = std::abs(meanStep->delta() - medianStep->delta());
    const bool isUneven = !isNoise() && apart > size / 2 && apart > medianStep->baseline / 10;
    return text.arg(formatDuration(size), formatShare(double(size), double(medianStep->baseline)),
                    baselineName) +
           (isUneven ? u' ' + Compare::tr("The steps are uneven: the mean step goes from %1 to %2.")
                                  .arg(formatDuration(meanStep->baseline), formatDuration(meanStep->current))
                     : QString());
}

QString Comparison::explanation() const
{
    QStringList sentences;
    if (baselineDevice != currentDevice && !baselineDevice.empty() && !currentDevice.empty())
        sentences << Compare::tr("It ran on %1, and the baseline on %2.")
                         .arg(toQString(printable(currentDevice)), toQString(printable(baselineDevice)));
    sentences << (hasOtherKernels(*this) ? changesByClass(*this) : largestChange(*this));
    const auto added = std::ranges::count(operators, false, &OperatorChange::inBaseline);
    const auto removed = std::ranges::count(operators, false, &OperatorChange::inCurrent);
    if (added + removed > 0 && !hasOtherKernels(*this))
        sentences
            << Compare::tr("Operators added: %1; removed: %2.").arg(formatCount(added), formatCount(removed));
    if (medianStep && !medianStep->noise)
        sentences << Compare::tr("With fewer than three steps, a change cannot be told from noise.");
    sentences.removeAll(QString());
    return sentences.join(u' ');
}

QString operatorTitle(std::string_view name)
{
    constexpr qsizetype kLongest = 70;
    QString title = toQString(printable(distinctKernelName(name)));
    title.remove(QStringLiteral("autograd::engine::evaluate_function: "));
    if (title.size() > kLongest && !title.endsWith(u'/')) // A name scope.
        title = title.section(u'/', -1);
    return title.size() > kLongest ? title.left(kLongest - 1) + u'…' : title;
}

QString formatDelta(Nanos delta)
{
    const QString size = formatDuration(std::abs(delta));
    return delta == 0 ? size : (delta > 0 ? u'+' : u'−') + size;
}

TablePtr comparisonTable(const Comparison& comparison, bool byPart)
{
    RowSet<Row> set;
    const auto addPart = [&](std::string_view name, const Difference& difference) {
        set.rows.push_back({{difference, {.name = std::string(name)}, true, true}, true});
    };
    if (!byPart) {
        for (const OperatorChange& change : comparison.operators)
            set.rows.push_back({change});
    } else if (comparison.medianStep) {
        addPart("median step", *comparison.medianStep);
        addPart("mean step", *comparison.meanStep);
        for (const StepPartChange& part : comparison.parts)
            addPart(part.key, part);
    }
    return makeTable(fields(), std::move(set));
}

TablePtr comparisonTable(const Comparison& comparison, const Run& run, const Scope& scope,
                         const Run& baseline, const std::stop_token& stop)
{
    const std::string_view by = scope.option("by");
    const RankSelection current = RankSelection::of(run, scope);
    if (!isOneOf(by, {"device-operator", "module", "class"}) || current.ranks.empty())
        return comparisonTable(comparison, by == "part");
    const DeviceKey key = by == "module"  ? DeviceKey::Module
                          : by == "class" ? DeviceKey::Class
                                          : DeviceKey::Operator;
    return comparisonTable({.operators = deviceChanges(current.counterpartIn(baseline), current, key, stop)});
}

Report compareReport()
{
    return {
        "compare",
        QT_TRANSLATE_NOOP("Reports", "What changed since another run, rank or step, largest change first."),
        columnsOf(fields()),
        [](const RunPtr& run, const Scope& scope, const std::stop_token& stop) {
            const RunPtr baseline = baselineOf(run, scope);
            return baseline
                       ? comparisonTable(compare(*run, scope, *baseline, stop), *run, scope, *baseline, stop)
                       : comparisonTable({});
        },
        {{"baseline-rank",
          QT_TRANSLATE_NOOP("Reports", "Compare with this rank, of the baseline or else of the same run.")},
         {"baseline-step",
          QT_TRANSLATE_NOOP("Reports", "Compare with this step, of the baseline or else of the same run.")},
         {"by",
          QT_TRANSLATE_NOOP(
              "Reports",
              "A row for each operator, for each part of the step, or for the device time of each operator and shape, module or class."),
          {"operator", "part", "device-operator", "module", "class"}}},
        false,
        BaselineUse::Needed};
}

} // namespace stepscope

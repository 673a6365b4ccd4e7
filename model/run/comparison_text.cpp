#include "model/core/quantities.h"
#include "model/rank/device/kernel_names.h"
#include "model/run/comparison.h"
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
    };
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
    return text.arg(formatDuration(size), formatShare(double(size), double(medianStep->baseline)),
                    baselineName);
}

QString Comparison::explanation() const
{
    QStringList sentences{largestChange(*this)};
    const auto added = std::ranges::count(operators, false, &OperatorChange::inBaseline);
    const auto removed = std::ranges::count(operators, false, &OperatorChange::inCurrent);
    if (added + removed > 0)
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
    // Only a C++ signature is shortened: "aten::topk" needs its namespace.
    const bool isSignature = name.starts_with("void ") || (name.size() > kLongest && name.ends_with(')'));
    QString title = toQString(printable(isSignature ? shortKernelName(name) : name));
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

Report compareReport()
{
    return {
        "compare",
        QT_TRANSLATE_NOOP("Reports", "What changed since another run, rank or step, largest slowdown first."),
        columnsOf(fields()),
        [](const RunPtr& run, const Scope& scope, const std::stop_token& stop) {
            const RunPtr baseline = baselineOf(run, scope);
            return comparisonTable(baseline ? compare(*run, scope, *baseline, stop) : Comparison(),
                                   scope.option("by") == "part");
        },
        {{"baseline-rank",
          QT_TRANSLATE_NOOP("Reports", "Compare with this rank, of the baseline or else of the same run.")},
         {"baseline-step",
          QT_TRANSLATE_NOOP("Reports", "Compare with this step, of the baseline or else of the same run.")},
         {"by",
          QT_TRANSLATE_NOOP("Reports", "A row for each operator, or for the step and each of its parts."),
          {"operator", "part"}}},
        false,
        BaselineUse::Needed};
}

} // namespace stepscope

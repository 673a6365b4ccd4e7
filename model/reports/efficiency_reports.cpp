#include "model/reports/efficiency_reports.h"

#include "model/core/decimal.h"
#include "model/rank/efficiency/module_totals.h"
#include "model/reports/catalog.h"
#include "model/table/declare.h"

#include <QCoreApplication>

#include <cmath>

namespace stepscope {
namespace {

struct PeakOption {
    const char* key;
    const char* help;
    double DevicePeaks::* peak;
};
constexpr PeakOption kPeakOptions[] = {
    {"peak-tflops", "The device's dense 16-bit TFLOP/s, in place of the known figure", &DevicePeaks::half},
    {"peak-fp32-tflops", "The same for 32 bits, without tensor cores", &DevicePeaks::plainFloat},
    {"peak-tf32-tflops", "The same for 32 bits on tensor cores", &DevicePeaks::tensorFloat},
    {"peak-fp8-tflops", "The same for 8 bits", &DevicePeaks::byte},
    {"peak-gbps", "The device's memory bandwidth in GB/s", &DevicePeaks::bandwidth}};

DevicePeaks enteredPeaks(const Scope& scope)
{
    DevicePeaks peaks;
    for (const PeakOption& option : kPeakOptions) {
        const std::string_view text = scope.option(option.key);
        peaks.*option.peak = parseReal(text).value_or(0);
        if (!text.empty() && (peaks.*option.peak <= 0 || !std::isfinite(peaks.*option.peak)))
            throw UsageError(QCoreApplication::translate("Reports", "--%1 takes a number above 0.")
                                 .arg(toQString(option.key)));
    }
    return peaks;
}

Report withPeakOptions(Report report)
{
    for (const PeakOption& option : kPeakOptions)
        report.options.push_back({option.key, option.help, {}});
    report.remark = [](const RunPtr& run, const Scope& scope) {
        const std::vector<const RankEntry*> entries = scope.ranksOf(*run);
        const Efficiency all =
            entries.empty() ? Efficiency() : efficiencyOf(*entries.front()->rank, scope.step, true);
        return all.computing == 0 ? QString()
                                  : QCoreApplication::translate("Reports", "Rank %1: %2")
                                        .arg(QString::number(entries.front()->number), all.coverage());
    };
    return report;
}

/// Counts of work can pass what an integer holds only in a damaged file.
Cell amountCell(std::optional<double> amount)
{
    return amount && std::abs(*amount) < 9e18 ? numberCell(std::llround(*amount)) : Cell();
}

Cell roundedCell(std::optional<double> value)
{
    return value && std::isfinite(*value) ? Cell(std::round(*value * 1000) / 1000) : Cell();
}

struct DeviceOperatorRow : OperatorEfficiency {
    int rank = 0;
    std::string_view shapes;

    std::optional<Place> place() const
    {
        return Place{rank, {use.start, use.start + use.longest}, use.track};
    }
};

RowSet<DeviceOperatorRow> deviceOperatorRows(const std::shared_ptr<const Efficiency>& efficiency, int rank)
{
    RowSet<DeviceOperatorRow> set{.owner = efficiency};
    for (const OperatorEfficiency& each : efficiency->operators)
        set.rows.push_back({each, rank, each.op->shapes});
    return set;
}

std::vector<Field<DeviceOperatorRow>> deviceOperatorFields()
{
    using Row = DeviceOperatorRow;
    return {
        {"name", QT_TRANSLATE_NOOP("Reports", "Name"),
         QT_TRANSLATE_NOOP(
             "Reports",
             "The innermost operator around the launch. A kernel that has none, or shapes of its own, stands for itself."),
         Unit::Text, [](const Row& row) { return textCell(row.op->name); }},
        {"input_shapes", QT_TRANSLATE_NOOP("Reports", "Input shapes"),
         QT_TRANSLATE_NOOP("Reports", "Dimensions of each input; semicolons separate tensors."), Unit::Text,
         [](const Row& row) { return textCell(row.shapes); }},
        {"input_types", QT_TRANSLATE_NOOP("Reports", "Input types"),
         QT_TRANSLATE_NOOP("Reports", "The data type of each input."), Unit::Text,
         [](const Row& row) { return textCell(row.op->types); }},
        {"class", QT_TRANSLATE_NOOP("Reports", "Class"),
         QT_TRANSLATE_NOOP("Reports", "That of its longest kernel."), Unit::Text,
         [](const Row& row) { return Cell(classKey(row.op->kind)); }},
        {"count", QT_TRANSLATE_NOOP("Reports", "Calls"),
         QT_TRANSLATE_NOOP("Reports", "How often it was called."), Unit::Count,
         [](const Row& row) { return numberCell(row.use.calls); }},
        {"device_us", QT_TRANSLATE_NOOP("Reports", "Device time"),
         QT_TRANSLATE_NOOP("Reports", "The sum of its kernels. Each kernel counts in one row."),
         Unit::Microseconds, [](const Row& row) { return numberCell(row.use.time); }},
        {"flops", QT_TRANSLATE_NOOP("Reports", "FLOPs"),
         QT_TRANSLATE_NOOP("Reports", "Of all its calls, for matrix products, convolutions and attention."),
         Unit::Count, [](const Row& row) { return amountCell(row.flops()); }},
        {"bytes", QT_TRANSLATE_NOOP("Reports", "Moved"),
         QT_TRANSLATE_NOOP("Reports", "The least that all its calls must read and write."), Unit::Bytes,
         [](const Row& row) { return amountCell(row.bytes()); }},
        {"tflops", QT_TRANSLATE_NOOP("Reports", "TFLOP/s"),
         QT_TRANSLATE_NOOP("Reports", "Its FLOPs over its device time."), Unit::Real,
         [](const Row& row) { return roundedCell(row.teraflops()); }},
        {"gbps", QT_TRANSLATE_NOOP("Reports", "GB/s"),
         QT_TRANSLATE_NOOP("Reports", "Its bytes over its device time."), Unit::Real,
         [](const Row& row) { return roundedCell(row.gigabytes()); }},
        {"peak_percent", QT_TRANSLATE_NOOP("Reports", "Of peak"),
         QT_TRANSLATE_NOOP(
             "Reports",
             "The least time that the device's peaks allow, as a share of its device time. Caches can push it past 100."),
         Unit::Percent, [](const Row& row) { return roundedCell(row.percentOfPeak()); }},
        {"win_us", QT_TRANSLATE_NOOP("Reports", "Time to win"),
         QT_TRANSLATE_NOOP("Reports", "Its device time less that least time."), Unit::Microseconds,
         [](const Row& row) { return numberCell(row.timeToWin()); }},
        {"kernel", QT_TRANSLATE_NOOP("Reports", "Kernel"),
         QT_TRANSLATE_NOOP("Reports", "The name of its longest kernel."), Unit::Text,
         [](const Row& row) { return textCell(row.op->kernel); }},
    };
}

Report deviceOperatorsReport()
{
    return withPeakOptions(rankReport<DeviceOperatorRow>(
        "device-operators",
        QT_TRANSLATE_NOOP(
            "Reports",
            "Device time by operator and shape, with FLOPs, bytes and the share of peak, longest first."),
        deviceOperatorFields(), [](const Rank& rank, const Scope& scope, const std::stop_token&) {
            return deviceOperatorRows(
                std::make_shared<Efficiency>(efficiencyOf(rank, scope.step, false, enteredPeaks(scope))), 0);
        }));
}

Report efficiencyReport()
{
    struct Row {
        Efficiency all;
        std::string_view device;

        std::optional<double> shareOf(Nanos time) const { return 100 * double(time) / double(all.computing); }
    };
    return withPeakOptions(rankReport<Row>(
        "efficiency", QT_TRANSLATE_NOOP("Reports", "How well each rank's counted steps use its device."),
        {
            {"device", QT_TRANSLATE_NOOP("Reports", "Device"),
             QT_TRANSLATE_NOOP("Reports", "Its name as recorded."), Unit::Text,
             [](const Row& row) { return textCell(row.device); }},
            {"peak_tflops", QT_TRANSLATE_NOOP("Reports", "Peak TFLOP/s"),
             QT_TRANSLATE_NOOP("Reports", "Its dense 16-bit rate."), Unit::Real,
             [](const Row& row) {
                 return row.all.peaks.half > 0 ? roundedCell(row.all.peaks.half) : Cell();
             }},
            {"peak_gbps", QT_TRANSLATE_NOOP("Reports", "Peak GB/s"),
             QT_TRANSLATE_NOOP("Reports", "Its memory bandwidth."), Unit::Real,
             [](const Row& row) {
                 return row.all.peaks.bandwidth > 0 ? roundedCell(row.all.peaks.bandwidth) : Cell();
             }},
            {"flops", QT_TRANSLATE_NOOP("Reports", "FLOPs"), QT_TRANSLATE_NOOP("Reports", "Of one step."),
             Unit::Count,
             [](const Row& row) {
                 return row.all.flops > 0 ? amountCell(row.all.flops / double(row.all.steps)) : Cell();
             }},
            {"tflops", QT_TRANSLATE_NOOP("Reports", "TFLOP/s"),
             QT_TRANSLATE_NOOP("Reports", "Those FLOPs over the step time."), Unit::Real,
             [](const Row& row) {
                 return row.all.flops > 0 ? roundedCell(row.all.flops / double(row.all.stepTime) / 1000)
                                          : Cell();
             }},
            {"utilisation_percent", QT_TRANSLATE_NOOP("Reports", "FLOPs utilisation"),
             QT_TRANSLATE_NOOP(
                 "Reports",
                 "The share of the step time that those FLOPs take at the peak of their precision."),
             Unit::Percent,
             [](const Row& row) {
                 return row.all.flopsShare ? roundedCell(100 * *row.all.flopsShare) : Cell();
             }},
            {"attributed_percent", QT_TRANSLATE_NOOP("Reports", "Attributed"),
             QT_TRANSLATE_NOOP("Reports", "The share of the computing time that has an operator or shapes."),
             Unit::Percent, [](const Row& row) { return roundedCell(row.shareOf(row.all.attributed)); }},
            {"rated_percent", QT_TRANSLATE_NOOP("Reports", "Rated"),
             QT_TRANSLATE_NOOP("Reports", "The share of the computing time that has FLOPs or bytes."),
             Unit::Percent, [](const Row& row) { return roundedCell(row.shareOf(row.all.rated)); }},
        },
        [](const Rank& rank, const Scope& scope, const std::stop_token&) {
            Efficiency all = efficiencyOf(rank, scope.step, true, enteredPeaks(scope));
            RowSet<Row> found;
            if (all.steps > 0)
                found.rows.push_back({std::move(all), rank.summary().deviceProperties.name});
            return found;
        }));
}

Report classesReport()
{
    using Row = ClassTotal;
    return rankReport<Row>(
        "classes",
        QT_TRANSLATE_NOOP("Reports", "Device time by class of operator and by phase, longest first."),
        {
            {"class", QT_TRANSLATE_NOOP("Reports", "Class"),
             QT_TRANSLATE_NOOP("Reports", "What its operators compute."), Unit::Text,
             [](const Row& row) { return Cell(classKey(row.kind)); }},
            {"count", QT_TRANSLATE_NOOP("Reports", "Calls"),
             QT_TRANSLATE_NOOP("Reports", "How often they were called."), Unit::Count,
             [](const Row& row) { return numberCell(row.calls); }},
            {"device_us", QT_TRANSLATE_NOOP("Reports", "Device time"),
             QT_TRANSLATE_NOOP("Reports", "The sum of their kernels."), Unit::Microseconds,
             [](const Row& row) { return numberCell(row.time); }},
            {"backward_us", QT_TRANSLATE_NOOP("Reports", "Backward"),
             QT_TRANSLATE_NOOP("Reports", "The part that the backward pass launched."), Unit::Microseconds,
             [](const Row& row) { return numberCell(row.backward); }},
            {"optimizer_us", QT_TRANSLATE_NOOP("Reports", "Optimizer"),
             QT_TRANSLATE_NOOP("Reports", "The part that the optimizer launched."), Unit::Microseconds,
             [](const Row& row) { return numberCell(row.optimizer); }},
        },
        [](const Rank& rank, const Scope& scope, const std::stop_token&) {
            return RowSet<Row>{efficiencyOf(rank, scope.step, false).classes};
        });
}

Report modulesReport()
{
    struct Row : ModuleTotal {
        std::optional<Place> place() const { return longest; }
    };
    Report report = rankReport<Row>(
        "modules",
        QT_TRANSLATE_NOOP(
            "Reports",
            "Device time by module, as a tree with numbered siblings merged, or by line of Python."),
        {
            {"module", QT_TRANSLATE_NOOP("Reports", "Module"),
             QT_TRANSLATE_NOOP(
                 "Reports",
                 "Its path, or with --by source the Python frame. Without Python stacks, annotations stand in. None for the work outside of all."),
             Unit::Text, [](const Row& row) { return textCell(row.name); }},
            {"depth", QT_TRANSLATE_NOOP("Reports", "Depth"),
             QT_TRANSLATE_NOOP("Reports", "How many modules lie around it."), Unit::Count,
             [](const Row& row) { return numberCell(row.depth); }},
            {"count", QT_TRANSLATE_NOOP("Reports", "Calls"),
             QT_TRANSLATE_NOOP("Reports", "Its forward calls that launched work."), Unit::Count,
             [](const Row& row) { return row.name.empty() ? Cell() : numberCell(row.calls); }},
            {"forward_us", QT_TRANSLATE_NOOP("Reports", "Forward"),
             QT_TRANSLATE_NOOP("Reports",
                               "Device time outside the backward pass, with that of the modules within it."),
             Unit::Microseconds, [](const Row& row) { return numberCell(row.forward); }},
            {"backward_us", QT_TRANSLATE_NOOP("Reports", "Backward"),
             QT_TRANSLATE_NOOP("Reports", "Device time of the backward work of its operators."),
             Unit::Microseconds, [](const Row& row) { return numberCell(row.backward); }},
            {"recomputed_us", QT_TRANSLATE_NOOP("Reports", "Recomputed"),
             QT_TRANSLATE_NOOP("Reports",
                               "Device time of its forward work that ran again in the backward pass."),
             Unit::Microseconds, [](const Row& row) { return numberCell(row.recomputed); }},
            {"device_us", QT_TRANSLATE_NOOP("Reports", "Device time"),
             QT_TRANSLATE_NOOP("Reports", "The sum of those three."), Unit::Microseconds,
             [](const Row& row) { return numberCell(row.total()); }},
            {"self_us", QT_TRANSLATE_NOOP("Reports", "Self time"),
             QT_TRANSLATE_NOOP("Reports", "The part outside the modules within it."), Unit::Microseconds,
             [](const Row& row) { return numberCell(row.self); }},
        },
        [](const Rank& rank, const Scope& scope, const std::stop_token&) {
            RowSet<Row> set;
            for (ModuleTotal& each :
                 moduleTotals(rank, scope.option("by") == "source" ? ModuleKey::Source : ModuleKey::Module,
                              scope.step, false))
                set.rows.push_back({std::move(each)});
            return set;
        });
    report.options = {{"by",
                       "A row for each module, or for each innermost frame of the user's own code",
                       {"module", "source"}}};
    return report;
}

} // namespace

TablePtr deviceOperatorTable(const std::shared_ptr<const Efficiency>& efficiency, int rank)
{
    RowSet<DeviceOperatorRow> set = deviceOperatorRows(efficiency, rank);
    for (DeviceOperatorRow& row : set.rows)
        row.shapes = row.shapes.substr(0, row.shapes.find_last_not_of(';') + 1);
    return makeTable(deviceOperatorFields(), std::move(set));
}

std::vector<Report> efficiencyReports()
{
    return {deviceOperatorsReport(), modulesReport(), classesReport(), efficiencyReport()};
}

} // namespace stepscope

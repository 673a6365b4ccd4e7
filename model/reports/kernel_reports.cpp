#include "model/rank/communication/communication_time.h"
#include "model/rank/device/kernel_names.h"
#include "model/rank/device/kernel_totals.h"
#include "model/rank/device/work_class.h"
#include "model/rank/links/kernel_inputs.h"
#include "model/reports/catalog.h"
#include "model/table/declare.h"

namespace stepscope {
namespace {

struct RankKernels {
    std::shared_ptr<const KernelTable> table;
    Nanos origin;
    std::shared_ptr<const KernelOrigins> origins;
    std::shared_ptr<const Labels> labels;
    std::optional<KernelInputs> inputs;
    std::vector<std::string> shortNames; ///< By spec.
};

struct KernelRow {
    const RankKernels* owner;
    const Kernel* kernel;
    WorkClass kind = WorkClass::Other;

    const KernelSpec& spec() const { return owner->table->specOf(*kernel); }
    Cell text(TextId KernelSpec::* field) const { return textCell(owner->table->texts[spec().*field]); }
    KernelOrigin origin() const { return owner->origins->of(*owner->table, *kernel); }
    Cell name(LabelId label) const
    {
        return label == kNoLabel ? Cell() : textCell(owner->labels->names[label]);
    }
    std::optional<Place> place() const { return Place{0, {kernel->start, kernel->end()}, kernel->track}; }
};

template <KernelClass... kinds>
RowSet<KernelRow> rowsOwnedBy(const std::shared_ptr<RankKernels>& owner, const Rank& rank, const Scope& scope,
                              const std::stop_token& stop)
{
    *owner = {rank.kernels(), rank.summary().extent.value_or(TimeSpan()).begin, rank.result<KernelOrigins>(),
              rank.labels()};
    const KernelTable& table = *owner->table;
    const std::string_view core = scope.option("core");
    std::vector<char> wanted;
    wanted.reserve(table.specs.size());
    for (const KernelSpec& spec : table.specs)
        wanted.push_back(
            char(((spec.kind == kinds) || ...) && (core.empty() || table.texts[spec.core] == core)));
    RowSet<KernelRow> set{.owner = owner};
    for (const Kernel& kernel : table.kernels) {
        if (wanted[kernel.spec] != 0 && scope.hasStep(kernel.step))
            set.rows.push_back({owner.get(), &kernel});
    }
    std::vector<const Kernel*> listed(set.rows.size());
    std::ranges::transform(set.rows, listed.begin(), &KernelRow::kernel);
    owner->inputs.emplace(rank, listed, stop);
    return set;
}

template <KernelClass kind>
RowSet<KernelRow> kernelRows(const Rank& rank, const Scope& scope, const std::stop_token& stop)
{
    return rowsOwnedBy<kind>(std::make_shared<RankKernels>(), rank, scope, stop);
}

RowSet<KernelRow> classifiedKernelRows(const Rank& rank, const Scope& scope, const std::stop_token& stop)
{
    const auto shared = std::make_shared<RankKernels>();
    RowSet<KernelRow> set = rowsOwnedBy<KernelClass::Compute, KernelClass::Communication, KernelClass::Copy>(
        shared, rank, scope, stop);
    RankKernels& owner = *shared;
    for (const KernelSpec& spec : owner.table->specs)
        owner.shortNames.push_back(shortNameOf(*owner.table, spec));
    HashMap<std::tuple<std::uint32_t, LabelId, Phase>, WorkClass> classes;
    for (KernelRow& row : set.rows) {
        const KernelOrigin origin = row.origin();
        const auto [known, isNew] = classes.try_emplace({row.kernel->spec, origin.opLabel, origin.phase});
        if (isNew)
            known->second = classOfKernel(
                *owner.table, row.spec(),
                origin.opLabel == kNoLabel ? "" : owner.labels->names[origin.opLabel], origin.phase);
        row.kind = known->second;
    }
    return set;
}

/// What both detail tables show, followed by `more`.
std::vector<Field<KernelRow>> kernelFields(std::initializer_list<Field<KernelRow>> more)
{
    std::vector<Field<KernelRow>> fields = {
        {"step", QT_TRANSLATE_NOOP("Reports", "Step"),
         QT_TRANSLATE_NOOP("Reports", "The step that launched it."), Unit::Id,
         [](const KernelRow& row) { return numberCell(row.kernel->step); }},
        {"name", QT_TRANSLATE_NOOP("Reports", "Name"), QT_TRANSLATE_NOOP("Reports", "The name as written."),
         Unit::Text, [](const KernelRow& row) { return row.text(&KernelSpec::name); }},
        {"type", QT_TRANSLATE_NOOP("Reports", "Type"), QT_TRANSLATE_NOOP("Reports", "The kind of operator."),
         Unit::Text, [](const KernelRow& row) { return row.text(&KernelSpec::type); }},
        {"start_ms", QT_TRANSLATE_NOOP("Reports", "Start"),
         QT_TRANSLATE_NOOP("Reports", "Counted from the rank's first event."), Unit::Milliseconds,
         [](const KernelRow& row) { return numberCell(row.kernel->start - row.owner->origin); }},
        {"start_ns", QT_TRANSLATE_NOOP("Reports", "Timestamp"),
         QT_TRANSLATE_NOOP("Reports", "The start on the profile's own clock."), Unit::Nanoseconds,
         [](const KernelRow& row) { return numberCell(row.kernel->start); }},
        {"duration_us", QT_TRANSLATE_NOOP("Reports", "Duration"),
         QT_TRANSLATE_NOOP("Reports", "From its start to its end."), Unit::Microseconds,
         [](const KernelRow& row) { return numberCell(row.kernel->duration); }},
        {"wait_us", QT_TRANSLATE_NOOP("Reports", "Wait"),
         QT_TRANSLATE_NOOP("Reports", "The gap since the end of the kernel that started before it."),
         Unit::Microseconds, [](const KernelRow& row) { return numberCell(row.kernel->wait); }},
    };
    fields.insert(fields.end(), more);
    return fields;
}

Report computeDetailReport()
{
    auto fields = kernelFields({
        {"block_num", QT_TRANSLATE_NOOP("Reports", "Blocks"),
         QT_TRANSLATE_NOOP("Reports", "How many blocks it was split into."), Unit::Count,
         [](const KernelRow& row) {
             return row.spec().blockCount < 0 ? Cell() : numberCell(row.spec().blockCount);
         }},
        {"input_shapes", QT_TRANSLATE_NOOP("Reports", "Input shapes"),
         QT_TRANSLATE_NOOP("Reports", "Dimensions of each input; semicolons separate tensors."), Unit::Text,
         [](const KernelRow& row) { return textCell(row.owner->inputs->shapes(*row.kernel)); }},
        {"input_types", QT_TRANSLATE_NOOP("Reports", "Input types"),
         QT_TRANSLATE_NOOP("Reports", "The data type of each input."), Unit::Text,
         [](const KernelRow& row) { return textCell(row.owner->inputs->types(*row.kernel)); }},
        {"input_formats", QT_TRANSLATE_NOOP("Reports", "Input formats"),
         QT_TRANSLATE_NOOP("Reports", "The memory layout of each input."), Unit::Text,
         [](const KernelRow& row) { return row.text(&KernelSpec::inputFormats); }},
        {"output_shapes", QT_TRANSLATE_NOOP("Reports", "Output shapes"),
         QT_TRANSLATE_NOOP("Reports", "Dimensions of each output."), Unit::Text,
         [](const KernelRow& row) { return row.text(&KernelSpec::outputShapes); }},
        {"output_types", QT_TRANSLATE_NOOP("Reports", "Output types"),
         QT_TRANSLATE_NOOP("Reports", "The data type of each output."), Unit::Text,
         [](const KernelRow& row) { return row.text(&KernelSpec::outputTypes); }},
        {"output_formats", QT_TRANSLATE_NOOP("Reports", "Output formats"),
         QT_TRANSLATE_NOOP("Reports", "The memory layout of each output."), Unit::Text,
         [](const KernelRow& row) { return row.text(&KernelSpec::outputFormats); }},
    });
    fields.insert(
        fields.begin() + 1,
        {"core", QT_TRANSLATE_NOOP("Reports", "Accelerator core"),
         QT_TRANSLATE_NOOP("Reports",
                           "The core as written, or the device and stream where the format has no cores."),
         Unit::Text, [](const KernelRow& row) { return row.text(&KernelSpec::core); }});
    Report report = rankReport<KernelRow>("compute-detail",
                                          QT_TRANSLATE_NOOP("Reports", "Every compute kernel, by start."),
                                          fields, kernelRows<KernelClass::Compute>);
    report.options = {{"core", "Only the kernels of this core", {}}};
    return report;
}

Report communicationDetailReport()
{
    return rankReport<KernelRow>(
        "communication-detail", QT_TRANSLATE_NOOP("Reports", "Every communication operation, by start."),
        kernelFields({
            {"overlapped_us", QT_TRANSLATE_NOOP("Reports", "Overlapped"),
             QT_TRANSLATE_NOOP("Reports", "The part of it during computing."), Unit::Microseconds,
             [](const KernelRow& row) { return numberCell(row.kernel->overlapped); }},
            {"not_overlapped_us", QT_TRANSLATE_NOOP("Reports", "Not overlapped"),
             QT_TRANSLATE_NOOP("Reports", "The part of it with no computing beside it."), Unit::Microseconds,
             [](const KernelRow& row) { return numberCell(row.kernel->duration - row.kernel->overlapped); }},
        }),
        kernelRows<KernelClass::Communication>);
}

Report kernelsReport()
{
    Report report = rankReport<KernelRow>(
        "kernels",
        QT_TRANSLATE_NOOP("Reports", "Every item of device work, by start, with what launched it."),
        {
            {"id", QT_TRANSLATE_NOOP("Reports", "Id"),
             QT_TRANSLATE_NOOP("Reports",
                               "The id of its slice, or without one of its row in the kernel table."),
             Unit::Id, [](const KernelRow& row) { return eventCell(row.kernel->id); }},
            {"step", QT_TRANSLATE_NOOP("Reports", "Step"),
             QT_TRANSLATE_NOOP("Reports", "The step that launched it."), Unit::Id,
             [](const KernelRow& row) { return numberCell(row.kernel->step); }},
            {"name", QT_TRANSLATE_NOOP("Reports", "Name"),
             QT_TRANSLATE_NOOP("Reports", "The name as written."), Unit::Text,
             [](const KernelRow& row) { return row.text(&KernelSpec::name); }},
            {"short_name", QT_TRANSLATE_NOOP("Reports", "Short name"),
             QT_TRANSLATE_NOOP("Reports", "Its type, or a short name that tells it from its neighbours."),
             Unit::Text,
             [](const KernelRow& row) { return textCell(row.owner->shortNames[row.kernel->spec]); }},
            {"class", QT_TRANSLATE_NOOP("Reports", "Class"),
             QT_TRANSLATE_NOOP(
                 "Reports",
                 "What it computes: matrix product, convolution, attention, normalisation, elementwise, reduction, optimizer, copy, communication or other."),
             Unit::Text, [](const KernelRow& row) { return Cell(classKey(row.kind)); }},
            {"stream", QT_TRANSLATE_NOOP("Reports", "Stream"),
             QT_TRANSLATE_NOOP("Reports", "The device's stream."), Unit::Text,
             [](const KernelRow& row) { return row.text(&KernelSpec::stream); }},
            {"start_ns", QT_TRANSLATE_NOOP("Reports", "Timestamp"),
             QT_TRANSLATE_NOOP("Reports", "The start on the profile's own clock."), Unit::Nanoseconds,
             [](const KernelRow& row) { return numberCell(row.kernel->start); }},
            {"duration_us", QT_TRANSLATE_NOOP("Reports", "Duration"),
             QT_TRANSLATE_NOOP("Reports", "From its start to its end."), Unit::Microseconds,
             [](const KernelRow& row) { return numberCell(row.kernel->duration); }},
            {"launch_id", QT_TRANSLATE_NOOP("Reports", "Launch"),
             QT_TRANSLATE_NOOP("Reports", "The id of the runtime call that launched it."), Unit::Id,
             [](const KernelRow& row) { return eventCell(row.origin().launch); }},
            {"operator_id", QT_TRANSLATE_NOOP("Reports", "Operator id"),
             QT_TRANSLATE_NOOP("Reports", "The id of the innermost operator around its launch."), Unit::Id,
             [](const KernelRow& row) { return eventCell(row.origin().op); }},
            {"operator", QT_TRANSLATE_NOOP("Reports", "Operator"),
             QT_TRANSLATE_NOOP("Reports", "That operator's name."), Unit::Text,
             [](const KernelRow& row) { return row.name(row.origin().opLabel); }},
            {"input_shapes", QT_TRANSLATE_NOOP("Reports", "Input shapes"),
             QT_TRANSLATE_NOOP("Reports", "Dimensions of each input; semicolons separate tensors."),
             Unit::Text,
             [](const KernelRow& row) { return textCell(row.owner->inputs->shapes(*row.kernel)); }},
            {"input_types", QT_TRANSLATE_NOOP("Reports", "Input types"),
             QT_TRANSLATE_NOOP("Reports", "The data type of each input."), Unit::Text,
             [](const KernelRow& row) { return textCell(row.owner->inputs->types(*row.kernel)); }},
            {"module", QT_TRANSLATE_NOOP("Reports", "Module"),
             QT_TRANSLATE_NOOP(
                 "Reports",
                 "The modules around its launch, outermost first; of backward work, those of its forward operator."),
             Unit::Text,
             [](const KernelRow& row) { return textCell(row.owner->origins->moduleOf(row.origin())); }},
            {"source", QT_TRANSLATE_NOOP("Reports", "Python frame"),
             QT_TRANSLATE_NOOP(
                 "Reports",
                 "The innermost frame around that launch, in the user's own code if there is any."),
             Unit::Text, [](const KernelRow& row) { return row.name(row.origin().source); }},
            {"phase", QT_TRANSLATE_NOOP("Reports", "Phase"),
             QT_TRANSLATE_NOOP("Reports",
                               "“input”, “forward”, “backward” or “optimizer”, where a range says so."),
             Unit::Text, [](const KernelRow& row) { return textCell(phaseKey(row.origin().phase)); }},
            {"forward_id", QT_TRANSLATE_NOOP("Reports", "Forward operator"),
             QT_TRANSLATE_NOOP("Reports", "Of backward work, the id of its forward operator."), Unit::Id,
             [](const KernelRow& row) { return eventCell(row.origin().forward); }},
            {"graph", QT_TRANSLATE_NOOP("Reports", "Graph"),
             QT_TRANSLATE_NOOP("Reports", "The runtime's id of the graph that it was replayed from."),
             Unit::Id,
             [](const KernelRow& row) {
                 return row.spec().graph == 0 ? Cell() : numberCell(row.spec().graph);
             }},
        },
        classifiedKernelRows);
    report.isAsLargeAsTrace = true;
    return report;
}

Report computeReport()
{
    struct Row {
        std::string_view core;
        std::uint64_t count = 0;
        Nanos duration = 0;
    };
    return rankReport<Row>(
        "compute", QT_TRANSLATE_NOOP("Reports", "Computing time per accelerator core, longest first."),
        {
            {"core", QT_TRANSLATE_NOOP("Reports", "Accelerator core"),
             QT_TRANSLATE_NOOP(
                 "Reports", "The core as written, or the device and stream where the format has no cores."),
             Unit::Text, [](const Row& row) { return textCell(row.core); }},
            {"count", QT_TRANSLATE_NOOP("Reports", "Kernels"),
             QT_TRANSLATE_NOOP("Reports", "How many compute kernels ran on it."), Unit::Count,
             [](const Row& row) { return numberCell(row.count); }},
            {"duration_us", QT_TRANSLATE_NOOP("Reports", "Duration"),
             QT_TRANSLATE_NOOP("Reports", "The sum of their durations."), Unit::Microseconds,
             [](const Row& row) { return numberCell(row.duration); }},
        },
        [](const Rank& rank, const Scope& scope, const std::stop_token&) {
            const auto totals = rank.result<KernelTotals>();
            RowSet<Row> set{.owner = totals};
            for (const std::string& core : totals->cores)
                set.rows.push_back({core});
            for (const CoreTotal& total : totals->compute) {
                if (!scope.hasStep(total.step))
                    continue;
                set.rows[total.core].count += total.count;
                set.rows[total.core].duration += total.duration;
            }
            std::erase_if(set.rows, [](const Row& row) { return row.count == 0; });
            std::ranges::stable_sort(set.rows, std::greater(), &Row::duration);
            return set;
        });
}

RowSet<CommunicationTime> communicationRows(const Rank& rank, const Scope& scope,
                                            const std::stop_token& /*stop*/)
{
    const auto time = communicationTimeOf(rank, scope.step);
    return time ? RowSet<CommunicationTime>{{*time}} : RowSet<CommunicationTime>();
}

Report communicationReport()
{
    return rankReport<CommunicationTime>(
        "communication",
        QT_TRANSLATE_NOOP("Reports", "Communication time per rank, with and without computing beside it."),
        {
            {"count", QT_TRANSLATE_NOOP("Reports", "Operations"),
             QT_TRANSLATE_NOOP("Reports", "How many communication operations ran."), Unit::Count,
             [](const CommunicationTime& row) { return numberCell(row.count); }},
            {"not_overlapped_us", QT_TRANSLATE_NOOP("Reports", "Not overlapped"),
             QT_TRANSLATE_NOOP("Reports", "Communication with no computing beside it."), Unit::Microseconds,
             [](const CommunicationTime& row) { return numberCell(row.notOverlapped); }},
            {"overlapped_us", QT_TRANSLATE_NOOP("Reports", "Overlapped"),
             QT_TRANSLATE_NOOP("Reports", "Communication during computing."), Unit::Microseconds,
             [](const CommunicationTime& row) { return numberCell(row.overlapped); }},
            {"duration_us", QT_TRANSLATE_NOOP("Reports", "Sum of durations"),
             QT_TRANSLATE_NOOP("Reports",
                               "More than the other two together where operations run concurrently."),
             Unit::Microseconds, [](const CommunicationTime& row) { return numberCell(row.sum); }},
        },
        communicationRows);
}

} // namespace

std::vector<Report> kernelReports()
{
    return {computeReport(), computeDetailReport(), communicationReport(), communicationDetailReport(),
            kernelsReport()};
}

} // namespace stepscope

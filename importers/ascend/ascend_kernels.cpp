#include "importers/ascend/ascend_kernels.h"

#include "importers/device/device_names.h"
#include "importers/support/table_reader.h"
#include "model/core/decimal.h"
#include "model/core/error.h"
#include "model/core/large_vector.h"
#include "model/core/parallel.h"
#include "model/store/arguments.h"

#include <stepscope/recorder.h>

#include <QCoreApplication>

#include <array>

namespace stepscope {
namespace {

/// The cells that make a kernel's spec, in the order in which they are joined.
enum SpecCell : std::size_t {
    Name,
    Type,
    Core,
    Stream,
    Blocks,
    InputShapes,
    InputTypes,
    InputFormats,
    OutputShapes,
    OutputTypes,
    OutputFormats,
    SpecCellCount
};

struct Columns {
    explicit Columns(const TableReader& table)
        : start(table.requiredColumn({"Start Time(us)", "Task Start Time(us)"})),
          duration(table.requiredColumn({"Duration(us)", "Task Duration(us)"})),
          wait(table.column({"Wait Time(us)", "Task Wait Time(us)"})), step(table.column({"Step Id"})),
          device(table.column({"Device_id"})), spec{table.requiredColumn({"Name", "Op Name"}),
                                                    table.column({"Type", "OP Type"}),
                                                    table.column({"Accelerator Core", "Task Type"}),
                                                    table.column({"Stream ID"}),
                                                    table.column({"Block Dim", "Block Num"}),
                                                    table.column({"Input Shapes"}),
                                                    table.column({"Input Data Types"}),
                                                    table.column({"Input Formats"}),
                                                    table.column({"Output Shapes"}),
                                                    table.column({"Output Data Types"}),
                                                    table.column({"Output Formats"})}
    {
        for (std::size_t column = 0; column < table.header().size(); ++column) {
            const std::array<ColumnIndex, 5> own{start, duration, wait, step, device};
            if (std::ranges::count(own, column) + std::ranges::count(spec, column) == 0)
                others.push_back(column);
        }
    }

    std::size_t start;
    std::size_t duration;
    ColumnIndex wait;
    ColumnIndex step;
    ColumnIndex device;
    std::array<ColumnIndex, SpecCellCount> spec;
    std::vector<std::size_t> others; ///< Ids and hardware counters. They become the kernel's arguments.
};

struct alignas(64) Batch {
    std::vector<Kernel> kernels; ///< With specs from `specs`.
    StringPool specs;
    ArgumentBlock arguments;
    std::string compressedArguments;
    std::string joined;
    std::optional<std::int64_t> device;
};

/// Joins cells, each followed by ArgumentBlock::kSeparator.
template <typename Indexes, typename CellOf>
std::string_view join(std::string& buffer, const Indexes& columns, const CellOf& cellOf)
{
    std::size_t size = 0;
    for (const auto& column : columns) {
        const std::string_view cell = cellOf(column);
        if (buffer.size() <= size + cell.size())
            buffer.resize(2 * (size + cell.size() + 1));
        size += cell.copy(buffer.data() + size, cell.size());
        buffer[size++] = ArgumentBlock::kSeparator;
    }
    return {buffer.data(), size};
}

void addRow(Batch& batch, const Columns& columns, const TableRow& row)
{
    const auto start = row.timestamp(columns.start);
    const auto duration = row.microseconds(columns.duration);
    if (!start || !duration || *duration < 0 || *start > kLatestTime - *duration) {
        row.reject();
        return;
    }
    if (!batch.device)
        batch.device = row.integer(columns.device);
    batch.kernels.push_back(
        {.start = *start,
         .duration = *duration,
         .wait = row.microseconds(columns.wait).value_or(kNoTime),
         .step = row.integer(columns.step).value_or(kNoStep),
         .spec = batch.specs.intern(
             join(batch.joined, columns.spec, [&](ColumnIndex column) { return row.value(column); }))});
    std::string_view others =
        join(batch.joined, columns.others, [&](std::size_t column) { return row.value(column); });
    // These show that a spreadsheet has saved it.
    if (row.hasDecimalCommas() || others.contains(',') || others.contains(' ') || others.contains('%')) {
        std::string cell;
        others = join(batch.joined, columns.others,
                      [&](std::size_t column) -> std::string_view { return cell = row.plainValue(column); });
    }
    batch.arguments.add(others);
}

void setTensors(KernelSpec& spec, const std::array<std::string_view, 6>& texts, RankWriter& writer)
{
    const std::array fields{&spec.inputShapes,  &spec.inputTypes,  &spec.inputFormats,
                            &spec.outputShapes, &spec.outputTypes, &spec.outputFormats};
    for (std::size_t index = 0; index < fields.size(); ++index) {
        const std::string_view text = texts[index];
        const bool isQuoted = text.size() >= 2 && text.starts_with('"') && text.ends_with('"');
        *fields[index] = writer.kernelText(isQuoted ? text.substr(1, text.size() - 2) : text);
    }
}

/// A spreadsheet keeps 15 digits, which leaves Unix times as multiples of 10 µs.
void refuseRoundedStarts(const Path& file, std::span<const Kernel> kernels)
{
    constexpr std::size_t kEnoughToTell = 3;
    const auto isRounded = [](const Kernel& kernel) {
        return kernel.start >= 1'000'000'000'000'000'000 && kernel.start % 10'000 == 0;
    };
    const auto isFine = [](const Kernel& kernel) { return kernel.duration % 1000 != 0; };
    if (kernels.size() >= kEnoughToTell && std::ranges::all_of(kernels, isRounded) &&
        std::ranges::any_of(kernels, isFine))
        throw Error(
            file,
            QCoreApplication::translate(
                "Ascend",
                "A spreadsheet has rounded the timestamps to 15 digits, so their precision is lost. Use the file as the profiler wrote it."));
}

} // namespace

bool isFusedExchange(std::string_view name)
{
    return name.contains("MoeDistribute") && isCommunicationKernel(name);
}

KernelSpec ascendKernelSpec(RankWriter& writer, std::string_view name, std::string_view type,
                            std::string_view core)
{
    // Such a kernel carries an operation that has a row of its own.
    const bool carries =
        !name.starts_with("hcom_") && (name.ends_with("AicpuKernel") || name.ends_with("AivKernel"));
    const bool isOperation = !carries && isOneOf(core, {"HCCL", "COMMUNICATION"});
    const bool communicates = isOperation || isFusedExchange(name) || isFusedExchange(type);
    const bool receives = name.starts_with("hcom_receive");
    const bool isPointToPoint =
        receives || name.starts_with("hcom_send") || name.starts_with("hcom_batchSendRecv");

    const std::uint32_t traits = (receives ? Receives : 0U) | (isPointToPoint ? PointToPoint : 0U) |
                                 (carries ? CarriesCollective : 0U) |
                                 (communicates && !isOperation ? OnComputeCore : 0U) |
                                 (core == "AI_CPU" && !carries ? OnSlowUnit : 0U) |
                                 (isOneOf(type, {"TransData", "Cast"}) ? Converts : 0U);
    if (communicates && type.empty()) // Names are hcom_KIND__GROUP_SEQUENCE.
        type = name.substr(0, name.find("__") == std::string_view::npos ? name.size() : name.find("__") + 1);
    if (communicates)
        writer.shared<OperationNames>().byText.try_emplace(writer.kernelText(name), name);
    return {.name = writer.kernelText(name),
            .type = writer.kernelText(type),
            .core = writer.kernelText(core.empty() ? "N/A" : core),
            .kind = communicates ? KernelClass::Communication : KernelClass::Compute,
            .traits = traits};
}

KernelSpec specOfCells(RankWriter& writer, std::string_view joined)
{
    std::array<std::string_view, SpecCellCount> cells;
    for (std::string_view& cell : cells) {
        cell = joined.substr(0, joined.find(ArgumentBlock::kSeparator));
        joined.remove_prefix(cell.size() + 1);
    }
    KernelSpec spec = ascendKernelSpec(writer, cells[Name], cells[Type], cells[Core]);
    spec.stream = cells[Stream].empty() ? 0 : writer.kernelText("stream " + std::string(cells[Stream]));
    spec.blockCount = std::int32_t(parseScaled(cells[Blocks], 0).value_or(-1));
    setTensors(spec,
               {cells[InputShapes], cells[InputTypes], cells[InputFormats], cells[OutputShapes],
                cells[OutputTypes], cells[OutputFormats]},
               writer);
    return spec;
}

std::optional<int> readKernelTable(const Path& file, const DeviceChoice& choice, RankWriter& writer)
{
    STEPSCOPE_TASK("read kernel table");
    TableReader table(
        file, writer,
        {.knownColumns = {"Start Time(us)", "Task Start Time(us)", "Duration(us)", "Task Duration(us)"}});
    if (table.header().empty())
        return {};
    const Columns columns(table);
    std::vector<Batch> batches(pipelineSlots(writer.context().threads));
    for (Batch& batch : batches)
        std::ranges::transform(columns.others, std::back_inserter(batch.arguments.keys),
                               [&](std::size_t column) { return table.header()[column]; });

    std::optional<int> device;
    std::vector<Kernel> kernels;
    StringPool knownSpecs;
    std::vector<std::uint32_t> specIds;
    const auto consume = [&](std::size_t slot) {
        Batch& batch = batches[slot];
        std::vector<std::uint32_t> specs(batch.specs.size());
        for (std::size_t local = 0; local < specs.size(); ++local) {
            const std::uint32_t known = knownSpecs.intern(batch.specs[local]);
            if (known == specIds.size())
                specIds.push_back(writer.kernelSpec(specOfCells(writer, batch.specs[local])));
            specs[local] = specIds[known];
        }
        EventId id = writer.addArguments(batch.compressedArguments, batch.kernels.size());
        for (Kernel& kernel : batch.kernels) {
            kernel.id = id++;
            kernel.spec = specs[kernel.spec];
        }
        growLarge(kernels, batch.kernels.size());
        kernels.insert(kernels.end(), batch.kernels.begin(), batch.kernels.end());
        if (!device && batch.device)
            device = int(*batch.device);
        batch.kernels.clear();
        batch.specs.clear();
        batch.arguments.clear();
    };
    table.forEachBatch(
        writer.context().threads,
        {[&](std::size_t slot, const TableRow& row) {
             if (choice.others.empty() || choice.admits(row.integer(columns.device)))
                 addRow(batches[slot], columns, row);
         },
         [&](std::size_t slot) { batches[slot].compressedArguments = batches[slot].arguments.compress(); },
         consume});
    refuseRoundedStarts(file, kernels);

    StepNumber lastStep = kNoStep;
    for (const Kernel& kernel : kernels) {
        if (std::exchange(lastStep, kernel.step) != kernel.step && kernel.step != kNoStep)
            writer.addStep(kernel.step);
    }
    writer.addKernels(std::move(kernels));
    return device;
}

} // namespace stepscope

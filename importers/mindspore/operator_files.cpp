#include "importers/mindspore/flops_files.h"
#include "importers/support/json_file.h"
#include "model/core/bad_content.h"
#include "model/rank/reported/operator_types.h"

#include <QCoreApplication>

#include <algorithm>

namespace stepscope::mindspore {
namespace {

// How many decimals of a time in each unit make nanoseconds.
constexpr int kMicroseconds = 3;
constexpr int kMilliseconds = 6;

using Operators = std::vector<ReportedOperator>;

/// Header names vary between versions, so a column with none of the known names goes by its position.
struct TypeLayout {
    OperatorUnit unit;
    FileKind file;
    std::size_t count;
    std::size_t total;
    int decimals;
};

constexpr auto kTypeLayouts = std::to_array<TypeLayout>({
    {OperatorUnit::AiCore, FileKind::AiCoreTypes, 2, 1, kMilliseconds},
    {OperatorUnit::PyNative, FileKind::PyNativeTypes, 2, 1, kMilliseconds},
    {OperatorUnit::Gpu, FileKind::GpuTypes, 1, 2, kMicroseconds},
    {OperatorUnit::Cpu, FileKind::CpuTypes, 1, 3, kMilliseconds},
});

std::string cell(const TableRow& row, ColumnIndex column)
{
    return std::string(row.value(column));
}

std::vector<TypeTotal> readTypes(const Path& file, RankWriter& writer, const TypeLayout& layout)
{
    TableReader table(file, writer);
    const ColumnIndex type = table.column({"op_type", "kernel_type"}).value_or(0);
    const ColumnIndex counts =
        table.column({"type_occurrences", "execution_frequency"}).value_or(layout.count);
    const ColumnIndex totals =
        table.column({"execution_time", "total_time", "total_time(us)", "total_compute_time"})
            .value_or(layout.total);
    if (type == counts || type == totals || counts == totals)
        throw BadContent(
            QCoreApplication::translate("MindSpore", "The table needs a type, a total time and a count."));
    TypeTally tally;
    table.forEachRow([&](const TableRow& row) {
        const auto count = row.integer(counts);
        const auto total = row.scaled(totals, layout.decimals);
        if (count < 0 || total < 0)
            return row.reject();
        tally.add(row.text(type), std::uint64_t(*count), *total);
    });
    return tally.longestFirst();
}

std::vector<TypeTotal> typesOfDetails(const Operators& operators, OperatorUnit unit)
{
    TypeTally tally;
    for (const ReportedOperator& op : operators) {
        if (op.unit == unit)
            tally.add(op.type, std::uint64_t(op.count.value_or(1)), op.total.value_or(op.mean.value_or(0)));
    }
    return tally.longestFirst();
}

/// Rows of a full name, the mean in milliseconds, and perhaps a count and a task type.
void readMeans(const Path& file, RankWriter& writer, OperatorUnit unit, Operators& operators)
{
    TableReader table(file, writer);
    enum Column : std::size_t { Name, Mean, Count };
    const ColumnIndex taskType = table.column({"task_type"});
    const auto columns = table.columnsInOrder({{"full_op_name", "full_kernel_name", "full_kernel_time"},
                                               {"execution_time"},
                                               {"execution_frequency"}});
    table.forEachRow([&](const TableRow& row) {
        ReportedOperator op{.unit = unit,
                            .fullName = cell(row, columns[Name]),
                            .taskType = cell(row, taskType),
                            .count = row.integer(columns[Count]),
                            .mean = row.scaled(columns[Mean], kMilliseconds)};
        if (op.fullName.empty() || op.mean < 0 || op.count.value_or(0) < 0)
            return row.reject();
        op.name = op.fullName.substr(op.fullName.rfind('/') + 1);
        op.type = op.name.substr(0, op.name.find("-op"));
        if (Nanos total = 0; op.count && !__builtin_mul_overflow(*op.mean, *op.count, &total))
            op.total = total;
        operators.push_back(std::move(op));
    });
}

std::string tensorText(const Json& tensor)
{
    std::map<std::string, std::string> fields;
    for (const auto& [key, value] : tensor.items())
        fields[lowerCase(key)] = shownTextOf(value);
    const std::string& shape = fields["shape"];
    return fields["data_type"] + (shape.starts_with('[') ? ' ' + shape + ' ' : " [" + shape + "] ") +
           fields["format"];
}

void addTensors(ReportedOperator& op, std::string_view text)
{
    const Json info = Json::parse(text, nullptr, false);
    if (!info.is_object())
        return;
    std::vector<std::string> keys;
    for (const auto& entry : info.items())
        keys.push_back(entry.key());
    std::ranges::sort(keys, naturalLess);
    for (const std::string& key : keys) {
        std::string& tensors = lowerCase(key).starts_with("input") ? op.inputs : op.outputs;
        tensors += (tensors.empty() ? "" : "; ") + tensorText(info[key]);
    }
}

void joinFramework(const Path& file, RankWriter& writer, Operators& operators)
{
    std::multimap<std::string, ReportedOperator*, std::less<>> unmatched;
    for (ReportedOperator& op : operators)
        unmatched.emplace(op.fullName, &op);
    TableReader table(file, writer, {.knownColumns = {"full_op_name", "full_kernel_name"}});
    const std::size_t fullName = table.requiredColumn({"full_op_name", "full_kernel_name"});
    const std::array<std::pair<std::string ReportedOperator::*, ColumnIndex>, 5> texts{
        {{&ReportedOperator::name, table.column({"kernel_name", "op_name"})},
         {&ReportedOperator::type, table.column({"op_type", "kernel_type"})},
         {&ReportedOperator::subgraph, table.column({"subgraph"})},
         {&ReportedOperator::stream, table.column({"stream_id"})},
         {&ReportedOperator::blockDim, table.column({"block_dim"})}}};
    const ColumnIndex info = table.column({"op_info"});
    table.forEachRow([&](const TableRow& row) {
        const auto [first, last] = unmatched.equal_range(row.text(fullName));
        for (auto entry = first; entry != last; ++entry) {
            for (const auto& [field, column] : texts) {
                if (!row.value(column).empty())
                    entry->second->*field = row.value(column);
            }
            addTensors(*entry->second, row.text(info));
        }
        unmatched.erase(first, last);
    });
}

/// The file has a row per execution.
void readAiCpu(const Path& file, RankWriter& writer, Operators& operators)
{
    StringPool names;
    Operators read;
    TableReader table(file, writer);
    enum Column : std::size_t { Serial, Name, Total, Dispatch };
    const auto columns = table.columnsInOrder(
        {{"serial_number"}, {"kernel_type", "op_type"}, {"total_time"}, {"dispatch_time"}});
    table.forEachRow([&](const TableRow& row) {
        const auto total = row.scaled(columns[Total], kMilliseconds);
        const auto dispatch = row.scaled(columns[Dispatch], kMilliseconds);
        if (!columns[Name] || total < 0 || dispatch < 0)
            return row.reject();
        const std::string name = cell(row, columns[Name]);
        const std::uint32_t index = names.intern(name);
        if (index == read.size())
            read.push_back({.unit = OperatorUnit::AiCpu,
                            .name = name,
                            .fullName = name,
                            .type = name.substr(0, name.find('-')),
                            .count = 0,
                            .total = 0,
                            .min = total,
                            .meanDispatch = 0});
        ReportedOperator& op = read[index];
        ++*op.count;
        op.total = saturatingSum(*op.total, *total);
        op.min = std::min(op.min, total);
        op.max = std::max(op.max, total);
        op.meanDispatch = saturatingSum(*op.meanDispatch, *dispatch);
    });
    for (ReportedOperator& op : read) {
        op.mean = *op.total / *op.count;
        *op.meanDispatch /= *op.count;
        operators.push_back(std::move(op));
    }
}

/// GPU and host operators share their columns, but not their unit of time.
void readDetails(const Path& file, RankWriter& writer, OperatorUnit unit, Operators& operators)
{
    TableReader table(file, writer, {.knownColumns = {"op_type"}});
    const int decimals = table.column({"op_total_time(ms)"}) ? kMilliseconds : kMicroseconds;
    const std::size_t type = table.requiredColumn({"op_type"});
    const std::size_t count = table.requiredColumn({"op_occurrences"});
    const std::size_t total = table.requiredColumn({"op_total_time(us)", "op_total_time(ms)"});
    const ColumnIndex mean = table.column({"op_avg_time(us)", "op_avg_time(ms)"});
    const ColumnIndex name = table.column({"op_name"});
    const ColumnIndex fullName = table.column({"op_full_name", "full_op_name"});
    const ColumnIndex subgraph = table.column({"subgraph"});
    const ColumnIndex side = table.column({"op_side"});
    const ColumnIndex kernelTime = table.column({"cuda_activity_cost_time(us)"});
    const ColumnIndex kernelCount = table.column({"cuda_activity_call_count"});
    table.forEachRow([&](const TableRow& row) {
        if (row.integer(count) < 0 || row.scaled(total, decimals) < 0)
            return row.reject();
        operators.push_back({.unit = unit,
                             .name = cell(row, name),
                             .fullName = cell(row, fullName),
                             .type = cell(row, type),
                             .subgraph = cell(row, subgraph),
                             .taskType = cell(row, side),
                             .count = row.integer(count),
                             .total = row.scaled(total, decimals),
                             .mean = row.scaled(mean, decimals),
                             .kernelTime = row.microseconds(kernelTime),
                             .kernelCount = row.integer(kernelCount)});
    });
}

void readGpuKernels(const Path& file, RankWriter& writer, Operators& operators)
{
    TableReader table(file, writer);
    enum Column : std::size_t { Name, Type, FullName, Stream, Block, Grid, Count, Total, Mean, Max, Min };
    const auto columns = table.columnsInOrder({{"name"},
                                               {"type"},
                                               {"op_full_name"},
                                               {"stream_id"},
                                               {"block_dim"},
                                               {"grid_dim"},
                                               {"occurrences"},
                                               {"total_duration(us)"},
                                               {"avg_duration(us)"},
                                               {"max_duration(us)"},
                                               {"min_duration(us)"}});
    table.forEachRow([&](const TableRow& row) {
        if (row.integer(columns[Count]) < 0 || row.microseconds(columns[Total]) < 0)
            return row.reject();
        operators.push_back({.unit = OperatorUnit::GpuKernel,
                             .name = cell(row, columns[Name]),
                             .fullName = cell(row, columns[FullName]),
                             .type = cell(row, columns[Type]),
                             .stream = cell(row, columns[Stream]),
                             .blockDim = cell(row, columns[Block]),
                             .gridDim = cell(row, columns[Grid]),
                             .count = row.integer(columns[Count]),
                             .total = row.microseconds(columns[Total]),
                             .mean = row.microseconds(columns[Mean]),
                             .min = row.microseconds(columns[Min]),
                             .max = row.microseconds(columns[Max])});
    });
}

Operators readAllDetails(ProfileFiles& files)
{
    RankWriter& writer = files.writer();
    Operators operators;
    // A file that fails halfway adds none of its rows.
    const auto add = [&](FileKind kind, const std::function<void(const Path&, Operators&)>& read) {
        files.read(kind, ProfilePart::Operators, [&](const Path& file) {
            Operators own;
            read(file, own);
            std::ranges::move(own, std::back_inserter(operators));
        });
    };
    add(FileKind::AiCoreDetails,
        [&](const Path& file, Operators& own) { readMeans(file, writer, OperatorUnit::AiCore, own); });
    if (!operators.empty())
        files.read(FileKind::Framework, {},
                   [&](const Path& file) { joinFramework(file, writer, operators); });
    add(FileKind::PyNativeDetails,
        [&](const Path& file, Operators& own) { readMeans(file, writer, OperatorUnit::PyNative, own); });
    add(FileKind::GpuDetails,
        [&](const Path& file, Operators& own) { readDetails(file, writer, OperatorUnit::Gpu, own); });
    add(FileKind::CpuDetails,
        [&](const Path& file, Operators& own) { readDetails(file, writer, OperatorUnit::Cpu, own); });
    add(FileKind::AiCpu, [&](const Path& file, Operators& own) { readAiCpu(file, writer, own); });
    add(FileKind::GpuKernels, [&](const Path& file, Operators& own) { readGpuKernels(file, writer, own); });
    return operators;
}

} // namespace

void readOperators(ProfileFiles& files)
{
    ReportedOperators details{readAllDetails(files)};
    readFlops(files, details.all);

    ReportedTypes types;
    const auto add = [&types](OperatorUnit unit, std::vector<TypeTotal> totals) {
        if (!totals.empty())
            types.groups.push_back({unit, std::move(totals)});
    };
    for (const TypeLayout& layout : kTypeLayouts) {
        if (!files.has(layout.file))
            add(layout.unit, typesOfDetails(details.all, layout.unit));
        files.read(layout.file, ProfilePart::Operators,
                   [&](const Path& file) { add(layout.unit, readTypes(file, files.writer(), layout)); });
    }
    add(OperatorUnit::AiCpu, typesOfDetails(details.all, OperatorUnit::AiCpu));

    if (!types.groups.empty())
        files.store(types);
    if (!details.all.empty())
        files.store(details);
}

} // namespace stepscope::mindspore

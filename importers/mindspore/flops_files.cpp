#include "importers/mindspore/flops_files.h"

#include "importers/support/json_file.h"

#include <algorithm>

namespace stepscope::mindspore {
namespace {

Flops bothUnits(const Flops& cube, const Flops& vector)
{
    const auto sum = [](std::optional<double> left, std::optional<double> right) {
        return left || right ? std::optional(left.value_or(0) + right.value_or(0)) : std::nullopt;
    };
    return {sum(cube.megaFlop, vector.megaFlop), sum(cube.gigaFlopPerSecond, vector.gigaFlopPerSecond)};
}

/// The cube's amount, rate and utilisation, and then the vector unit's. Names vary between versions; if they
/// do not tell the figures apart, their order does.
std::vector<std::size_t> figureColumns(const std::vector<std::string>& header)
{
    std::vector<std::size_t> columns;
    const auto isFigure = [](const std::string& name) {
        return lowerCase(name).contains("flop") || lowerCase(name).contains("util");
    };
    const bool areNamed = std::ranges::count_if(header, isFigure) >= 3;
    for (std::size_t column = 0; column < header.size(); ++column) {
        if (areNamed ? isFigure(header[column]) : column > 0)
            columns.push_back(column);
    }
    std::ranges::stable_sort(columns, {}, [&](std::size_t column) {
        const std::string name = lowerCase(header[column]);
        const bool isRate =
            name.contains("gflop") || (header[column].contains("FLOPS") && !name.contains("mflop"));
        return std::tuple(name.contains("vec"), name.contains("util"), isRate);
    });
    return columns;
}

/// The three layouts differ only in their number of figures.
void addFlops(ReportedOperator& op, const TableRow& row, const std::vector<std::size_t>& columns)
{
    const std::size_t perUnit = columns.size() == 4 ? 2 : 3;
    const auto unitAt = [&](std::size_t first) {
        return Flops{row.real(columns[first]), row.real(columns[first + 1]),
                     perUnit == 3 ? row.real(columns[first + 2]) : std::nullopt};
    };
    if (columns.size() == perUnit) {
        op.flops = unitAt(0);
        return;
    }
    op.cubeFlops = unitAt(0);
    op.vectorFlops = unitAt(perUnit);
    op.flops = bothUnits(op.cubeFlops, op.vectorFlops);
}

void readOperatorFlops(const Path& file, RankWriter& writer, std::vector<ReportedOperator>& operators)
{
    std::multimap<std::string, std::size_t, std::less<>> byName;
    for (std::size_t index = 0; index < operators.size(); ++index) {
        if (operators[index].unit == OperatorUnit::AiCore)
            byName.emplace(operators[index].fullName, index);
    }
    TableReader table(file, writer);
    const std::vector<std::size_t> columns = figureColumns(table.header());
    const std::size_t name = table.column({"full_kernel_name", "op_full_name", "full_op_name"}).value_or(0);
    table.forEachRow([&](const TableRow& row) {
        if (columns.size() != 3 && columns.size() != 4 && columns.size() != 6)
            return row.reject();
        const auto [first, last] = byName.equal_range(row.text(name));
        for (auto entry = first; entry != last; ++entry)
            addFlops(operators[entry->second], row, columns);
    });
}

FlopsSummary readSummary(const Json& json)
{
    const auto real = [&json](std::string_view key) { return realOf(member(json, key)); };
    FlopsSummary summary{{real("FLOPs"), real("FLOPS"), real("FLOPS_Utilization")},
                         {real("cube_FLOPs"), real("cube_FLOPS")},
                         {real("vec_FLOPs"), real("vec_FLOPS")}};
    if (!summary.total.megaFlop)
        summary.total = bothUnits(summary.cube, summary.vector);
    return summary;
}

FlopsScopes readScopes(const Json& json)
{
    FlopsScopes scopes;
    for (const Json& link : member(member(json, "data"), "links")) {
        if (const auto value = realOf(member(link, "value")))
            scopes.links.push_back({textOf(member(link, "source")), textOf(member(link, "target")), *value});
    }
    return scopes;
}

} // namespace

void readFlops(ProfileFiles& files, std::vector<ReportedOperator>& operators)
{
    files.read(FileKind::Flops, {},
               [&](const Path& file) { readOperatorFlops(file, files.writer(), operators); });
    files.readJson(FileKind::FlopsSummary, {}, [&](const Json& json) { files.store(readSummary(json)); });
    files.readJson(FileKind::FlopsScopes, {}, [&](const Json& json) { files.store(readScopes(json)); });
}

} // namespace stepscope::mindspore

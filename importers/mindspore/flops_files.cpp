#include "importers/mindspore/flops_files.h"

#include "importers/text/json_file.h"

namespace stepscope::mindspore {
namespace {

Flops bothUnits(const Flops& cube, const Flops& vector)
{
    const auto sum = [](std::optional<double> left, std::optional<double> right) {
        return left || right ? std::optional(left.value_or(0) + right.value_or(0)) : std::nullopt;
    };
    return {sum(cube.megaFlop, vector.megaFlop), sum(cube.gigaFlopPerSecond, vector.gigaFlopPerSecond)};
}

/// The three layouts differ only in their number of columns.
void addFlops(ReportedOperator& op, const TableRow& row, std::size_t columns)
{
    if (columns == 4) {
        op.flops = {row.real(1), row.real(2), row.real(3)};
        return;
    }
    if (columns == 5) {
        op.cubeFlops = {row.real(1), row.real(2)};
        op.vectorFlops = {row.real(3), row.real(4)};
    } else {
        op.cubeFlops = {row.real(1), row.real(2), row.real(3)};
        op.vectorFlops = {row.real(4), row.real(5), row.real(6)};
    }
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
    std::size_t columns = table.header().size();
    while (columns > 0 && table.header()[columns - 1].empty())
        --columns;
    table.forEachRow([&](const TableRow& row) {
        if (columns != 4 && columns != 5 && columns != 7)
            return row.reject();
        const auto [first, last] = byName.equal_range(row.text(0));
        for (auto entry = first; entry != last; ++entry)
            addFlops(operators[entry->second], row, columns);
    });
}

FlopsSummary readSummary(const Path& file)
{
    const Json json = readJson(file);
    const auto real = [&json](std::string_view key) { return realOf(member(json, key)); };
    FlopsSummary summary{{real("FLOPs"), real("FLOPS"), real("FLOPS_Utilization")},
                         {real("cube_FLOPs"), real("cube_FLOPS")},
                         {real("vec_FLOPs"), real("vec_FLOPS")}};
    if (!summary.total.megaFlop)
        summary.total = bothUnits(summary.cube, summary.vector);
    return summary;
}

FlopsScopes readScopes(const Path& file)
{
    const Json json = readJson(file);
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
    files.read(FileKind::FlopsSummary, {}, [&](const Path& file) { files.store(readSummary(file)); });
    files.read(FileKind::FlopsScopes, {}, [&](const Path& file) { files.store(readScopes(file)); });
}

} // namespace stepscope::mindspore

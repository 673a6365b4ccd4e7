#include "importers/ascend/ascend_steps.h"

#include "importers/support/export_database.h"
#include "importers/support/table_reader.h"
#include "model/core/decimal.h"

#include <array>

namespace stepscope {
namespace {

enum Figure : std::size_t { Computing, NotOverlapped, Overlapped, Free, Bubble, Preparing, FigureCount };
using Figures = std::array<std::optional<Nanos>, FigureCount>;

std::optional<Step> stepOf(std::optional<StepNumber> number, const Figures& figures)
{
    if (!figures[Computing] || !figures[NotOverlapped] || !figures[Overlapped] || !figures[Free])
        return std::nullopt;
    return Step{.number = number.value_or(kNoStep),
                .breakdown = Breakdown{*figures[Computing] + *figures[NotOverlapped] + *figures[Free],
                                       *figures[Computing], *figures[NotOverlapped], *figures[Overlapped],
                                       *figures[Free]},
                .bubble = figures[Bubble],
                .preparing = figures[Preparing],
                .reported = true};
}

} // namespace

std::vector<ReportedStep> readReportedSteps(const Path& file, RankWriter& writer, bool isCluster)
{
    TableReader table(file, writer, {.knownColumns = {"Computing", "Free"}});
    if (table.header().empty())
        return {};
    const std::array<ColumnIndex, FigureCount> columns{
        table.requiredColumn({"Computing"}),
        table.requiredColumn({"Communication(Not Overlapped)"}),
        table.requiredColumn({"Overlapped"}),
        table.requiredColumn({"Free"}),
        table.column({"Bubble"}),
        table.column({"Preparing"})};
    const ColumnIndex number = table.column({"Step"});
    const ColumnIndex device = table.column({"Device_id"});
    const ColumnIndex type = isCluster ? ColumnIndex(table.requiredColumn({"Type"})) : std::nullopt;
    const ColumnIndex index = isCluster ? ColumnIndex(table.requiredColumn({"Index"})) : std::nullopt;
    const std::array places{table.column({"DP Index"}), table.column({"PP Index"}),
                            table.column({"TP Index"})};
    std::vector<ReportedStep> steps;
    table.forEachRow([&](const TableRow& row) {
        Figures figures;
        std::ranges::transform(columns, figures.begin(),
                               [&](ColumnIndex column) { return row.microseconds(column); });
        const std::string kind = lowerCase(row.text(type));
        const std::optional<std::int64_t> rank = kind == "rank" ? row.integer(index) : std::nullopt;
        if (const auto step = stepOf(row.integer(number), figures);
            step && (!isCluster || rank >= 0 || kind == "stage"))
            steps.push_back({*step, row.integer(device), kind,
                             rank ? std::to_string(*rank) : std::string(row.text(index)),
                             row.integer(places[0]), row.integer(places[1]), row.integer(places[2])});
        else
            row.reject();
    });
    return steps;
}

std::vector<ReportedStep> readReportedSteps(ExportDatabase& database, std::string_view table)
{
    std::vector<ReportedStep> steps;
    database.forEach(table,
                     {"computing", "communication_not_overlapped", "overlapped", "free", "bubble",
                      "preparing", "step", "deviceId", "type", "index", "dp_index", "pp_index", "tp_index"},
                     [&](const DatabaseRow& row) {
                         Figures figures;
                         for (std::size_t figure = 0; figure < FigureCount; ++figure)
                             figures[figure] = parseMicroseconds(row.text(int(figure)));
                         if (const auto step = stepOf(row.integer(6), figures))
                             steps.push_back({*step, row.integer(7), std::string(row.text(8)),
                                              std::string(row.text(9)), row.integer(10), row.integer(11),
                                              row.integer(12)});
                     });
    return steps;
}

void addReportedStep(const Step& step, RankWriter& writer)
{
    Step& own = writer.addStep(step.number);
    own.breakdown = step.breakdown;
    own.bubble = step.bubble;
    own.preparing = step.preparing;
    own.reported = true;
}

} // namespace stepscope

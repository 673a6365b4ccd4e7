#include "importers/ascend/ascend_steps.h"

#include "importers/text/table_reader.h"

namespace stepscope {

void readReportedSteps(const Path& file, RankWriter& writer)
{
    TableReader table(file, writer, {.knownColumns = {"Computing", "Free"}});
    if (table.header().empty())
        return;
    const std::size_t computing = table.requiredColumn({"Computing"});
    const std::size_t notOverlapped = table.requiredColumn({"Communication(Not Overlapped)"});
    const std::size_t overlapped = table.requiredColumn({"Overlapped"});
    const std::size_t free = table.requiredColumn({"Free"});
    const ColumnIndex number = table.column({"Step"});
    const ColumnIndex device = table.column({"Device_id"});
    const ColumnIndex bubble = table.column({"Bubble"});
    const ColumnIndex preparing = table.column({"Preparing"});
    table.forEachRow([&](const TableRow& row) {
        const std::array parts{row.microseconds(computing), row.microseconds(notOverlapped),
                               row.microseconds(overlapped), row.microseconds(free)};
        if (std::ranges::count(parts, std::optional<Nanos>()) > 0) {
            row.reject();
            return;
        }
        Step& step = writer.addStep(row.integer(number).value_or(kNoStep));
        step.breakdown =
            Breakdown{*parts[0] + *parts[1] + *parts[3], *parts[0], *parts[1], *parts[2], *parts[3]};
        step.bubble = row.microseconds(bubble);
        step.preparing = row.microseconds(preparing);
        step.reported = true;
        if (const auto id = row.integer(device))
            writer.summary().device = int(*id);
    });
}

} // namespace stepscope

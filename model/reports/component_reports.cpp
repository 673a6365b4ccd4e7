#include "model/rank/memory/components.h"
#include "model/reports/catalog.h"
#include "model/table/declare.h"

namespace stepscope {
namespace {

struct ComponentRow {
    std::string_view name;
    MemoryLevel peak;
    std::int64_t last = 0;

    std::optional<Place> place() const { return Place{0, {peak.time, peak.time}}; }
};

RowSet<ComponentRow> componentRows(const Rank& rank, const Scope& scope, const std::stop_token& /*stop*/)
{
    const auto memory = rank.result<ComponentMemory>();
    std::optional<TimeSpan> span = kAllTime;
    if (scope.step) {
        const Step* step = rank.summary().findStep(*scope.step);
        span = step ? memoryRangeOf(*step) : std::nullopt;
    }
    RowSet<ComponentRow> set{.owner = memory};
    if (!memory || !span)
        return set;
    for (const ComponentMemory::Component& component : memory->all) {
        if (const auto levels = levelsIn(component.levels, *span); !levels.empty())
            set.rows.push_back({component.name, std::ranges::max(levels, {}, &MemoryLevel::reserved),
                                levels.back().reserved});
    }
    std::ranges::stable_sort(set.rows, {}, [](const ComponentRow& row) { return -row.peak.reserved; });
    return set;
}

} // namespace

std::vector<Report> componentReports()
{
    return {rankReport<ComponentRow>(
        "memory-components",
        QT_TRANSLATE_NOOP("Reports",
                          "The device memory that each library of the process reserved, largest first."),
        {
            {"component", QT_TRANSLATE_NOOP("Reports", "Component"),
             QT_TRANSLATE_NOOP("Reports", "The library, as the profiler names it."), Unit::Text,
             [](const ComponentRow& row) { return textCell(row.name); }},
            {"peak_reserved_bytes", QT_TRANSLATE_NOOP("Reports", "Peak reserved"),
             QT_TRANSLATE_NOOP("Reports", "Its highest sample."), Unit::Bytes,
             [](const ComponentRow& row) { return numberCell(row.peak.reserved); }},
            {"last_reserved_bytes", QT_TRANSLATE_NOOP("Reports", "Last reserved"),
             QT_TRANSLATE_NOOP("Reports", "Its last sample."), Unit::Bytes,
             [](const ComponentRow& row) { return numberCell(row.last); }},
        },
        componentRows)};
}

} // namespace stepscope

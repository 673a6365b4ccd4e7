#include "model/table/declare.h"

#include <QCoreApplication>

namespace stepscope {
namespace {

class RankTables final : public Table {
public:
    struct Part {
        int rank = 0;
        TablePtr table;
    };

    RankTables(std::vector<Column> columns, RunPtr run, std::vector<Part> parts)
        : Table(std::move(columns)), m_run(std::move(run)), m_parts(std::move(parts))
    {
        for (const Part& part : m_parts)
            m_firstRows.push_back(m_firstRows.back() + part.table->rowCount());
    }

    std::size_t rowCount() const override { return m_firstRows.back(); }

    Cell cell(std::size_t row, std::size_t column) const override
    {
        const std::size_t part = partOf(row);
        return column == 0 ? numberCell(m_parts[part].rank)
                           : m_parts[part].table->cell(row - m_firstRows[part], column - 1);
    }

    std::optional<Place> place(std::size_t row) const override
    {
        const std::size_t part = partOf(row);
        auto found = m_parts[part].table->place(row - m_firstRows[part]);
        if (found)
            found->rank = m_parts[part].rank;
        return found;
    }

private:
    std::size_t partOf(std::size_t row) const
    {
        return m_parts.size() == 1
                   ? 0
                   : std::size_t(std::ranges::upper_bound(m_firstRows, row) - m_firstRows.begin()) - 1;
    }

    RunPtr m_run;
    std::vector<Part> m_parts;
    std::vector<std::size_t> m_firstRows{0};
};

} // namespace

std::string_view Scope::option(std::string_view key, std::string_view otherwise) const
{
    const auto found = options.find(key);
    return found == options.end() ? otherwise : std::string_view(found->second);
}

std::vector<const RankEntry*> Scope::ranksOf(const Run& run) const
{
    std::vector<const RankEntry*> entries;
    for (const RankEntry& entry : run.ranks) {
        if (entry.rank && (ranks.empty() || std::ranges::find(ranks, entry.number) != ranks.end()))
            entries.push_back(&entry);
    }
    return entries;
}

Column rankColumn()
{
    return {"rank", QT_TRANSLATE_NOOP("Reports", "Rank"),
            QT_TRANSLATE_NOOP("Reports", "The process of the job."), Unit::Id};
}

TablePtr tableOfRanks(const RunPtr& run, const Scope& scope, const std::stop_token& stop,
                      std::vector<Column> columns, const std::function<TablePtr(const Rank&)>& tableOf)
{
    const std::vector<const RankEntry*> entries = scope.ranksOf(*run);
    std::vector<RankTables::Part> parts(entries.size());
    parallelFor(entries.size(), coreCount(), [&](std::size_t index, int) {
        throwIfStopped(stop);
        parts[index] = {entries[index]->number, tableOf(*entries[index]->rank)};
    });
    return std::make_shared<RankTables>(std::move(columns), run, std::move(parts));
}

} // namespace stepscope

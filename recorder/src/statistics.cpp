#include "statistics.h"

#include "intern_table.h"
#include "text.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace stepscope::recorder {
namespace {

/// In the order of SortKey, without the count.
constexpr std::size_t figureCount = 4;

struct Section {
    const char* key;
    std::array<const char*, figureCount> keys;
    std::array<const char*, figureCount> titles;
    bool isTime;
};

constexpr Section timeSection{"time",
                              {"total_us", "mean_us", "min_us", "max_us"},
                              {"Total (ms)", "Mean (ms)", "Min (ms)", "Max (ms)"},
                              true};
// A sum of levels means nothing, so a counter's last value takes the place of the total.
constexpr Section counterSection{
    "counters", {"last", "mean", "min", "max"}, {"Last", "Mean", "Min", "Max"}, false};

struct Row {
    std::string_view name;
    std::uint64_t count;
    std::array<double, figureCount> figures;
};

std::vector<Row> sortedRows(const Statistics::ByName& names, const Section& section,
                            const StatisticsOptions& options)
{
    std::vector<Row> rows;
    for (const auto& [name, totals] : names) {
        const double mean = totals.sum / double(totals.count);
        rows.push_back(
            {name, totals.count, {section.isTime ? totals.sum : totals.last, mean, totals.min, totals.max}});
    }
    const auto key = [&](const Row& row) {
        return options.sortKey == SortKey::Count ? double(row.count)
                                                 : row.figures[static_cast<int>(options.sortKey)];
    };
    std::stable_sort(rows.begin(), rows.end(), [&](const Row& left, const Row& right) {
        return options.ascending ? key(left) < key(right) : key(left) > key(right);
    });
    return rows;
}

using Cells = std::array<std::string, 2 + figureCount>;

void appendAligned(std::string& out, const std::vector<Cells>& lines)
{
    std::array<std::size_t, std::tuple_size_v<Cells>> widths{};
    for (const Cells& cells : lines) {
        for (std::size_t column = 0; column < cells.size(); ++column)
            widths[column] = std::max(widths[column], cells[column].size());
    }
    for (const Cells& cells : lines) {
        out.append(cells[0]).append(widths[0] - cells[0].size(), ' ');
        for (std::size_t column = 1; column < cells.size(); ++column)
            out.append(2 + widths[column] - cells[column].size(), ' ').append(cells[column]);
        out += '\n';
    }
}

void appendTables(std::string& out, const Statistics::ByDomain& domains, const Section& section,
                  const StatisticsOptions& options)
{
    for (const auto& [domain, names] : domains) {
        std::vector<Cells> lines{{"Name", "Count"}};
        std::copy(section.titles.begin(), section.titles.end(), lines[0].begin() + 2);
        for (const Row& row : sortedRows(names, section, options)) {
            Cells& cells = lines.emplace_back(Cells{printable(row.name), std::to_string(row.count)});
            std::transform(row.figures.begin(), row.figures.end(), cells.begin() + 2, [&](double figure) {
                return section.isTime ? withDecimals(figure / 1e6, 6) : withDecimals(figure, 3);
            });
        }
        out += (out.empty() ? "" : "\n") + printable(domain) + '\n' + std::string(domain.size(), '=') + '\n';
        appendAligned(out, lines);
    }
}

void appendJsonRow(std::string& out, std::string_view domain, const Row& row, const Section& section)
{
    out += R"({"domain":)";
    appendJsonString(out, domain);
    out += R"(,"name":)";
    appendJsonString(out, row.name);
    out += R"(,"count":)" + std::to_string(row.count);
    for (std::size_t index = 0; index < figureCount; ++index) {
        out.append(",\"").append(section.keys[index]).append("\":");
        const double figure = row.figures[index];
        if (section.isTime)
            appendMicroseconds(out, std::llround(figure));
        else if (std::isfinite(figure))
            appendReal(out, figure);
        else
            out += "null";
    }
    out += '}';
}

void appendJson(std::string& out, const Statistics::ByDomain& domains, const Section& section,
                const StatisticsOptions& options)
{
    appendJsonString(out, section.key);
    out += ":[";
    for (const auto& [domain, names] : domains) {
        for (const Row& row : sortedRows(names, section, options)) {
            out += out.back() == '[' ? "\n" : ",\n";
            appendJsonRow(out, domain, row, section);
        }
    }
    out += ']';
}

void accumulate(Statistics::Totals& totals, double value, Nanos time)
{
    totals.min = totals.count == 0 ? value : std::min(totals.min, value);
    totals.max = totals.count == 0 ? value : std::max(totals.max, value);
    totals.sum += value;
    ++totals.count;
    if (time >= totals.lastTime) { // Threads are read one after another, not in order of time.
        totals.last = value;
        totals.lastTime = time;
    }
}

} // namespace

void Statistics::add(const Event& event)
{
    if (event.detail.shape == Shape::Marker || event.detail.kind == Kind::UncountedTask)
        return;
    if (event.detail.shape == Shape::Sample) {
        accumulate(totalsOf(m_counters, event), event.detail.value, event.head.start);
        return;
    }
    Totals*& totals = m_byLabel[event.head.label];
    if (!totals || !event.head.label)
        totals = &totalsOf(m_times, event);
    accumulate(*totals, double(event.head.end - event.head.start), event.head.start);
}

Statistics::Totals& Statistics::totalsOf(ByDomain& domains, const Event& event)
{
    if (const auto domain = domains.find(event.domain); domain != domains.end()) {
        if (const auto name = domain->second.find(event.name); name != domain->second.end())
            return name->second;
    }
    if (m_names == maxNames)
        return domains[otherNames][otherNames];
    ++m_names;
    return domains[std::string(event.domain)][std::string(event.name)];
}

std::string Statistics::format(const StatisticsOptions& options) const
{
    std::string out;
    if (options.format == Format::Table) {
        appendTables(out, m_times, timeSection, options);
        appendTables(out, m_counters, counterSection, options);
        return out;
    }
    out += '{';
    appendJson(out, m_times, timeSection, options);
    out += ",\n";
    appendJson(out, m_counters, counterSection, options);
    return out + "}\n";
}

} // namespace stepscope::recorder

#include "importers/mindspore/profile_files.h"
#include "importers/support/json_file.h"
#include "model/core/bad_content.h"
#include "model/rank/steps/step_trace.h"

#include <QCoreApplication>

#include <algorithm>

namespace stepscope::mindspore {
namespace {

/// Keeps sums and differences of times from overflowing.
std::optional<Nanos> plausible(std::optional<Nanos> time)
{
    return time >= 0 && time < kLatestTime / 4 ? time : std::nullopt;
}

struct StepWithBars {
    TracedStep step;
    std::vector<StreamBar> bars;
};

void addSteps(StepTrace& trace, std::vector<StepWithBars> rows)
{
    if (rows.empty())
        throw BadContent(QCoreApplication::translate("MindSpore", "The file holds no step."));
    const auto numberOf = [](const StepWithBars& row) { return row.step.number; };
    std::vector<StepNumber> numbers;
    std::ranges::transform(rows, std::back_inserter(numbers), numberOf);
    std::ranges::sort(numbers);
    // Numbers that start again, as with each epoch, cannot name the steps.
    const bool renumber = std::ranges::adjacent_find(numbers) != numbers.end();
    if (!renumber)
        std::ranges::sort(rows, {}, numberOf);
    for (StepWithBars& row : rows) {
        for (StreamBar& bar : row.bars) {
            bar.step = std::uint32_t(trace.steps.size());
            trace.bars.push_back(bar);
        }
        if (renumber)
            row.step.number = std::ssize(trace.steps) + 1;
        trace.steps.push_back(row.step);
    }
}

/// step_trace_raw_N_detail_time.csv, whose values are ticks of 10 ns.
class StepTable {
public:
    StepTable(const Path& file, RankWriter& writer)
        : m_table(file, writer, {.knownColumns = {"step_num"}, .allowsRaggedRows = true}),
          m_number(m_table.requiredColumn({"step_num"})), m_start(m_table.requiredColumn({"start_point"})),
          m_total(m_table.requiredColumn({"total"})),
          m_interval(m_table.requiredColumn({"iteration_interval"})),
          m_body(m_table.requiredColumn({"fp_and_bp", "fp"}))
    {
        if (m_table.column({"fp_and_bp"}))
            m_tail = m_table.requiredColumn({"tail"});
        else
            m_trace.body = StepBody::Forward;
        for (const std::string& name : m_table.header()) {
            const std::string lower = lowerCase(name);
            if (!lower.starts_with("stream_") || lower.ends_with("point"))
                continue;
            const std::size_t first = name.find('_') + 1;
            m_trace.barKinds.push_back({name, name.substr(first, name.find('_', first) - first)});
            m_bars.push_back({m_table.column({name + "_start_point"}), m_table.column({name + "_end_point"}),
                              m_table.column({name})});
        }
    }

    StepTrace read()
    {
        std::vector<StepWithBars> rows;
        m_table.forEachRow([&](const TableRow& row) {
            if (row.text(m_number).ends_with('-'))
                return; // The stored average, which versions compute differently.
            if (const auto step = stepOf(row))
                rows.push_back({*step, barsOf(row, step->start)});
            else
                row.reject();
        });
        if (!rows.empty() && rows.back().step.number <= 0)
            rows.pop_back();
        addSteps(m_trace, std::move(rows));
        return std::move(m_trace);
    }

private:
    struct BarColumns {
        ColumnIndex start;
        ColumnIndex end;
        ColumnIndex duration;
    };

    static std::optional<Nanos> ticks(const TableRow& row, ColumnIndex column)
    {
        return plausible(row.scaled(column, 1));
    }

    std::optional<TracedStep> stepOf(const TableRow& row) const
    {
        const auto number = row.integer(m_number);
        const auto start = ticks(row, m_start);
        const auto total = ticks(row, m_total);
        const auto interval = ticks(row, m_interval);
        const auto body = ticks(row, m_body);
        const auto tail = ticks(row, m_tail);
        if (!number || !start || !total || !interval || !body || (m_tail && !tail))
            return std::nullopt;
        // A file that was cut short may end within the last phase's digits.
        const bool endsWithPhase = row.size() == m_tail.value_or(m_body) + 1;
        if (endsWithPhase && *number > 0 && *interval + *body + 2 * tail.value_or(*body) < *total)
            return std::nullopt;
        return TracedStep{*number, *start, *total, *interval, *body, tail.value_or(kNoTime)};
    }

    std::vector<StreamBar> barsOf(const TableRow& row, Nanos stepStart) const
    {
        std::vector<StreamBar> bars;
        for (std::uint32_t kind = 0; kind < m_bars.size(); ++kind) {
            row.timestamp(m_bars[kind].start); // Refuses one that a spreadsheet has rounded.
            const auto start = ticks(row, m_bars[kind].start);
            const auto duration = ticks(row, m_bars[kind].duration);
            if (start > 0 && duration > 0 && ticks(row, m_bars[kind].end) > 0)
                bars.push_back({0, kind, *start - stepStart, *duration});
        }
        return bars;
    }

    TableReader m_table;
    std::size_t m_number;
    std::size_t m_start;
    std::size_t m_total;
    std::size_t m_interval;
    std::size_t m_body;
    ColumnIndex m_tail;
    std::vector<BarColumns> m_bars;
    StepTrace m_trace;
};

std::optional<Nanos> microsecondsOf(const Json& value)
{
    return plausible(scaledOf(value, 3));
}

StepTrace readMsprofSteps(const Json& events)
{
    StepTrace trace{.body = StepBody::Forward};
    std::map<StepNumber, StepWithBars> steps;
    for (const Json& event : events) {
        const Json& arguments = member(event, "args");
        const auto number = integerOf(member(arguments, "Iteration ID"));
        if (!number || member(event, "ph") != "X")
            continue;
        const auto start = microsecondsOf(member(event, "ts"));
        const auto duration = microsecondsOf(member(event, "dur"));
        const auto end = microsecondsOf(member(arguments, "Iteration End"));
        if (member(event, "cat") == "Reduce" && start && duration) {
            auto& bars = steps[*number].bars;
            bars.push_back({0, std::uint32_t(bars.size()), *start, *duration});
            if (trace.barKinds.size() < bars.size())
                trace.barKinds.push_back({"AllReduce", ""});
        } else if (member(event, "cat") == "Iteration Time" && start && end) {
            const Nanos forward = microsecondsOf(member(arguments, "FP Start")).value_or(*start);
            const auto backwardEnd = microsecondsOf(member(arguments, "BP End"));
            steps[*number].step = {*number,
                                   forward,
                                   *end - forward,
                                   0,
                                   backwardEnd.value_or(*end) - forward,
                                   backwardEnd ? *end - *backwardEnd : kNoTime};
            if (backwardEnd)
                trace.body = StepBody::ForwardAndBackward;
        }
    }
    std::vector<StepWithBars> rows;
    for (auto& [number, row] : steps) {
        TracedStep& step = row.step;
        if (step.number == kNoStep)
            continue;
        if (!rows.empty() && rows.back().step.number == number - 1) {
            step.interval = step.start - (rows.back().step.start + rows.back().step.total);
            step.start -= step.interval;
            step.total += step.interval;
        }
        for (StreamBar& bar : row.bars)
            bar.offset -= step.start;
        rows.push_back(std::move(row));
    }
    addSteps(trace, std::move(rows));
    return trace;
}

std::vector<BoundaryOperators> readBoundaries(const Json& points)
{
    std::vector<BoundaryOperators> boundaries;
    for (const Json& point : points.is_array() ? points : Json::array({points}))
        boundaries.push_back({textOf(member(point, "fp_start")), textOf(member(point, "bp_end"))});
    return boundaries;
}

} // namespace

void readStepTrace(ProfileFiles& files)
{
    RankWriter& writer = files.writer();
    if (writer.rank().result<StepTrace>())
        return;
    StepTrace trace;
    const bool hasTable = files.read(FileKind::StepTable, ProfilePart::StepTrace,
                                     [&](const Path& file) { trace = StepTable(file, writer).read(); });
    if (!hasTable)
        files.readJson(FileKind::MsprofSteps, ProfilePart::StepTrace,
                       [&](const Json& json) { trace = readMsprofSteps(json); });
    files.readJson(FileKind::StepPoints, {},
                   [&](const Json& json) { trace.boundaries = readBoundaries(json); });
    trace.reported = true;
    // No host range: the timeline's clock is another one.
    for (const TracedStep& step : trace.steps)
        writer.addStep(step.number);
    if (!trace.steps.empty())
        writer.store(trace);
}

} // namespace stepscope::mindspore

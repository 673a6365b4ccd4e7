#include "importers/mindspore/cluster_files.h"

#include "importers/support/json_file.h"
#include "importers/support/optional_file.h"
#include "importers/support/table_reader.h"
#include "model/rank/communication/communication.h"
#include "model/rank/communication/placement.h"
#include "model/rank/memory/memory.h"
#include "model/run/rank_measures.h"
#include "model/store/rank_writer.h"

#include <QRegularExpression>

namespace stepscope {
namespace {

constexpr double kGibibyte = 1 << 30;
constexpr int kMillisecondDigits = 6;

QRegularExpressionMatch matchName(std::string_view name)
{
    static const QRegularExpression pattern(QStringLiteral(
        R"(^(?:(?:ascend|gpu)_cluster_analyse_(?<mode>[a-z-]+)_(?<stages>\d+)_(?<ranks>\d+)|hccl_raw|memory_usage_(?:summary|details))_(?<rank>\d+)\.(?:csv|json)$)"));
    return pattern.match(toQString(name));
}

/// A data-parallel run's table only repeats its step trace.
void readStepFigures(const Path& file, const QRegularExpressionMatch& name, RankWriter& writer)
{
    enum Column : std::size_t { Computing, Communication, Stage, Receive, Collective };
    const int ranks = name.captured(u"ranks").toInt();
    const int stages = name.captured(u"stages").toInt();
    auto& place = writer.shared<Placement>();
    if (ranks > 0)
        place.worldSize = ranks;
    if (stages > 1 && ranks >= stages)
        place.stage = name.captured(u"rank").toInt() / (ranks / stages);
    if (name.captured(u"mode") == u"data-parallel")
        return;
    std::vector<std::array<std::optional<Nanos>, Collective + 1>> rows;
    TableReader table(file, writer);
    const auto columns = table.columnsInOrder({{"computation", "computation_time"},
                                               {"communication_alone_time"},
                                               {"stage_time"},
                                               {"receive_alone_time"},
                                               {"collective_communication_time"}});
    table.forEachRow([&](const TableRow& row) {
        std::array<std::optional<Nanos>, Collective + 1> figures;
        std::ranges::transform(columns, figures.begin(),
                               [&](ColumnIndex column) { return row.scaled(column, kMillisecondDigits); });
        if (!figures[Computing] || !figures[Communication])
            row.reject();
        if (figures[Computing] || figures[Communication]) // A damaged step still has its number.
            rows.push_back(figures);
    });
    if (rows.size() > 1) // The average.
        rows.pop_back();
    ReportedCollectives collectives;
    for (StepNumber number = 1; const auto& figures : rows) {
        if (figures[Computing] && figures[Communication]) {
            const Nanos busy = *figures[Computing] + *figures[Communication];
            const Nanos span = std::max(busy, figures[Stage].value_or(0) + figures[Receive].value_or(0));
            Step& step = writer.addStep(number);
            step.breakdown = Breakdown{.span = span,
                                       .computing = *figures[Computing],
                                       .notOverlapped = *figures[Communication],
                                       .overlapped = kNoTime,
                                       .free = span - busy};
            step.bubble = figures[Receive];
            step.reported = true;
        }
        if (figures[Collective])
            collectives.exposed[number] = *figures[Collective];
        ++number;
    }
    if (!collectives.exposed.empty())
        writer.store(collectives);
}

Nanos nanosOf(const Json& milliseconds)
{
    return scaledOf(milliseconds, kMillisecondDigits).value_or(0);
}

/// {"source-destination": {type: [ms, KB, KB/s]}}
void addLinks(const Json& links, StepNumber step, CommunicationDraft& draft)
{
    constexpr double kKilobyte = 1000;
    for (const auto& link : links.items()) {
        const QStringList ends = toQString(link.key()).split(u'-');
        for (const auto& kind : link.value().items()) {
            const Json& figures = kind.value();
            if (ends.size() == 2 && figures.is_array() && figures.size() >= 2)
                draft.result.traffic.push_back({.step = step,
                                                .global = true,
                                                .source = ends[0].toInt(),
                                                .destination = ends[1].toInt(),
                                                .type = kind.key(),
                                                .bytes = bytesOf(realOf(figures[1]), kKilobyte).value_or(0),
                                                .time = nanosOf(figures[0])});
        }
    }
}

void readCommunication(const Path& file, RankWriter& writer)
{
    TableReader table(file, writer, {.knownColumns = {"step_num"}});
    if (table.header().empty())
        return;
    const std::size_t number = table.requiredColumn({"step_num"});
    const std::size_t transfer = table.requiredColumn({"communication_cost"});
    const std::size_t wait = table.requiredColumn({"wait_cost"});
    const ColumnIndex links = table.column({"link_info"});
    const ColumnIndex operators = table.column({"communication_operator_cost"});
    CommunicationDraft draft = writer.shared<CommunicationDraft>();
    table.forEachRow([&](const TableRow& row) {
        if (row.text(number) == "-") // The average.
            return;
        const auto step = row.integer(number);
        const std::array times{row.scaled(transfer, kMillisecondDigits),
                               row.scaled(wait, kMillisecondDigits)};
        const auto parse = [&](ColumnIndex column) {
            return row.value(column).empty() ? Json() : Json::parse(row.text(column), nullptr, false);
        };
        const Json traffic = parse(links);
        const Json operations = parse(operators);
        if (!step || !times[0] || !times[1] || traffic.is_discarded() || operations.is_discarded())
            return row.reject();
        writer.addStep(*step);
        draft.result.reported.push_back({*step, *times[0], *times[1]});
        addLinks(traffic, *step, draft);
        for (const auto& operation : operations.items()) {
            const Json& figures = operation.value(); // [step, communication, wait, links]
            if (figures.is_array() && figures.size() >= 3)
                draft.list(operation.key(), {.duration = nanosOf(figures[1]) + nanosOf(figures[2]),
                                             .step = *step,
                                             .kind = operationKind(operation.key())});
        }
    });
    // The timeline's operations are the same ones, and have a place.
    const KernelTable& kernels = writer.kernelTable();
    if (std::ranges::contains(kernels.specs, KernelClass::Communication, &KernelSpec::kind))
        draft.result.operations.resize(writer.shared<CommunicationDraft>().result.operations.size());
    writer.shared<CommunicationDraft>() = std::move(draft);
}

std::optional<std::int64_t> gibibytes(const Json& value)
{
    return bytesOf(realOf(value), kGibibyte);
}

void readMemorySummary(const Json& summary, RankWriter& writer)
{
    DeviceMemory& device = writer.shared<MemoryDraft>().device("device").summary;
    device.planned = true;
    device.capacity = gibibytes(member(summary, "capacity"));
    device.staticBytes = gibibytes(member(summary, "static_mem"));
    device.allocations = integerOf(member(summary, "allocations"));
    device.releases = integerOf(member(summary, "deallocations"));
    if (const auto peak = gibibytes(member(summary, "peak_mem")))
        device.peaks.allocated = {*peak};
}

void readGraphMemory(const Json& graph, MemoryDraft::Device& device)
{
    device.summary.planned = true;
    device.summary.staticBytes =
        device.summary.staticBytes ? device.summary.staticBytes : gibibytes(member(graph, "static_mem"));
    const Json& nodes = member(graph, "nodes");
    const Json& lines = member(graph, "lines");
    const Json& breakdowns = member(graph, "breakdowns");
    const std::size_t count = nodes.is_array() ? nodes.size() : 0;
    const auto positionOf = [&](std::size_t index) {
        return index < count ? integerOf(member(nodes[index], "node_id")).value_or(Nanos(index))
                             : Nanos(index);
    };
    // `lines` is thinned for long graphs, whereas each node has its own level.
    const bool linesAreWhole = lines.is_array() && lines.size() >= count;
    for (std::size_t index = 0; index < (linesAreWhole ? lines.size() : count); ++index) {
        if (const auto level = gibibytes(linesAreWhole ? lines[index] : member(nodes[index], "size")))
            device.curves.levels.push_back({positionOf(index), *level});
    }
    // A tensor is listed at each node during which it lives.
    std::map<std::pair<std::string, std::string>, std::size_t> known;
    for (std::size_t index = 0; index < count; ++index) {
        const std::string name = textOf(member(nodes[index], "fullname"));
        device.curves.nodes.push_back(
            {positionOf(index), name.empty() ? textOf(member(nodes[index], "name")) : name});
        if (!breakdowns.is_array() || index >= breakdowns.size())
            continue;
        for (const Json& tensor : breakdowns[index]) {
            std::string title = textOf(member(tensor, "tensor_name"));
            const auto [found, isNew] =
                known.try_emplace({title, member(tensor, "life_start").dump()}, device.blocks.size());
            if (isNew) {
                for (const char* key : {"type", "data_type", "shape", "format"}) {
                    if (const Json& value = member(tensor, key); !value.is_null())
                        title += " · " + shownTextOf(value);
                }
                device.blocks.push_back({.allocated = positionOf(index),
                                         .bytes = gibibytes(member(tensor, "size")).value_or(0),
                                         .maker = device.makers.intern(title)});
            }
            device.blocks[found->second].released = positionOf(index) + 1;
        }
    }
    for (const auto& [key, name] :
         {std::pair("fp_start", "Forward starts"), std::pair("bp_end", "Backward ends")}) {
        if (const auto position = integerOf(member(graph, key)))
            device.curves.phases.push_back({*position, name});
    }
}

/// The graph that needs the most stands for the device, whose summary is about that one.
void readMemoryDetails(const Json& graphs, RankWriter& writer)
{
    std::vector<std::pair<double, std::string>> byPeak;
    for (const auto& graph : graphs.items()) {
        double peak = 0;
        for (const Json& level : member(graph.value(), "lines"))
            peak = std::max(peak, realOf(level).value_or(0));
        byPeak.emplace_back(-peak, graph.key());
    }
    std::ranges::sort(byPeak);
    for (const auto& [peak, id] : byPeak)
        readGraphMemory(member(graphs, id), writer.shared<MemoryDraft>().device(
                                                id == byPeak.front().second ? "device" : "graph " + id));
}

} // namespace

bool isMindsporeClusterFile(std::string_view name)
{
    return matchName(name).hasMatch();
}

void readMindsporeClusterFiles(const std::vector<Path>& files, RankWriter& writer)
{
    for (const Path& file : files) {
        const std::string name = file.filename();
        const QRegularExpressionMatch match = matchName(name);
        if (!match.hasMatch())
            continue;
        readOptionalFile(file, &writer, [&] {
            if (name.starts_with("hccl_raw"))
                readCommunication(file, writer);
            else if (name.starts_with("memory_usage_summary"))
                readMemorySummary(readJson(file, &writer), writer);
            else if (name.starts_with("memory_usage_details"))
                readMemoryDetails(readJson(file, &writer), writer);
            else
                readStepFigures(file, match, writer);
        });
    }
}

} // namespace stepscope

#include "model/rank/pipeline/cpu_use.h"
#include "model/rank/pipeline/input_flow.h"
#include "model/rank/reported/operator_types.h"
#include "model/rank/reported/timeline_figures.h"
#include "model/rank/steps/step_picture.h"
#include "tests/support/workspace.h"

#include <cmath>
#include <set>

using namespace stepscope;
using namespace stepscope::test;

namespace {

// The tolerances that expected.json states, for microseconds, percentages and other reals.
constexpr double kTime = 0.25;
constexpr double kPercent = 0.011;
constexpr double kOther = 0.001;

/// Where the two first differ, or nothing.
QString difference(const Json& actual, const Json& expected, double tolerance, const std::string& path = {})
{
    if (actual.is_number() && expected.is_number() &&
        std::abs(actual.get<double>() - expected.get<double>()) <= tolerance)
        return {};
    if (actual.is_structured() && actual.type() == expected.type() && actual.size() == expected.size()) {
        for (const auto& [key, value] : expected.items()) {
            const Json own = actual.is_array() ? actual[std::stoul(key)] : actual.value(key, Json());
            if (QString found = difference(own, value, tolerance, std::string(path).append("/").append(key));
                !found.isEmpty())
                return found;
        }
        return {};
    }
    return actual == expected ? QString()
                              : toQString(path + ": " + actual.dump() + " should be " + expected.dump());
}

#define COMPARE_WITHIN(actual, expected, tolerance)                                                          \
    QCOMPARE(difference(actual, expected, tolerance), QString())

Json select(const Json& objects, const std::vector<std::string>& keys)
{
    Json table = Json::array();
    for (const Json& object : objects) {
        table.push_back(Json::array());
        for (const std::string& key : keys)
            table.back().push_back(object[key]);
    }
    return table;
}

Json column(const Json& objects, const std::string& key)
{
    Json values = Json::array();
    for (const Json& object : objects)
        values.push_back(object[key]);
    return values;
}

Json where(const Json& objects, const std::string& key, const Json& value)
{
    Json kept = Json::array();
    std::ranges::copy_if(objects, std::back_inserter(kept),
                         [&](const Json& object) { return object[key] == value; });
    return kept;
}

double microseconds(Nanos time)
{
    return double(time) / 1000;
}

Json milliseconds(std::optional<double> nanos)
{
    return nanos ? Json(*nanos / 1e6) : Json();
}

std::string keyOf(StepPart part)
{
    const std::map<StepPart, std::string> keys{{StepPart::Interval, "iteration_interval"},
                                               {StepPart::Forward, "fp"},
                                               {StepPart::ForwardAndBackward, "fp_and_bp"},
                                               {StepPart::Tail, "tail"}};
    return keys.contains(part) ? keys.at(part) : "";
}

Json pictureJson(const StepFigures& step)
{
    const StepPicture picture = pictureOf(step);
    Json result = Json::array();
    const auto addRow = [&result](const std::vector<StepItem>& items) {
        result.push_back(Json::array());
        for (const StepItem& item : items)
            result.back().push_back(
                {keyOf(item.part) + item.name, microseconds(item.start), microseconds(item.duration)});
    };
    addRow({{StepPart::Gap, 0, picture.total}});
    addRow(picture.phases);
    for (const StepPicture::Stream& stream : picture.streams)
        addRow(stream.items);
    return result;
}

} // namespace

class MindsporeConformanceTest : public QObject {
    Q_OBJECT

private slots:
    void init() { REQUIRE_SAMPLES(); }
    void reproducesSection_data();
    void reproducesSection();
    void exportsAsMindsporeDoes();
    void joinsOperatorDetails();

private:
    Json report(std::string_view name) const { return rows(m_run, name, {.ranks = {m_device}}); }
    const Rank& rank() const { return *m_run->find(m_device)->rank; }
    void open(const std::string& path, int device)
    {
        m_run = m_workspace.open(samplePath("mindspore/" + path));
        m_device = device;
    }

    void steps(const Json& expected);
    void stepAverage(const Json& expected);
    void queues(const Json& expected);
    void pipeline(const Json& expected);
    void summary(const Json& expected);
    void bottleneck(const Json& expected);
    void usageAdvice(const Json& expected);
    void hostCpu(const Json& expected);
    void operators(const Json& expected);
    void timeline(const Json& expected);
    void dataset(const Json& expected);
    void flops(const Json& expected);

    using Check = void (MindsporeConformanceTest::*)(const Json&);
    using Self = MindsporeConformanceTest;
    const std::map<std::string, Check> m_checks{{"steps", &Self::steps},
                                                {"step_average", &Self::stepAverage},
                                                {"queues", &Self::queues},
                                                {"pipeline", &Self::pipeline},
                                                {"summary", &Self::summary},
                                                {"bottleneck", &Self::bottleneck},
                                                {"usage_advice", &Self::usageAdvice},
                                                {"host_cpu", &Self::hostCpu},
                                                {"operators", &Self::operators},
                                                {"timeline", &Self::timeline},
                                                {"dataset", &Self::dataset},
                                                {"flops", &Self::flops}};
    Workspace m_workspace;
    Json m_cases;
    RunPtr m_run;
    int m_device = 0;
};

void MindsporeConformanceTest::reproducesSection_data()
{
    REQUIRE_SAMPLES();
    QTest::addColumn<int>("index");
    QTest::addColumn<QString>("section");
    m_cases = sampleJson("mindspore/expected.json")["cases"];
    for (int index = 0; const Json& each : m_cases) {
        for (const auto& [section, check] : m_checks) {
            if (each["expected"].contains(section))
                QTest::addRow("%s %d %s", each["path"].get<std::string>().c_str(),
                              each["expected"]["device"].get<int>(), section.c_str())
                    << index << toQString(section);
        }
        ++index;
    }
}

void MindsporeConformanceTest::reproducesSection()
{
    QFETCH(int, index);
    QFETCH(QString, section);
    const Json& expected = m_cases[index]["expected"];
    open(m_cases[index]["path"], expected["device"]);
    QVERIFY(m_run->find(m_device));
    QCOMPARE(m_run->find(m_device)->error, QString());
    (this->*m_checks.at(section.toStdString()))(expected[section.toStdString()]);
}

void MindsporeConformanceTest::steps(const Json& expected)
{
    std::vector<std::string> keys{"step", "total_us", "interval_us", "forward_backward_us"};
    const Json actual = report("step-trace");
    if (expected["mode"] == "training")
        keys.emplace_back("tail_us");
    else
        QVERIFY(actual[0]["tail_us"].is_null());
    COMPARE_JSON(actual.size(), expected["count"]);
    COMPARE_WITHIN(select(actual, keys), expected["rows"], kTime);
    if (expected.contains("picture"))
        COMPARE_WITHIN(pictureJson(*rank().result<StepTrace>()->figuresOf(expected["picture_step"])),
                       expected["picture"], kTime);
}

void MindsporeConformanceTest::stepAverage(const Json& expected)
{
    const StepFigures average = rank().result<AverageStep>()->figures;
    Json times{{"total", microseconds(average.times.total)}};
    Json shares;
    for (const StepPart part : partsOf(average)) {
        times[keyOf(part)] = microseconds(timeOf(average.times, part));
        shares[keyOf(part)] = 100 * double(timeOf(average.times, part)) / double(average.times.total);
    }
    COMPARE_WITHIN(times, expected["us"], kTime);
    COMPARE_WITHIN(shares, expected["percent"], kPercent);
    if (expected.contains("picture"))
        COMPARE_WITHIN(pictureJson(average), expected["picture"], kTime);
    COMPARE_JSON(!where(report("input-advice"), "rule", "long_interval").empty(), expected["long_interval"]);
}

void MindsporeConformanceTest::queues(const Json& expected)
{
    Json counts{{"host", nullptr}, {"device", nullptr}};
    Json warning;
    for (const Json& row : report("queues")) {
        Json& own = counts[row["queue"].get<std::string>()];
        own = {{"empty", row["empty"]}, {"total", row["total"]}};
        if (!row["full"].is_null())
            own["full"] = row["full"];
        if (!row["warning"].is_null())
            warning = row["warning"];
    }
    COMPARE_JSON(counts["host"], expected["host"]);
    COMPARE_JSON(counts["device"], expected["device"]);
    COMPARE_JSON(warning, expected["warning"]);

    const auto stored = rank().result<Queues>();
    COMPARE_JSON(stored->mode == FeedMode::Sink ? "sink" : "feed", expected["mode"]);
    const Json means{{"get", milliseconds(stored->meanGet)},
                     {"push", milliseconds(stored->meanPush)},
                     {"batch", milliseconds(stored->meanBatch)},
                     {"get_next", milliseconds(stored->meanGetNext)}};
    COMPARE_WITHIN(means, expected["mean_ms"], kOther);

    const std::vector<FlowStage> stages = inputFlow(rank());
    COMPARE_JSON(stages.size(), expected["boxes"]);
    QCOMPARE(stages[0].atFault, warning == "data_processing");
    QCOMPARE(stages[2].atFault, warning == "data_transmission");
}

void MindsporeConformanceTest::pipeline(const Json& expected)
{
    Json actual = report("pipeline");
    for (Json& row : actual) {
        if (row["children_id"].is_string())
            row["children_id"] = Json::parse(row["children_id"].get<std::string>());
    }
    COMPARE_WITHIN(select(actual, expected["columns"]), expected["rows"], kOther);
}

void MindsporeConformanceTest::summary(const Json& expected)
{
    const Json actual = report("pipeline-summary");
    for (const auto& [key, values] : expected.items()) {
        if (!values.is_array())
            continue;
        Json own = column(actual, key);
        for (Json& value : own)
            value = value.is_null()         ? Json(-1)
                    : key == "children_ids" ? Json::parse(value.get<std::string>())
                                            : value;
        COMPARE_WITHIN(key.starts_with("per_") ? Json::array({own[0]}) : own, values, 0);
    }
}

void MindsporeConformanceTest::bottleneck(const Json& expected)
{
    const Json actual = report("bottlenecks");
    for (const char* rule : {"cpu_high", "cpu_low", "leaf_queue_low", "sink_starved", "queue_drop"})
        COMPARE_JSON(column(where(actual, "rule", rule), "operator"), expected[rule]);
    const Json verdicts = where(actual, "verdict", true);
    QVERIFY(verdicts.size() <= 1);
    const Json verdict =
        verdicts.empty() ? Json() : Json{{"op", verdicts[0]["operator"]}, {"rule", verdicts[0]["rule"]}};
    COMPARE_JSON(verdict, expected["verdict"]);
}

void MindsporeConformanceTest::usageAdvice(const Json& expected)
{
    std::set<int> ids;
    for (const std::string title : column(where(report("input-advice"), "rule", "queue_usage"), "operator"))
        ids.insert(std::stoi(title.substr(title.find('=') + 1)));
    COMPARE_JSON(ids, expected["op_ids"]);
}

void MindsporeConformanceTest::hostCpu(const Json& expected)
{
    COMPARE_JSON(rank().result<HostLoad>()->busyPercent, expected["busy_percent"]);
    COMPARE_JSON(!where(report("input-advice"), "rule", "host_cpu").empty(), expected["too_busy"]);
}

void MindsporeConformanceTest::operators(const Json& expected)
{
    for (const UnitTypes& unit : operatorTypes(rank())) {
        const Json& wanted = expected.at(unit.unit);
        COMPARE_WITHIN(select(where(report("operator-types"), "unit", unit.unit), wanted["columns"]),
                       wanted["rows"], kPercent);
        COMPARE_WITHIN(microseconds(unit.total()), wanted["total_us"], kTime);
        Json names = Json::array();
        Json other;
        for (const TypeTotal& type : topTypes(unit.types, 5)) {
            if (type.type.empty())
                other = microseconds(type.total);
            else
                names.push_back(type.type);
        }
        COMPARE_JSON(names, wanted["top5"]);
        COMPARE_WITHIN(other, wanted["other_us"], kTime);
    }
    QCOMPARE(operatorTypes(rank()).size(), std::size_t(std::ranges::count_if(expected, [](const Json& unit) {
                 return unit.contains("top5");
             })));
    if (!expected.contains("ai_core_detail"))
        return;
    std::vector<ReportedOperator> details = rank().result<ReportedOperators>()->all;
    std::erase_if(details, [](const ReportedOperator& op) { return op.unit != OperatorUnit::AiCore; });
    const ReportedOperator slowest = std::ranges::max(details, {}, &ReportedOperator::mean);
    COMPARE_JSON(details.size(), expected["ai_core_detail"]["row_count"]);
    COMPARE_JSON(slowest.fullName, expected["ai_core_detail"]["slowest"]);
    COMPARE_WITHIN(microseconds(*slowest.mean), expected["ai_core_detail"]["slowest_avg_us"], kTime);
}

void MindsporeConformanceTest::timeline(const Json& expected)
{
    const auto stored = rank().result<TimelineSummary>();
    QCOMPARE(stored->all.size(), expected.size());
    const std::vector<std::string> keys{"total_ms", "streams", "operators", "executions"};
    for (const TimelineFigures& figures : stored->all) {
        const Json own{milliseconds(figures.total), *figures.streams, *figures.operators,
                       *figures.executions};
        COMPARE_WITHIN(own, select(Json::array({expected[figures.device]}), keys)[0], kOther);
    }
    COMPARE_WITHIN(select(report("timeline-summary"), keys),
                   select(Json::array({expected[expected.contains("ascend") ? "ascend" : "gpu"]}), keys),
                   kOther);
}

void MindsporeConformanceTest::dataset(const Json& expected)
{
    Json actual =
        select(report("dataset"), {"operation", "stage", "occurrences", "avg_time_us", "custom_info"});
    for (Json& row : actual)
        row[4] = row[4].is_null() ? Json("") : row[4];
    COMPARE_WITHIN(actual, expected["rows"], kOther);
}

void MindsporeConformanceTest::flops(const Json& expected)
{
    COMPARE_WITHIN(*rank().result<FlopsSummary>()->total.megaFlop, expected["mflops"], kOther);
}

void MindsporeConformanceTest::exportsAsMindsporeDoes()
{
    const Path synthetic = samplePath("mindspore/synthetic");
    const Path reference =
        synthetic / "ascend-ms-outputs-only/node0_4244_20250301140000000_ascend_ms/ASCEND_PROFILER_OUTPUT";
    // Once from the raw files, and once from the reference itself.
    for (const std::vector<const char*>& sources :
         {std::vector{"healthy", "dataset-trace"}, std::vector{"ascend-ms-outputs-only"}}) {
        std::map<Path, std::string> exported;
        for (const char* source : sources) {
            const Path folder = m_workspace.path(source);
            QCOMPARE(runCli(m_workspace, {"export", "csv", synthetic / source, "--output", folder}).exitCode,
                     0);
            for (const Path& file : std::filesystem::directory_iterator(folder))
                exported[file.filename()] = readFile(file);
        }
        for (const auto& file : std::filesystem::directory_iterator(reference))
            QCOMPARE(toQString(exported[file.path().filename()]), toQString(readFile(file)));
    }
}

void MindsporeConformanceTest::joinsOperatorDetails()
{
    open("real/mixed-devices", 1);
    const ReportedOperator op = rank().result<ReportedOperators>()->all[1];
    QCOMPARE(op.name, "AtomicAddrClean-op105");
    QCOMPARE(op.type, "AtomicAddrClean");
    QCOMPARE(op.inputs, "NUMBER_TYPE_FLOAT32 [10] DefaultFormat");
    QCOMPARE(op.total, 987);
    QCOMPARE(op.vectorFlops.utilizationPercent, 33);
    QCOMPARE(op.flops.megaFlop, 666);
}

QTEST_GUILESS_MAIN(MindsporeConformanceTest)
#include "mindspore_conformance_test.moc"

#include "model/core/quantities.h"
#include "model/findings/finding.h"
#include "model/rank/steps/key_figures.h"
#include "model/rank/steps/step_times.h"
#include "model/run/comparison.h"
#include "model/run/rank_measures.h"
#include "model/sql/query.h"
#include "tests/support/workspace.h"

using namespace stepscope;
using namespace stepscope::test;
namespace fs = std::filesystem;

namespace {

namespace {

constexpr double kRounding = 4;

double meanOf(const Json& steps, const char* key)
{
    double sum = 0;
    int count = 0;
    for (const Json& step : steps) {
        if (step["counted"] == true && !step[key].is_null()) {
            sum += double(nanosOf(step[key]));
            ++count;
        }
    }
    return count == 0 ? 0 : sum / count;
}

void checkRank(const RunPtr& run, const RankMeasures::OfRank& measures, const Json& summary)
{
    const Json steps = rows(run, "steps", {.ranks = {measures.entry->number}});
    for (const Json& step : steps) {
        if (step["counted"] == true && !step["idle_us"].is_null()) {
            QVERIFY(nanosOf(step["idle_us"]) >= -kRounding);
            QCOMPARE(nanosOf(step["computing_us"]) + nanosOf(step["not_overlapped_us"]) +
                         nanosOf(step["idle_us"]),
                     nanosOf(step["step_us"]));
        }
    }
    const double time = meanOf(steps, "step_us");
    if (time == 0)
        return;
    QCOMPARE(keyFiguresOf(*measures.entry->rank, {}).front().value,
             formatDuration(nanosOf(summary["step_us"])));
    for (const auto& [key, measure] : {std::pair("step_us", Measure::StepTime),
                                       {"computing_us", Measure::Computing},
                                       {"idle_us", Measure::Idle}}) {
        // Idle time is the rest of the step, also where only some steps have kernels.
        const double mean = measure == Measure::Idle
                                ? time - meanOf(steps, "computing_us") - meanOf(steps, "not_overlapped_us")
                                : meanOf(steps, key);
        QVERIFY2(summary[key].is_null() ||
                     (std::abs(measures.value(measure).value_or(0) - mean) <= kRounding &&
                      std::abs(double(nanosOf(summary[key])) - mean) <= kRounding),
                 key);
    }
}

} // namespace

} // namespace

class StepTimeTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { REQUIRE_SAMPLES(); }

    void everyInterfaceGivesTheSame_data()
    {
        QTest::addColumn<QString>("sample");
        for (const char* family : {"pytorch", "pytorch/planted", "ascend", "mindspore/real",
                                   "mindspore/synthetic", "mxnet", "onedal", "efficiency", "reruns",
                                   "situations", "wild", "nsight", "rocm", "xplane", "perfetto"}) {
            for (const auto& entry : fs::directory_iterator(samplePath(family)))
                QTest::newRow(entry.path().lexically_relative(samplePath()).c_str())
                    << QString::fromStdString(entry.path());
        }
    }

    void everyInterfaceGivesTheSame()
    {
        QFETCH(QString, sample);
        const Workspace workspace;
        std::vector<std::string> paths{sample.toStdString()};
        RunPtr run;
        try {
            run = workspace.open(paths.front());
        } catch (const SeveralRuns& several) {
            run = openRun(several.choices.front().paths, workspace.options);
            paths.assign(run->paths.begin(), run->paths.end());
        } catch (const Error&) {
            return; // A description or a table of expected values.
        }
        const auto print = [&](std::vector<std::string> arguments) {
            arguments.insert(arguments.end(), paths.begin(), paths.end());
            return runCli(workspace, arguments).output;
        };
        const RankMeasures measures(run, {}, {});
        const Json summary = Json::parse(print({"summary", "--format", "json"}));
        for (std::size_t index = 0; index < measures.ranks().size(); ++index)
            checkRank(run, measures.ranks()[index], summary.at(index));

        const Diagnosis diagnosis = diagnose(run);
        if (!diagnosis.stepTime)
            return;
        const TablePtr mean =
            runQuery(
                run,
                "SELECT avg(time) * 1000 FROM (SELECT avg(step_us) AS time FROM steps WHERE counted GROUP BY rank)")
                .table;
        QVERIFY(std::abs(std::get<double>(mean->cell(0, 0)) - double(*diagnosis.stepTime)) <= kRounding);
        QCOMPARE(compare(*run, {}, *run, {}).meanStep->current, *diagnosis.stepTime);
        QVERIFY(print({"summary"}).contains(formatDuration(*diagnosis.stepTime).toStdString()));
        for (const Finding& finding : diagnosis.findings)
            QVERIFY2(finding.cost <= diagnosis.stepTime, qPrintable(finding.message));
        if (const MeanStep first = meanStepOf(measures.ranks().front().entry->rank->summary()); first.parts)
            QVERIFY(print({"export", "html", "--output", "/dev/stdout"})
                        .contains(formatDuration(first.time).toStdString()));
    }
};

QTEST_GUILESS_MAIN(StepTimeTest)
#include "step_time_test.moc"

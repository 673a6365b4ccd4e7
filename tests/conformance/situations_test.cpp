#include "tests/support/workspace.h"

using namespace stepscope;
using namespace stepscope::test;

namespace {

namespace {

bool hasValues(const Json& row, const Json& values, double share = 0)
{
    for (const auto& [key, wanted] : values.items()) {
        const Json actual = row.value(key, Json());
        const bool areNumbers = actual.is_number() && wanted.is_number();
        if (areNumbers ? std::abs(actual.get<double>() - wanted.get<double>()) > share * wanted.get<double>()
                       : actual != wanted)
            return false;
    }
    return true;
}

bool passes(const Json& rows, const Json& check)
{
    if (check.contains("rows"))
        return rows.size() == check["rows"];
    const bool isAbsent = check.contains("absent");
    const auto found = std::ranges::find_if(
        rows, [&](const Json& row) { return hasValues(row, check[isAbsent ? "absent" : "where"]); });
    return isAbsent ? found == rows.end()
                    : found != rows.end() && hasValues(*found, check["values"], check.value("within", 0.0));
}

} // namespace

} // namespace

class SituationsTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { REQUIRE_SAMPLES(); }

    void findsAPipelineOfGlooRanks()
    {
        const Workspace workspace;
        const Json findings = rows(workspace.open(samplePath("reruns/pipeline")), "findings");
        COMPARE_JSON(findings.at(0)["subject"], "stage 2");
    }

    void namesWhatThePipelinePageBlames()
    {
        const Workspace workspace;
        for (const char* sample : {"mindspore/real/ascend-one-step", "mindspore/synthetic/cpu-high",
                                   "mxnet/copy_bottleneck.json.gz"})
            COMPARE_JSON(rows(workspace.open(samplePath(sample)), "findings").at(0)["rule"], "input-bound");
    }

    void doesNotTakeAReportedWaitForTransfer()
    {
        const Workspace workspace;
        const Json broadcast = rows(workspace.open(samplePath("ascend/cluster_16rank")), "collectives").at(0);
        QVERIFY(broadcast["bytes"] == 40 && broadcast["transfer_us"] < 500 &&
                broadcast["reported_wait_us"] > 4000);
    }

    void readsAnAscendDatabaseUnderAnyName()
    {
        const Workspace workspace;
        for (const auto& entry :
             std::filesystem::recursive_directory_iterator(samplePath("ascend/db_level1/rank0_ascend_pt"))) {
            if (entry.path().filename().native().starts_with("ascend_pytorch_profiler"))
                workspace.write("mine.db", readFile(entry));
        }
        COMPARE_JSON(rows(workspace.open("mine.db"), "ranks").at(0)["kernels"],
                     rows(workspace.open(samplePath("ascend/db_level1")), "ranks").at(0)["kernels"]);
    }

    void commandsGiveTheExpectedRows_data()
    {
        QTest::addColumn<QString>("folder");
        for (const std::string folder : {"situations", "wild"}) {
            const Json cases = sampleJson(folder + "/expected.json");
            for (const auto& [name, each] : cases.items())
                QTest::newRow(name.c_str()) << QString::fromStdString(folder);
        }
    }

    void commandsGiveTheExpectedRows()
    {
        QFETCH(QString, folder);
        const Workspace workspace;
        const Json expected = sampleJson(folder.toStdString() + "/expected.json")[QTest::currentDataTag()];
        for (const Json& check : expected["checks"]) {
            auto arguments = check["command"].get<std::vector<std::string>>();
            arguments.insert(
                arguments.end(),
                {samplePath(folder.toStdString()) / expected["path"].get<std::string>(), "--format", "json"});
            const ProgramResult result = runCli(workspace, arguments);
            QVERIFY2(result.exitCode == 0, result.errors.c_str());
            QVERIFY2(passes(Json::parse(result.output), check),
                     (check.dump() + result.output.substr(0, 2000)).c_str());
        }
    }
};

QTEST_GUILESS_MAIN(SituationsTest)
#include "situations_test.moc"

#include "model/core/file.h"
#include "model/run/comparison.h"
#include "tests/support/sample_files.h"
#include "tests/support/workspace.h"

#include <QTest>

using namespace stepscope;
using namespace stepscope::test;
namespace fs = std::filesystem;

class EfficiencySamplesTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase();
    void operatorsHaveTraceLensTimesAndFlops();
    void eachShapeHasTraceLensFlopsAndBytes();
    void findsUnfusedWorkFirstInQwen();
    void comparesTwoDevicesByWhatTheyCompute();
    void ratesAscendAgainstThePeakOfItsCounters();
};

namespace {

bool isNear(double actual, double expected, double share)
{
    return std::abs(actual - expected) <= share * expected;
}

/// Of a CSV line whose quoted cells hold no quotes.
QStringList cellsOf(const QString& line)
{
    QStringList cells(1);
    for (bool isQuoted = false; const QChar letter : line) {
        isQuoted = isQuoted != (letter == u'"');
        if (letter == u',' && !isQuoted)
            cells.emplace_back();
        else
            cells.back() += letter;
    }
    return cells;
}

} // namespace

void EfficiencySamplesTest::initTestCase()
{
    REQUIRE_SAMPLES();
}

void EfficiencySamplesTest::operatorsHaveTraceLensTimesAndFlops()
{
    const Workspace workspace;
    const Json traces = sampleJson("efficiency/expected.json");
    for (const auto& [file, operators] : traces.items()) {
        const Json all = rows(workspace.open(samplePath("efficiency/" + file)), "device-operators");
        for (const auto& [name, expected] : operators.items()) {
            for (const auto& [key, value] : expected.items()) {
                double sum = 0;
                for (const Json& row : all)
                    sum += row["name"] == name ? row[key].get<double>() : 0;
                QVERIFY2(isNear(sum, value, key == "device_us" ? 0.015 : 0),
                         Json({file, name, key, sum}).dump().c_str());
            }
        }
    }
}

void EfficiencySamplesTest::eachShapeHasTraceLensFlopsAndBytes()
{
    const Workspace workspace;
    int compared = 0;
    for (const auto& entry : fs::directory_iterator(samplePath("efficiency"))) {
        if (entry.path().extension() != ".csv")
            continue;
        const Json all =
            rows(workspace.open(samplePath("efficiency/" + entry.path().stem().stem().native() + ".json.gz")),
                 "device-operators");
        const QStringList lines = toQString(readFile(entry)).split(u'\n', Qt::SkipEmptyParts);
        const QStringList header = cellsOf(lines.front());
        for (const QString& line : lines.mid(1)) {
            const auto value = [&](const char* title) {
                return cellsOf(line).at(header.indexOf(QLatin1String(title))).toDouble();
            };
            // TraceLens adds a bias's FLOPs, which are under 0.1% of a large product's.
            QVERIFY2(std::ranges::any_of(all,
                                         [&](const Json& row) {
                                             const double calls = row["count"];
                                             return row["flops"].is_number() &&
                                                    isNear(row["flops"].get<double>() / calls / 1e9,
                                                           value("GFLOPS_first"), 0.001) &&
                                                    isNear(row["bytes"].get<double>() / calls / (1 << 20),
                                                           value("Data Moved (MB)_first"), 0.001) &&
                                                    isNear(row["tflops"], value("TFLOPS/s_mean"), 0.04);
                                         }),
                     qPrintable(pathText(entry.path().filename()) + line.left(200)));
            ++compared;
        }
    }
    QVERIFY(compared >= 15);
}

void EfficiencySamplesTest::findsUnfusedWorkFirstInQwen()
{
    const Workspace workspace;
    const Json findings = rows(workspace.open(samplePath("efficiency/h100_qwen.json.gz")), "findings");
    COMPARE_JSON(findings.at(0)["rule"], "unfused");
    QVERIFY(findings.dump().contains("Qwen2RMSNorm"));
}

void EfficiencySamplesTest::comparesTwoDevicesByWhatTheyCompute()
{
    const Workspace workspace;
    const QString text = compare(*workspace.open(samplePath("efficiency/mi300x_qwen.json.gz")), {},
                                 *workspace.open(samplePath("efficiency/h100_qwen.json.gz")))
                             .explanation();
    for (const char16_t* part :
         {u"MI300X", u"H100", u"Linear layers take 11.6 ms against 9.00 ms", u"Faster: elementwise work"})
        QVERIFY2(text.contains(QStringView(part)), qPrintable(text));
}

void EfficiencySamplesTest::ratesAscendAgainstThePeakOfItsCounters()
{
    const Workspace workspace;
    const RunPtr run = workspace.open(samplePath("ascend/llm_4rank"));
    QVERIFY(isNear(rows(run, "efficiency", {.ranks = {2}}).at(0)["peak_tflops"], 270, 0.01));
    const Json operators = rows(run, "device-operators", {.ranks = {2}});
    QVERIFY(std::ranges::any_of(operators, [](const Json& row) {
        return row["name"] == "MatMulV3" && row["input_shapes"] == "4096,1024;4096,1024" &&
               isNear(row["tflops"], 200, 0.04);
    }));
    const Json types = rows(run, "operator-details", {.ranks = {2}, .options = {{"group", "type"}}});
    QVERIFY(isNear(
        (*std::ranges::find(types, "Sub", [](const Json& row) { return row["name"]; }))["aiv_mte2_ratio"],
        0.95, 0.01));
    QVERIFY(rows(run, "findings").dump().contains("the output layer takes"));
    QVERIFY(
        rows(workspace.open(samplePath("ascend/text_level1")), "findings").dump().contains("\"compiling\""));
}

QTEST_GUILESS_MAIN(EfficiencySamplesTest)
#include "efficiency_samples_test.moc"

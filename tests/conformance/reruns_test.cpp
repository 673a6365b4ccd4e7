#include "tests/support/sample_files.h"
#include "tests/support/workspace.h"

#include <QTest>

using namespace stepscope;
using namespace stepscope::test;

class RerunsTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { REQUIRE_SAMPLES(); }

    void predictsEachRerunWithinThreePercent()
    {
        const Workspace workspace;
        const Json jobs = sampleJson("reruns/expected.json");
        QVERIFY(!jobs.empty());
        for (const auto& [name, job] : jobs.items()) {
            for (const Json& rerun : job["reruns"]) {
                auto arguments = rerun["options"].get<std::vector<std::string>>();
                arguments.insert(arguments.begin(),
                                 {"what-if", samplePath("reruns/" + name), "--format", "json"});
                const Json row = Json::parse(runCli(workspace, arguments).output).at(0);
                QVERIFY2(std::abs(row["predicted_us"].get<double>() / rerun["step_us"].get<double>() - 1) <
                             0.03,
                         row.dump().c_str());
            }
        }
    }

    void findingsCostWhatTheRerunsWon()
    {
        using Expected = std::vector<std::tuple<std::string, Json, double>>;
        const std::map<std::string, Expected> jobs{
            {"two-slow-ranks", {{"slow-rank", nullptr, 60}}},
            {"slow-in-turns", {{"slow-rank", 0, 40}, {"slow-rank", 2, 30}}},
            {"hidden-lateness", {{"slow-rank", 0, 30}}},
            {"loader-in-the-background", {{"input-bound", nullptr, 57}}},
            {"loader-in-the-step", {{"input-bound", nullptr, 70}}}};
        const Workspace workspace;
        for (const auto& [name, expected] : jobs) {
            const Json findings = rows(workspace.open(samplePath("reruns/" + name)), "findings");
            QVERIFY2(findings.size() == expected.size(), findings.dump().c_str());
            for (std::size_t index = 0; const auto& [rule, rank, milliseconds] : expected) {
                const Json& found = findings[index++];
                QVERIFY2(found["rule"] == rule && found["rank"] == rank &&
                             std::abs(found["cost_us"].get<double>() / 1000 - milliseconds) < 2,
                         found.dump().c_str());
            }
        }
    }

    void replaysRealRunsWithinThreePercent()
    {
        const Workspace workspace;
        for (const char* sample :
             {"ascend/db_level1", "ascend/llm_4rank", "ascend/text_level0", "ascend/text_level1",
              "pytorch/amd", "pytorch/nccl", "pytorch/gpu_memory", "pytorch/cuda_event_sync",
              "pytorch/planted/slow-rank", "efficiency/h100_qwen.json.gz", "wild/compiled-diffusion.json.gz",
              "wild/device-two-steps-behind.json.gz", "wild/exposed-copies.json.gz",
              "wild/four-ranks-fused.json.gz", "wild/resnet-from-start.json.gz",
              "wild/vllm-decode.json.gz"}) {
            const Json row = rows(workspace.open(samplePath(sample)), "what-if").at(0);
            QVERIFY2(std::abs(row["replayed_us"].get<double>() / row["step_us"].get<double>() - 1) < 0.03,
                     sample);
        }
    }
};

QTEST_GUILESS_MAIN(RerunsTest)
#include "reruns_test.moc"

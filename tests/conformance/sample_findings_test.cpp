#include "tests/support/workspace.h"

using namespace stepscope;
using namespace stepscope::test;

class SampleFindingsTest : public QObject {
    Q_OBJECT

    Json findingsOf(const std::string& sample) const
    {
        return rows(m_workspace.open(samplePath(sample)), "findings");
    }

    Json compared(const std::string& after, const std::string& before) const
    {
        return rows(m_workspace.open(samplePath(after)), "compare",
                    {.baseline = m_workspace.open(samplePath(before))});
    }

    Workspace m_workspace;

private slots:
    void initTestCase() { REQUIRE_SAMPLES(); }

    void plantedCauseIsTheOnlyFinding()
    {
        const std::map<std::string, std::string> rules = {
            {"data_loader", "input-bound"}, {"slow_rank", "slow-rank"}, {"memory_growth", "memory-growth"}};
        const Json runs = sampleJson("pytorch/planted/expected.json")["runs"];
        QVERIFY(!runs.empty());
        for (const auto& [name, run] : runs.items()) {
            const Json findings = findingsOf("pytorch/planted/" + name);
            const auto rule = rules.find(run["cause"]);
            QVERIFY2(findings.size() == (rule == rules.end() ? 0U : 1U), (name + findings.dump()).c_str());
            if (findings.empty())
                continue;
            COMPARE_JSON(findings[0]["severity"], "problem");
            COMPARE_JSON(findings[0]["rule"], rule->second);
            if (rule->first == "slow_rank") {
                COMPARE_JSON(findings[0]["rank"], run["slow_rank"]);
                COMPARE_JSON(findings[0]["subject"], run["top_operator"]);
                QVERIFY(std::abs(findings[0]["cost_us"].get<double>() - 600'000) < 30'000);
            } else if (rule->first == "data_loader") {
                QVERIFY(std::abs(findings[0]["percent"].get<double>() -
                                 run["data_loader_pct"].get<double>()) < 1);
            } else {
                const QString bytes =
                    QLocale().toString(run["memory_growth_bytes_per_step"].get<qlonglong>());
                QVERIFY(findings[0]["detail"].get<std::string>().contains(bytes.toStdString()));
            }
        }
    }

    void ncclIsHostBound()
    {
        const Json findings = findingsOf("pytorch/nccl");
        COMPARE_JSON(findings[0]["rule"], "host-bound");
        QCOMPARE(std::ranges::count(findings, "problem", [](const Json& row) { return row["severity"]; }), 1);
    }

    void namesTheAscendRankThatWasNotCaptured()
    {
        const Json findings = findingsOf("ascend/text_level1");
        COMPARE_JSON(findings[0]["rule"], "slow-rank");
        COMPARE_JSON(findings[0]["rank"], 5);
        QCOMPARE(std::ranges::count(findings, "exposed-communication",
                                    [](const Json& row) { return row["rule"]; }),
                 0);
    }

    void healthyMindSporeRunHasNoFinding()
    {
        COMPARE_JSON(findingsOf("mindspore/synthetic/healthy"), Json::array());
    }

    void pairNamesTheSlowerOperator()
    {
        const Json changes =
            compared("pytorch/planted/slower-operator-after", "pytorch/planted/slower-operator-before");
        COMPARE_JSON(changes[0]["name"], "aten::topk");
        COMPARE_JSON(changes[0]["change"], "slower");
        QVERIFY(changes[1]["delta_us"].get<double>() < 0.02 * changes[0]["delta_us"].get<double>());
    }

    void changesOfRealPairsMatch()
    {
        const Json pairs = sampleJson("pytorch/expected.json")["pairs"];
        QVERIFY(!pairs.empty());
        for (const Json& pair : pairs) {
            std::map<std::string, Json> byName;
            for (const Json& row : compared("pytorch/" + pair["after"].get<std::string>(),
                                            "pytorch/" + pair["before"].get<std::string>()))
                byName[row["name"]] = row;
            for (const Json& name : pair["operators_added"])
                COMPARE_JSON(byName[name]["change"], "added");
            for (const Json& name : pair["operators_removed"])
                COMPARE_JSON(byName[name]["change"], "removed");
            // The expected values divide by all steps, and a thinned trace has some that take no time.
            const Json steps =
                rows(m_workspace.open(samplePath("pytorch/" + pair["after"].get<std::string>())), "steps");
            if (std::ranges::any_of(steps, [](const Json& step) { return step["counted"] == false; }))
                continue;
            for (const Json& change : pair["operator_self_time"]) {
                const Nanos expected = change["delta_ns"].get<Nanos>() / pair["steps"].get<Nanos>();
                QVERIFY2(std::abs(nanosOf(byName[change["name"]]["delta_us"]) - expected) <=
                             std::abs(expected) / 100 + 2,
                         change.dump().c_str());
            }
        }
    }
};

QTEST_GUILESS_MAIN(SampleFindingsTest)
#include "sample_findings_test.moc"

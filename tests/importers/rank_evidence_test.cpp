#include "tests/support/torch_trace.h"

using namespace stepscope;
using namespace stepscope::test;

namespace {

TorchTrace stepAt(int start, int number = 1, int process = 100)
{
    return TorchTrace(process)
        .range("ProfilerStep#" + std::to_string(number), start, 100)
        .host("cpu_op", "aten::mm", start + 1, 9)
        .kernel("gemm", start + 2, start + 10, 50);
}

Json ranksOf(const RunPtr& run)
{
    return valuesUnder(rows(run, "ranks"), "rank");
}

} // namespace

class RankEvidenceTest : public QObject {
    Q_OBJECT
private slots:
    void numbersNeighboursThatOverlapInNameOrder()
    {
        const Workspace workspace;
        workspace.write("w10.json", stepAt(10, 10, 1).text());
        workspace.write("w9.json", stepAt(20, 9, 2).text());
        COMPARE_JSON(valuesUnder(rows(workspace.open(""), "steps"), "step"), {9, 10});
    }

    void takesTheRankFromANameUnlessTheContentStatesIt()
    {
        const Workspace workspace;
        workspace.write("run/trace-rank-10.json", stepAt(0).text());
        workspace.write("run/rank_3/t.json", stepAt(1).text());
        workspace.write("run/17-TP-5.trace.json", stepAt(2).text());
        workspace.write("run/rank0.json", stepAt(3).text(7));
        COMPARE_JSON(ranksOf(workspace.open("run")), {3, 5, 7, 10});
        COMPARE_JSON(ranksOf(workspace.open(workspace.write("lora_rank_16.json", stepAt(0).text()))),
                     Json::array({0}));
    }

    void readsAKernelTableUnderAnyName()
    {
        const Workspace workspace;
        workspace.write("run/mine.csv",
                        "Op Name,Task Type,Task Start Time(us),Task Duration(us)\nAdd,AI_CORE,10,5\n");
        COMPARE_JSON(rows(workspace.open("run"), "steps").at(0)["computing_us"], 5.0);
    }

    void joinsCapturesOfOneProcess()
    {
        const Workspace workspace;
        workspace.write("b.json", stepAt(0, 1).text());
        workspace.write("a.json", stepAt(1000, 7).text());
        const RunPtr run = workspace.open("");
        COMPARE_JSON(ranksOf(run), Json::array({0}));
        COMPARE_JSON(run->stepNumbers(), {1, 7});
    }

    void refusesTracesWithNoEvidenceOfOneRun()
    {
        const Workspace workspace;
        const Path first = workspace.write("run/a/t.json", stepAt(0, 1, 1).text());
        const Path second = workspace.write("run/b/t.json", stepAt(0, 1, 2).text());
        QVERIFY_THROWS_EXCEPTION(SeveralRuns, workspace.open("run"));
        COMPARE_JSON(ranksOf(openRun({first, second}, workspace.options)), {0, 1});
    }

    void leavesOutCompanionsCopiesAndExports()
    {
        const Workspace workspace;
        workspace.write("run/a.json", stepAt(0).text(0));
        workspace.write("run/b.json", stepAt(0).text(1));
        workspace.write("run/chromium_events.json", TorchTrace().host("dynamo", "compile", 0, 5).text());
        RUN_SCRIPT(
            workspace,
            "gzip -c run/a.json > run/copy.json.gz && stepscope-cli export trace run --rank 1 --output run/e.json");
        const RunPtr run = workspace.open("run");
        COMPARE_JSON(valuesUnder(rows(run, "ranks"), "kernels"), {1, 1});
        QCOMPARE(run->remarks.size(), 2);
        QCOMPARE(run->find(-1)->location.filename(), "chromium_events.json");
    }

    void splitsItsOwnExportOfSeveralRanks()
    {
        const Workspace workspace;
        workspace.write("run/a.json", stepAt(0).text(2));
        workspace.write("run/b.json", stepAt(0).kernel("add", 20, 60, 5).text(5));
        RUN_SCRIPT(workspace, "stepscope-cli export trace run --output e.json");
        COMPARE_JSON(ranksOf(workspace.open("e.json")), {2, 5});
        COMPARE_JSON(valuesUnder(rows(workspace.open("e.json"), "ranks"), "kernels"), {1, 2});
    }

    void makesDevicesRanksOnlyWhereNoRankIsStated()
    {
        Workspace workspace;
        const TorchTrace trace = stepAt(0).kernel("gemm", 20, 30, 60, {{"device", 1}});
        COMPARE_JSON(valuesUnder(rows(workspace.openTrace(trace.text()), "steps"), "computing_us"),
                     {50.0, 60.0});
        COMPARE_JSON(valuesUnder(rows(workspace.openTrace(trace.text(4)), "steps"), "computing_us"),
                     Json::array({60.0}));
    }
};

QTEST_GUILESS_MAIN(RankEvidenceTest)
#include "rank_evidence_test.moc"

#include "model/sql/query.h"
#include "model/timeline/alignment.h"
#include "model/timeline/slice_details.h"
#include "model/timeline/slice_lookup.h"
#include "model/user/notebook.h"
#include "tests/support/torch_trace.h"

using namespace stepscope;
using namespace stepscope::test;

namespace {

namespace {

/// A forward operator in a module, and its backward one on another thread.
TorchTrace trainingTrace()
{
    return TorchTrace()
        .range("ProfilerStep#1", 0, 100)
        .host("python_function", "train.py(7): step", 1, 40)
        .host("python_function", "nn.Module: Net_0", 2, 38)
        .host("python_function", "torch/nn/modules/module.py(9): _call_impl", 3, 36)
        .host("python_function", "nn.Module: Linear_1", 4, 34)
        .host("cpu_op", "aten::linear", 5, 30, {{"Sequence number", 8}})
        .host("cpu_op", "aten::mm", 6, 20,
              {{"Sequence number", 8},
               {"Input Dims", {{2, 3}, {3, 4}}},
               {"Input type", {"float", "c10::Half"}}})
        .kernel("forward", 10, 20, 10)
        .host("cpu_op", "autograd::engine::evaluate_function: MmBackward0", 50, 30, {{"Sequence number", 8}},
              2)
        .kernel("backward", 55, 140, 20, Json::object(), 2);
}

Json firstColumn(const RunPtr& run, const char* sql)
{
    const TablePtr table = runQuery(run, sql).table;
    Json texts = Json::array();
    for (std::size_t row = 0; row < table->rowCount(); ++row)
        texts.push_back(plainText(table->cell(row, 0), Unit::Text));
    return texts;
}

} // namespace

} // namespace

class LinksTest : public QObject {
    Q_OBJECT
private slots:
    void kernelsKnowWhatLaunchedThem()
    {
        Workspace workspace;
        const RunPtr run = workspace.openTrace(trainingTrace().text());
        const Json kernels = rows(run, "kernels");
        COMPARE_JSON(kernels[0]["operator"], "aten::mm");
        COMPARE_JSON(kernels[0]["input_shapes"], "2,3;3,4");
        COMPARE_JSON(rows(run, "compute-detail")[0]["input_types"], "float;c10::Half");
        COMPARE_JSON(valuesUnder(kernels, "module"), Json::array({"Net_0/Linear_1", "Net_0/Linear_1"}));
        COMPARE_JSON(valuesUnder(kernels, "source"), Json::array({"train.py(7): step", "train.py(7): step"}));
        COMPARE_JSON(kernels[1]["phase"], "backward");
        COMPARE_JSON(kernels[1]["forward_id"], kernels[0]["operator_id"]);
        COMPARE_JSON(valuesUnder(rows(run, "flows"), "origin"), {"ids", "ids", "inferred"});
    }

    void joinsByIdsAndByExpressions()
    {
        Workspace workspace;
        const RunPtr run = workspace.openTrace(trainingTrace().text());
        COMPARE_JSON(
            firstColumn(
                run,
                "SELECT p.name FROM kernels k JOIN slices o ON o.id = k.operator_id JOIN slices p ON p.id = o.parent_id"),
            Json::array({"aten::linear"}));
        COMPARE_JSON(
            firstColumn(
                run,
                "SELECT k.name FROM slices k, slices c WHERE k.category = 'kernel' AND c.category = 'cuda_runtime' "
                "AND k.args ->> '$.correlation' = json_extract(c.args, '$.correlation') ORDER BY c.start_ns"),
            Json::array({"forward", "backward"}));
    }

    void findsOperatorsAndWaitsByTheirOwnIds()
    {
        Workspace workspace;
        TorchTrace trace;
        trace.host("cpu_op", "aten::add", 0, 9, {{"External id", 40}})
            .kernel("add", -1, 10, 5, {{"External id", 40}, {"stream", 9}});
        trace.kernel("first", 20, 30, 10).kernel("second", 22, 40, 10);
        trace.host("cuda_sync", "Stream Wait Event", 25, 1,
                   {{"device", 0}, {"wait_on_stream", 7}, {"wait_on_cuda_event_record_corr_id", 2}}, 8);
        const RunPtr run = workspace.openTrace(trace.text());
        COMPARE_JSON(rows(run, "kernels")[0]["operator"], "aten::add");
        COMPARE_JSON(
            firstColumn(run, "SELECT name FROM flows JOIN kernels ON id = from_id WHERE kind = 'wait'"),
            Json::array({"first"}));
    }

    void kernelsOfACollectiveOperatorCommunicate()
    {
        Workspace workspace;
        const TorchTrace trace = TorchTrace()
                                     .host("cpu_op", "symm_mem::one_shot_all_reduce", 0, 20)
                                     .host("cpu_op", "aten::fill_", 1, 5)
                                     .kernel("fill", 2, 10, 5)
                                     .kernel("odd_name", 10, 20, 5);
        COMPARE_JSON(valuesUnder(rows(workspace.openTrace(trace.text()), "kernels"), "class"),
                     Json::array({"elementwise", "communication"}));
    }

    void selectedSlicesShowTheirLinks()
    {
        Workspace workspace;
        const ShownRank shown = ranksToShow(*workspace.openTrace(trainingTrace().text()), {0}).front();
        const SliceRef kernel = *sliceWithSpan(shown, {20'000, 30'000});
        COMPARE_JSON(detailsOf(shown, kernel).origin.at(0).second, "aten::mm");
        QCOMPARE(launchOf(shown, kernel)->slice.start, 10'000);
        QCOMPARE(detailsOf(shown, *sliceWithSpan(shown, {2'000, 40'000})).launched, 10'000);
    }

    void anExportedStepHasItsOwnKernelsAndTheMarks()
    {
        const Workspace workspace;
        workspace.write(
            "t.json", trainingTrace().range("ProfilerStep#2", 100, 100).kernel("later", 110, 160, 90).text());
        NotebookFiles(workspace.open("t.json")->ranks.front())
            .save({}, {{{{150'000, 170'000}, QStringLiteral("look")}}});
        RUN_SCRIPT(
            workspace,
            "stepscope-cli export trace t.json --step 1 --output 1.json; stepscope-cli export trace t.json --from-ms 0.2 --output 2.json");
        const RunPtr first = workspace.open("1.json");
        COMPARE_JSON(valuesUnder(rows(first, "kernels"), "name"), Json::array({"forward", "backward"}));
        COMPARE_JSON(first->stepNumbers(), Json::array({1}));
        COMPARE_JSON(firstColumn(first, "SELECT name FROM slices WHERE category = 'mark'"),
                     Json::array({"look"}));
        QVERIFY(rows(workspace.open("2.json"), "kernels").at(0)["launch_id"].is_number());
    }
};

QTEST_GUILESS_MAIN(LinksTest)
#include "links_test.moc"

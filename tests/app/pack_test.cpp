#include "model/export/pack.h"
#include "model/store/sqlite.h"
#include "model/user/notebook.h"
#include "resources/demo/writers.h"
#include "tests/support/traces.h"

using namespace stepscope;
using namespace stepscope::test;

class PackTest : public QObject {
    Q_OBJECT

private slots:
    void holdsTheChosenRanksAndNothingElse()
    {
        for (const demo::Format format : {demo::Format::Kineto, demo::Format::Ascend}) {
            const Workspace workspace;
            demo::writeRun(demo::Simulation({.dataParallel = 3, .steps = 2}), format, workspace.path("run"));
            workspace.write("run/token.txt", "secret");
            RUN_SCRIPT(workspace, R"script(
                stepscope-cli pack run --rank 0,2 --output two.tar.zst
                mkdir out && zstd -dc two.tar.zst | tar -x -C out && test -z "$(find out -name token.txt)"
                for report in steps kernels; do diff <(stepscope-cli $report two.tar.zst) <(stepscope-cli $report run --rank 0,2); done
                stepscope-cli pack two.tar.zst --rank 2 --output one.tar.zst
                diff <(stepscope-cli steps one.tar.zst) <(stepscope-cli steps run --rank 2))script");
            QCOMPARE(runCli(workspace, {"pack", workspace.path("one.tar.zst"), "--output",
                                        workspace.path("one.tar.zst")})
                         .exitCode,
                     1);
        }
    }

    void marksArriveOnceBesideTheReadersOwn()
    {
        const Workspace workspace;
        workspace.write("run/t.json", rankTrace(0, 1, 1, 1));
        const Mark sent{{1, 2}, "look here"};
        const Mark own{{3, 4}, "mine"};
        qputenv("XDG_DATA_HOME", workspace.path("sender").c_str());
        const RunPtr run = workspace.open("run");
        NotebookFiles(run->ranks[0]).save({}, {{sent}});
        savePack(*run, {}, workspace.path("run.tar.zst"));

        qputenv("XDG_DATA_HOME", workspace.path("reader").c_str());
        NotebookFiles(run->ranks[0]).save({}, {{own}});
        const NotebookFiles files(workspace.open("run.tar.zst")->ranks[0]);
        QVERIFY(files.load().notebook.marks == std::vector({own, sent}));
        files.save({{own, sent}}, {{own}});
        QVERIFY(files.load().notebook.marks == std::vector({own}));
    }

    void leavesOutTheEnvironment_data()
    {
        QTest::addColumn<QString>("sample");
        QTest::addColumn<QString>("planting");
        QTest::newRow("nsight")
            << "nsight/two_ranks_nccl/report.sqlite.gz"
            << "UPDATE TARGET_INFO_SYSTEM_ENV SET value = 'TOKEN=hunter2' WHERE name <> 'Hostname';"
               "INSERT INTO StringIds (value) VALUES ('TOKEN=hunter2')";
        QTest::newRow("rocpd")
            << "rocm/rocpd/146104_results.db.gz"
            << R"(UPDATE "%1" SET environment = '{"TOKEN": "hunter2", "RANK": "3"}', command = 'train --token hunter2')";
    }

    void leavesOutTheEnvironment()
    {
        REQUIRE_SAMPLES();
        QFETCH(QString, sample);
        QFETCH(QString, planting);
        const Workspace workspace;
        RUN_SCRIPT(workspace, "mkdir run && gzip -dc '" + samplePath(sample.toStdString()).native() +
                                  "' >run/profile.db");
        {
            Database database(workspace.path("run/profile.db"), Database::Mode::Private);
            if (Statement table(
                    database,
                    "SELECT name FROM sqlite_master WHERE type = 'table' AND name LIKE 'rocpd_info_process%'");
                table.step())
                planting = planting.arg(toQString(table.bytes(0)));
            database.execute(qPrintable(planting));
        }
        RUN_SCRIPT(workspace, R"script(
            grep -q hunter2 run/profile.db && stepscope-cli pack run --output run.tar.zst
            test "$(zstd -dc run.tar.zst | grep -ac hunter2)" = 0
            for report in kernels slices findings; do diff <(stepscope-cli $report run.tar.zst) <(stepscope-cli $report run); done)script");
    }

    void leavesOutAscendsVariables()
    {
        const Workspace workspace;
        demo::writeRun(demo::Simulation({.steps = 2}), demo::Format::Ascend, workspace.path("run"));
        RUN_SCRIPT(workspace, R"script(
            for rank in run/*_pt; do echo '{"ENV_VARIABLES": {"A": "hunter2"}, "kept": 1}' >$rank/profiler_metadata.json; done
            stepscope-cli pack run --output run.tar.zst && zstd -d run.tar.zst
            grep -aq '{"kept":1}' run.tar && test "$(grep -ac hunter2 run.tar)" = 0)script");
    }
};

QTEST_GUILESS_MAIN(PackTest)
#include "pack_test.moc"

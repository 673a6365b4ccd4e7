#include "app/common/opener.h"
#include "model/remote/address.h"
#include "model/remote/protocol.h"
#include "model/reports/catalog.h"
#include "model/table/packed_table.h"
#include "model/timeline/flows.h"
#include "model/timeline/reduction.h"
#include "model/timeline/search.h"
#include "model/timeline/slice_details.h"
#include "model/user/notebook.h"
#include "resources/demo/writers.h"
#include "tests/support/ssh_server.h"
#include "tests/support/traces.h"

#include <random>

using namespace stepscope;
using namespace stepscope::test;

namespace {

/// A simulated run of two ranks, here and on the host "far".
struct FarJob {
    FarJob()
    {
        qputenv("XDG_DATA_HOME", workspace.path("data").c_str());
        demo::writeRun(demo::Simulation({.dataParallel = 2, .steps = 3}), demo::Format::Kineto,
                       workspace.path("run"));
    }

    std::string address(std::string_view name = "run") const
    {
        return "far:" + workspace.path(name).native();
    }
    RunPtr open(const OpenObserver& observer = {}) const
    {
        return makeOpener(workspace.options)({address()}, {}, observer, {});
    }

    Workspace workspace;
    SshServer server{workspace.path("ssh")};
};

/// What the timeline asks about the kernels with this word in their names.
std::string timelineAnswers(const RunPtr& run)
{
    const ShownRank shown = shownRankOf(run, 1);
    const Search search({eventTracksOf(shown)}, namesContaining("gemm", false));
    const std::vector<SliceRef> matches = search.matchesFrom({}, false, 5);
    const SliceRef& ref = matches.at(4);
    const Buckets buckets = Buckets::covering(*shown.rank->summary().extent, 1e6);
    return codec::encode(matches) + codec::encode(search.count()) + codec::encode(search.histogram(8)) +
           codec::encode(detailsOf(shown, ref)) + codec::encode(launchOf(shown, ref).value()) +
           codec::encode(slackOf(run, shown, ref, {})) + codec::encode(flowChainOf(shown, ref)) +
           codec::encode(reduceMatches(search, shown, ref.track, ref.lane, buckets, {})) +
           codec::encode(reduceSlices(*shown.rank, shown.track(ref.track).lanes.front(), buckets)) +
           codec::encode(wholeCounter(shown, TrackId(shown.outline->tracks->all.size() - 1)));
}

} // namespace

class RemoteTest : public QObject {
    Q_OBJECT

private slots:
    void tellsHostsFromLocalNames()
    {
        for (const auto& [text, host] : {std::pair("login1:/a:b", "login1"),
                                         {"me@login-1.example:", "me@login-1.example"},
                                         {"[::1]:run", "[::1]"}})
            QCOMPARE(Address::of(text).value().host, host);
        for (const char* text : {"run", "./a:b", "/a:b", "-oProxyCommand=x:y", "a b:c", "$(x):y", "me@-x:y",
                                 "a;b:c", "file:///a", "a\n:b"})
            QVERIFY2(!Address::of(text), text);
        const FarJob job;
        RUN_SCRIPT(job.workspace,
                   "cp -r run far:run && stepscope-cli ranks far:run && test ! -e ssh/link.pid");
    }

    void everyReportIsTheSameAsHere()
    {
        const FarJob job;
        int snapshots = 0;
        const RunPtr far = job.open({.changed = [&](const RunPtr&) { ++snapshots; }});
        QVERIFY(snapshots > 0);
        const RunPtr here = job.workspace.open("run");
        for (const Report& report : allReports()) {
            for (const Scope& scope : {Scope(), Scope{{1}, here->stepNumbers().back()}}) {
                if (report.baseline != BaselineUse::Needed && report.name != "ranks")
                    QVERIFY2(rows(far, report.name, scope) == rows(here, report.name, scope),
                             report.name.c_str());
            }
        }
        for (const char* by : {"device-operator", "module"})
            COMPARE_JSON(rows(far, "compare", {.options = {{"by", by}}, .baseline = here}),
                         rows(here, "compare", {.options = {{"by", by}}, .baseline = here}));
        QVERIFY(timelineAnswers(far) == timelineAnswers(here));
    }

    void commandsTakeAHost()
    {
        const FarJob job;
        RUN_SCRIPT(job.workspace, R"script(
            far=far:$PWD/run
            for command in summary what-if call-tree; do diff <(stepscope-cli $command $far) <(stepscope-cli $command run); done
            diff <(stepscope-cli sql $far 'select count(*) from slices') <(stepscope-cli sql run 'select count(*) from slices')
            diff <(stepscope-cli compare run --baseline $far) <(stepscope-cli compare run --baseline run)
            for kind in html trace; do
                stepscope-cli export $kind $far --output far.out && stepscope-cli export $kind run --output here.out && cmp far.out here.out
            done
            stepscope-cli pack $far --rank 1 --output one.tar.zst
            diff <(stepscope-cli steps one.tar.zst) <(stepscope-cli steps run --rank 1)
            stepscope-cli steps $far --step 999 2>&1 | grep 'no step 999' || test ${PIPESTATUS[0]} = 2)script");
    }

    void usesAnIndexFolderAsItIs()
    {
        const FarJob job;
        RUN_SCRIPT(job.workspace, R"script(
            stepscope-cli index run --index-dir made && before=$(ls -i made)
            stepscope-cli findings far:$PWD/run --index-dir far:$PWD/made
            test "$(ls -i made)" = "$before" && test ! -e ssh/home/cache)script");
    }

    void aPathStaysData()
    {
        const FarJob job;
        const std::string name = "-a b'; touch $HOME/x; '`touch $HOME/x`\n\"$(touch $HOME/x)";
        job.workspace.write("ssh/home/" + name + "/t.json", rankTrace(0, 1, 1, 1));
        QCOMPARE(runCli(job.workspace, {"steps", "far:~/" + name}).exitCode, 0);
        QVERIFY(!std::filesystem::exists(job.workspace.path("ssh/home/x")));
        QVERIFY(runCli(job.workspace, {"steps", "far:/absent"}).errors.contains("far:/absent: No such file"));
    }

    void fetchesABlobOnlyOnce()
    {
        const FarJob job;
        const auto cost = [&] {
            const RunPtr run = job.open();
            const std::uint64_t before = job.server.bytesCarried();
            for (const RankEntry& entry : run->ranks)
                entry.rank->kernels();
            return job.server.bytesCarried() - before;
        };
        const std::uint64_t first = cost();
        QCOMPARE_LT(cost(), first / 2);
    }

    void marksAreThoseOfTheSameFilesHere()
    {
        const FarJob job;
        const Notebook marked{{{{5, 9}, "far"}}};
        NotebookFiles(job.open()->ranks[1]).save({}, marked);
        QVERIFY(NotebookFiles(job.workspace.open("run")->ranks[1]).load().notebook == marked);
    }

    void outlastsAKilledConnection()
    {
        const FarJob job;
        const RunPtr run = job.open();
        const Json steps = rows(run, "steps");
        job.server.cut();
        QVERIFY_THROWS_EXCEPTION(PassingFailure, rows(run, "steps"));
        QVERIFY(Far(*run).side->trouble().contains("The link is down"));
        job.server.mend();
        Far(*run).side->setPatient(true);
        QVERIFY(rows(run, "steps") == steps);
        QVERIFY(Far(*run).side->trouble().isEmpty());
    }

    void namesARefusedLogin()
    {
        const FarJob job;
        job.workspace.write("ssh/user.pub", "");
        const ProgramResult result = runCli(job.workspace, {"steps", job.address()});
        QVERIFY2(result.exitCode == 1 && result.errors.contains("Permission denied"), result.errors.c_str());
    }

    void offersToCopyTheProgram()
    {
        const FarJob job;
        RUN_SCRIPT(job.workspace, R"script(
            mkdir -p builds top/bin && printf '#!/bin/sh\nexec %s "$@"\n' "$(command -v stepscope-cli)" >top/bin/stepscope-cli && chmod +x top/bin/*
            tar czf "builds/$(stepscope-cli --version | tr ' ' -)-linux-$(uname -m).tar.gz" top)script");
        const auto attempt = [&](const std::string& builds, const std::string& option = {}) {
            return runScript(job.workspace,
                             "STEPSCOPE_BUILDS=" + builds + " stepscope-cli steps far:$PWD/run " + option);
        };
        job.server.replaceProgram();
        QVERIFY(
            attempt("none").errors.contains("far has no stepscope-cli in its PATH. There is no build here"));
        job.server.replaceProgram(R"(test "$1" = --version && echo stepscope-cli 0.0.9)");
        QVERIFY(attempt("builds").errors.contains("far has stepscope-cli 0.0.9"));
        job.server.replaceProgram(R"(echo; echo stepscope serves 9.9; cat)");
        QVERIFY(attempt("builds").errors.contains("Add --copy-program"));
        QVERIFY(!std::filesystem::exists(job.workspace.path("ssh/home/cache")));
        QCOMPARE(attempt("builds", "--copy-program").exitCode, 0);
        QCOMPARE(attempt("none").exitCode, 0);
    }

    void refusesWhatIsNoAnswer()
    {
        const FarJob job;
        job.server.replaceProgram("test $1 = serve && printf '" + remote::greeting() +
                                  "' && head -c 1 >/dev/null && yes");
        QVERIFY(runCli(job.workspace, {"steps", job.address()})
                    .errors.contains("far sent data that is not valid"));
    }

    void aDamagedTableIsRefusedOrSafeToRead()
    {
        Workspace workspace;
        const std::string sound = codec::encode(
            packTable(*reportNamed("slices").rows(workspace.openTrace(rankTrace(0, 1, 5)), {}, {}), {}));
        std::mt19937 random(1);
        int refused = 0;
        for (int trial = 0; trial < 2000; ++trial) {
            std::string bytes = sound + std::string(codec::kPadding, '\0');
            bytes[random() % sound.size()] = char(random());
            try {
                const TablePtr table = unpackTable(codec::decode<PackedTable>(bytes));
                for (std::size_t cell = 0; cell < table->rowCount() * table->columns().size(); ++cell)
                    QVERIFY(
                        plainText(table->cell(cell % table->rowCount(), cell / table->rowCount()), Unit::Text)
                            .size() < sound.size());
            } catch (const codec::Malformed&) {
                ++refused;
            }
        }
        QVERIFY(refused > 100);
    }
};

QTEST_GUILESS_MAIN(RemoteTest)
#include "remote_test.moc"

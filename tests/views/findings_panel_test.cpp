#include "model/run/comparison.h"
#include "resources/demo/writers.h"
#include "tests/views/support/window_fixture.h"
#include "views/tables/report_table.h"
#include "views/timeline/timeline_canvas.h"

#include <QAbstractButton>
#include <QLabel>
#include <QSignalSpy>

using namespace stepscope;

class FindingsPanelTest : public QObject {
    Q_OBJECT

private slots:
    void opensOnTheCauseAndLeadsToItsEvidence()
    {
        test::WindowFixture fixture;
        fixture.openDemo();
        QVERIFY(fixture.find<QLabel>("headline")->text().startsWith(u"Rank 5 holds up the step"));

        const QSignalSpy pages(&fixture.bench(), &Workbench::pageRequested);
        QTest::mouseClick(fixture.find<QAbstractButton>("evidence-slow-rank"), Qt::LeftButton);
        fixture.settle();
        QCOMPARE(fixture.bench().page(), "pipeline");
        QCOMPARE(fixture.bench().rank(), 5);
        QCOMPARE(pages.last().at(1).toString(), "Map(id=3)");
    }

    void showsTheSlowRankBesideAPeerInOneStep()
    {
        test::WindowFixture fixture;
        fixture.openDemo();
        QVERIFY(fixture.trigger("The others wait for rank 5: Show beside rank"));
        fixture.settle();
        const TimelineState& timeline = fixture.find<TimelineCanvas>()->state();
        QCOMPARE(timeline.ranks().size(), 2U);
        QCOMPARE(timeline.rows().pinned.size(), 2U);
        for (const TrackRow& row : timeline.rows().pinned)
            QCOMPARE(row.item, timeline.ranks()[row.rank].outline->summary);
        QCOMPARE(fixture.bench().rank(), 5);
        const ShownRank* slow = timeline.rankNumbered(5);
        const TimeSpan step =
            slow->toAxis(*slow->rank->summary().findStep(fixture.bench().step().value())->window);
        QVERIFY(reachesInto(step, timeline.view().span()) &&
                timeline.view().span().length() < 2 * step.length());
    }

    void eachRuleLeadsToItsPage_data()
    {
        QTest::addColumn<int>("planted");
        QTest::addColumn<QString>("rule");
        QTest::addColumn<QString>("page");
        using enum demo::Cause;
        for (const auto& [cause, rule, page] :
             {std::tuple(HostBound, "host-bound", "timeline"),
              {BlockingSync, "blocking-sync", "timeline"},
              {SlowStep, "slow-step", "timeline"},
              {ExposedCommunication, "exposed-communication", "communication"},
              {SlowLink, "slow-link", "communication"},
              {MemoryGrowth, "memory-growth", "memory"},
              {SlowUnit, "slow-unit", "operators"},
              {PipelineBubble, "pipeline-bubble", "ranks"}})
            QTest::newRow(rule) << int(cause) << rule << page;
    }

    void eachRuleLeadsToItsPage()
    {
        QFETCH(int, planted);
        QFETCH(QString, rule);
        QFETCH(QString, page);
        test::WindowFixture fixture;
        const demo::Simulation simulation({.pipelineParallel = page == u"ranks" ? 2 : 1,
                                           .dataParallel = 4,
                                           .plants = {{.cause = demo::Cause(planted), .rank = 2}}});
        demo::writeRun(simulation, demo::Format::Ascend, fixture.workspace.path("run"));
        fixture.open("run");
        auto* link = fixture.find<QAbstractButton>(QStringLiteral("evidence-") + rule);
        QVERIFY(link);

        QTest::mouseClick(link, Qt::LeftButton);
        fixture.settle();

        QCOMPARE(fixture.bench().page(), page);
        QVERIFY(fixture.bench().canGoBack());
    }

    void followsTheChosenStep()
    {
        test::WindowFixture fixture;
        const demo::Simulation simulation({.plants = {{.cause = demo::Cause::SlowStep, .step = 2}}});
        demo::writeRun(simulation, demo::Format::Kineto, fixture.workspace.path("run"));
        fixture.open("run");
        QVERIFY(fixture.find<QLabel>("headline")->text().startsWith(u"Step 12 takes"));

        fixture.bench().setStep(11);
        fixture.settle();
        QVERIFY(fixture.find<QLabel>("headline")->text().startsWith(u"Nothing stalls the device"));
        QVERIFY(!fixture.find<QAbstractButton>("evidence-slow-step"));
    }

    void showsTheComparisonWhileThereIsABaseline()
    {
        test::WindowFixture fixture;
        fixture.openDemo();
        QVERIFY(!fixture.find<QLabel>("comparison-headline"));

        fixture.bench().setRank(5);
        fixture.bench().setBaseline(partOf(fixture.bench().run(), 0, {}));
        fixture.settle();
        QVERIFY(fixture.find<QLabel>("comparison-explanation")->text().contains(u"DataLoader"));
        QVERIFY(fixture.find<ReportTable>("compare")->table()->rowCount() > 0);

        const Path file = fixture.workspace.path("comparison.html");
        fixture.answerFileDialog(file);
        test::clickLink(fixture.window(), "Export as a web page");
        fixture.settle();
        QVERIFY(test::readFile(file).contains(
            "<h1>" + fixture.find<QLabel>("comparison-headline")->text().toHtmlEscaped().toStdString()));

        fixture.bench().setBaseline(nullptr);
        fixture.settle();
        QVERIFY(!fixture.find<QLabel>("comparison-headline"));
    }
};

QTEST_MAIN(FindingsPanelTest)
#include "findings_panel_test.moc"

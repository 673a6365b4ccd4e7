#include "model/timeline/shown_path.h"
#include "tests/views/support/table_driver.h"
#include "tests/views/support/window_fixture.h"
#include "views/efficiency/roofline.h"
#include "views/tables/report_table.h"
#include "views/timeline/timeline_canvas.h"

#include <QAction>
#include <QCheckBox>
#include <QDialog>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QLineEdit>
#include <QSlider>
#include <QTableView>
#include <QTest>
#include <QTextBrowser>

using namespace stepscope;
using namespace stepscope::test;

class ReplayPagesTest : public QObject {
    Q_OBJECT
private slots:
    void aQuestionChangesThePredictionAtOnce()
    {
        WindowFixture fixture;
        fixture.open(fixture.writeJob(
            "run", {.dataParallel = 2, .steps = 3, .plants = {{demo::Cause::InputBound, 2}}}));
        fixture.showPage("critical-path");
        const QLabel& headline = *fixture.find<QLabel>("path-headline");
        QVERIFY2(headline.text().startsWith(u"Loader is 6"), qPrintable(headline.text()));
        fixture.find<QCheckBox>("without-loader")->click();
        fixture.settle();
        QVERIFY2(headline.text().startsWith(u"The step would take") &&
                     fixture.says("What limits it then: Compute"),
                 qPrintable(headline.text()));

        const QString withoutLoader = headline.text();
        const ReportTable& table = *fixture.find<ReportTable>("critical-path");
        clickCell(table, 0, "name");
        const QString name = shownTexts(table, "name").front();
        const QList<QAction*> actions = table.view()->actions();
        (*std::ranges::find(actions, "What if this were faster", &QAction::text))->trigger();
        fixture.settle();
        QCOMPARE(fixture.find<QLineEdit>("what-if-name")->text(), name);
        QVERIFY(headline.text() != withoutLoader);
        fixture.find<QSlider>("what-if-factor")->setValue(100);
        fixture.settle();
        QCOMPARE(headline.text(), withoutLoader);

        fixture.bench().askWhatIf("<b>absent</b>");
        fixture.settle();
        QVERIFY(fixture.says("<b>absent</b>=0.5 matches no kernel"));
    }

    void theTimelineWalksThePathAcrossRanks()
    {
        WindowFixture fixture;
        fixture.open(
            fixture.writeJob("run", {.pipelineParallel = 2, .steps = 3, .layers = 1, .microBatches = 1}));
        fixture.bench().setStep(demo::firstStepNumber + 1);
        clickLink(*fixture.showPage("critical-path"), "Show on the timeline");
        fixture.settle();
        TimelineCanvas& canvas = *fixture.find<TimelineCanvas>();
        QVERIFY(canvas.state().criticalPath());
        QCOMPARE(fixture.bench().ranks(), std::vector({0, 1}));
        std::set<int> ranks;
        bool sawSlack = false;
        for (const bool backwards : {false, true}) {
            for (std::size_t piece = 0; piece < canvas.state().criticalPath()->pieces.size(); ++piece) {
                QVERIFY(fixture.trigger(backwards ? "Previous on the critical path"
                                                  : "Next on the critical path"));
                fixture.settle();
                ranks.insert(canvas.state().selection()->ref.rank);
                const QTextBrowser* facts = fixture.find<QTextBrowser>("timeline-facts");
                sawSlack = sawSlack || (facts && facts->toPlainText().contains(u"on the critical path"));
            }
        }
        QVERIFY(ranks.size() == 2 && sawSlack);
    }

    void theRooflineAndItsRowsSelectEachOther()
    {
        WindowFixture fixture;
        fixture.openDemo();
        Page* page = fixture.showPage("efficiency");
        auto& roofline = dynamic_cast<Roofline&>(*fixture.find("roofline"));
        const ReportTable& table = *fixture.find<ReportTable>("device-operators");
        QVERIFY(roofline.hotspots().size() > 5);
        roofline.chosen(1);
        fixture.settle();
        QCOMPARE(table.currentRow(), roofline.operatorAt(1));

        clickLink(*page, "Enter peaks…");
        fixture.find<QDoubleSpinBox>("half")->setValue(5000);
        fixture.find<QDoubleSpinBox>("bandwidth")->setValue(2000);
        fixture.find<QDialog>()->accept();
        fixture.settle();
        const QString headline = fixture.find<QLabel>("efficiency-headline")->text();
        QVERIFY2(headline.startsWith(u"The step uses 2.5%"), qPrintable(headline));
        fixture.restart();
        fixture.openDemo();
        fixture.showPage("efficiency");
        QCOMPARE(fixture.find<QLabel>("efficiency-headline")->text(), headline);
    }
};

QTEST_MAIN(ReplayPagesTest)
#include "replay_pages_test.moc"

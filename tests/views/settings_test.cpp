#include "tests/views/support/table_driver.h"
#include "tests/views/support/window_fixture.h"
#include "views/frame/preferences.h"
#include "views/look/theme.h"

#include <QAction>
#include <QApplication>
#include <QHeaderView>
#include <QTableView>

using namespace stepscope;
using namespace stepscope::test;

class SettingsTest : public QObject {
    Q_OBJECT

private slots:
    void restoresThePageColumnsAndTheme()
    {
        WindowFixture w;
        w.open(w.writeJob("job"));
        w.showPage("ranks");
        const auto table = [&] { return w.find<ReportTable>("compute"); };
        const int core = int(*table()->table()->findColumn("core"));
        table()->view()->setColumnWidth(core, 333);
        QVERIFY(w.trigger("Choose the columns"));
        for (QAction* action : QApplication::activePopupWidget()->actions()) {
            if (action->text() == "Kernels")
                action->trigger();
        }
        QApplication::activePopupWidget()->close();
        QVERIFY(w.trigger("Dark"));
        QVERIFY(Theme::current().isDark);

        w.restart();
        w.open("job");
        QCOMPARE(w.bench().page(), "ranks");
        QCOMPARE(table()->view()->columnWidth(core), 333);
        QVERIFY(!showsColumn(*table(), "count"));
        QCOMPARE(savedTheme(), ThemeChoice::Dark);
    }

    void opensAnotherRunOnTheOverview()
    {
        WindowFixture w;
        w.open(w.writeJob("job"));
        w.showPage("memory");
        w.restart();
        w.open(w.writeJob("other"));
        QCOMPARE(w.bench().page(), "overview");
    }

    void restoresTheOrderOfRowsAndColumnsUntilReset()
    {
        WindowFixture w;
        w.window().open({.paths = {w.writeJob("job", {.steps = 3}, demo::Format::Ascend)}, .page = "ranks"});
        w.settle();
        const auto table = [&] { return w.find<ReportTable>("compute"); };
        const auto place = [&](const char* key) {
            return table()->view()->horizontalHeader()->visualIndex(int(*table()->table()->findColumn(key)));
        };
        const QStringList byDuration = shownTexts(*table(), "core");
        QStringList byName = byDuration;
        byName.sort();
        QVERIFY(byName != byDuration);
        clickHeading(*table(), "core");
        w.settle();
        clickCell(*table(), 0, "duration_us");
        QVERIFY(w.trigger("Move the column left"));

        w.restart();
        w.open("job");
        QCOMPARE(shownTexts(*table(), "core"), byName);
        QCOMPARE(std::vector({place("core"), place("duration_us"), place("count")}), std::vector({0, 1, 2}));

        table()->resetColumns();
        w.settle();
        QCOMPARE(shownTexts(*table(), "core"), byDuration);
        QCOMPARE(place("duration_us"), 2);
    }
};

QTEST_MAIN(SettingsTest)
#include "settings_test.moc"

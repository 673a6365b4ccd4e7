#include "tests/support/ssh_server.h"
#include "tests/views/support/window_fixture.h"
#include "views/frame/banner.h"
#include "views/frame/page_list.h"
#include "views/tables/report_table.h"

#include <QDialog>
#include <QLineEdit>

using namespace stepscope;
using namespace stepscope::test;

namespace {

void openThroughTheDialog(WindowFixture& w, const Path& run)
{
    QVERIFY(w.trigger("Open remote"));
    w.find<QLineEdit>("host")->setText("far");
    w.find<QLineEdit>("path")->setText(pathText(run));
    QTest::keyClick(w.find<QLineEdit>("path"), Qt::Key_Return);
    w.settle();
}

/// The number of rows of each table on each page.
QStringList tablesOf(WindowFixture& w)
{
    QStringList tables;
    for (const PageEntry& page : allPages()) {
        for (const ReportTable* table : w.showPage(page.name)->findChildren<ReportTable*>())
            tables << table->objectName() + u' ' +
                          QString::number(table->table() ? table->table()->rowCount() : 0);
        if (const Banner* failure = w.find<Banner>("failure"))
            tables << failure->text();
    }
    return tables;
}

} // namespace

class RemoteWindowTest : public QObject {
    Q_OBJECT

private slots:
    void everyPageShowsWhatItShowsHere()
    {
        WindowFixture w;
        const SshServer server(w.workspace.path("ssh"));
        const Path run = w.writeJob("run");
        w.open(run);
        const QStringList here = tablesOf(w);
        openThroughTheDialog(w, run);
        QVERIFY(Far(*w.bench().run()));
        QCOMPARE(tablesOf(w), here);
    }

    void aDroppedConnectionKeepsThePageAndComesBack()
    {
        WindowFixture w;
        const SshServer server(w.workspace.path("ssh"));
        openThroughTheDialog(w, w.writeJob("run"));
        const Page* page = w.showPage("efficiency");
        server.cut();
        QTRY_VERIFY(w.find<Banner>("connection"));
        w.bench().setRank(1);
        QTest::qWait(600);
        QVERIFY(!page->isComplete() && w.find<ReportTable>("modules") && !w.find<Banner>("failure"));
        server.mend();
        w.settle();
        QVERIFY(w.says("rank 1"));
        QTRY_VERIFY(!w.find<Banner>("connection"));

        server.cut(); // Closing must not wait for it.
        w.bench().setRank(0);
        w.restart();
        JobRunner::waitForAll();
    }

    void offersToCopyTheProgram()
    {
        WindowFixture w;
        const SshServer server(w.workspace.path("ssh"));
        RUN_SCRIPT(w.workspace, R"script(
            mkdir -p top/bin && ln -s "$(command -v stepscope-cli)" top/bin
            tar czf "$(stepscope-cli --version | tr ' ' -)-linux-$(uname -m).tar.gz" top)script");
        qputenv("STEPSCOPE_BUILDS", w.workspace.path().c_str());
        server.replaceProgram();
        openThroughTheDialog(w, w.writeJob("run"));
        QVERIFY(!w.bench().run());
        w.find<QDialog>("copyProgram")->accept();
        w.settle();
        QCOMPARE(w.bench().run()->ranks.size(), 2U);
    }
};

QTEST_MAIN(RemoteWindowTest)
#include "remote_window_test.moc"

#include "resources/demo/writers.h"
#include "tests/views/support/window_fixture.h"
#include "views/charts/chart.h"
#include "views/charts/heat_map.h"
#include "views/communication/collective_strip.h"
#include "views/look/state_panel.h"
#include "views/look/theme.h"
#include "views/look/widgets.h"
#include "views/memory/block_chart.h"
#include "views/memory/memory_lines.h"
#include "views/tables/report_table.h"

#include <QCheckBox>
#include <QComboBox>
#include <QSpinBox>

using namespace stepscope;
using namespace stepscope::test;

namespace {

struct ClusterWindow : WindowFixture {
    ClusterWindow(const demo::Job& job, const char* page, bool keepsMetadata = true)
    {
        writeJob("run", job, demo::Format::Ascend);
        for (const auto& rank : std::filesystem::directory_iterator(workspace.path("run"))) {
            if (!keepsMetadata)
                QVERIFY(std::filesystem::remove(rank.path() / "profiler_metadata.json"));
        }
        open("run");
        showPage(QLatin1String(page));
        QObject::connect(&bench(), &Workbench::placeRequested, [this](const Place& place) { shown = place; });
    }

    void choose(const char* name, const char* text)
    {
        auto* box = find<QComboBox>(QLatin1String(name));
        QVERIFY(box && box->findText(QLatin1String(text)) >= 0);
        box->setCurrentText(QLatin1String(text));
        emit box->activated(box->currentIndex());
        settle();
    }

    /// The plain widgets of these types have no meta-object of their own.
    template <typename T>
    T* canvas(const char* name)
    {
        return dynamic_cast<T*>(find(QLatin1String(name)));
    }

    std::string current(const char* table, const char* key)
    {
        const auto* view = find<ReportTable>(QLatin1String(table));
        const std::size_t column = *view->table()->findColumn(key);
        return plainText(view->table()->cell(view->currentRow().value(), column),
                         view->table()->columns()[column].unit);
    }

    std::optional<Place> shown;
};

demo::Job slowRankJob()
{
    return {.dataParallel = 4,
            .steps = 3,
            .plants = {{.cause = demo::Cause::SlowRankInput, .share = 0.4, .rank = 2}}};
}

} // namespace

class ClusterPagesTest : public QObject {
    Q_OBJECT
private slots:
    void aCrowdedGridKeepsItsOutlier()
    {
        std::vector<HeatCell> cells;
        cells.reserve(1024);
        for (int column = 0; column < 1024; ++column)
            cells.push_back({0, column, column == 777 ? 1.0 : 20.0});
        const HeatGrid grid(cells, {0, 0, 1024, 1}, {10, 0, 301, 20}, true);
        QVERIFY(grid.tiles().width() <= 100);
        QCOMPARE(grid.cellOf(grid.tileOf({777, 0}))->column, 777);
        for (int x = 10; x < 311; ++x)
            QVERIFY(grid.rectOf(grid.tileAt({x, 5})).contains(x, 5));
    }

    void theMapSortsAndSelects()
    {
        ClusterWindow window(slowRankJob(), "ranks");
        auto* map = window.canvas<HeatMap>("rank-map");
        window.choose("measure", "Waited for by others");
        window.find<QCheckBox>("sorts")->click();
        window.settle();
        QCOMPARE(map->shown().columns.front(), "2");
        QTest::mouseClick(map, Qt::LeftButton, {}, map->pixelOf({0, 1}));
        window.settle();
        QCOMPARE(window.bench().rank(), 2);
        QCOMPARE(window.bench().step(), demo::firstStepNumber + 1);
        QVERIFY(window.find<ReportTable>("gaps")->table()->rowCount() > 0);
        QTest::keyClick(map, Qt::Key_Down);
        QCOMPARE(window.bench().step(), demo::firstStepNumber + 2);
        QTest::keyClick(map, Qt::Key_Return);
        QCOMPARE(window.shown.value().rank, 2);
    }

    void typedSizesGiveStages()
    {
        ClusterWindow window(slowRankJob(), "ranks", false);
        QVERIFY(window.canvas<HeatMap>("rank-map")->shown().bands.empty());
        auto* stages = window.find<QSpinBox>("size-1");
        QVERIFY(stages);
        stages->setValue(2);
        window.settle();
        const auto& bands = window.canvas<HeatMap>("rank-map")->shown().bands;
        QCOMPARE(bands.size(), 2U);
        QCOMPARE(bands[1].firstColumn, 2);

        window.restart();
        window.open("run");
        QCOMPARE(window.find<QSpinBox>("size-1")->value(), 2);
        QCOMPARE(window.canvas<HeatMap>("rank-map")->shown().bands.size(), 2U);
    }

    void communicationOpensOnTheCostliestWait()
    {
        ClusterWindow window(slowRankJob(), "communication");
        COMPARE_JSON(window.current("collectives", "awaited_rank"), "2");
        auto* matrix = window.canvas<HeatMap>("link-matrix");
        QTest::mouseClick(matrix, Qt::LeftButton, {}, matrix->pixelOf({3, 1}));
        window.settle();
        COMPARE_JSON(window.current("links", "link"), "1-3");
        auto* strip = window.canvas<CollectiveStrip>("collective-strip");
        QTest::mouseClick(strip, Qt::LeftButton, {}, strip->pixelOf(3));
        QCOMPARE(window.bench().rank(), 3);
        QTest::keyClick(strip, Qt::Key_Return);
        QCOMPARE(window.shown.value().rank, 3);
    }

    void evidenceLeadsToItsLink()
    {
        ClusterWindow window(slowRankJob(), "ranks");
        window.bench().showPage(QStringLiteral("communication"), QStringLiteral("link 2 0"));
        window.settle();
        COMPARE_JSON(window.current("links", "link"), "2-0");
        QTRY_VERIFY(!window.find("link-matrix")->visibleRegion().isEmpty());
    }

    void aSendLeadsToItsReceive()
    {
        ClusterWindow window({.pipelineParallel = 3, .dataParallel = 2, .steps = 2, .microBatches = 2},
                             "communication");
        window.choose("group", "pp");
        COMPARE_JSON(window.current("collectives", "kind"), "send");
        const RunPtr run = window.bench().run();
        const Json ends =
            rows(run, "collective-ranks", {.options = {{"id", window.current("collectives", "id")}}});
        clickLink(window.window(), "Go to its receive");
        COMPARE_JSON(window.shown.value().rank, ends[ends[0]["kind"] == "receive" ? 0 : 1]["rank"]);
    }

    void aClickListsTheBlocksThenAlive()
    {
        ClusterWindow window(slowRankJob(), "memory");
        const auto alive = [&] {
            const Table& table = *window.find<ReportTable>("memory-stacks")->table();
            std::int64_t bytes = 0;
            for (std::size_t row = 0; row < table.rowCount(); ++row)
                bytes += std::get<std::int64_t>(table.cell(row, *table.findColumn("bytes")));
            return bytes;
        };
        const MemoryPicture picture =
            pictureOf(window.bench().rankEntry()->rank, {}, {}, {}, Theme::current());
        QCOMPARE(alive(), picture.device->peaks.allocated->bytes);
        const MemoryLevel& level = picture.curves->levels.at(5);
        window.find<QComboBox>("memory-style")->setCurrentIndex(1);
        window.settle();
        emit window.find<Chart>("memory-curves")->clickedAt(double(level.time - picture.origin));
        window.settle();
        QCOMPARE(alive(), levelAt(picture.curves->levels, level.time)->allocated);
    }

    void aSnapshotZoomsToOneBlockAndComparesTwoMoments()
    {
        WindowFixture window;
        demo::writeMemorySnapshot(demo::Simulation({.steps = 3}).capture(0),
                                  window.workspace.path("run/dump.pickle"));
        window.open("run");
        window.showPage(QStringLiteral("memory"));
        const auto sumOf = [&](const char* name, const char* key) {
            const Table& table = *window.find<ReportTable>(name)->table();
            double sum = 0;
            for (std::size_t row = 0; row < table.rowCount(); ++row)
                sum += double(std::get<std::int64_t>(table.cell(row, *table.findColumn(key))));
            return sum;
        };
        const double peak = sumOf("memory-stacks", "bytes");
        QCOMPARE(sumOf("memory-segments", "allocated_bytes"), peak);
        QVERIFY(!window.find<QWidget>("allocator-map")->size().isEmpty());

        auto* chart = window.find<BlockChart>("memory-block-chart");
        for (QAbstractButton* link : linksIn(*window.find<ReportTable>("memory-stacks")->window())) {
            if (link->text() == u"Compare from here")
                link->click();
        }
        QTest::mouseClick(chart, Qt::LeftButton, {}, chart->plot().topLeft());
        window.settle();
        QVERIFY(sumOf("memory-stacks", "bytes") < peak);
        QCOMPARE(sumOf("memory-stacks", "change_bytes"), sumOf("memory-stacks", "bytes") - peak);

        const QPoint low(chart->plot().center().x(), chart->plot().bottom() - 1);
        const MemoryBlock* block = chart->blockAt(low);
        QVERIFY(block && block->kind == MemoryKind::Parameters);
        QTest::mouseDClick(chart, Qt::LeftButton, {}, low);
        window.settle();
        QCOMPARE(chart->blockAt(low - QPoint(0, chart->plot().height() / 4))->address, block->address);
    }

    void thinningKeepsThePeak()
    {
        Json events = Json::array({{{"ph", "X"}, {"cat", "cpu_op"}, {"name", "op"}, {"ts", 1}, {"dur", 1}}});
        for (int index = 1; index <= 20'000; ++index)
            events.push_back({{"ph", "i"},
                              {"name", "[memory]"},
                              {"ts", index},
                              {"args", {{"Total Allocated", index == 12'345 ? 999 : index % 7}}}});
        Workspace workspace;
        const MemoryPicture picture =
            pictureOf(workspace.openTrace(events.dump())->ranks[0].rank, {}, {}, {}, Theme::current());
        const std::vector<QPointF>& points = picture.lines.series.at(0).points;
        QVERIFY(points.size() < 5000);
        QCOMPARE(std::ranges::max(points, {}, &QPointF::y).y(), 999.0);
    }

    void memoryListsLibrariesWhereTheyAreRecorded()
    {
        WindowFixture window;
        for (const std::string run : {"with", "without"}) {
            window.workspace.write(run + "/kernel_details.csv", "Name,Start Time(us),Duration(us)\nA,1,10\n");
            window.workspace.write(
                run + "/memory_record.csv",
                "Component,Timestamp(us),Total Allocated(MB),Total Reserved(MB)\nPTA,5,1,2\n");
        }
        window.workspace.write("with/npu_module_mem.csv",
                               "Component,Timestamp(us),Total Reserved(MB)\nHCCL,5,3\n");
        for (const std::string run : {"with", "without"}) {
            window.open(run);
            window.showPage(QStringLiteral("memory"));
            const auto* libraries = window.find<ReportTable>("memory-components");
            QCOMPARE(libraries != nullptr, run == "with");
            if (libraries)
                QCOMPARE(plainText(libraries->table()->cell(0, 1), Unit::Text), "HCCL");
        }
    }

    void pagesSayWhatWouldRecordThem()
    {
        WindowFixture window;
        window.open(window.workspace.write(
            "t.json",
            Json::array({{{"ph", "X"}, {"name", "a"}, {"cat", "cpu_op"}, {"ts", 1}, {"dur", 1}}}).dump()));
        window.showPage(QStringLiteral("memory"));
        QVERIFY(window.find<StatePanel>()->text().contains(u"profile_memory"));
        window.showPage(QStringLiteral("communication"));
        QCOMPARE(window.find<StatePanel>()->state(), StatePanel::State::NotRecorded);
    }
};

QTEST_MAIN(ClusterPagesTest)
#include "cluster_pages_test.moc"

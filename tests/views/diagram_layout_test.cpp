#include "views/charts/flow_layout.h"
#include "views/overview/step_layout.h"
#include "views/pipeline/tree_layout.h"

#include <QApplication>
#include <QTest>

#include <rapidcheck.h>

using namespace stepscope;

namespace {

QFontMetricsF metrics()
{
    return QFontMetricsF(QApplication::font());
}

int between(int least, int limit)
{
    return *rc::gen::resize(100, rc::gen::inRange(least, limit));
}

bool anyOverlap(const std::vector<QRectF>& boxes)
{
    for (std::size_t index = 0; index < boxes.size(); ++index) {
        for (std::size_t other = 0; other < index; ++other) {
            if (boxes[index].intersects(boxes[other]))
                return true;
        }
    }
    return false;
}

/// The operator with each id from 1 on feeds `parents[id - 1]`.
Pipeline pipelineOf(const std::vector<OperatorId>& parents)
{
    Pipeline pipeline{.operators = {{}}};
    for (const OperatorId parent : parents) {
        const OperatorId id = std::ssize(pipeline.operators);
        pipeline.operators[std::size_t(parent)].children.push_back(id);
        pipeline.operators.push_back({.id = id, .hasQueue = id % 4 != 0});
    }
    pipeline.link();
    return pipeline;
}

TreeLayout layoutOf(const Pipeline& pipeline, qreal width)
{
    return layoutTree(pipeline, std::vector(pipeline.operators.size(), QSizeF(110, 60)), {46, 26}, width);
}

} // namespace

class DiagramLayoutTest : public QObject {
    Q_OBJECT

private slots:
    void scalesBarsAndMeasuresGaps()
    {
        const StepPicture picture =
            pictureOf({.times = {.total = 1000, .interval = 250, .body = 500, .tail = 250},
                       .bars = {{{"AllReduce", "5"}, 500, 250}}});
        const StepLayout layout = layoutStep(picture, 1200, metrics());
        QCOMPARE(layout.shapes.size(), 6U);
        QCOMPARE(layout.rowTitles[1].text, "Stream 5");
        const auto boxOf = [&layout](std::size_t shape) { return layout.shapes[shape].box; };
        QVERIFY(std::abs(boxOf(1).width() - layout.axis.length() / 2) <= 1);
        QCOMPARE(boxOf(0).right(), boxOf(1).left());
        QCOMPARE(boxOf(2).right(), layout.axis.x2());
        QCOMPARE(layout.shapes[3].item.part, StepPart::Gap);
        QCOMPARE(layout.shapes[3].label, "250 ns");
        QCOMPARE(boxOf(3).left(), boxOf(0).right());
        QCOMPARE(boxOf(4).right(), boxOf(1).right());
        QVERIFY(layout.callouts.empty());
    }

    void everyPhaseStaysReadable()
    {
        QVERIFY(rc::check([] {
            const auto time = [] { return Nanos(1) << between(0, 30); };
            TracedStep times{.interval = time(), .tail = time(), .backward = time()};
            times.body = times.backward + time();
            times.total = times.interval + times.body + times.tail;
            const int width = between(600, 2000);
            const StepLayout layout = layoutStep(pictureOf({.times = times}), width, metrics());

            QString shown;
            std::vector<QRectF> boxes;
            for (const StepLayout::Callout& callout : layout.callouts) {
                shown += callout.text;
                boxes.push_back(callout.box);
                RC_ASSERT(QRectF(0, 0, width, layout.axis.y1()).contains(callout.box));
            }
            RC_ASSERT(!anyOverlap(boxes));
            for (const StepLayout::Shape& shape : layout.shapes) {
                RC_ASSERT(shape.box.width() >= 1);
                RC_ASSERT(metrics().horizontalAdvance(shape.label) <= shape.box.width());
                RC_ASSERT((shown + shape.label).contains(itemTitle(shape.item)));
            }
        }));
    }

    void aCrowdedStreamCostsPixelsNotBars()
    {
        StepFigures step{.times = {.total = 1'000'000, .body = 1'000'000}};
        for (Nanos start = 0; start < step.times.total; start += 10)
            step.bars.push_back({{"AllGather", "1"}, start, 4});
        const StepLayout layout = layoutStep(pictureOf(step), 1000, metrics());
        QVERIFY(layout.shapes.size() <= 2000);
        QVERIFY(layout.height < 200);
    }

    void putsEqualStagesInARowAndTheNoteUnderTheFault()
    {
        std::vector<FlowStage> stages(5, {.title = "Stage", .figures = {"1 ms a batch"}});
        stages[1].fill = 0.5;
        stages[2] = {.atFault = true, .evidence = QString("long ").repeated(60), .advice = "Do this."};
        for (const int width : {640, 1080, 2400}) {
            const FlowLayout layout = layoutFlow(stages, width, metrics(), metrics());
            QCOMPARE(layout.arrows.size(), 4U);
            for (std::size_t index = 1; index < stages.size(); ++index) {
                QCOMPARE(layout.boxes[index].frame.size(), layout.boxes[0].frame.size());
                QVERIFY(layout.boxes[index - 1].frame.right() < layout.arrows[index - 1].x1());
                QVERIFY(layout.arrows[index - 1].x2() < layout.boxes[index].frame.left());
            }
            QVERIFY(layout.boxes[1].frame.contains(layout.boxes[1].gauge));
            QCOMPARE(layout.note->tip.x(), layout.boxes[2].frame.center().x());
            QVERIFY(layout.note->frame.left() < layout.note->tip.x() &&
                    layout.note->tip.x() < layout.note->frame.right());
            QVERIFY(QRectF(0, 0, width, layout.height).contains(layout.note->frame | layout.boxes[4].frame));
        }
    }

    void turnsALongPipelineDownwards()
    {
        const TreeLayout chain = layoutOf(pipelineOf({0, 1, 2}), 1000);
        QCOMPARE(chain.flow, Qt::Horizontal);
        QVERIFY(chain.nodes[3].box.right() < chain.nodes[0].box.left());

        // Five branches of six operators.
        std::vector<OperatorId> parents;
        for (OperatorId id = 1; id <= 30; ++id)
            parents.push_back(id % 6 == 1 ? 0 : id - 1);
        const TreeLayout tree = layoutOf(pipelineOf(parents), 1000);
        QCOMPARE(tree.flow, Qt::Vertical);
        QVERIFY(tree.size.width() <= 1000);
    }

    void nothingInATreeOverlaps()
    {
        QVERIFY(rc::check([] {
            std::vector<OperatorId> parents;
            for (int id = 1, count = between(1, 40); id < count; ++id)
                parents.push_back(between(std::max(0, id - 4), id));
            const Pipeline pipeline = pipelineOf(parents);
            const TreeLayout layout = layoutOf(pipeline, between(500, 3000));
            std::vector<QRectF> boxes;
            for (const TreeLayout::Node& node : layout.nodes) {
                RC_ASSERT(QRectF({}, layout.size).contains(node.box | node.queue));
                boxes.insert(boxes.end(), {node.box, node.queue});
            }
            RC_ASSERT(!anyOverlap(boxes));
            for (std::size_t id = 1; id < layout.nodes.size(); ++id) {
                const QPolygonF& edge = layout.nodes[id].edge;
                const QRectF parent = layout.nodes[std::size_t(parents[id - 1])].box;
                RC_ASSERT(parent.adjusted(-2, -2, 2, 2).contains(edge.back()));
                for (const TreeLayout::Node& node : layout.nodes)
                    RC_ASSERT(!node.box.intersects(edge.boundingRect().adjusted(0, 0, 0.1, 0.1)));
            }
        }));
    }
};

QTEST_MAIN(DiagramLayoutTest)
#include "diagram_layout_test.moc"

#include "views/charts/flow_layout.h"

#include <algorithm>
#include <cmath>

namespace stepscope {
namespace {

constexpr qreal kInset = 2;
constexpr qreal kPadding = 9;

FlowLayout::Note layoutNote(const FlowStage& stage, const QRectF& box, int width, const QFontMetricsF& body,
                            const QFontMetricsF& strong)
{
    const QRectF room(0, 0, std::max(120.0, std::min(width - 40.0, 56 * body.height())), 1e5);
    const QSizeF evidence = body.boundingRect(room, Qt::TextWordWrap, stage.evidence).size();
    const QSizeF advice = strong.boundingRect(room, Qt::TextWordWrap, stage.advice).size();
    const qreal textWidth = std::ceil(std::max(evidence.width(), advice.width())) + 2;
    const qreal frameWidth = textWidth + 24;
    const qreal left = std::max(kInset, std::min(box.left() + 24, width - kInset - frameWidth));

    FlowLayout::Note note;
    note.tip = {box.center().x(), box.bottom() + 2};
    note.evidence = {left + 12, box.bottom() + 8 + 7, textWidth, std::ceil(evidence.height())};
    note.advice = {left + 12, note.evidence.bottom() + 2, textWidth, std::ceil(advice.height())};
    note.frame = note.evidence.united(note.advice).adjusted(-12, -7, 12, 7);
    return note;
}

} // namespace

FlowLayout layoutFlow(const std::vector<FlowStage>& stages, int width, const QFontMetricsF& body,
                      const QFontMetricsF& strong)
{
    FlowLayout layout;
    if (stages.empty())
        return layout;
    const auto count = qreal(stages.size());
    const qreal gap = std::clamp(width / 28.0, 20.0, 44.0);
    const qreal boxWidth = std::floor((width - 2 * kInset - (count - 1) * gap) / count);
    const qreal line = std::ceil(body.height()) + 2;

    // A queue's counts share a line where they fit, which keeps the boxes low.
    std::vector<QStringList> lines;
    qsizetype mostLines = 0;
    for (const FlowStage& stage : stages) {
        const QString joined = stage.figures.join(QStringLiteral(" · "));
        const bool joins = stage.fill && body.horizontalAdvance(joined) <= boxWidth - 8;
        lines.push_back(joins ? QStringList{joined} : stage.figures);
        mostLines = std::max(mostLines, 1 + lines.back().size() + (stage.fill ? 1 : 0));
    }
    const qreal boxHeight = qreal(mostLines) * line + 2 * kPadding;
    layout.height = int(boxHeight + 2 * kInset);

    for (std::size_t index = 0; index < stages.size(); ++index) {
        const FlowStage& stage = stages[index];
        FlowLayout::Box box{
            {kInset + std::round(qreal(index) * (boxWidth + gap)), kInset, boxWidth, boxHeight}};
        const qreal ownLines = qreal(1 + lines[index].size()) + (stage.fill ? 1 : 0);
        QRectF row(box.frame.left() + 4, std::round(box.frame.center().y() - ownLines * line / 2),
                   boxWidth - 8, line);
        box.title = row;
        if (stage.fill) {
            row.translate(0, line);
            const qreal gaugeWidth = 10 * std::floor(std::min(14.0, (boxWidth - 16) / 10));
            box.gauge = {std::round(row.center().x() - gaugeWidth / 2), std::round(row.center().y() - 5),
                         gaugeWidth, 11};
        }
        for (const QString& text : lines[index]) {
            row.translate(0, line);
            box.figures.emplace_back(body.elidedText(text, Qt::ElideMiddle, row.width()), row);
        }
        const qreal y = std::round(box.frame.center().y()) + 0.5;
        if (index > 0)
            layout.arrows.emplace_back(box.frame.left() - gap + 5, y, box.frame.left() - 5, y);
        if (stage.atFault) {
            layout.note = layoutNote(stage, box.frame, width, body, strong);
            layout.note->stage = index;
            layout.height = int(layout.note->frame.bottom() + 1);
        }
        layout.boxes.push_back(std::move(box));
    }
    return layout;
}

} // namespace stepscope

#include "views/overview/step_layout.h"

#include "model/core/quantities.h"
#include "model/core/text.h"
#include "model/rank/communication/communication.h"
#include "views/charts/chart_scale.h"

#include <QCoreApplication>

#include <algorithm>
#include <cmath>

namespace stepscope {
namespace {

constexpr qreal kPadding = 5;
constexpr qreal kRowGap = 9;
constexpr qreal kNarrowestArrow = 12;
constexpr int kCalloutLines = 6;
/// With more callouts than this in a row, those of communication give only the time.
constexpr std::size_t kMostNamedBars = 2;
/// A row with more small items than this names only its longest bars.
constexpr std::size_t kMostCallouts = 10;
constexpr std::size_t kCalloutsOfCrowdedRow = 3;

struct Text {
    Q_DECLARE_TR_FUNCTIONS(StepLayout)
};

class Arranger {
public:
    Arranger(const StepPicture& picture, int width, const QFontMetricsF& metrics)
        : m_picture(picture), m_metrics(metrics), m_right(width - 2), m_line(std::ceil(metrics.height()))
    {
        qreal widest = m_metrics.horizontalAdvance(Text::tr("Step"));
        for (const StepPicture::Stream& stream : picture.streams)
            widest = std::max(widest, m_metrics.horizontalAdvance(streamTitle(stream)));
        m_left = std::round(std::min(widest + 24, width / 4.0));
    }

    StepLayout arrange()
    {
        addRow(Text::tr("Step"), m_picture.phases);
        for (const StepPicture::Stream& stream : m_picture.streams)
            addRow(streamTitle(stream), stream.items);
        addAxis();
        return std::move(m_layout);
    }

private:
    struct Wish {
        QString text;
        qreal x;
        const StepItem* item;
    };

    static QString streamTitle(const StepPicture::Stream& stream)
    {
        if (stream.name.empty())
            return Text::tr("Communication");
        // A name of several words already says what it is.
        const QString name = toQString(printable(stream.name));
        return name.contains(u' ') ? name.at(0).toUpper() + name.mid(1) : Text::tr("Stream %1").arg(name);
    }

    qreal xOf(Nanos time) const
    {
        const double share = std::clamp(double(time) / double(m_picture.total), 0.0, 1.0);
        return std::round(m_left + share * (m_right - m_left));
    }

    bool fits(const QString& text, const QRectF& box) const
    {
        return m_metrics.horizontalAdvance(text) + 2 * kPadding <= box.width();
    }

    void addRow(const QString& title, const std::vector<StepItem>& items)
    {
        const qreal height = m_line + 9;
        m_layout.rowTitles.push_back(
            {m_metrics.elidedText(title, Qt::ElideMiddle, m_left - 8), {0, m_top, m_left, height}});
        std::vector<Wish> wishes;
        QRectF lastBar;
        for (const StepItem& item : items) {
            const qreal left = std::min(xOf(item.start), m_right - 1);
            const QRectF box(left, m_top, std::max(1.0, xOf(item.start + item.duration) - left), height);
            const bool isGap = item.part == StepPart::Gap;
            if (isGap ? box.width() < kNarrowestArrow
                      : item.part == StepPart::Communication && lastBar.contains(box))
                continue;
            if (!isGap)
                lastBar = box;
            m_layout.shapes.push_back({item, box, labelOf(item, box, wishes)});
        }
        m_top += height;
        addCallouts(std::move(wishes));
        m_top += kRowGap;
    }

    QString labelOf(const StepItem& item, const QRectF& box, std::vector<Wish>& wishes) const
    {
        QString time = formatDuration(item.duration);
        const OperationKind kind = operationKind(item.name);
        const QString title = kind == OperationKind::Other
                                  ? m_metrics.elidedText(itemTitle(item), Qt::ElideMiddle, 16 * m_line)
                                  : toQString(kindName(kind));
        QString both = item.part == StepPart::Gap ? time : title + u' ' + time;
        if (fits(both, box))
            return both;
        const bool isSliver = item.duration < m_picture.total / 100;
        if (isSliver && (item.part == StepPart::BeforeOptimizer || item.part == StepPart::AfterOptimizer))
            return {};
        const qreal x = std::floor(box.center().x()) + 0.5;
        if (!fits(time, box)) {
            wishes.push_back({both, x, &item});
            return {};
        }
        if (item.part != StepPart::Communication)
            wishes.push_back({title, x, &item});
        return time;
    }

    void addCallouts(std::vector<Wish> wishes)
    {
        if (wishes.size() > kMostCallouts) {
            std::erase_if(wishes, [](const Wish& wish) { return wish.item->part == StepPart::Gap; });
            std::ranges::stable_sort(wishes, std::greater(),
                                     [](const Wish& wish) { return wish.item->duration; });
            if (wishes.size() > kMostCallouts)
                wishes.resize(kCalloutsOfCrowdedRow);
        }
        for (Wish& wish : wishes) {
            if (wishes.size() > kMostNamedBars && wish.item->part == StepPart::Communication)
                wish.text = formatDuration(wish.item->duration);
        }
        // Text runs to the right of its leader, so going from the right keeps leaders clear of it.
        std::ranges::stable_sort(wishes, std::greater(), &Wish::x);
        const std::size_t first = m_layout.callouts.size();
        qreal bottom = m_top;
        for (const Wish& wish : wishes) {
            auto callout = place(wish, first, false);
            if (!callout)
                callout = place(wish, first, true);
            if (callout) {
                bottom = std::max(bottom, callout->box.bottom() - 3);
                m_layout.callouts.push_back(*callout);
            }
        }
        m_top = bottom;
    }

    std::optional<StepLayout::Callout> place(const Wish& wish, std::size_t first, bool mayCross) const
    {
        const qreal width = std::ceil(m_metrics.horizontalAdvance(wish.text)) + 1;
        for (int line = 0; line < kCalloutLines; ++line) {
            for (const qreal left : {wish.x + 4, wish.x - 4 - width}) {
                const QRectF box(left, m_top + 2 + line * m_line, width, m_line);
                const QLineF leader(wish.x, m_top, wish.x, box.bottom() - 3);
                const auto crosses = [](const QLineF& line, const QRectF& text) {
                    return line.y2() > text.top() && line.x1() > text.left() - 3 &&
                           line.x1() < text.right() + 3;
                };
                const auto collides = [&](const StepLayout::Callout& other) {
                    return other.box.adjusted(-8, 0, 8, 0).intersects(box) ||
                           (!mayCross && (crosses(leader, other.box) || crosses(other.leader, box)));
                };
                if (box.left() >= 0 && box.right() <= m_right &&
                    std::none_of(m_layout.callouts.begin() + std::ptrdiff_t(first), m_layout.callouts.end(),
                                 collides))
                    return StepLayout::Callout{wish.text, box, leader, wish.item->part == StepPart::Gap};
            }
        }
        return std::nullopt;
    }

    void addAxis()
    {
        m_layout.axis = QLineF(m_left, m_top + 0.5, m_right, m_top + 0.5);
        const int count = std::max(1, int((m_right - m_left) / (6 * m_line)));
        for (const auto& [time, text] :
             makeAxisScale(0, double(m_picture.total), Quantity::Nanoseconds, count).ticks) {
            const qreal width = m_metrics.horizontalAdvance(text) + 2;
            const qreal x = xOf(std::llround(time));
            m_layout.ticks.push_back(
                {x + 0.5, {text, {std::min(x - width / 2, m_right - width), m_top + 5, width, m_line}}});
        }
        m_layout.height = int(m_top + 5 + m_line);
    }

    const StepPicture& m_picture;
    const QFontMetricsF& m_metrics;
    qreal m_left = 0;
    qreal m_right;
    qreal m_line;
    qreal m_top = 2;
    StepLayout m_layout;
};

} // namespace

QString itemTitle(const StepItem& item)
{
    return item.name.empty() ? partTitle(item.part) : toQString(printable(item.name));
}

StepLayout layoutStep(const StepPicture& picture, int width, const QFontMetricsF& metrics)
{
    return picture.total > 0 ? Arranger(picture, width, metrics).arrange() : StepLayout();
}

} // namespace stepscope

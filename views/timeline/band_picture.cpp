#include "views/timeline/band_picture.h"

#include <algorithm>
#include <cmath>

namespace stepscope {
namespace {

// Of 256.
constexpr int kDimmedStrength = 52;
constexpr int kFaintestStrength = 144;
constexpr int kAreaStrength = 110;
constexpr int kNarrowestCaptioned = 26;

QRgb blend(QRgb background, QRgb color, int strength)
{
    const auto channels = [&](QRgb mask) {
        return (((color & mask) * QRgb(strength) + (background & mask) * QRgb(256 - strength)) >> 8) & mask;
    };
    return 0xff000000 | channels(0xff00ff) | channels(0xff00);
}

/// Rounds down. No x is far below zero.
int columnOf(double x)
{
    return int(x + 8) - 8;
}

/// Adds a bar, or widens the last one if it is the same and adjoins it.
void addBar(BandPicture& picture, const Bar& bar)
{
    Bar* last = picture.bars.empty() ? nullptr : &picture.bars.back();
    if (last && last->right == bar.left && last->color == bar.color && last->top == bar.top &&
        last->bottom == bar.bottom)
        last->right = bar.right;
    else if (bar.left < bar.right)
        picture.bars.push_back(bar);
}

/// Collects the short pieces that start in one column.
class Crowd {
public:
    Crowd(BandPicture& picture, const BandFrame& frame, const Emphasis& emphasis)
        : m_picture(picture), m_frame(frame), m_emphasis(emphasis),
          m_nanosPerPixel(frame.view.length / frame.width)
    {
    }

    void add(const Piece& piece, int left, int right, QRgb color)
    {
        if (left != m_left)
            flush();
        m_left = left;
        m_right = std::max(m_right, right);
        m_busy += double(piece.busy);
        m_count += piece.count;
        if (piece.busy >= m_heaviest) {
            m_heaviest = piece.busy;
            m_color = color;
            m_isDimmed = m_emphasis.dims(piece);
        }
    }

    /// Returns the first column that it has left free.
    int flush()
    {
        if (m_count == 0)
            return m_right;
        int strength = 256;
        if (m_isDimmed) {
            strength = kDimmedStrength;
        } else if (!m_emphasis.isOverlay && m_count > 1) {
            const double share = std::min(1.0, m_busy / (m_nanosPerPixel * (m_right - m_left)));
            strength = kFaintestStrength + 16 * int(share * 7.5);
        }
        addBar(m_picture, {std::max(m_left, 0), std::min(m_right, m_frame.width), 0, m_frame.height,
                           blend(m_frame.background, m_color, strength)});
        m_busy = 0;
        m_count = 0;
        m_heaviest = 0;
        return m_right;
    }

private:
    BandPicture& m_picture;
    const BandFrame& m_frame;
    const Emphasis& m_emphasis;
    double m_nanosPerPixel;
    int m_left = 0;
    int m_right = 0;
    double m_busy = 0;
    std::uint64_t m_count = 0;
    Nanos m_heaviest = 0;
    QRgb m_color = 0;
    bool m_isDimmed = false;
};

} // namespace

void layOutSlices(BandPicture& picture, const Strip& strip, const BandFrame& frame, const Emphasis& emphasis)
{
    Crowd crowd(picture, frame, emphasis);

    for (const Piece& piece : strip.piecesIn(frame.view.span())) {
        const double begin = frame.xOf(piece.start);
        const double end = frame.xOf(piece.end);
        if (end < 0 || begin > frame.width)
            continue;
        const int left = std::clamp(columnOf(begin), 0, frame.width - 1);
        const int right = columnOf(end);
        const Look& look = strip.looks[piece.look];
        if (right - left < 4) {
            crowd.add(piece, left, std::max(right, left + 1), look.thinFill);
            continue;
        }
        const bool isDimmed = emphasis.dims(piece);
        // A gap of one pixel parts it from the next.
        const Bar bar{std::max(left, crowd.flush()), std::min(right - 1, frame.width), 0, frame.height,
                      isDimmed ? blend(frame.background, look.fill, kDimmedStrength) : look.fill};
        addBar(picture, bar);
        if (!emphasis.isOverlay && bar.right - bar.left >= kNarrowestCaptioned * frame.scale)
            picture.captions.push_back(
                {bar.left, bar.right, &look.caption, isDimmed ? frame.mutedText : look.text});
    }
    crowd.flush();
}

void layOutInstants(BandPicture& picture, const Strip& strip, const BandFrame& frame,
                    const Emphasis& emphasis)
{
    const int unit = std::max(1, int(std::lround(frame.scale)));
    int lastColumn = -8 * unit;
    for (const Piece& piece : strip.piecesIn(frame.view.span())) {
        const double x = frame.xOf(piece.start);
        const int column = std::min(columnOf(x), frame.width - 1);
        if (x < 0 || x > frame.width || column == lastColumn)
            continue;
        const QRgb fill = strip.looks[piece.look].thinFill;
        const QRgb color = emphasis.dims(piece) ? blend(frame.background, fill, kDimmedStrength) : fill;
        picture.bars.push_back({column, std::min(column + unit, frame.width), 0, frame.height, color});
        for (int step = 0; step < 3 && column - lastColumn > 3 * unit; ++step) { // A head, where it has room.
            const int reach = (3 - step) * unit;
            picture.bars.push_back({std::max(0, column - reach), std::min(column + unit + reach, frame.width),
                                    2 * step * unit, 2 * (step + 1) * unit, color});
        }
        lastColumn = column;
    }
}

void layOutCounter(BandPicture& picture, const Strip& strip, const BandFrame& frame, Nanos until, QRgb color)
{
    const int line = std::max(1, int(std::lround(frame.scale)));
    const auto yOf = [&](double value) {
        // Halved, so that the difference of the largest doubles is finite.
        const double share =
            strip.high > strip.low ? (strip.high / 2 - value / 2) / (strip.high / 2 - strip.low / 2) : 1;
        return int(std::lround(share * (frame.height - line)));
    };
    std::vector<Bar> outline;
    const auto draw = [&](int left, int right, double low, double high) {
        left = std::max(left, 0);
        right = std::min(right, frame.width);
        if (left >= right || std::isnan(low))
            return;
        const int zero = yOf(0) + line;
        addBar(picture, {left, right, std::min(yOf(low), zero), std::max(yOf(high), zero),
                         blend(frame.background, color, kAreaStrength)});
        outline.push_back({left, right, yOf(high), yOf(low) + line, color});
    };

    const TimeSpan span = frame.view.span();
    const SampleGroup* first = strip.sampleAt(span.begin);
    const SampleGroup* end = strip.samples.data() + strip.samples.size();
    double held = std::nan("");
    int column = 0;
    for (const SampleGroup* group = first ? first : strip.samples.data();
         group != end && group->start <= span.end;) {
        const int left = std::min(columnOf(frame.xOf(group->start)), frame.width - 1);
        draw(column, left, held, held);
        SampleGroup all{0, 0, held, held, held};
        do
            all.absorb(*group++);
        while (group != end && columnOf(frame.xOf(group->start)) <= left);
        column = std::max(left + 1, columnOf(frame.xOf(all.finish)));
        draw(left, column, all.min, all.max);
        held = all.last;
    }
    draw(column, columnOf(frame.xOf(std::min(until, strip.buckets.span.end))), held, held);
    for (const Bar& bar : outline)
        addBar(picture, bar);
}

void layOutActivity(BandPicture& picture, const Strip& strip, const BandFrame& frame, QRgb color)
{
    const double bucketPixels = double(strip.buckets.width()) / frame.view.length * frame.width;
    const double origin = frame.view.shareOf(strip.buckets.span.begin) * frame.width;
    const auto count = double(strip.activity.size());
    const int least = int(std::lround(2 * frame.scale));
    for (int column = 0; column < frame.width; ++column) {
        const auto first = std::size_t(std::clamp((column - origin) / bucketPixels, 0.0, count));
        const auto end = std::size_t(std::ceil(std::clamp((column + 1 - origin) / bucketPixels, 0.0, count)));
        const float level =
            first < end ? *std::max_element(strip.activity.data() + first, strip.activity.data() + end) : 0;
        if (level > 0)
            addBar(picture, {column, column + 1, int((1 - std::sqrt(level)) * float(frame.height - least)),
                             frame.height, color});
    }
}

const Piece* pieceAt(const Strip& strip, const BandFrame& frame, double x, double reach)
{
    const Piece* nearest = nullptr;
    double least = reach;
    const TimeSpan around{clampedSum(frame.view.timeAt((x - reach) / frame.width), -1),
                          clampedSum(frame.view.timeAt((x + reach) / frame.width), 1)};
    for (const Piece& piece : strip.piecesIn(around)) {
        const double distance = std::abs(x - std::clamp(x, frame.xOf(piece.start), frame.xOf(piece.end)));
        if (distance <= least) {
            least = distance;
            nearest = &piece;
        }
    }
    return nearest;
}

} // namespace stepscope

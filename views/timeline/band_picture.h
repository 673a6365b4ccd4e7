#pragma once

#include "model/timeline/viewport.h"
#include "views/timeline/strip.h"

#include <vector>

// Turns a strip into rectangles and captions, in device pixels from the band's top left corner.
namespace stepscope {

struct Bar {
    int left = 0;
    int right = 0; ///< Excluded, like `bottom`.
    int top = 0;
    int bottom = 0;
    QRgb color = 0;
};

struct BarCaption {
    int left = 0;
    int right = 0;
    const QString* text = nullptr;
    QRgb color = 0;
};

/// Later bars cover earlier ones.
struct BandPicture {
    std::vector<Bar> bars;
    std::vector<BarCaption> captions;
};

struct BandFrame {
    Viewport view; ///< In the rank's own time.
    int width = 0;
    int height = 0;
    double scale = 1; ///< Device pixels to a logical one.
    QRgb background = 0;
    QRgb mutedText = 0;

    /// Clamped to just outside, since at deep zoom a long slice would overflow an int.
    double xOf(Nanos time) const { return std::clamp(view.shareOf(time) * width, -4.0, width + 4.0); }
};

/// How slices show while the user finds.
struct Emphasis {
    std::vector<bool> dimmed; ///< By look. Empty: none.
    bool isOverlay =
        false; ///< Matches alone, which have their full colour however little of a pixel they fill.

    bool dims(const Piece& piece) const { return !dimmed.empty() && dimmed[piece.look]; }
};

/// Every slice gets at least a pixel. Where many share one, it is paler the less of the time they fill.
void layOutSlices(BandPicture& picture, const Strip& strip, const BandFrame& frame,
                  const Emphasis& emphasis = {});
void layOutInstants(BandPicture& picture, const Strip& strip, const BandFrame& frame,
                    const Emphasis& emphasis = {});
/// The area under the lowest value of each pixel, and in a stronger colour the way to its highest. The last
/// value holds until `until`.
void layOutCounter(BandPicture& picture, const Strip& strip, const BandFrame& frame, Nanos until, QRgb color);
void layOutActivity(BandPicture& picture, const Strip& strip, const BandFrame& frame, QRgb color);

/// The piece that is drawn at `x`, or failing that the nearest within `reach` pixels.
const Piece* pieceAt(const Strip& strip, const BandFrame& frame, double x, double reach);

} // namespace stepscope

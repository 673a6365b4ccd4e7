#pragma once

#include "model/timeline/reduction.h"
#include "views/timeline/row_layout.h"

#include <QRgb>
#include <QString>

#include <memory>
#include <vector>

namespace stepscope {

struct Theme;

/// A slice, or neighbours that are too short to tell apart.
struct Piece {
    Nanos start = 0;
    Nanos end = 0;
    Nanos busy = 0;
    std::uint32_t count = 0;
    std::uint32_t look = 0; ///< Of the longest, into Strip::looks.
};

struct Look {
    LabelId label = 0;
    QRgb fill = 0;
    QRgb thinFill = 0; ///< For a pixel or two, where a calm fill would not be seen.
    QRgb text = 0;
    QString caption;
};

/// All that is needed to draw one band, in and around the view, at about the resolution of its pixels.
/// Times are the rank's own.
struct Strip {
    Buckets buckets;
    std::vector<Piece> pieces;
    std::vector<Look> looks;
    std::shared_ptr<const Labels> labels;
    std::vector<SampleGroup> samples;
    double low = 0; ///< The counter's scale, which is the same wherever the view is.
    double high = 0;
    std::vector<float> activity; ///< By bucket.

    /// Those that touch `span`, ends included.
    std::span<const Piece> piecesIn(TimeSpan span) const;
    /// The last group that starts by `time`.
    const SampleGroup* sampleAt(Nanos time) const;
};

/// With a search, of its matches alone. It may wait for the disk.
Strip readStrip(const ShownRank& shown, const Band& band, Buckets buckets, const Theme& theme,
                const Search* search, const std::stop_token& stop);

/// A slice's name as shown: the summary's are translated, and control characters are marked.
QString shownName(const Track& track, const Label& label);
/// In the unit that the counter's category names.
QString formatCounter(const Track& track, double value);

} // namespace stepscope

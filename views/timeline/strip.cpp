#include "views/timeline/strip.h"

#include "model/core/quantities.h"
#include "model/rank/device/kernel_names.h"
#include "model/rank/device/work_class.h"
#include "views/look/theme.h"

#include <QCoreApplication>
#include <QLocale>

#include <algorithm>
#include <cmath>
#include <optional>

namespace stepscope {
namespace {

constexpr std::size_t kLongestName = 2000;
constexpr qsizetype kLongestCaption = 240;

QColor fillOf(const Theme& theme, const Track& track, const Label& label, bool isKernel)
{
    const Role role = roleOf(track, label);
    if (track.kind == TrackKind::Summary)
        return theme.fill(role == Role::Compute ? Meaning::Compute : Meaning::Communication);
    if (isKernel)
        return theme.fill(classOfName(label.name), label.name);
    return theme.fill(role, label.phase, label.name);
}

/// Makes one stretch of the summary's pieces of a kind, where the gaps are too small to see or to matter.
bool join(Piece& stretch, const Piece& next, Buckets buckets)
{
    constexpr Nanos kBusyPerFree = 16;
    const Nanos free = next.end - stretch.end - next.busy;
    const Nanos freeBefore = stretch.end - stretch.start - stretch.busy;
    if (next.look != stretch.look || free >= buckets.width() / 2 ||
        free + freeBefore > (stretch.busy + next.busy) / kBusyPerFree)
        return false;
    stretch = {stretch.start, next.end, stretch.busy + next.busy, stretch.count + next.count, stretch.look};
    return true;
}

void addPieces(Strip& strip, const ShownRank& shown, const Track& track,
               const std::vector<SliceGroup>& groups, const Theme& theme)
{
    strip.labels = shown.rank->labels();
    const bool hasKernels = track.kind != TrackKind::Summary && !track.derived &&
                            shown.rank->summary().basis == KernelBasis::Device;
    HashMap<LabelId, std::uint32_t> looks;
    strip.pieces.reserve(groups.size());
    for (const SliceGroup& group : groups) {
        const Label label = strip.labels->at(group.label);
        const auto [look, isNew] = looks.try_emplace(group.label, std::uint32_t(strip.looks.size()));
        if (isNew) {
            const bool isKernel = hasKernels && roleOf(track, label) == Role::Compute;
            const QColor fill = fillOf(theme, track, label, isKernel);
            const QString caption =
                (isKernel ? toQString(printable(distinctKernelName(label.name))) : shownName(track, label))
                    .left(kLongestCaption);
            const auto meaning = Theme::meaningOf(roleOf(track, label), label.phase);
            const QColor thin =
                meaning && meaning != Meaning::Idle ? fill : Theme::mix(fill, theme.text, 0.2);
            strip.looks.push_back({group.label, fill.rgb(), thin.rgb(), Theme::labelOn(fill).rgb(), caption});
        }
        const auto count =
            std::uint32_t(std::min<std::uint64_t>(group.count, std::numeric_limits<std::uint32_t>::max()));
        const Piece piece{group.start, group.finish, group.busy, count, look->second};
        if (track.kind != TrackKind::Summary || strip.pieces.empty() ||
            !join(strip.pieces.back(), piece, strip.buckets))
            strip.pieces.push_back(piece);
    }
}

} // namespace

std::span<const Piece> Strip::piecesIn(TimeSpan span) const
{
    const auto first = std::ranges::lower_bound(pieces, span.begin, {}, &Piece::end);
    return {first, std::ranges::upper_bound(first, pieces.end(), span.end, {}, &Piece::start)};
}

const SampleGroup* Strip::sampleAt(Nanos time) const
{
    const auto after = std::ranges::upper_bound(samples, time, {}, &SampleGroup::start);
    return after == samples.begin() ? nullptr : &*std::prev(after);
}

Strip readStrip(const ShownRank& shown, const Band& band, Buckets buckets, const Theme& theme,
                const Search* search, const std::stop_token& stop)
{
    Strip strip{buckets};
    if (band.kind == BandKind::Activity) {
        strip.activity = activityOf(shown, tracksUnder(*shown.outline, band.row, {}, {}), buckets, stop);
        return strip;
    }
    const Track& track = shown.track(band.track);
    const Lane& lane = track.lanes[band.lane];
    if (band.kind == BandKind::Counter) {
        const SampleGroup whole = wholeCounter(shown, band.track);
        strip.samples = reduceSamples(shown, band.track, buckets);
        strip.low = std::fmin(whole.min, 0);
        strip.high = std::fmax(whole.max, 0);
    } else {
        addPieces(strip, shown, track,
                  search ? reduceMatches(*search, shown, band.track, band.lane, buckets, stop)
                         : reduceSlices(*shown.rank, lane, buckets),
                  theme);
    }
    return strip;
}

QString shownName(const Track& track, const Label& label)
{
    if (track.kind == TrackKind::Summary) {
        return label.role == Role::Compute
                   ? QCoreApplication::translate("Timeline", "Computing")
                   : QCoreApplication::translate("Timeline", "Communication, not overlapped");
    }
    const QString name = toQString(printable(label.name.substr(0, kLongestName)));
    return label.name.size() > kLongestName ? name + u'…' : name;
}

QString formatCounter(const Track& track, double value)
{
    const bool isWhole = std::abs(value) < 1e18 && value == std::floor(value);
    if (isWhole && track.category == "bytes")
        return formatBytes(std::int64_t(value));
    if (isWhole && track.category == "ns")
        return formatDuration(Nanos(value));
    return isWhole ? formatScaled(std::int64_t(value), 0) : QLocale().toString(value, 'g', 6);
}

} // namespace stepscope

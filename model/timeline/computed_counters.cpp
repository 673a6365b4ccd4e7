#include "model/timeline/computed_counters.h"

#include "model/rank/device/idle_time.h"
#include "model/rank/memory/memory.h"
#include "model/store/far_side.h"
#include "model/store/rank.h"
#include "model/store/read_ahead.h"
#include "model/timeline/shown_rank.h"

#include <QCoreApplication>

#include <algorithm>
#include <cmath>
#include <utility>

namespace stepscope {
namespace {

constexpr std::size_t kChunkSamples = 64;

struct CounterText {
    Q_DECLARE_TR_FUNCTIONS(Outline)
};

struct CounterQuestion {
    TrackId track = kNoTrack;
    TimeSpan span;
    Nanos resolution = 0;
};

const FarWork<CounterQuestion, std::vector<SampleGroup>>
    kFarCounter("counter", [](const RunPtr& run, const CounterQuestion& asked, const std::stop_token&) {
        std::vector<SampleGroup> groups;
        shownRankOf(run).outline->counters.visit(
            onlyRankOf(run), asked.track, asked.span, asked.resolution, [&](const SampleGroup& group) {
                // Finer than a pixel, but far fewer than the samples.
                if (!groups.empty() && group.finish - groups.back().start < asked.resolution / 2)
                    groups.back().absorb(group);
                else
                    groups.push_back(group);
            });
        return groups;
    });

} // namespace

std::shared_ptr<const Tracks> ComputedCounters::addTo(const Rank& rank)
{
    auto stored = rank.tracks();
    const auto memory = rank.result<MemoryUse>();
    const auto idle = rank.result<IdleTime>();
    if (stored->all.empty() || (!memory && !idle))
        return stored;

    auto tracks = std::make_shared<Tracks>(*stored);
    const auto add = [&](const Source& source, std::string key, const QString& name, const char* unit) {
        m_sources.emplace(TrackId(tracks->all.size()), source);
        tracks->all.push_back({.process = std::uint32_t(tracks->processes.size() - 1),
                               .thread = std::move(key),
                               .name = name.toStdString(),
                               .category = unit,
                               .kind = TrackKind::Counter,
                               .derived = true,
                               .lanes = {Lane()}});
    };
    tracks->processes.push_back({"stepscope memory", CounterText::tr("Memory").toStdString()});
    for (std::size_t index = 0; memory && index < memory->devices.size(); ++index) {
        const DeviceMemory& device = memory->devices[index];
        if (device.hasTimes() && device.peaks.allocated)
            add({Source::Kind::Memory, index}, device.name,
                CounterText::tr("Allocated on %1").arg(toQString(device.name)), "bytes");
    }
    tracks->processes.push_back({"stepscope launches", CounterText::tr("Launches").toStdString()});
    for (std::size_t index = 0; idle && index < idle->streams.size(); ++index) {
        const StreamUse& stream = idle->streams[index];
        if (stream.delays.count == 0 || stream.track == kNoTrack)
            continue;
        const QString name = toQString(stream.name);
        add({Source::Kind::QueueDepth, 0, stream.track}, "queue " + stream.name,
            CounterText::tr("Queue depth, %1").arg(name), "");
        add({Source::Kind::LaunchDelay, 0, stream.track}, "delay " + stream.name,
            CounterText::tr("Launch delay, %1").arg(name), "ns");
    }
    return tracks;
}

TrackId ComputedCounters::streamOf(TrackId track) const
{
    const auto source = m_sources.find(track);
    return source == m_sources.end() ? kNoTrack : source->second.stream;
}

void ComputedCounters::keep(TrackId track, std::vector<Sample> samples) const
{
    Series& series = m_series[track] = {std::move(samples)};
    for (std::size_t index = 0; index < series.samples.size(); ++index) {
        const SampleGroup group = SampleGroup::of(series.samples[index]);
        if (index % kChunkSamples == 0)
            series.chunks.push_back(group);
        else
            series.chunks.back().absorb(group);
    }
}

const ComputedCounters::Series& ComputedCounters::seriesOf(const Rank& rank, TrackId track) const
{
    const std::scoped_lock lock(m_mutex);
    if (m_series.contains(track))
        return m_series[track];
    if (const Source& source = m_sources.at(track); source.kind == Source::Kind::Memory) {
        const auto curves = curvesOf(rank, rank.result<MemoryUse>()->devices[source.device]);
        std::vector<Sample> samples;
        for (const MemoryLevel& level : curves->levels) {
            if (level.allocated != kNoLevel)
                samples.push_back({level.time, double(level.allocated)});
        }
        keep(track, std::move(samples));
        return m_series[track];
    }
    for (LaunchCounters& counters : launchCounters(rank)) {
        for (Sample& delay : counters.launchDelay)
            delay.value = std::round(delay.value * 1000);
        for (const auto& [id, source] : m_sources) {
            if (source.stream == counters.track && source.kind != Source::Kind::Memory &&
                !m_series.contains(id))
                keep(id, std::exchange(source.kind == Source::Kind::QueueDepth ? counters.queueDepth
                                                                               : counters.launchDelay,
                                       {}));
        }
    }
    return m_series[track];
}

void ComputedCounters::visit(const Rank& rank, TrackId track, TimeSpan span, Nanos resolution,
                             const std::function<void(const SampleGroup&)>& visitGroup) const
{
    if (const Far far{rank}) {
        if (!BlobGathering::current())
            std::ranges::for_each(kFarCounter.ask(far, {track, span, resolution}), visitGroup);
        return;
    }
    const auto& [samples, chunks] = seriesOf(rank, track);
    auto index =
        std::size_t(std::ranges::lower_bound(samples, span.begin, {}, &Sample::start) - samples.begin());
    for (index -= index > 0 ? 1 : 0; index < samples.size() && samples[index].start <= span.end;) {
        const SampleGroup& chunk = chunks[index / kChunkSamples];
        const bool isWhole = index % kChunkSamples == 0 && chunk.finish - chunk.start < resolution;
        visitGroup(isWhole ? chunk : SampleGroup::of(samples[index]));
        index += isWhole ? kChunkSamples : 1;
    }
}

} // namespace stepscope

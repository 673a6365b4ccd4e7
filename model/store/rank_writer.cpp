#include "model/store/rank_writer.h"

#include "model/core/append_all.h"
#include "model/core/parallel.h"
#include "model/store/arguments.h"
#include "model/store/arrow_blocks.h"
#include "model/store/decoded_cache.h"
#include "model/store/lane_writer.h"
#include "model/store/scan.h"
#include "model/store/step_book.h"
#include "model/store/track_builder.h"

#include <stepscope/recorder.h>

#include <QCoreApplication>

#include <cmath>
#include <mutex>
#include <typeindex>

namespace stepscope {
namespace {

constexpr std::size_t kMostTracks = 1'000'000;

/// What is needed only until the tracks are sealed.
struct Spools {
    explicit Spools(const ImportContext& context) : slices(context), samples(context), arrows(context) {}

    Spool<NewSlice> slices;
    Spool<NewSample> samples;
    Spool<NewArrow> arrows;
    std::uint64_t sampleCount = 0;
};

template <typename T>
std::string_view bytesOf(const T& value)
{
    static_assert(std::has_unique_object_representations_v<T>);
    return {reinterpret_cast<const char*>(&value), sizeof value};
}

/// Past this, lengths and sums would wrap around.
void checkFits(const Path& capture, std::optional<TimeSpan> extent, Nanos sumOfDurations)
{
    if (Nanos length = 0; sumOfDurations == kLatestTime ||
                          (extent && __builtin_sub_overflow(extent->end, extent->begin, &length)))
        throw Error(capture,
                    QCoreApplication::translate(
                        "Index", "Its times span or add up to more than 292 years, which is the limit."));
}

} // namespace

struct RankWriter::State {
    /// Joins the parts so that different ones give different keys.
    std::string_view key(std::initializer_list<std::string_view> parts)
    {
        keyBuffer.clear();
        for (const std::string_view part : parts)
            keyBuffer.append(part) += '\xFF';
        return keyBuffer;
    }

    std::shared_ptr<IndexFile> file;
    ImportContext context;
    std::unique_ptr<Spools> spools = std::make_unique<Spools>(context);
    LabelBook labels;
    std::shared_ptr<Tracks> tracks = std::make_shared<Tracks>();
    std::shared_ptr<KernelTable> kernels = std::make_shared<KernelTable>();

    StringPool processKeys;
    StringPool trackKeys;
    StringPool kernelTexts;
    StringPool specKeys;
    std::string keyBuffer;
    ArgumentDirectory arguments;
    std::size_t storedArgumentBlocks = 0;
    EventId nextEvent = 0;
    FileInformation information;
    StepBook steps;
    Path capture;
    Extent extent;
    Extent newSlices;
    LabelTotals totals;
    std::vector<Landmark> landmarks;
    std::mutex sharedMutex;
    std::map<std::type_index, std::shared_ptr<void>> shared;
};

RankWriter::RankWriter(std::shared_ptr<IndexFile> file, ImportContext context)
    : m_rank(std::make_unique<Rank>(file, std::make_shared<DecodedCache>(), RankSummary())),
      m_state(new State{std::move(file), std::move(context)})
{
    m_rank->m_labels = m_state->labels.labels();
    m_rank->m_tracks = m_state->tracks;
    m_rank->m_kernels = m_state->kernels;
    kernelText({});
}

RankWriter::~RankWriter() = default;

const ImportContext& RankWriter::context() const
{
    return m_state->context;
}

FileInformation& RankWriter::information()
{
    return m_state->information;
}

void* RankWriter::sharedObject(const std::type_info& type, std::shared_ptr<void> (*make)())
{
    const std::scoped_lock lock(m_state->sharedMutex);
    std::shared_ptr<void>& object = m_state->shared[type];
    if (!object)
        object = make();
    return object.get();
}

void RankWriter::beginCapture(const Path& location)
{
    m_state->capture = location;
    m_state->steps.beginCapture(location);
}

void RankWriter::note(const NoteKind& kind, const Path& file, std::optional<std::uint64_t> offset,
                      std::uint64_t count, std::string_view detail)
{
    const Path within = file.lexically_relative(m_state->capture);
    const std::string name =
        pathText(within.empty() || within.native().starts_with('.') ? file.filename() : within).toStdString();
    std::vector<Note>& notes = summary().notes;
    const auto known = std::ranges::find_if(
        notes, [&](const Note& note) { return note.kind == kind.key && note.file == name; });
    if (known == notes.end()) {
        notes.push_back({name, kind.key, kind.message, std::string(detail), count, offset});
        return;
    }
    known->count += count;
    if (offset && offset < known->offset)
        known->offset = offset;
}

LabelId RankWriter::label(std::string_view name, std::string_view category)
{
    return m_state->labels.idOf({name, category});
}

std::vector<LabelId> RankWriter::labelsOf(std::span<const LabelKey> keys)
{
    return m_state->labels.idsOf(keys);
}

std::uint32_t RankWriter::process(std::string_view id)
{
    const std::uint32_t index = m_state->processKeys.intern(id);
    if (index == tracks().processes.size())
        tracks().processes.push_back({std::string(id)});
    return index;
}

TrackId RankWriter::track(std::uint32_t process, std::string_view thread, TrackKind kind,
                          std::string_view key)
{
    const TrackId id =
        m_state->trackKeys.intern(m_state->key({bytesOf(process), bytesOf(kind), thread, key}));
    if (id < tracks().all.size())
        return id;
    if (id >= kMostTracks)
        throw Error(m_state->capture,
                    QCoreApplication::translate("Index", "It has more than %1 tracks, which is the limit.")
                        .arg(kMostTracks));
    Track& made =
        tracks().all.emplace_back(Track{.process = process, .thread = std::string(thread), .kind = kind});
    (kind == TrackKind::Counter ? made.name : made.category) = key;
    return id;
}

Labels& RankWriter::labels()
{
    return *m_state->labels.labels();
}

Tracks& RankWriter::tracks()
{
    return *m_state->tracks;
}

EventId RankWriter::addArguments(std::string_view compressed, std::size_t events)
{
    if (events > 0)
        m_state->arguments.blocks.push_back(
            {m_state->nextEvent, m_state->file->write(codec::kLayout<ArgumentBlock>, compressed)});
    return std::exchange(m_state->nextEvent, m_state->nextEvent + events);
}

void RankWriter::mergeArguments(EventId begin, EventId end)
{
    m_state->arguments.pairs.push_back({begin, end});
}

void RankWriter::addSlice(const NewSlice& slice)
{
    ++tracks().all[slice.track].events;
    m_state->newSlices.add({slice.start, slice.end()});
    m_state->spools->slices.add(slice);
}

std::optional<TimeSpan> RankWriter::takeSpanOfNewSlices()
{
    return std::exchange(m_state->newSlices, {}).span();
}

void RankWriter::addSample(TrackId track, const Sample& sample)
{
    ++tracks().all[track].events;
    summary().counterSamples += std::isnan(sample.value) ? 0 : 1;
    m_state->spools->samples.add({sample, m_state->spools->sampleCount++, track});
}

void RankWriter::addArrow(const Arrow& arrow)
{
    ++summary().arrows;
    m_state->spools->arrows.add({arrow});
}

Step& RankWriter::addStep(StepNumber number, std::optional<TimeSpan> host)
{
    Step& step = m_state->steps.add(number, host);
    summary().holdsSeveralRuns = m_state->steps.hasRepeatedStep();
    return step;
}

StepNumber RankWriter::stepAt(Nanos time)
{
    return m_state->steps.stepAt(time);
}

void RankWriter::clearSteps()
{
    m_state->steps.clear();
}

bool RankWriter::hasSteps() const
{
    return !m_state->steps.steps().empty();
}

bool RankWriter::hasReportedSteps() const
{
    return std::ranges::any_of(m_state->steps.steps(), &Step::reported);
}

void RankWriter::sealTracks()
{
    STEPSCOPE_TASK("seal tracks");
    if (const std::string& marker = context().stepMarker; !marker.empty())
        labels().describeAll([&](Label& label) {
            if (matchesWildcard(label.name, marker))
                label.phase = Phase::Chosen;
        });
    Spools& spools = *m_state->spools;
    const std::function<void()> seals[] = {[&] { spools.slices.seal(); }, [&] { spools.arrows.seal(); },
                                           [&] { spools.samples.seal(); }};
    parallelFor(std::size(seals), context().threads, [&](std::size_t index, int) { seals[index](); });

    std::vector<Track>& all = tracks().all;
    std::vector<TrackId> largestFirst;
    for (TrackId id = 0; id < all.size(); ++id) {
        if (all[id].events > 0)
            largestFirst.push_back(id);
        summary().slices += all[id].hasSlices() ? all[id].events : 0;
        summary().instants += all[id].kind == TrackKind::Instants ? all[id].events : 0;
    }
    std::ranges::sort(largestFirst, std::greater(), [&](TrackId id) { return all[id].events; });
    SharedTotals totals(labels().size());
    std::vector<std::unique_ptr<TrackBuilder>> builders(context().threads);
    parallelFor(largestFirst.size() + 1, context().threads, [&](std::size_t task, int worker) {
        throwIfStopped(context().stop);
        if (task == 0) {
            storeArrows(*this, spools.arrows);
            return;
        }
        if (!builders[worker])
            builders[worker] = std::make_unique<TrackBuilder>(*m_state->file, labels(), totals);
        const TrackId id = largestFirst[task - 1];
        if (all[id].kind == TrackKind::Counter)
            builders[worker]->buildCounter(id, all[id], spools.samples);
        else if (all[id].kind == TrackKind::Instants)
            builders[worker]->buildInstants(id, all[id], spools.slices);
        else
            builders[worker]->buildSlices(id, all[id], spools.slices);
    });
    m_state->spools.reset();

    std::erase(builders, nullptr);
    for (const auto& builder : builders) {
        builder->totals.flush();
        appendAll(m_state->landmarks, std::move(builder->landmarks));
        m_state->extent.add(builder->extent);
    }
    m_state->totals.byLabel = std::move(totals.byLabel);
    sortNearlySorted(std::span(m_state->landmarks), [](const Landmark& left, const Landmark& right) {
        return std::tie(left.span.begin, left.id) < std::tie(right.span.begin, right.id);
    });
    summary().extent = m_state->extent.span();
    std::ranges::sort(m_state->arguments.pairs, {}, &ArgumentDirectory::Pair::begin);
    store(m_state->arguments);
    m_state->storedArgumentBlocks = m_state->arguments.blocks.size();
}

const std::vector<Landmark>& RankWriter::landmarks() const
{
    return m_state->landmarks;
}

TextId RankWriter::kernelText(std::string_view text)
{
    return m_state->kernelTexts.intern(text);
}

std::uint32_t RankWriter::kernelSpec(const KernelSpec& spec)
{
    const std::uint32_t id = m_state->specKeys.intern(bytesOf(spec));
    if (id == kernelTable().specs.size())
        kernelTable().specs.push_back(spec);
    return id;
}

KernelTable& RankWriter::kernelTable()
{
    return *m_state->kernels;
}

void RankWriter::addKernels(std::vector<Kernel> kernels)
{
    appendAll(kernelTable().kernels, std::move(kernels));
}

void RankWriter::sealKernels()
{
    std::vector<Kernel>& kernels = kernelTable().kernels;
    sortNearlySorted(std::span(kernels), [](const Kernel& left, const Kernel& right) {
        return std::tie(left.start, left.id) < std::tie(right.start, right.id);
    });
    Nanos sum = 0;
    for (const Kernel& kernel : kernels) {
        m_state->extent.add({kernel.start, kernel.end()});
        sum = saturatingSum(sum, kernel.duration);
    }
    checkFits(m_state->capture, m_state->extent.span(), sum);
    kernelTable().texts = m_state->kernelTexts.texts();
    summary().kernels = kernels.size();
    summary().hasLostTimes = m_state->extent.hasLostTimes();
    if (const auto span = m_state->extent.span())
        summary().extent = span;
    summary().steps = m_state->steps.steps();
    summary().holdsSeveralRuns = m_state->steps.hasRepeatedStep();
    if (m_state->arguments.blocks.size() > m_state->storedArgumentBlocks) // Rows of kernel tables have come.
        store(m_state->arguments);
    m_rank->m_cache->forget(m_rank.get());
}

void RankWriter::addSummaryTrack(const std::function<void(const std::function<void(const Slice&)>&)>& produce)
{
    LaneWriter<Slice, SliceGroup> lane(*m_state->file);
    std::uint64_t count = 0;
    produce([&](const Slice& slice) {
        lane.add(slice);
        ++count;
    });
    if (lane.isEmpty())
        return;
    const auto own = std::uint32_t(tracks().processes.size());
    tracks().processes.push_back({.name = "Summary"});
    tracks().all.push_back({.process = own,
                            .name = "Summary",
                            .kind = TrackKind::Summary,
                            .derived = true,
                            .events = count,
                            .lanes = {lane.finish()}});
}

BlobId RankWriter::storeBytes(std::uint64_t layout, std::string_view bytes)
{
    return m_state->file->write(layout, codec::compress(bytes));
}

/// So that a result of any size needs little more memory, and stays below SQLite's limit for one blob.
void RankWriter::storeInParts(std::string_view name, std::uint64_t layout,
                              const std::function<void(codec::Encoder&)>& encode)
{
    std::vector<BlobId> parts;
    codec::Encoder encoder;
    encoder.takePart = [&](std::string_view part) {
        throwIfStopped(context().stop);
        parts.push_back(storeBytes(layout, part));
    };
    encode(encoder);
    encoder.takePart(encoder.bytes);
    m_state->file->name(name, std::move(parts));
}

void RankWriter::finish()
{
    std::ranges::stable_sort(summary().notes, {},
                             [](const Note& note) { return std::tie(note.file, note.offset, note.kind); });
    m_state->totals.byLabel.resize(labels().size());
    parallelFor(2, context().threads, [&](std::size_t task, int) {
        if (task == 0)
            store(labels());
        else
            store(m_state->totals);
    });
    store(tracks());
    store(information());
    store(summary());
    m_state->file->commit();
}

} // namespace stepscope

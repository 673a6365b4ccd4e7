#pragma once

#include "model/store/import_context.h"
#include "model/store/label_book.h"
#include "model/store/rank.h"

#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <typeinfo>
#include <vector>

namespace stepscope {

class IndexFile;

/// A slice or instant as an importer finds it, in any order.
struct NewSlice {
    Nanos start = 0;
    Nanos duration = 0;
    EventId id = kNoEvent;
    LabelId label = 0;
    TrackId track : 27 = 0;
    std::uint32_t flags : 5 = 0;

    Nanos end() const { return start + duration; }
    TrackId partition() const { return track; }
    /// Parents before their children.
    bool operator<(const NewSlice& other) const
    {
        if (start != other.start)
            return start < other.start;
        return duration != other.duration ? duration > other.duration : id < other.id;
    }
};

/// Builds one rank's index, on one thread at a time, in this order:
/// 1. Importers add labels, tracks, events and steps, and give labels and tracks their roles.
/// 2. sealTracks() sorts and stores the events. From here on, rank() can read them.
/// 3. Importers add kernels, further steps and results of their own.
/// 4. sealKernels(), the analyses, which store results, and finish().
class RankWriter {
public:
    RankWriter(std::shared_ptr<IndexFile> file, ImportContext context);
    ~RankWriter();
    Q_DISABLE_COPY_MOVE(RankWriter)

    const ImportContext& context() const;
    const Rank& rank() const { return *m_rank; }
    RankSummary& summary() { return m_rank->m_summary; }
    FileInformation& information();

    /// The rank's one T, made on first use: for what several sources, or an importer and an analysis, share.
    template <typename T>
    T& shared()
    {
        return *static_cast<T*>(
            sharedObject(typeid(T), []() -> std::shared_ptr<void> { return std::make_shared<T>(); }));
    }

    /// Names the folder or file that the following steps and notes come from.
    void beginCapture(const Path& location);
    /// Of the slices that have been added since the last call.
    std::optional<TimeSpan> takeSpanOfNewSlices();
    void note(const NoteKind& kind, const Path& file, std::optional<std::uint64_t> offset = {},
              std::uint64_t count = 1, std::string_view detail = {});

    // The same arguments give the same id.
    LabelId label(std::string_view name, std::string_view category);
    std::vector<LabelId> labelsOf(std::span<const LabelKey> keys);
    std::uint32_t process(std::string_view id);
    /// `key` is a counter's series or an async track's category.
    TrackId track(std::uint32_t process, std::string_view thread, TrackKind kind, std::string_view key = {});
    Labels& labels();
    Tracks& tracks();

    /// Takes ArgumentBlock::compress() for `events` events, and returns the id of the first.
    EventId addArguments(std::string_view compressed, std::size_t events);
    /// Shows the arguments of `end` with those of `begin`.
    void mergeArguments(EventId begin, EventId end);

    void addSlice(const NewSlice& slice);
    void addSample(TrackId track, const Sample& sample);
    void addArrow(const Arrow& arrow);

    /// Makes the step if it is new. A second host range widens the first. Set the figures of a rank without
    /// kernels on the result, which stays valid; the analysis sets the others.
    Step& addStep(StepNumber number, std::optional<TimeSpan> host = {});
    /// The step whose host range holds `time`, or kNoStep.
    StepNumber stepAt(Nanos time);
    bool hasReportedSteps() const;
    /// Forgets the steps, so that others can take their place.
    void clearSteps();
    bool hasSteps() const;

    void sealTracks();
    /// By start.
    const std::vector<Landmark>& landmarks() const;

    TextId kernelText(std::string_view text);
    std::uint32_t kernelSpec(const KernelSpec& spec);
    /// Add `kernels` in any order. `texts` and the order are there after sealKernels().
    KernelTable& kernelTable();
    void addKernels(std::vector<Kernel> kernels);
    /// Also moves the steps into summary().
    void sealKernels();
    /// For Rank::result(). Store each name once.
    template <typename T>
    void store(const T& result, std::string_view name = T::kResultName)
    {
        storeInParts(name, codec::kLayout<T>, [&](codec::Encoder& encoder) { encoder.put(result); });
    }
    /// For Rank::readBlob() and cachedBlob(). Any thread may call this and store().
    template <typename T>
    BlobId storeBlob(const T& value)
    {
        return storeBytes(codec::kLayout<T>, codec::encode(value));
    }
    /// Adds a track of sorted slices that do not overlap, after sealTracks(). It stays out of all counts.
    void addSummaryTrack(const std::function<void(const std::function<void(const Slice&)>& add)>& produce);

    void finish();

private:
    struct State;
    void* sharedObject(const std::type_info& type, std::shared_ptr<void> (*make)());
    BlobId storeBytes(std::uint64_t layout, std::string_view bytes);
    void storeInParts(std::string_view name, std::uint64_t layout,
                      const std::function<void(codec::Encoder&)>& encode);

    std::unique_ptr<Rank> m_rank;
    std::unique_ptr<State> m_state;
};

} // namespace stepscope

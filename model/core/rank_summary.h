#pragma once

#include "model/core/kernels.h"
#include "model/core/text.h"

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace stepscope {

/// computing + notOverlapped + free = span.
struct Breakdown {
    Nanos span = 0;
    Nanos computing = 0;
    Nanos notOverlapped = 0; ///< Communication with no computing beside it.
    Nanos overlapped = 0;    ///< Communication during computing. kNoTime if the exporter left it out.
    Nanos free = 0;
    Nanos copying = 0; ///< The part of `free` in which a copy ran.

    Breakdown& operator+=(const Breakdown& other);
};

/// Why a step is in no mean.
enum class Uncounted : std::uint8_t { No, Stub, WarmUp, LostKernels, NoTime, OnlyCopies };
/// Steps are compared with their like.
enum class StepKind : std::uint8_t { Plain, Accumulating, Updating, Prefill, Decode, Mixed };
/// What the steps were told by.
enum class StepOrigin : std::uint8_t { None, Profiler, Framework, Optimizer, Loader, Replay, Chosen, Ranges };

struct Step {
    StepNumber number = kNoStep;        ///< kNoStep: the whole of a capture that marks no steps.
    std::optional<TimeSpan> host;       ///< As the host marked it.
    std::optional<TimeSpan> stretch;    ///< Where `time` lies on the events' clock, if that is known.
    std::optional<TimeSpan> window;     ///< What `breakdown` covers: the stretch, or the kernels within it.
    std::optional<Breakdown> breakdown; ///< Of whatever ran in the window.
    std::optional<Breakdown> launched;  ///< Of the kernels that it launched, from first start to last end.
    std::optional<Nanos> bubble;        ///< Time in receive operations.
    std::optional<Nanos> preparing;     ///< From the host's start to the first kernel.
    std::optional<Nanos> input;         ///< Time in the data loader.
    std::uint64_t kernels = 0;
    bool reported = false; ///< The figures are the exporter's, as the rank has no kernels.
    Nanos time = 0;        ///< The one step time.
    Uncounted uncounted = Uncounted::No;
    StepKind kind = StepKind::Plain;
    std::optional<std::int64_t> batch; ///< The requests that a server works on in it.

    bool isCounted() const { return uncounted == Uncounted::No; }
    /// The rest of its time, beside computing and communication.
    std::optional<Nanos> idle() const
    {
        return breakdown ? std::optional(time - breakdown->computing - breakdown->notOverlapped)
                         : std::nullopt;
    }
    /// Where a host slice has to start to belong to it.
    std::optional<TimeSpan> hostRange() const { return host ? host : stretch; }
};

/// A kind of problem in the input.
struct NoteKind {
    const char* key;
    const char* message; ///< Marked with QT_TRANSLATE_NOOP("Notes", ...). %1 is the detail, if it has one.
};

/// All problems of one kind in one file.
struct Note {
    std::string file; ///< Within the rank's folder.
    std::string kind;
    std::string message;
    std::string detail;
    std::uint64_t count = 0;
    std::optional<std::uint64_t> offset; ///< Of the first, in the decompressed bytes.

    QString text() const;
};

enum class KernelBasis : std::uint8_t { None, Device, Host };

struct DeviceProperties {
    std::string name;
    std::optional<std::int64_t> memoryBytes;
    std::optional<std::int64_t> processors;
};

/// One of several ranks that a file holds.
struct RankPart {
    std::optional<int> rank; ///< Nothing: a device.
    std::string part;        ///< For SourceFiles::part.
};

/// What is known of a rank without reading more of its index.
struct RankSummary {
    static constexpr const char* kResultName = "summary";
    std::string source;        ///< The profiler, such as "pytorch" or "nsight". "trace": it is not known.
    std::optional<int> number; ///< If its files state one. RankEntry has the number to show.
    std::string host;
    std::optional<int> device;
    DeviceProperties deviceProperties;
    std::string process;            ///< The id of its host process.
    std::optional<TimeSpan> extent; ///< First to last event. start_ms counts from its begin.
    Nanos clockBase = 0;            ///< Add it to a time to get wall-clock time.
    std::uint64_t slices = 0;
    std::uint64_t instants = 0;
    std::uint64_t counterSamples = 0;
    std::uint64_t arrows = 0;
    std::uint64_t kernels = 0;
    std::uint64_t allocatorEvents = 0;     ///< In the history of a snapshot.
    KernelBasis basis = KernelBasis::None; ///< Host: host operators stand in for kernels.
    std::vector<Step> steps;               ///< By number.
    StepOrigin stepOrigin = StepOrigin::None;
    bool windowsSpanKernels = false; ///< From the step's first kernel to its last, as its exporter has it.
    bool hasLostTimes = false;
    std::vector<RankPart> parts; ///< If its file holds several ranks, or devices that may be ranks.
    std::vector<Note> notes;
    std::vector<std::optional<TimeSpan>> sourceSpans; ///< Of the slices of each of RankEntry::sources.
    bool holdsSeveralRuns = false; ///< Its captures have the same steps, so it must not be shown.

    /// The ranges in a snapshot tell nothing of how long work takes.
    bool hasTimes() const { return source != "snapshot"; }
    std::uint64_t events() const
    {
        return std::max(slices + instants + counterSamples, kernels) + allocatorEvents;
    }
    const Step* findStep(StepNumber step) const;
    /// Whether this is a time 0 that stands for a lost one.
    bool isLostTime(Nanos time) const { return time == 0 && hasLostTimes; }
    /// Of one step, or summed over all.
    std::optional<Breakdown> breakdown(std::optional<StepNumber> step) const;
};

/// What the files say about themselves: JSON text by key.
struct FileInformation {
    static constexpr const char* kResultName = "information";
    std::map<std::string, std::string> values;
};

} // namespace stepscope

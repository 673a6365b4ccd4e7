#pragma once

#include "model/rank/graph/graph_draft.h"

#include <map>

namespace stepscope {

/// A kernel, copy or communication of the steps, or one that was launched before them and still ran.
struct DeviceItem {
    const Kernel* kernel = nullptr;
    const KernelSpec* spec = nullptr;
    std::uint32_t stream = 0;
    std::uint32_t ordinal = 0; ///< Within its stream and step.
    WorkId first = kNoWork;    ///< Of a communication, its arrival.
    WorkId last = kNoWork;
    const DeviceItem* before = nullptr; ///< On its stream.
    std::uint8_t step = 0;
    bool isEarlier = false;
    Nanos launched = kNoTime;               ///< When the host had done its part, if that is known.
    WorkId launch = kNoWork;                ///< The node that ends then.
    std::vector<const DeviceItem*> awaited; ///< On other streams.

    Nanos start() const { return kernel->start; }
    Nanos end() const { return kernel->end(); }
    /// Its place among the launches.
    Nanos order() const { return kernel->launchStart == kNoTime ? kernel->start : kernel->launchStart; }
    bool communicates() const { return spec->kind == KernelClass::Communication; }
};

class DeviceItems {
public:
    /// Adds their nodes, and the bounds of the sections.
    explicit DeviceItems(GraphDraft& draft);
    ~DeviceItems() = default;
    Q_DISABLE_COPY_MOVE(DeviceItems)

    std::vector<DeviceItem> all;                   ///< By start.
    std::vector<std::vector<DeviceItem*>> streams; ///< Likewise.

    /// Of each stream, the last that was launched before `launch` and had ended by `end`.
    std::vector<const DeviceItem*> finishedBy(Nanos launch, Nanos end) const;
    /// Whether nothing else was launched on its stream before that time.
    bool isLastBefore(const DeviceItem& item, Nanos launch) const;

    /// Finds which streams waited for which. `eventWaits` are the times at which the host asked for that.
    void findStreamWaits(const GraphDraft& draft, const EventLinks& links, std::vector<Nanos> eventWaits);
    /// Once the items have their launches.
    void addEdges(GraphDraft& draft) const;

private:
    void addRecordedWaits(const EventLinks& links);
    void addVisibleWaits();
    void addLikelyWaits(const GraphDraft& draft, std::span<const Nanos> eventWaits);
};

} // namespace stepscope

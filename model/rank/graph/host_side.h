#pragma once

#include "model/rank/graph/device_items.h"
#include "model/rank/graph/host_thread.h"

namespace stepscope {

/// The threads that launch a rank's work, with what they wait for.
class HostSide {
public:
    /// Tells the items when they were launched.
    HostSide(GraphDraft& draft, DeviceItems& items);

    std::vector<Nanos> eventWaits() const;
    /// Also tells the items which nodes launched them.
    void addNodes();
    /// The node of the main thread that ends at this time, or kNoWork if the host is not recorded.
    WorkId nodeBefore(Nanos time) const
    {
        return m_threads.empty() ? kNoWork : m_threads.front().nodeBefore(time);
    }
    /// What its launch was made in.
    std::uint32_t contextOf(const DeviceItem& item) const;

private:
    struct Wait {
        HostThread* thread = nullptr;
        Nanos begin = 0;
        EdgeKind kind = EdgeKind::Wait;
        WorkId node = kNoWork; ///< What it waits for, or else:
        const HostThread* other = nullptr;
        Nanos otherTime = 0;
    };

    void readThreads();
    HostThread* threadOf(const DeviceItem& item);
    void findLaunches();
    void findHandedOverCollectives();
    void findSyncs(HostThread& thread);
    EdgeKind syncKindAt(Nanos time) const;
    void findBlockedLaunches();
    void findSilentSyncs();
    void findCollectiveWaits();
    void findHandOvers(HostThread& other);
    void waitFor(HostThread& thread, TimeSpan call, std::span<const DeviceItem* const> items, EdgeKind kind);
    void addLaunchQueues();
    void addLoaderWorkers();

    GraphDraft& m_draft;
    DeviceItems& m_items;
    std::vector<HostThread> m_threads; ///< The main one first.
    HashMap<TrackId, std::size_t> m_byTrack;
    std::vector<std::pair<HostThread*, Nanos>> m_launches; ///< As the items.
    std::vector<Wait> m_waits;
    std::vector<TimeSpan> m_computing; ///< By step: from its first launch of a kernel to its last.
};

} // namespace stepscope
